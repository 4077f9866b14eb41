"""A look inside a fitted tree: the splits that one node could have made, and the way that one record goes.

The grower's own functions do the counting and the scoring, so what is shown is what decided.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.bins import Bins, count
from iaa_core.trees.choosing import Choices, as_tests, average_gain, halfway, merits
from iaa_core.trees.growing import observed, rounded
from iaa_core.trees.impurity import IMPURITIES, TOLERANCE, gain, gain_ratio
from iaa_core.trees.routing import Flow, step
from iaa_core.trees.runs import Runs
from iaa_core.trees.splitting import EXHAUSTIVE, Candidates, candidates, partings, score
from iaa_core.trees.structure import Split, Tree
from iaa_core.trees.training import Rules, Training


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
    """The rows at one node of a tree that is grown from `data`."""

    data: Training
    rules: Rules
    flow: Flow

    @property
    def totals(self) -> Floats:
        return self.data.totals(self.flow.row, self.flow.weight, np.zeros_like(self.flow.row), 1)[:, 0]

    def contenders(self) -> list[Contender]:
        """One for each attribute that has two values here, in the order of the columns."""
        data, rules, found, d = self.data, self.rules, self._found, self.data.X.shape[1]
        merit = merits(data, rules, found, np.arange(d)[:, None], self._n_rows)[:, 0]
        fallback = self._candidates(replace(rules, min_leaf=1, c45=False))  # what the rules forbid, a user may want
        contenders = []
        for j in range(d):
            source = found if found.gain[j] > -np.inf or found.charge[j] else fallback
            if source is fallback and fallback.gain[j] == -np.inf:
                continue
            mine = source.table == j
            choice = Choices(np.array([j]), source.table[mine] - j, *(part[mine] for part in source[-3:]))
            tests = as_tests(data, rules, choice)
            split = tests.split(0)
            if split.cuts:
                split = split._replace(cuts=tuple(self._tidy(j, tests.upper[:-1], tests.slack[:-1]).tolist()))
            objection = "" if merit[j] > -np.inf else self._objection(found.gain[j], found.charge[j])
            contenders.append(Contender(self.option(split), float(merit[j]), float(found.charge[j]), objection))
        return contenders

    @cached_property
    def average(self) -> Average | None:
        """The average that a gain must reach, if the rules have one and any gain counts towards it."""
        if not (self.rules.c45 and self.rules.criterion == "gain-ratio"):
            return None
        gains = self._found.gain
        average, counted = average_gain(gains[:, None], self.data.n_values[:, None], self._n_rows)
        left_out: Bools = np.isfinite(gains) & ~counted[:, 0]
        return Average(float(average[0]), np.flatnonzero(left_out).tolist()) if counted.any() else None

    def option(self, split: Split) -> Option:
        bins = self._bins(split.attribute)
        if split.cuts:
            branch = np.searchsorted(split.cuts, bins.low)
        else:
            of_code = {code: i for i, group in enumerate(split.groups) for code in group}
            branch = np.array([of_code[code] for code in bins.low.astype(int).tolist()], dtype=np.intp)
        children = np.zeros((len(split.groups) or len(split.cuts) + 1, len(bins.totals)))
        np.add.at(children, branch, bins.totals.T)
        return self._options([split], children.T)[0]

    def two_way(self, attribute: int) -> list[Option]:
        """Every threshold of a number; or every way to part the categories in two, if they are few."""
        bins = self._bins(attribute)
        if len(bins.low) < 2 or (self.data.n_values[attribute] and len(bins.low) > EXHAUSTIVE):
            return []
        if self.data.n_values[attribute]:
            ways, codes = partings(len(bins.low)), bins.low.astype(int)
            groups = [(tuple(codes[way == 0].tolist()), tuple(codes[way == 1].tolist())) for way in ways]
            splits = [Split(attribute, groups=pair) for pair in groups]
            left, right = bins.totals @ (1 - ways.T), bins.totals @ ways.T
        else:
            middle = halfway(bins.low[:-1], bins.low[1:])
            splits = [
                Split(attribute, (cut,)) for cut in self._tidy(attribute, middle, middle - bins.low[:-1]).tolist()
            ]
            left, right = bins.totals.cumsum(axis=1)[:, :-1], bins.totals[:, ::-1].cumsum(axis=1)[:, -2::-1]
        return self._options(splits, np.stack([left, right], axis=2).reshape(len(left), -1))

    def _options(self, splits: list[Split], children: Floats) -> list[Option]:
        """Score splits that have equally many branches. `children` holds those of each in turn."""
        siblings = Runs.equal(np.arange(len(splits)).repeat(children.shape[1] // len(splits)))
        weight, sizes = np.full(len(splits), self.totals.sum()), children.sum(axis=0)
        gains, information = score(self.data, Rules("gain-ratio"), children, siblings, weight)
        known, whole = siblings.sum(sizes), siblings.sum(children)
        means = {name: siblings.sum(sizes * IMPURITIES[name](children)) / known for name in ("gini", "error")}
        others = [gain(IMPURITIES[name](whole), mean, known / weight) for name, mean in means.items()]
        columns = [gains, gain_ratio(gains, information), *means.values(), *others, information, known / weight]
        table = np.column_stack(columns).round(12).tolist()
        parts = np.split(children, len(splits), axis=1)
        return [Option(split, part, Scores(*row)) for split, part, row in zip(splits, parts, table, strict=True)]

    @cached_property
    def _found(self) -> Candidates:
        return self._candidates(self.rules)

    @property
    def _n_rows(self) -> Floats:
        return np.array([len(self.data.y)], dtype=float)

    def _candidates(self, rules: Rules) -> Candidates:
        attributes, flow = np.arange(self.data.X.shape[1])[:, None], self.flow.moved(np.zeros_like(self.flow.row))
        return candidates(self.data, rules, flow, attributes, self.totals[:, None])

    def _bins(self, attribute: int) -> Bins:
        return count(self.data, self.flow.moved(np.zeros_like(self.flow.row)), np.array([[attribute]]))

    def _tidy(self, attribute: int, cuts: Floats, slack: Floats) -> Floats:
        cuts = rounded(cuts, slack)
        return observed(cuts, self.data.X[:, attribute]) if self.rules.c45 else cuts

    def _objection(self, gained: float, charge: float) -> str:
        if gained == -np.inf:
            return "not allowed: the charge takes all its gain" if charge else "not allowed: a branch is too small"
        if gained < self.rules.min_gain - TOLERANCE:
            return "below the minimum gain"
        if gained <= TOLERANCE:
            return "no gain"
        return "below the average" if self.average else "not allowed: too many values"


class Trace(NamedTuple):
    """`passed` gives the share of a record that reaches each node on its way, and `ended` where the shares stop."""

    passed: dict[int, float]
    ended: dict[int, float]
    shares: Floats


def trace(tree: Tree, record: Floats) -> Trace:
    """Follow one encoded record (see `data.schema`) from the root."""
    flow, sizes, X = Flow.at_root(1), tree.weight, np.array([record], dtype=float)
    passed: dict[int, float] = {}
    ended: dict[int, float] = {}
    while len(flow.row):
        passed.update(zip(flow.node.tolist(), flow.weight.tolist(), strict=True))
        arrived = tree.branches[flow.node] == 0
        resting = flow.where(arrived)
        flow, stopped = step(tree, X, flow.where(~arrived), sizes)
        for part in (resting, stopped):
            ended.update(zip(part.node.tolist(), part.weight.tolist(), strict=True))
    nodes: Ints = np.array(list(ended))
    return Trace(passed, ended, tree.answers[:, nodes] @ np.array(list(ended.values())))
