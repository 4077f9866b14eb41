"""Tracing records through a given tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.random import RandomState

from iaa_core.arrays import Floats
from iaa_core.data.schema import Schema, encode_labels
from iaa_core.practice.marking import OneOf, Part
from iaa_core.practice.problem import pick
from iaa_core.practice.shared_slips import ON_THE_THRESHOLD
from iaa_core.trees.impurity import winners
from iaa_core.trees.induction import grow
from iaa_core.trees.node import NodePath, Split
from iaa_core.trees.prediction import class_shares
from iaa_core.trees.rules import ALGORITHMS
from iaa_core.trees.table import LabelledTable
from iaa_core.trees.wording import Wording
from iaa_core.views.markup import Html, bold, join, paragraph, table
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.worked import trace_steps


class Applicant(NamedTuple):
    Age: float
    Income: float
    Home: str


_HOME, _HOMES = 2, ("owned", "rented")
_THRESHOLDS = (25, 35, 45, 55), (25, 35, 45, 55, 65, 75), (0,)
_DECISIONS = ("accept", "refuse", "review")
_HISTORY = [Applicant(*row) for row in product(range(20, 71, 10), range(10, 91, 10), _HOMES)]
_SCHEMA = Schema.of(pd.DataFrame(_HISTORY))


class Plan(NamedTuple):
    """A tree to be built. The root is node 1, and the children of node n are 2n and 2n + 1."""

    tests: tuple[tuple[int, int, int], ...]  # node, attribute, threshold; parents first
    leaves: tuple[tuple[int, str], ...]

    @classmethod
    def make(cls, rng: RandomState) -> Plan:
        """No path tests an attribute twice, and no two sibling leaves agree."""
        asked: dict[int, int] = {}
        for node in (1, 2, 3, *sorted({pick(rng, (4, 5, 6, 7)) for _ in range(2)})):
            asked[node] = pick(rng, [j for j in range(3) if j not in (asked.get(node // 2), asked.get(node // 4))])
        leaves: dict[int, str] = {}
        for node in (child for parent in asked for child in (2 * parent, 2 * parent + 1) if child not in asked):
            leaves[node] = pick(rng, [decision for decision in _DECISIONS if decision != leaves.get(node ^ 1)])
        return cls(tuple((node, j, pick(rng, _THRESHOLDS[j])) for node, j in asked.items()), tuple(leaves.items()))

    def decision(self, applicant: Applicant, nudge: float = 0.0) -> str:
        """`nudge` is added to both numbers first."""
        at, numbers = 1, (applicant.Age + nudge, applicant.Income + nudge, _HOMES.index(applicant.Home))
        for node, j, threshold in self.tests:
            at = 2 * at + (numbers[j] > threshold) if node == at else at
        return dict(self.leaves)[at]

    def built(self) -> Wording:
        """A real tree with these tests, grown on applicants who were decided by them."""
        paths: dict[int, NodePath] = {1: ()}
        splits = {}
        for node, j, threshold in self.tests:
            splits[paths[node]] = Split(j, groups=((0,), (1,))) if j == _HOME else Split(j, (float(threshold),))
            paths[2 * node], paths[2 * node + 1] = (*paths[node], 0), (*paths[node], 1)
        classes, y = encode_labels([self.decision(applicant) for applicant in _HISTORY])
        history = LabelledTable(_SCHEMA, _encoded(_HISTORY), y, np.ones(len(classes)))
        tree = grow(history, history.all_rows, ALGORITHMS["id3"], lambda path, rows: splits[path])
        return Wording(tree, _SCHEMA.attributes, classes.tolist())


@dataclass(frozen=True)
class TraceProblem:
    title: ClassVar[str] = "Tracing a tree"
    plan: Plan
    records: tuple[Applicant, ...]

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """The last one is exactly on a threshold that decides their class."""
        count = 4 if homework else 3
        while True:
            plan, records = Plan.make(rng), tuple(_applicant(rng, step) for step in [1] * (count - 1) + [5])
            if plan.decision(records[-1]) != plan.decision(records[-1], nudge=0.5):
                return cls(plan, records)

    @cached_property
    def wording(self) -> Wording:
        return self.plan.built()

    def question(self) -> Html:
        return join(
            paragraph("What does this tree decide on each applicant's loan? When a ≤ test holds, go left."),
            table(["Applicant", *Applicant._fields], [[i + 1, *record] for i, record in enumerate(self.records)]),
            Diagram(self.wording, "entropy", tips=20).picture(self.wording.text()),
        )

    def parts(self) -> list[Part]:
        decisions = [self.wording.classes[c] for c in winners(class_shares(self.wording.tree, _encoded(self.records)))]
        return [
            OneOf(
                f"Applicant {i + 1}",
                _DECISIONS,
                [decisions[i]],
                {self.plan.decision(record, nudge=0.5): ON_THE_THRESHOLD},
            )
            for i, record in enumerate(self.records)
        ]

    def hints(self) -> list[Html]:
        _, j, _ = self.plan.tests[0]
        return [
            paragraph("Take one applicant at a time. Start at the top box, which is the root."),
            paragraph(
                f"The root tests {Applicant._fields[j]}, and applicant 1 has {self.records[0][j]}. "
                "Follow the branch whose label is true of that value."
            ),
            paragraph("Do the same at each box that you reach. The first line of a rounded box is the decision."),
            paragraph("Take care when a value equals a threshold: the test ≤ holds."),
        ]

    def solution(self) -> Html:
        rows = enumerate(_encoded(self.records), 1)
        return join(*(paragraph(bold(f"Applicant {i}")) + trace_steps(self.wording, row) for i, row in rows))


def _encoded(applicants: Sequence[Applicant]) -> Floats:
    return _SCHEMA.encode(pd.DataFrame(applicants))


def _applicant(rng: RandomState, step: int) -> Applicant:
    return Applicant(pick(rng, range(20, 71, step)), pick(rng, range(10, 91, step)), pick(rng, _HOMES))
