"""Problems on Bayes' theorem and on naive Bayes."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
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
from iaa_core.practice.rounding import Step, on_paper
from iaa_core.practice.shared_slips import NO_PRIOR, NOT_DIVIDED, Slips, other_way_round, posterior_slips
from iaa_core.practice.stories import CLASSES, Table
from iaa_core.views.bayes.theorem import Words, population_table, worked_evidence, worked_theorem
from iaa_core.views.bayes.worked import factor_table, worked_posterior
from iaa_core.views.markup import Html, bold, formula, join, paragraph

_YES = 1
_NOT_SMOOTHED = "That is the answer from raw counts. Add 1 to each count, and the number of values to each total."

_PEOPLE = (
    ("patients at a clinic", Words("flu", "fever")),
    ("children in a school", Words("hay fever", "sneezing")),
    ("runners in a race", Words("injury", "knee pain")),
    ("people in a survey", Words("anaemia", "tiredness")),
)
_PRIORS = (1, 2, 4, 5, 10, 20, 25, 30)


@dataclass(frozen=True)
class TheoremProblem:
    """The three rates are percentages."""

    title: ClassVar[str] = "Bayes' theorem"
    people: str = field(compare=False)
    words: Words = field(compare=False)
    prior: int
    likelihood: int
    false_alarms: int

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        if homework:
            prior = pick(rng, [rate for rate in range(1, 36) if rate not in _PRIORS])
            return cls(*pick(rng, _PEOPLE), prior, pick(rng, range(60, 99)), pick(rng, range(3, 26)))
        people, words = pick(rng, _PEOPLE)
        prior, likelihood = pick(rng, _PRIORS), pick(rng, (50, 60, 70, 75, 80, 90, 95))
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
            (rates, NO_PRIOR),
            (rates / 2, NO_PRIOR),
        ]
        posterior = [
            (self.likelihood / 100, other_way_round(sign, condition)),
            (self.likelihood / 100 / rates, NO_PRIOR),
            (both, NOT_DIVIDED),
        ]
        return [
            Number(f"P({sign})", float(theorem.evidence), evidence),
            Number(f"P({condition} | {sign})", float(theorem.posterior), posterior, on_paper(self._posterior, steps=3)),
        ]

    def hints(self) -> list[Html]:
        condition, sign = self.words
        return [
            paragraph(f"Two groups report {sign}: those who have {condition}, and those who do not."),
            paragraph(
                f"The first group is {self.likelihood}% of {self.prior}% of everyone. "
                f"The second is {self.false_alarms}% of the other {100 - self.prior}%."
            ),
            paragraph(f"P({sign}) is the sum of the two groups."),
            paragraph(f"P({condition} | {sign}) is the first group, divided by that sum."),
        ]

    def solution(self) -> Html:
        people = population_table(self.theorem, self.words, 10_000)  # a percentage of a percentage is then whole
        return join(worked_evidence(self.theorem, self.words), worked_theorem(self.theorem, self.words), people)

    def _posterior(self, first_group: Step, second_group: Step, total: Step) -> float:
        both = first_group(self.prior * self.likelihood / 10_000)
        return both / total(both + second_group((100 - self.prior) * self.false_alarms / 10_000))


@dataclass(frozen=True)
class NaiveProblem:
    title: ClassVar[str] = "Naive Bayes"
    table: Table
    record: tuple[str, ...]

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """In about one public problem in four, one class has a zero factor. Both never do.

        In homework a zero would hide most slips. So would classes of nearly the same size, whose priors hardly matter.
        """
        size, zeros = (11, 0) if homework else (10, int(rng.randint(4) == 0))
        while True:
            table = Table.make(rng, size)
            record = tuple(pick(rng, table.rows)[j] for j in range(3))
            seen = {(j, row[-1]) for row in table.rows for j in range(3) if row[j] == record[j]}
            if len(seen) == 6 - zeros and min(map(table.y.count, CLASSES)) <= 4:
                return cls(table, record)

    def question(self) -> Html:
        *names, target = self.table.header
        record = ", ".join(f"{name}\u00a0=\u00a0{value}" for name, value in zip(names, self.record, strict=True))
        return join(
            paragraph(
                f"By naive Bayes, how likely is {target} = yes for the record ",
                bold(record),
                "? Use raw counts first, and then Laplace's rule. Priors are never smoothed.",
            ),
            self.table.html(),
        )

    def parts(self) -> list[Part]:
        (_, raw), (model, laplace) = self._solved["none"], self._solved["laplace"]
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
            _posterior_part("P(yes | record), raw counts", raw, model.priors_, []),
            _posterior_part("P(yes | record), Laplace", laplace, model.priors_, smoothing_slips),
        ]

    def hints(self) -> list[Html]:
        rows, name, value = self.table.rows, self.table.header[0], self.record[0]
        yes = [row[0] for row in rows if row[-1] == "yes"]
        values = len({row[0] for row in rows})
        return [
            paragraph("Give each class a product: its prior, times one factor for each attribute of the record."),
            paragraph(
                f"{len(yes)} of the {len(rows)} rows are yes, so the prior of yes is {len(yes)}/{len(rows)}. "
                f"Count only those rows for its factors. The first is P({name} = {value} | yes) = "
                f"{yes.count(value)}/{len(yes)}."
            ),
            formula("P(yes | record) = product for yes / (product for yes + product for no)"),
            paragraph(
                f"Laplace's rule adds 1 to each count, and the attribute's number of values to each total. {name} has "
                f"{values} values, so its factor for yes becomes ({yes.count(value)} + 1)/({len(yes)} + {values})."
            ),
        ]

    def solution(self) -> Html:
        steps = []
        for heading, smoothing in (("Raw counts", "none"), ("Laplace", "laplace")):
            model, explanation = self._solved[smoothing]
            steps += [factor_table(model, explanation, heading), worked_posterior(model, explanation, _YES)]
        return join(*steps)

    @cached_property
    def _solved(self) -> dict[str, tuple[NaiveBayes, Explanation]]:
        """By smoothing."""
        models = {smoothing: NaiveBayes(smoothing).fit(self.table.X, self.table.y) for smoothing in ("none", "laplace")}
        return {smoothing: (model, model.explain(self.record)) for smoothing, model in models.items()}


def _posterior_part(label: str, explanation: Explanation, priors: Floats, more_slips: Slips) -> Number:
    posterior, products = float(explanation.posterior[_YES]), np.exp(explanation.log_products)
    slips = posterior_slips(products, priors)
    if not products.all():  # a zero hides some slips, which the other part shows
        slips = [(value, hint) for value, hint in slips if value != posterior]
    likelihoods = [np.exp(factor.logs) for factor in explanation.factors]
    orders = (np.transpose(order).tolist() for order in ([priors, *likelihoods], [*likelihoods, priors]))
    results = [result for factors in orders for result in on_paper(partial(_posterior, factors), steps=4)]
    return Number(label, posterior, slips + more_slips, results)


def _posterior(factors: list[list[float]], factor: Step, two: Step, three: Step, all_four: Step) -> float:
    """`factors` has four for each class, in the order in which a student multiplies them."""
    no, yes = (all_four(three(two(a * b) * c) * d) for a, b, c, d in (map(factor, own) for own in factors))
    return yes / (no + yes)


def _share(products: Floats) -> float:
    return float(products[_YES] / products.sum())
