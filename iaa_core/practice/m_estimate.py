"""Naive Bayes with the m-estimate."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple, Self, cast

import numpy as np
from numpy.random import RandomState

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.by_class import ByClass
from iaa_core.bayes.explanation import Explanation
from iaa_core.bayes.likelihoods import Counts, Smoothing
from iaa_core.formatting import number
from iaa_core.practice.marking import Number, Part
from iaa_core.practice.problem import pick
from iaa_core.practice.shared_slips import posterior_slips
from iaa_core.practice.stories import CLASSES, Table
from iaa_core.views.bayes.counts import count_fraction
from iaa_core.views.bayes.worked import factor_table, worked_posterior
from iaa_core.views.markup import Html, bold, formula, fraction, join, paragraph

_ROWS, _YES = 10, 1
_N_VALUES = (3, 2)  # of each attribute
_ASKED = ((0, 1), (1, 0))  # the attribute and the class of each likelihood that is asked for


class Words(NamedTuple):
    """`values` has the values of each attribute. The first of them is the new record's."""

    header: tuple[str, str, str]
    values: tuple[tuple[str, ...], ...]


_WORDS = (
    Words(("Sky", "Wind", "Cycles"), (("clear", "cloudy", "wet"), ("calm", "strong"))),
    Words(("Study", "Sleep", "Passes"), (("daily", "weekly", "never"), ("good", "poor"))),
    Words(("Job", "Home", "Repays"), (("fixed", "casual", "none"), ("owns", "rents"))),
    Words(("Cap", "Smell", "Edible"), (("brown", "red", "white"), ("mild", "sharp"))),
)


