"""The hinge loss and the cost of a soft-margin SVM, for a given line."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar, Self

import numpy as np
from numpy.random import RandomState

from iaa_core.formatting import number
from iaa_core.linear.losses import hinge_loss
from iaa_core.linear.machine import Machine, Place, cost_terms, snapped
from iaa_core.practice.marking import AllOf, Number, Part
from iaa_core.practice.problem import pick, with_both_signs
from iaa_core.practice.shared_slips import Slips
from iaa_core.views.linear.arithmetic import PLACE_NAMES, vector
from iaa_core.views.markup import Html, bold, formula, join, paragraph, table
from iaa_core.views.neural.worked import factor, products, short, signed

_NAMES = "PQRST"
_WEIGHTS = with_both_signs(2, 4, 5, 6, 8, 10, 12, 15)  # in tenths
_EXAMPLES = list(product(range(-2, 4), range(-2, 4), (1, -1)))
_MISCLASSIFIED, _INSIDE, _NO_LOSS = range(-12, 0), range(1, 10), range(10, 31)  # y·f(x), in tenths


@dataclass(frozen=True)
class HingeProblem:
    """Each point is (x₁, x₂, y)."""

    title: ClassVar[str] = "Hinge loss"
    w: tuple[float, float]
    b: float
    points: tuple[tuple[int, int, int], ...]
    C: float

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """Some point is misclassified, some point is inside the margin, and some point has no loss. J is below 10."""
        intercepts = with_both_signs(3, 5, 7, 9, 11) if homework else with_both_signs(4, 6, 8, 10, 12)
        while True:
            w1, w2, b, C = pick(rng, _WEIGHTS), pick(rng, _WEIGHTS), pick(rng, intercepts), pick(rng, (0.5, 2, 3, 4))
            margins = {(x1, x2, y): y * (w1 * x1 + w2 * x2 + b) for x1, x2, y in _EXAMPLES}
            places = [_MISCLASSIFIED, _INSIDE, _NO_LOSS, pick(rng, (_INSIDE, _NO_LOSS))]
            places.append(pick(rng, (_MISCLASSIFIED, _NO_LOSS)))
            choices = [[point for point, margin in margins.items() if margin in place] for place in places]
            squares = w1 * w1 + w2 * w2
            if not all(choices) or abs(squares - 100) < 20:  # with ‖w‖ near 1, squaring it would not matter
                continue
            points = tuple(pick(rng, choices[i]) for i in rng.permutation(len(choices)))
            losses = sum(max(0, 10 - margins[point]) for point in points)
            distinct = len({point[:2] for point in points}) == len(points)
            balanced = abs(sum(y for *_, y in points)) == 1
            b_matters = sum(point[-1] for point in points if margins[point] < 10) != 0
            if distinct and balanced and b_matters and squares + 20 * C * losses < 2000:
                return cls((w1 / 10, w2 / 10), b / 10, points, C)

    def question(self) -> Html:
        rows = [
            [name, number(x1), number(x2), signed(y)] for name, (x1, x2, y) in zip(_NAMES, self.points, strict=True)
        ]
        return join(
            paragraph(
                "A soft-margin linear SVM gives a point the score f(x) = w·x + b. During training, it tries "
                f"w\u00a0=\u00a0{vector(self.w)} and b\u00a0=\u00a0{number(self.b)}. The classes are y = +1 and y = −1."
            ),
            table(["Point", "x₁", "x₂", "y"], rows),
            paragraph(
                "The hinge loss of a point is ξ = max(0, 1 − y·f(x)). Find the losses, and then the cost J of this "
                f"line with C\u00a0=\u00a0{number(self.C)}. Here ‖w‖ is the length of w."
            ),
            formula("J = C Σ ξ + ½‖w‖²"),
        )

    def parts(self) -> list[Part]:
        machine = self._machine
        losing = [name for name, slack in zip(_NAMES, machine.slacks, strict=True) if slack > 0]
        too_few = "At least one is missing. Every point with y·f(x) below 1 has a loss, also on the correct side."
        too_many = "At least one of those has y·f(x) ≥ 1, so its loss is 0."
        return [
            AllOf("Points with a loss above 0", list(_NAMES), losing, too_few, too_many),
            Number("Sum of the losses, Σ ξ", float(machine.slacks.sum()), self._loss_slips()),
            Number("Cost J", machine.cost, self._cost_slips()),
        ]

    def hints(self) -> list[Html]:
        return [
            paragraph(
                "The SVM wants each point on the correct side of the line, and not inside the margin. That means "
                "y·f(x) ≥ 1, and the hinge loss says how far a point falls short of it."
            ),
            join(
                paragraph("For each point, find its score and multiply it by y. A loss is never negative."),
                formula("f(x) = w₁x₁ + w₂x₂ + b"),
            ),
            join(
                paragraph("C multiplies only the losses. The intercept b is not part of ‖w‖."),
                formula("‖w‖² = w₁² + w₂²"),
            ),
            join(paragraph("Start with the score of P."), self._score_arithmetic(0)),
        ]

    def solution(self) -> Html:
        machine = self._machine
        weights, errors = map(short, cost_terms(machine.norm, machine.margins, self.C))
        rows = [
            [name, short(margin), short(slack), PLACE_NAMES[Place(place)]]
            for name, margin, slack, place in zip(_NAMES, machine.margins, machine.slacks, machine.places, strict=True)
        ]
        losing, total = np.flatnonzero(machine.slacks).tolist(), short(machine.slacks.sum())
        return join(
            *(self._score_arithmetic(i) for i in range(len(self.points))),
            table(["Point", "y·f(x)", "Loss ξ", "Place"], rows, marked=losing),
            formula(f"Σ ξ = {' + '.join(map(short, machine.slacks[losing]))} = ", bold(total)),
            formula(f"½‖w‖² = ½({' + '.join(f'{factor(weight)}²' for weight in self.w)}) = {weights}"),
            formula(f"J = {number(self.C)}·{total} + {weights} = {errors} + {weights} = ", bold(short(machine.cost))),
        )

    @cached_property
    def _machine(self) -> Machine:
        """The given line. It was not trained, so it has no α."""
        points, w, n = np.array(self.points, dtype=float), np.array(self.w), len(self.points)
        signs = points[:, -1]
        margins = snapped(signs * (points[:, :-1] @ w + self.b))
        return Machine(0, 1, self.C, np.arange(n), signs, np.zeros(n), margins, w, self.b, float(np.linalg.norm(w)))

    def _loss_slips(self) -> Slips:
        margins, signs, slacks = self._machine.margins, self._machine.signs, self._machine.slacks
        sums = [
            (
                slacks[margins < 0],
                "That counts only the misclassified points. A point inside the margin has a loss too.",
            ),
            (hinge_loss(signs * margins), "That uses f(x) in place of y·f(x). Multiply each score by its y."),
            (hinge_loss(margins - signs * self.b), "That leaves b out of the scores."),
            (hinge_loss(margins + 1), "That uses max(0, −y·f(x)). The hinge loss is max(0, 1 − y·f(x))."),
        ]
        if margins.max() > 1:
            sums.append((1 - margins, "That counts negative losses. Where 1 − y·f(x) is negative, the loss is 0."))
        return [(round(float(losses.sum()), 12), hint) for losses, hint in sums]

    def _cost_slips(self) -> Slips:
        norm = self._machine.norm
        weights, errors = cost_terms(norm, self._machine.margins, self.C)
        return [
            (errors, "That is only C Σ ξ. Add ½‖w‖²."),
            (errors / self.C + weights, "That leaves out C, which multiplies the sum of the losses."),
            (errors + 2 * weights, "That leaves out the ½ in ½‖w‖²."),
            (errors + norm / 2, "That uses ‖w‖. The cost has its square, w₁² + w₂²."),
            (errors + weights + self.b**2 / 2, "That counts b as a weight. The intercept is not part of ‖w‖."),
            (errors / len(self.points) + weights, "That uses the mean of the losses. The SVM's cost uses their sum."),
        ]

    def _score_arithmetic(self, i: int) -> Html:
        terms = products(map(short, self.w), map(short, self.points[i][:-1]))
        score = self._machine.signs[i] * self._machine.margins[i]
        return formula(f"f({_NAMES[i]}) = {terms} + {factor(self.b)} = {short(score)}")
