"""Problems on Bayes' theorem and on naive Bayes."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self, cast

import numpy as np
from numpy.random import RandomState

from iaa_core.arrays import Floats
from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.explanation import Explanation
from iaa_core.bayes.likelihoods import Counts
from iaa_core.bayes.theorem import Theorem
from iaa_core.practice.marking import Number, Part
from iaa_core.practice.problem import pick
from iaa_core.practice.stories import Table
from iaa_core.views.bayes.theorem import Words, population_table, worked_evidence, worked_theorem
from iaa_core.views.bayes.worked import factor_table, worked_posterior
from iaa_core.views.markup import Html, join, paragraph

_YES = 1
_NO_PRIOR = "You left out the priors. Multiply each likelihood by its prior."
_NOT_DIVIDED = "That is only the numerator. Divide it by the probability of the evidence: the sum of the products."
_NOT_SMOOTHED = "That is the answer from raw counts. Add 1 to each count, and the number of values to each total."

_PEOPLE = (
    ("patients at a clinic", Words("flu", "fever")),
    ("children in a school", Words("hay fever", "sneezing")),
    ("runners in a race", Words("injury", "knee pain")),
    ("people in a survey", Words("anaemia", "tiredness")),
)


@dataclass(frozen=True)
class TheoremProblem:
    """The three rates are percentages."""

    title: ClassVar[str] = "Bayes' theorem"
    people: str
    words: Words
    prior: int
    likelihood: int
    false_alarms: int

    @classmethod
    def make(cls, rng: RandomState) -> Self:
        people, words = pick(rng, _PEOPLE)
        prior, likelihood = pick(rng, (1, 2, 4, 5, 10, 20, 25, 30)), pick(rng, (50, 60, 70, 75, 80, 90, 95))
        return cls(people, words, prior, likelihood, pick(rng, (2, 5, 10, 15, 20, 25)))

    @property
    def theorem(self) -> Theorem:
        return Theorem.from_rates(*(Fraction(rate, 100) for rate in (self.likelihood, self.prior, self.false_alarms)))

    def question(self) -> Html:
        condition, sign = self.words
        return join(
            paragraph(
                f"Among the {self.people}, {self.prior}% have {condition}. Of those with {condition}, "
                f"{self.likelihood}% report {sign}. Of those without, {self.false_alarms}% report {sign} too."
            ),
            paragraph(f"How likely is someone to report {sign}? If they do, how likely are they to have {condition}?"),
        )

    def parts(self) -> list[Part]:
        theorem, (condition, sign) = self.theorem, self.words
        both, rates = float(theorem.both), (self.likelihood + self.false_alarms) / 100
        evidence = [
            (both, f"That counts only those with {condition}. Add those who report {sign} without it."),
            (rates, _NO_PRIOR),
            (rates / 2, _NO_PRIOR),
        ]
        posterior = [
            (self.likelihood / 100, f"That is P({sign} | {condition}). The question asks the other way round."),
            (self.likelihood / 100 / rates, _NO_PRIOR),
            (both, _NOT_DIVIDED),
        ]
        return [
            Number(f"P({sign})", float(theorem.evidence), evidence),
            Number(f"P({condition} | {sign})", float(theorem.posterior), posterior),
        ]

    def solution(self) -> Html:
        people = population_table(self.theorem, self.words, 10_000)  # a percentage of a percentage is then whole
        return join(worked_evidence(self.theorem, self.words), worked_theorem(self.theorem, self.words), people)


@dataclass(frozen=True)
class NaiveProblem:
    title: ClassVar[str] = "Naive Bayes"
    table: Table
    record: tuple[str, ...]

    @classmethod
    def make(cls, rng: RandomState) -> Self:
        """In about one problem in four, one class has a zero factor. Both never do."""
        with_zero = rng.randint(4) == 0
        while True:
            table = Table.make(rng, 10)
            record = tuple(pick(rng, table.rows)[j] for j in range(3))
            seen = {(j, row[-1]) for row in table.rows for j in range(3) if row[j] == record[j]}
            if len(seen) == 6 - with_zero:
                return cls(table, record)

    def question(self) -> Html:
        *names, target = self.table.header
        record = ", ".join(f"{name}\u00a0=\u00a0{value}" for name, value in zip(names, self.record, strict=True))
        return join(
            paragraph(
                f"By naive Bayes, how likely is {target} = yes for the record ",
                Html("<b>{}</b>").format(record),
                "? Use raw counts first, and then Laplace's rule. Priors are never smoothed.",
            ),
            self.table.html(),
        )

    def parts(self) -> list[Part]:
        (_, raw), (model, laplace) = self._solved("none"), self._solved("laplace")
        sizes = model.class_counts_
        counts = [cast("Counts", model.likelihoods_[f.column]).counts[:, int(f.code)] for f in laplace.factors]
        classes_added = model.priors_ * np.prod((np.array(counts) + 1) / (sizes + len(sizes)), axis=0)
        priors_smoothed = np.exp(laplace.log_products) * (sizes + 1) / sizes
        smoothing_slips = [
            (raw.posterior[_YES], _NOT_SMOOTHED),
            (_share(classes_added), "Add the number of the attribute's values to each total, not that of the classes."),
            (_share(priors_smoothed), "Do not smooth the priors."),
        ]
        return [
            Number("P(yes | record), raw counts", raw.posterior[_YES], _slips(raw, model.priors_)),
            Number(
                "P(yes | record), Laplace", laplace.posterior[_YES], _slips(laplace, model.priors_) + smoothing_slips
            ),
        ]

    def solution(self) -> Html:
        steps = []
        for heading, smoothing in (("Raw counts", "none"), ("Laplace", "laplace")):
            model, explanation = self._solved(smoothing)
            steps += [factor_table(model, explanation, heading), worked_posterior(model, explanation, _YES)]
        return join(*steps)

    def _solved(self, smoothing: str) -> tuple[NaiveBayes, Explanation]:
        model = NaiveBayes(smoothing).fit(self.table.X, self.table.y)
        return model, model.explain(self.record)


def _slips(explanation: Explanation, priors: Floats) -> list[tuple[float, str]]:
    products = np.exp(explanation.log_products)
    return [
        (_share(products / priors), _NO_PRIOR),
        (products[_YES], _NOT_DIVIDED),
        (1 - _share(products), "That is the posterior of the other class."),
    ]


def _share(products: Floats) -> float:
    return float(products[_YES] / products.sum())