@dataclass(frozen=True)
class MEstimateProblem:
    """Each row holds the codes of two values, and then its class. Both values of the new record have the code 0."""

    title: ClassVar[str] = "The m-estimate"
    rows: tuple[tuple[int, ...], ...]
    m: int
    words: Words = field(compare=False)

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """The products are large enough to be rounded to three decimals, and the two classes do not nearly tie."""
        sizes_of_m = (5, 7) if homework else (4, 6, 8)
        m, (header, values) = pick(rng, sizes_of_m), pick(rng, _WORDS)
        words = Words(header, tuple(tuple(own[i] for i in rng.permutation(len(own))) for own in values))
        while True:
            n_yes = pick(rng, (3, 4, 6, 7))
            y = rng.permutation([1] * n_yes + [0] * (_ROWS - n_yes)).tolist()
            columns = [_column(rng, y, _N_VALUES[j], asked) for j, asked in _ASKED]
            products = np.bincount(y) / _ROWS
            for column in columns:
                counts = Counts.of(np.array(column, dtype=float), ByClass(np.array(y), 2), Smoothing("m-estimate", m))
                products *= counts.probabilities[:, 0]
            if products.sum() > 0.19001 and abs(products[_YES] / products.sum() - 0.5) > 0.03001:
                return cls(tuple(zip(*columns, y, strict=True)), m, words)

    def question(self) -> Html:
        return join(
            paragraph(
                f"By naive Bayes, how likely is {self.words.header[-1]} = yes for the record ",
                bold(f"{self._fact(0)}, {self._fact(1)}"),
                "?",
            ),
            self._table.html(),
            paragraph(
                f"Find each likelihood by the m-estimate, with m\u00a0=\u00a0{self.m}. Take all the values of an "
                "attribute to be equally likely beforehand: if it has v values, then p\u00a0=\u00a01/v. The priors of "
                "the classes are not smoothed."
            ),
        )

    def parts(self) -> list[Part]:
        slips = posterior_slips(np.exp(self._explanation.log_products), self._model.priors_)
        posterior = Number("P(yes | record)", float(self._explanation.posterior[_YES]), slips)
        return [*(self._likelihood(j, c) for j, c in _ASKED), posterior]

    def hints(self) -> list[Html]:
        counts, at = self._counts(0)
        return [
            paragraph(
                "The m-estimate adds m imaginary rows to each class, and a share p of them have the value. So a count "
                "of zero no longer gives a probability of zero."
            ),
            join(
                paragraph("Let N be the number of rows of the class. Count how many of those rows have the value."),
                formula("P(value | class) = ", fraction("count + m·p", "N + m")),
            ),
            paragraph(
                "For each class, multiply its prior by its two likelihoods. The posterior of yes is its product, "
                "divided by the sum of both products."
            ),
            join(
                paragraph(f"{self.words.header[0]} has three values, so its p is one third. For class no, this gives:"),
                formula(f"P({self._fact(0)} | no) = ", count_fraction(counts, 0, at)),
            ),
        ]

    def solution(self) -> Html:
        lines = []
        for j, c in ((0, 1), (0, 0), (1, 1), (1, 0)):
            counts, at = self._counts(j)
            result = Html("<b>{}</b>" if (j, c) in _ASKED else "{}").format(number(counts.probabilities[c, at]))
            lines.append(formula(self._label(j, c), " = ", count_fraction(counts, c, at), " = ", result))
        first, second, _ = self.words.header
        return join(
            paragraph(f"{first} has three values, so its p is 1/3. {second} has two, so its p is 1/2."),
            *lines,
            factor_table(self._model, self._explanation),
            worked_posterior(self._model, self._explanation, _YES),
        )

    @property
    def _table(self) -> Table:
        first, second = self.words.values
        return Table(self.words.header, tuple((first[a], second[b], CLASSES[c]) for a, b, c in self.rows))

    @cached_property
    def _model(self) -> NaiveBayes:
        return NaiveBayes("m-estimate", self.m).fit(self._table.X, self._table.y)

    @cached_property
    def _explanation(self) -> Explanation:
        return self._model.explain([values[0] for values in self.words.values])

    def _counts(self, j: int) -> tuple[Counts, int]:
        """The model's table for an attribute, and the position of the record's value in it."""
        return cast("Counts", self._model.likelihoods_[j]), int(self._explanation.factors[j].code)

    def _fact(self, j: int) -> str:
        return f"{self.words.header[j]}\u00a0=\u00a0{self.words.values[j][0]}"

    def _label(self, j: int, c: int) -> str:
        return f"P({self._fact(j)} | {CLASSES[c]})"

    def _likelihood(self, j: int, c: int) -> Number:
        counts, at = self._counts(j)
        own, m, v = counts.counts[c], self.m, _N_VALUES[j]
        count, n, prior = float(own[at]), float(own.sum()), float(self._model.priors_[c])
        raw, laplace = (float(Smoothing(kind).probabilities(own)[at]) for kind in ("none", "laplace"))
        slips = [
            (raw, "That is the share from raw counts. Add m·p to the count, and m to the total."),
            (laplace, "That is Laplace's rule. The m-estimate adds m·p to the count, and m to the total."),
            ((count + m * prior) / (n + m), "That takes p to be the prior of the class. It is that of the value, 1/v."),
            ((count + 1 / v) / (n + m), "That adds only p to the count. Add m·p."),
        ]
        if v != len(CLASSES):
            hint = "That takes p to be 1/2. Count the values of the attribute, not the classes."
            slips.append(((count + m / 2) / (n + m), hint))
        return Number(self._label(j, c), float(counts.probabilities[c, at]), slips)


def _column(rng: RandomState, y: list[int], n_values: int, asked: int) -> list[int]:
    """Every value occurs twice. In the `asked` class, the share of value 0 is far from p, so smoothing matters."""
    while True:
        column: list[int] = rng.randint(n_values, size=len(y), dtype="int64").tolist()
        own = [value for value, label in zip(column, y, strict=True) if label == asked]
        far = abs(Fraction(own.count(0), len(own)) - Fraction(1, n_values)) >= Fraction(1, 6)
        if far and min(map(column.count, range(n_values))) >= 2:
            return column
