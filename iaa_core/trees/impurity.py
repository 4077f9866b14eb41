"""How mixed a set of rows is, how much a split lowers that, and which of several scores is the best.

`counts[c]` is the number of rows of class c. Any further axes hold many sets of rows, which are all scored at once.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from iaa_core.arrays import Floats, Ints

Impurity: TypeAlias = Callable[[Floats], Floats]

TOLERANCE = 1e-10
"""Scores that differ by less than this are a tie, so that rounding never decides between them."""

TINY = 1e-300
"""Stands in for zero under a division or a logarithm."""


def shares(counts: Floats) -> Floats:
    """p = counts / Σ counts. All zero where there are no rows."""
    p: Floats = counts / np.maximum(counts.sum(axis=0), TINY)
    return p


def entropy_term(p: Floats) -> Floats:
    """−p log₂ p, with 0 · log 0 = 0."""
    return -p * np.log2(np.maximum(p, TINY)) + 0.0


def entropy(counts: Floats) -> Floats:
    """−Σ p log₂ p, in bits."""
    bits: Floats = entropy_term(shares(counts)).sum(axis=0)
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
    """The number of rows outside the majority class."""
    wrong: Floats = counts.sum(axis=0) - counts.max(axis=0)
    return wrong


def variance(sums: Floats) -> Floats:
    """The impurity of a numeric target, Σ (y − mean)² / n, from the `sums` that a `NumberTable` gives for counts."""
    spread: Floats = shares(sums)[2]
    return spread


IMPURITIES: dict[str, Impurity] = {"gini": gini, "entropy": entropy, "error": error, "gain-ratio": entropy}
"""The impurity behind each criterion."""


def gain(branches: Floats, impurity: Impurity) -> Floats:
    """I(parent) − Σ (nᵥ / n) I(branch v), where `branches[c, v]` counts the rows of class c in branch v."""
    sizes = branches.sum(axis=0)
    before = impurity(branches.sum(axis=1))
    after = (sizes * impurity(branches)).sum(axis=0) / sizes.sum(axis=0)
    fall: Floats = np.maximum(before - after, 0.0)
    return fall


def split_information(branches: Floats) -> Floats:
    """The entropy of the branches' sizes."""
    return entropy(branches.sum(axis=0))


def gain_ratio(gains: Floats, information: Floats) -> Floats:
    """gain / split information. Zero where all rows take one branch."""
    return np.where(information > TOLERANCE, gains / np.maximum(information, TOLERANCE), 0.0)


def first_best(scores: Floats) -> int:
    """The position of the first score that ties with the highest."""
    return int((scores >= scores.max() - TOLERANCE).argmax())


def winners(shares: Floats) -> Ints:
    """For each column of the (classes, rows) `shares`, the first class that ties with the largest share."""
    best: Ints = (shares >= shares.max(axis=0) - TOLERANCE).argmax(axis=0)
    return best
