"""How mixed a set of rows is, and how much a split unmixes it.

`counts[c]` is the weight of class c. Any further axes hold many sets of rows, which are all scored at once.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from iaa_core.arrays import Floats

Impurity: TypeAlias = Callable[[Floats], Floats]

TOLERANCE = 1e-10
"""Scores that differ by less than this are a tie."""

TINY = 1e-300
"""Stands in for zero under a division or a logarithm."""


def shares(counts: Floats) -> Floats:
    """p = counts / Σ counts. All zero where there are no rows."""
    p: Floats = counts / np.maximum(counts.sum(axis=0), TINY)
    return p


def surprise(p: Floats) -> Floats:
    """−p log₂ p, with 0 · log 0 = 0."""
    return -p * np.log2(np.maximum(p, TINY)) + 0.0


def entropy(counts: Floats) -> Floats:
    """−Σ p log₂ p, in bits."""
    bits: Floats = surprise(shares(counts)).sum(axis=0)
    return bits


def gini(counts: Floats) -> Floats:
    """1 − Σ p², worked out as (n² − Σ counts²) / n²."""
    pairs = counts.sum(axis=0) ** 2
    index: Floats = (pairs - np.einsum("c...,c...->...", counts, counts)) / np.maximum(pairs, TINY)
    return index


def error(counts: Floats) -> Floats:
    """1 − max p: the share of rows outside the majority class."""
    wrong: Floats = mistakes(counts) / np.maximum(counts.sum(axis=0), TINY)
    return wrong


def mistakes(counts: Floats) -> Floats:
    """The weight of the rows outside the majority class."""
    wrong: Floats = counts.sum(axis=0) - counts.max(axis=0)
    return wrong


def variance(moments: Floats) -> Floats:
    """The impurity of a numeric target, E[y²] − E[y]², from (Σ w, Σ w y, Σ w y²)."""
    n = np.maximum(moments[0], 1e-9)
    spread: Floats = np.maximum(moments[2] / n - (moments[1] / n) ** 2, 0.0)
    return spread


IMPURITIES: dict[str, Impurity] = {"gini": gini, "entropy": entropy, "error": error, "gain-ratio": entropy}
"""The impurity behind each criterion."""


def gain(before: Floats, after: Floats, known: Floats) -> Floats:
    """known · (I(parent) − Σ (nᵥ / n) I(child v)), where `known` is the share of rows that have the attribute."""
    return known * np.maximum(before - after, 0.0)


def gain_ratio(gains: Floats, split_information: Floats) -> Floats:
    """gain / the entropy of the branches' sizes. Zero where all rows take one branch."""
    return np.where(split_information > TOLERANCE, gains / np.maximum(split_information, TOLERANCE), 0.0)
