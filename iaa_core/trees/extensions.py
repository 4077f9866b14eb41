"""The choice of a split, with the two things that `induction` leaves out: missing values, and C4.5's safeguards.

Where neither is needed, `grow` and `best_split` are those of `induction`.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.trees import c45, induction, thresholds
from iaa_core.trees.impurity import TOLERANCE, first_best, gain, gain_ratio, split_information
from iaa_core.trees.missing import with_missing_branch
from iaa_core.trees.node import Node, Split
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset


def grow(table: LabelledTable, rows: Subset, rules: Rules) -> Node:
    return induction.grow(table, rows, rules, lambda _, here: best_split(table, here, rules))


def best_split(
    table: LabelledTable, rows: Subset, rules: Rules, attributes: Iterable[int] | None = None
) -> Split | None:
    if table.complete and not rules.c45:
        return induction.best_split(table, rows, rules, attributes)
    found = [scored(table, rows, rules, attribute) for attribute in attributes or range(table.X.shape[1])]
    merit = merits_of(table, found, rules)
    split = found[first_best(merit)].split
    return tidied(split, table, rules) if split and merit.max() > -np.inf else None


class Scored(NamedTuple):
    """An attribute's best split with its scores. `Scored()` stands for an attribute that cannot split the rows."""

    split: Split | None = None
    gain: float = -math.inf
    split_information: float = 0.0  # worked out only if the gain ratio needs it
    charge: float = 0.0  # what C4.5 has taken off the gain


def scored(table: LabelledTable, rows: Subset, rules: Rules, attribute: int) -> Scored:
    if rules.c45 and not table.n_categories[attribute]:
        n_known = table.size(rows.where(~np.isnan(table.X[rows.index, attribute])))
        rules = replace(rules, min_leaf=float(c45.fewest_on_a_side(n_known, len(table.class_weight), rules)))
    found = induction.candidate(table, rows, rules, attribute)
    if found is None:
        return Scored()
    split, branches, choices = found
    total = float(table.counts(rows).sum())
    gained = float(branches.sum() / total * gain(branches, rules.impurity))  # times the share that has the attribute
    information = split_information(with_missing_branch(branches, total)) if rules.criterion == "gain-ratio" else 0.0
    gained, charge = c45.charged(gained, choices, total, rules) if rules.c45 else (gained, 0.0)
    return Scored(split, gained, float(information), charge)


def merits_of(table: LabelledTable, found: Sequence[Scored], rules: Rules) -> Floats:
    gains, information = np.array([(each.gain, each.split_information) for each in found]).T
    return merits(gains, information, table.n_categories, table.n_rows, rules)


def merits(gains: Floats, information: Floats, n_categories: Ints, n_rows: Floats | float, rules: Rules) -> Floats:
    """As `induction.merits`. The first axis is the attributes, and any further axis holds many nodes."""
    allowed = gains >= rules.min_gain - TOLERANCE
    if rules.c45:
        allowed &= c45.gains_enough(gains, n_categories, n_rows, rules)
    return np.where(allowed, gain_ratio(gains, information) if rules.criterion == "gain-ratio" else gains, -np.inf)


def tidied(split: Split, table: LabelledTable, rules: Rules) -> Split:
    """As `thresholds.tidied`, but C4.5 then lowers each threshold to a training value."""
    split = thresholds.tidied(split, rules)
    if not (rules.c45 and split.thresholds):
        return split
    return Split(split.attribute, tuple(c45.observed(np.array(split.thresholds), table.X[:, split.attribute]).tolist()))
