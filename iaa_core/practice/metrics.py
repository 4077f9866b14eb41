"""Precision, recall and F1 from a description in words."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar, Self

from numpy.random import RandomState

from iaa_core.evaluation.metrics import Outcomes
from iaa_core.practice.marking import Number, Part
from iaa_core.practice.problem import pick
from iaa_core.practice.rounding import Step, on_paper
from iaa_core.views.evaluation.arithmetic import outcomes_table, worked_metrics
from iaa_core.views.markup import Html, formula, join, paragraph

_THINGS = (("messages", "spam"), ("payments", "fraudulent"), ("parts", "faulty"), ("mushrooms", "poisonous"))
_COUNTS = (10, 12, 15, 16, 20, 24, 25, 30, 40)


@dataclass(frozen=True)
class MetricsProblem:
    title: ClassVar[str] = "Precision and recall"
    things: str = field(compare=False)
    positive: str = field(compare=False)
    total: int
    actual: int
    flagged: int
    caught: int

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        if homework:
            actual, flagged = (pick(rng, [count for count in range(11, 70) if count not in _COUNTS]) for _ in range(2))
            caught = pick(rng, range(min(actual, flagged) // 2, min(actual, flagged)))
            return cls(*pick(rng, _THINGS), 200, actual, flagged, caught)
        while True:
            actual, flagged = (pick(rng, _COUNTS) for _ in range(2))
            if actual != flagged:
                caught = int(rng.randint(min(actual, flagged) // 2, min(actual, flagged)))
                return cls(*pick(rng, _THINGS), pick(rng, (100, 120, 150, 200)), actual, flagged, caught)

    @property
    def outcomes(self) -> Outcomes:
        false_alarms, missed = self.flagged - self.caught, self.actual - self.caught
        return Outcomes(self.caught, false_alarms, missed, self.total - self.flagged - missed)

    def question(self) -> Html:
        return join(
            paragraph(
                f"A classifier is tested on {self.total} {self.things}, of which {self.actual} are {self.positive}. "
                f"It calls {self.flagged} of the {self.things} {self.positive}, and {self.caught} of those really are."
            ),
            paragraph(f"Taking “{self.positive}” as the positive class, find its precision, recall and F1."),
        )

    def parts(self) -> list[Part]:
        precision, recall = self.outcomes.precision, self.outcomes.recall
        accuracy = self.outcomes.accuracy, "That is the accuracy. True negatives play no part here."
        gave_recall = recall, "That is the recall. Precision divides by everything that was called positive."
        gave_precision = precision, "That is the precision. Recall divides by everything that really is positive."
        means = [
            ((precision + recall) / 2, "That is the plain average. F1 is the harmonic mean, 2PR / (P + R)."),
            (self.outcomes.f1 / 2, "You left out the 2 in 2PR / (P + R)."),
        ]
        return [
            Number("Precision", precision, [gave_recall, accuracy]),
            Number("Recall", recall, [gave_precision, accuracy]),
            Number("F1", self.outcomes.f1, [*means, accuracy], on_paper(self._f1, steps=3)),
        ]

    def hints(self) -> list[Html]:
        return [
            paragraph("First count the true positives (TP), the false positives (FP) and the false negatives (FN)."),
            paragraph(
                f"TP = {self.caught}. The others that it calls {self.positive} are the FP: {self.flagged} − "
                f"{self.caught}. Those that it misses are the FN: {self.actual} − {self.caught}."
            ),
            formula("Precision P = TP / (TP + FP)") + formula("Recall R = TP / (TP + FN)"),
            formula("F1 = 2PR / (P + R)"),
        ]

    def solution(self) -> Html:
        matrix = outcomes_table(self.outcomes, self.positive, f"not {self.positive}")
        return join(matrix, worked_metrics(self.outcomes))

    def _f1(self, share: Step, product: Step, term: Step) -> float:
        precision, recall = share(self.outcomes.precision), share(self.outcomes.recall)
        return term(2 * product(precision * recall)) / term(precision + recall)
