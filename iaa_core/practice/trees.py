"""Problems on impurity and on the best root split."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from numpy.random import RandomState

from iaa_core.formatting import number
from iaa_core.practice.marking import Number, OneOf, Part
from iaa_core.practice.problem import pick
from iaa_core.practice.shared_slips import UNWEIGHTED, logarithm_slips, unweighted_gain
from iaa_core.practice.stories import CLASSES, Table
from iaa_core.trees import DecisionTree
from iaa_core.trees.impurity import IMPURITIES, TOLERANCE, entropy, error, gini
from iaa_core.trees.inspection import Contender, Inspection
from iaa_core.trees.wording import gain_name, outcomes
from iaa_core.views.markup import Html, chip, formula, join, paragraph, table
from iaa_core.views.trees.worked import impurity_arithmetic, split_arithmetic

_TOTALS = (6, 8, 10, 12, 15, 16, 20)
_FORMULAS = {"entropy": "Entropy = −Σ p · log₂ p", "gini": "Gini = 1 − Σ p²"}


@dataclass(frozen=True)
class ImpurityProblem:
    title: ClassVar[str] = "Impurity"
    counts: tuple[int, ...]

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """Homework has another total. Its counts are in order and have no common factor, so its shares never repeat."""
        if not homework:
            total, classes = pick(rng, _TOTALS), pick(rng, (2, 2, 3))
            cuts = sorted(rng.permutation(range(1, total))[: classes - 1].tolist())
            return cls(tuple(np.diff([0, *cuts, total]).tolist()))
        while True:
            counts = sorted((pick(rng, range(1, 25)) for _ in range(3)), reverse=True)
            if math.gcd(*counts) == 1 and sum(counts) > min(_TOTALS) and sum(counts) not in _TOTALS:
                return cls(tuple(counts))

    def question(self) -> Html:
        classes = [chip(c, "ABC"[c]) for c in range(len(self.counts))]
        return join(
            paragraph("A node of a decision tree holds these rows. How impure is it, by each of the three measures?"),
            table(["Class", *classes], [["Rows", *self.counts]]),
        )

    def parts(self) -> list[Part]:
        counts = np.array(self.counts, dtype=float)
        bits, index, wrong = (float(measure(counts)) for measure in (entropy, gini, error))
        logs = [
            *logarithm_slips(bits),
            (-bits, "Entropy is never negative: the formula starts with a minus sign."),
        ]
        return [
            Number("Entropy, in bits", bits, logs),
            Number("Gini index", index, [(1 - index, "That is Σ p². The Gini index is 1 minus that.")]),
            Number("Classification error", wrong, [(1 - wrong, "That is the largest share. The error is the rest.")]),
        ]

    def hints(self) -> list[Html]:
        total = sum(self.counts)
        shares = ", ".join(f"{count}/{total}" for count in self.counts)
        return [
            paragraph("All three measures start from p, the share of the rows that each class has."),
            paragraph(f"There are {total} rows, so the shares are {shares}."),
            formula(_FORMULAS["entropy"]) + paragraph("On a calculator, log₂ p = ln p / ln 2."),
            formula(_FORMULAS["gini"]) + formula("Error = 1 − the largest p"),
        ]

    def solution(self) -> Html:
        return join(*(impurity_arithmetic(self.counts, measure) for measure in ("entropy", "gini", "error")))


@dataclass(frozen=True)
class SplitProblem:
    title: ClassVar[str] = "Best root split"
    table: Table
    criterion: str

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """The best gain is worth having. Any other either ties with it or is too far below for rounding to matter."""
        criterion, sizes = ("entropy", (9, 11)) if homework else (pick(rng, ("entropy", "entropy", "gini")), (8, 10))
        while True:
            problem = cls(Table.make(rng, pick(rng, sizes)), criterion)
            gains = np.array([contender.merit for contender in problem._contenders])
            behind = gains.max() - gains
            if gains.max() > 0.101 and ((behind < TOLERANCE) | (behind > 0.0201)).all():
                return problem

    def question(self) -> Html:
        measure = "information gain" if self.criterion == "entropy" else "gain in the Gini index"
        task = f"A tree is to predict {self.table.header[-1]}, with one branch for each value of an attribute. "
        return join(paragraph(task, f"Which root has the largest {measure}, and how large is it?"), self.table.html())

    def parts(self) -> list[Part]:
        names, best = self.table.header[:-1], self._best()
        children, gain = self._contenders[best[0]].option.children, self._contenders[best[0]].merit
        unweighted = np.array([unweighted_gain(each.option.children, self.criterion) for each in self._contenders])
        wrong_roots = {
            names[int(unweighted.argmax())]: "That wins only if the branches count equally. Weight each by its rows."
        }
        remaining = float(IMPURITIES[self.criterion](children.sum(axis=1))) - gain
        slips = [(float(unweighted[j]), UNWEIGHTED) for j in best]
        slips.append((remaining, "That is the impurity left in the branches. Subtract it from the node's."))
        if self.criterion == "entropy":
            slips += logarithm_slips(gain)
        slips += [
            (contender.merit, f"That is the gain of {name}, but another attribute gains more.")
            for name, contender in zip(names, self._contenders, strict=True)
            if 0 < contender.merit < gain - TOLERANCE
        ]
        return [OneOf("Best root", names, [names[j] for j in best], wrong_roots), Number("Its gain", gain, slips)]

    def hints(self) -> list[Html]:
        no, yes = (self.table.y.count(name) for name in CLASSES)
        before = number(float(IMPURITIES[self.criterion](np.array([no, yes], dtype=float))))
        first, contender = self._model.schema_.attributes[0], self._contenders[0]
        branches = zip(outcomes(contender.option.split, first), contender.option.children.T, strict=True)
        counted = "; ".join(f"{first.name} {branch} has {n:.0f} no and {y:.0f} yes" for branch, (n, y) in branches)
        return [
            paragraph("The gain is the impurity of all the rows, minus the impurity that is left in the branches."),
            formula(_FORMULAS[self.criterion])
            + paragraph(f"With {no} no and {yes} yes, that is {before} at the root."),
            paragraph(f"Count the classes in each branch. For the first attribute: {counted}."),
            paragraph(
                "Find the impurity of each branch, and weight it by the branch's share of the rows. "
                f"Subtract the sum from {before}. Then do the same for the other attributes."
            ),
        ]

    def solution(self) -> Html:
        steps = []
        for j, (attribute, contender) in enumerate(zip(self._model.schema_.attributes, self._contenders, strict=True)):
            branches = [text.removeprefix("= ") for text in outcomes(contender.option.split, attribute)]
            steps.append(
                Html("<details {}><summary><b>{}</b>: {} {}</summary>{}</details>").format(
                    "open" if j == self._best()[0] else "",
                    attribute.name,
                    gain_name(self.criterion),
                    number(round(max(contender.merit, 0), 12)),
                    split_arithmetic(contender.option.children, branches, self.criterion),
                )
            )
        return join(*steps)

    @cached_property
    def _model(self) -> DecisionTree:
        return DecisionTree("id3", self.criterion, max_depth=0).fit(self.table.X, self.table.y)

    @cached_property
    def _contenders(self) -> list[Contender]:
        return Inspection(self._model.table_, self._model.table_.all_rows, self._model.rules_).contenders()

    def _best(self) -> list[int]:
        most = max(contender.merit for contender in self._contenders)
        return [j for j, contender in enumerate(self._contenders) if contender.merit > most - TOLERANCE]
