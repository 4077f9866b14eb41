"""A look inside a tree: the splits that one node could have made, with their scores by every measure.

The functions that grow a tree do the counting and the scoring here too, so what is shown is what decided.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.trees.c45 import average_gain
from iaa_core.trees.categories import EXHAUSTIVE, partings, split_in_two
from iaa_core.trees.extensions import Scored, merits_of, scored, tidied
from iaa_core.trees.impurity import TOLERANCE, entropy, error, gain, gain_ratio, gini, split_information
from iaa_core.trees.missing import with_missing_branch
from iaa_core.trees.node import Split
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset
from iaa_core.trees.thresholds import sides, split_at


class Scores(NamedTuple):
    """A split by each measure. `gain` is the gain in entropy; `gini` and `error` are weighted means over the branches.

    `known` is the share of the node's rows that have the attribute. Every gain is already multiplied by it.
    """

    gain: float
    ratio: float
    gini: float
    error: float
    gini_gain: float
    error_gain: float
    split_information: float
    known: float

    def gain_in(self, criterion: str) -> float:
        """The gain in the impurity behind this criterion."""
        return {"gini": self.gini_gain, "error": self.error_gain}.get(criterion, self.gain)


class Option(NamedTuple):
    """A split of one node. `children` is (classes, branches), and leaves out rows that lack the attribute."""

    split: Split
    children: Floats
    scores: Scores


class Contender(NamedTuple):
    """An attribute's best split, and the `merit` on which it competes: −∞ if the `objection` rules it out.

    `charge` is what C4.5 takes off the gain of a threshold.
    """

    option: Option
    merit: float
    charge: float = 0.0
    objection: str = ""

    @property
    def net_gain(self) -> float:
        return self.option.scores.gain - self.charge

    @property
    def ratio(self) -> float:
        """The gain ratio, after the charge."""
        return float(gain_ratio(np.array(self.net_gain), np.array(self.option.scores.split_information)))


class Average(NamedTuple):
    """C4.5's average gain at a node. `left_out` lists the allowed attributes that have too many values to count."""

    gain: float
    left_out: list[int]


@dataclass(frozen=True, eq=False)
class Inspection:
    """The `rows` at one node of a tree that is grown from `table`."""

    table: LabelledTable
    rows: Subset
    rules: Rules

    @cached_property
    def counts(self) -> Floats:
        return self.table.counts(self.rows)

    def contenders(self) -> list[Contender]:
        """One for each attribute that has two values here, in the order of the columns."""
        lenient = replace(self.rules, min_leaf=1, c45=False)  # a user may want a split that the rules forbid
        contenders = []
        for attribute, merit in enumerate(merits_of(self.table, self._candidates, self.rules).tolist()):
            found = self._candidates[attribute]
            if split := found.split or scored(self.table, self.rows, lenient, attribute).split:
                option = self.option(tidied(split, self.table, self.rules))
                objection = "" if merit > -np.inf else self._objection(found)
                contenders.append(Contender(option, merit, found.charge, objection))
        return contenders

    @cached_property
    def average(self) -> Average | None:
        """The average that a gain must reach, if the rules have one and any gain counts towards it."""
        if not (self.rules.c45 and self.rules.criterion == "gain-ratio"):
            return None
        gains = np.array([each.gain for each in self._candidates])
        average, counted = average_gain(gains, self.table.n_categories, self.table.n_rows)
        left_out = np.flatnonzero(np.isfinite(gains) & ~counted).tolist()
        return Average(float(average), left_out) if counted.any() else None

    def option(self, split: Split) -> Option:
        by_value = self.table.counts_by_value(self.rows, split.attribute)
        children = np.zeros((split.n_branches, len(self.counts)))
        np.add.at(children, split.branch_of(by_value.values), by_value.counts.T)
        return self._options([split], children.T[:, :, None])[0]

    def two_way(self, attribute: int) -> list[Option]:
        """Every threshold of a number; or every way to part the categories in two, if they are few."""
        by_value = self.table.counts_by_value(self.rows, attribute)
        n, counts = len(by_value.values), by_value.counts
        if n < 2 or (self.table.n_categories[attribute] and n > EXHAUSTIVE):
            return []
        if self.table.n_categories[attribute]:
            splits = [split_in_two(by_value, way == 1) for way in partings(n)]
            return self._options(splits, np.stack([counts @ (1 - partings(n).T), counts @ partings(n).T], axis=1))
        every = tidied(split_at(by_value, range(n - 1)), self.table, self.rules).thresholds
        return self._options([Split(attribute, (threshold,)) for threshold in every], np.stack(sides(counts), axis=1))

    def _options(self, splits: list[Split], branches: Floats) -> list[Option]:
        """Score splits that have equally many branches. `branches` is (classes, branches, splits)."""
        total, sizes = float(self.counts.sum()), branches.sum(axis=0)
        known, information = sizes.sum(axis=0) / total, split_information(with_missing_branch(branches, total))
        gains, gini_gains, error_gains = (known * gain(branches, impurity) for impurity in (entropy, gini, error))
        means = [(sizes * impurity(branches)).sum(axis=0) / sizes.sum(axis=0) for impurity in (gini, error)]
        columns = [gains, gain_ratio(gains, information), *means, gini_gains, error_gains, information, known]
        scores = np.column_stack(columns).round(12).tolist()
        return [Option(split, branches[:, :, i], Scores(*scores[i])) for i, split in enumerate(splits)]

    @cached_property
    def _candidates(self) -> list[Scored]:
        return [scored(self.table, self.rows, self.rules, attribute) for attribute in range(self.table.X.shape[1])]

    def _objection(self, found: Scored) -> str:
        if found.gain == -np.inf:
            return "not allowed: " + ("the charge takes all its gain" if found.charge else "a branch is too small")
        if found.gain < self.rules.min_gain - TOLERANCE:
            return "below the minimum gain"
        if found.gain <= TOLERANCE:
            return "no gain"
        return "below the average" if self.average else "not allowed: too many values"
