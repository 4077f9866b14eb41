"""The best threshold of a numeric attribute."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from numpy.random import RandomState

from iaa_core.data.schema import Attribute, Schema
from iaa_core.formatting import number
from iaa_core.practice.marking import Number, Part
from iaa_core.practice.problem import group_sizes, pick
from iaa_core.practice.shared_slips import Slips, gain_slips, gain_stands_out, logarithm_slips, unweighted_gain
from iaa_core.practice.stories import CLASSES
from iaa_core.trees.impurity import TOLERANCE, entropy, gini
from iaa_core.trees.inspection import Inspection, Option
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable
from iaa_core.trees.wording import gain_name
from iaa_core.views.markup import Html, bold, chip, formula, join, note, paragraph, table
from iaa_core.views.trees.number_line import number_line
from iaa_core.views.trees.worked import split_arithmetic

_NAMES = (("Age", "Buys"), ("Income", "Repays"), ("Humidity", "Rains"), ("Hours", "Passes"))


@dataclass(frozen=True)
class ThresholdProblem:
    """Each row is a value and its class, 0 for no and 1 for yes. `names` are those of the attribute and the class."""

    title: ClassVar[str] = "Best threshold"
    rows: tuple[tuple[int, int], ...]
    criterion: str
    names: tuple[str, str] = field(compare=False)

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """Along the attribute, the class changes three or four times. One threshold is clearly the best."""
        values = range(21, 73, 2) if homework else range(20, 72, 2)
        criterion, names = pick(rng, ("entropy", "gini")), pick(rng, _NAMES)
        while True:
            runs, first = group_sizes(rng, pick(rng, (8, 9, 10)), pick(rng, (4, 4, 5)), fewest=1), pick(rng, (0, 1))
            labels = [(first + i) % 2 for i, length in enumerate(runs) for _ in range(length)]
            rows = list(zip(sorted(rng.permutation(values)[: len(labels)].tolist()), labels, strict=True))
            problem = cls(tuple(rows[i] for i in rng.permutation(len(rows))), criterion, names)
            *_, second, best = sorted(map(problem._gain, problem._candidates))
            if best > 0.1001 and best - second > 0.0201 and gain_stands_out(problem._best.children, criterion):
                return problem

    def question(self) -> Html:
        name, target = self.names
        measure = "entropy in bits, with log₂" if self.criterion == "entropy" else "the Gini index"
        return join(
            paragraph(
                f"A node of a decision tree has these rows, and {target} is the class. It will test {name} ≤ t, where "
                f"the threshold t is halfway between two neighbouring values of {name}."
            ),
            table(self.names, [(value, CLASSES[label]) for value, label in self.rows]),
            paragraph(
                f"Measure impurity by {measure}. Find the impurity of the node, the threshold with the highest gain, "
                "and that gain."
            ),
        )

    def parts(self) -> list[Part]:
        best = self._best
        lower_gains = [
            (self._gain(option), "That is the gain of one of the thresholds, but another threshold gains more.")
            for option in self._candidates
            if option is not best and self._gain(option) > TOLERANCE
        ]
        return [
            self._node_impurity(),
            Number("Best threshold t", _threshold(best), self._threshold_slips()),
            Number("Its gain", self._gain(best), gain_slips(best.children, self.criterion) + lower_gains),
        ]

    def hints(self) -> list[Html]:
        name, worst = self.names[0], min(self._candidates, key=self._gain)
        (left_no, right_no), (left_yes, right_yes) = worst.children.astype(int).tolist()
        measure = "Entropy = −Σ p log₂ p" if self.criterion == "entropy" else "Gini = 1 − Σ p²"
        return [
            paragraph(
                f"Sort the rows by {name}. The best threshold is never between two rows of the same class, so try "
                "only the places where the class changes."
            ),
            join(
                paragraph("Let p be the share of a class in a set of rows, and s a branch's share of all the rows."),
                formula(measure),
                formula("Gain = impurity of the node − Σ s · impurity of the branch"),
            ),
            join(paragraph("These are the rows in order:"), self._in_order()),
            paragraph(
                f"One threshold to try is {number(_threshold(worst))}, with {left_no} no and {left_yes} yes below it, "
                f"and {right_no} no and {right_yes} yes above it. Its gain is {number(self._gain(worst))}; now try the "
                "others."
            ),
        ]

    def solution(self) -> Html:
        name, t, (values, labels) = self.names[0], number(_threshold(self._best)), np.array(self.rows).T
        scored = [
            [number(_threshold(option)), *(f"{no:.0f}, {yes:.0f}" for no, yes in option.children.T), number(gained)]
            for option, gained in zip(self._candidates, map(self._gain, self._candidates), strict=True)
        ]
        best = [i for i, option in enumerate(self._candidates) if option is self._best]
        return join(
            paragraph("Sort the rows, and try a threshold wherever the class changes."),
            self._in_order(),
            table(["t", "≤ t: no, yes", "> t: no, yes", gain_name(self.criterion)], scored, marked=best),
            paragraph("The best test is ", bold(f"{name} ≤ {t}"), "."),
            number_line(values.astype(float), labels, [_threshold(self._best)]),
            note(chip(0, CLASSES[0]), " and ", chip(1, CLASSES[1]), f" along {name}. The line is the best threshold."),
            split_arithmetic(self._best.children, [f"≤ {t}", f"> {t}"], self.criterion),
        )

    @cached_property
    def _candidates(self) -> list[Option]:
        """The thresholds at which the class changes, from the lowest to the highest."""
        values, labels = np.array(sorted(self.rows)).T
        rows = LabelledTable(Schema((Attribute(self.names[0]),)), values[:, None].astype(float), labels, np.ones(2))
        every = Inspection(rows, rows.all_rows, Rules(self.criterion)).two_way(0)
        return [every[gap] for gap in np.flatnonzero(np.diff(labels))]

    @cached_property
    def _best(self) -> Option:
        return max(self._candidates, key=self._gain)

    def _gain(self, option: Option) -> float:
        return option.scores.gain_in(self.criterion)

    def _node_impurity(self) -> Number:
        counts = self._best.children.sum(axis=1)
        bits, index = float(entropy(counts)), float(gini(counts))
        if self.criterion == "entropy":
            return Number("Entropy of the node", bits, logarithm_slips(bits))
        slips = [(bits, "That is the entropy. This problem uses the Gini index, 1 − Σ p².")]
        if np.ptp(counts) > 0:  # in an even mix, Σ p² is the Gini index too
            slips.append((1 - index, "That is Σ p². The Gini index is 1 minus that."))
        return Number("Gini of the node", index, slips)

    def _threshold_slips(self) -> Slips:
        t, values = _threshold(self._best), [value for value, _ in self.rows]
        neighbours = max(value for value in values if value < t), min(value for value in values if value > t)
        halfway = "That is the value of a row. Put the threshold halfway between two neighbouring values."
        slips: Slips = [(float(value), halfway) for value in neighbours]
        unweighted = [unweighted_gain(option.children, self.criterion) for option in self._candidates]
        for option, score in zip(self._candidates, unweighted, strict=True):
            if option is self._best:
                continue
            if score > max(unweighted) - TOLERANCE:
                hint = "That threshold is best only if the branches count equally. Weight each one by its rows."
            else:
                hint = "The class does change there, but another threshold gains more."
            slips.append((_threshold(option), hint))
        return slips

    def _in_order(self) -> Html:
        return formula(", ".join(f"{value}\u00a0({CLASSES[label]})" for value, label in sorted(self.rows)))


def _threshold(option: Option) -> float:
    return option.split.thresholds[0]
