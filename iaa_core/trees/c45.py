"""The safeguards that C4.5 adds to the choice of a split (Quinlan, 1993 and 1996).

The first axis of `gains` is the attributes. Any further axis holds many nodes, which are all judged at once.
"""

from __future__ import annotations

import math

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.impurity import TOLERANCE, entropy
from iaa_core.trees.rules import Rules

BELOW_AVERAGE = 1e-3
"""How far below the average a gain may be."""


def fewest_on_a_side(n_rows: Floats | float, n_classes: int, rules: Rules) -> Floats:
    """Each side of a threshold needs a tenth of the rows per class (25 at most), and at least `min_leaf` rows."""
    return np.maximum(rules.min_leaf, np.minimum(0.1 * n_rows / n_classes, 25))


def observed(thresholds: Floats, column: Floats) -> Floats:
    """Each threshold is lowered to the nearest value in the training column."""
    values = np.sort(column)
    return values[values.searchsorted(thresholds, side="right") - 1]


def charged(gain: float, choices: float, n: float, rules: Rules) -> tuple[float, float]:
    """One of many thresholds may gain by luck, so a gain in entropy is charged log₂(choices) / n, for n rows.

    Returns the gain that is left, or −∞ if none is left, and the charge.
    """
    if choices == 1 or rules.impurity is not entropy:
        return gain, 0.0
    charge = math.log2(choices) / n
    return (gain - charge if gain - charge > TOLERANCE else -math.inf), charge


def gains_enough(gains: Floats, n_categories: Ints, n_rows: Floats | float, rules: Rules) -> Bools:
    """A split must gain something. To compete on the gain ratio it must also reach the average gain.

    Otherwise a split that gains almost nothing could win, just because its split information is tiny.
    """
    enough = gains >= TOLERANCE
    if rules.criterion == "gain-ratio":
        average, counted = average_gain(gains, n_categories, n_rows)
        enough &= (gains >= average - BELOW_AVERAGE) & counted.any(axis=0)
    return enough


def average_gain(gains: Floats, n_categories: Ints, n_rows: Floats | float) -> tuple[Floats, Bools]:
    """The average gain of the allowed splits, and which of them it counts.

    An attribute with a category for about every three of the table's `n_rows` is left out, unless all are like that.
    """
    usual: Bools = n_categories < 0.3 * n_rows
    counted = np.isfinite(gains) & (usual | ~usual.any(axis=0))
    return np.where(counted, gains, 0.0).sum(axis=0) / np.maximum(counted.sum(axis=0), 1), counted
