"""Comparing two models by k-fold cross-validation."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from statistics import variance
from typing import ClassVar, Self

import numpy as np
from numpy.random import RandomState

from iaa_core.evaluation.folds import Folds
from iaa_core.evaluation.results import CrossValidation
from iaa_core.formatting import number
from iaa_core.practice.marking import Number, OneOf, Part
from iaa_core.practice.problem import pick
from iaa_core.views.markup import Html, bold, formula, fraction, join, paragraph, table

_MODELS = ("Model A", "Model B")


@dataclass(frozen=True)
class CrossValidationProblem:
    """For each of the two models, `errors` has its errors in each fold, and `training` its accuracy in percent."""

    title: ClassVar[str] = "Cross-validation"
    fold_size: int
    errors: tuple[tuple[int, ...], ...]
    training: tuple[int, ...]

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """In two problems of three, the model that is better on its training rows is worse on the held-out rows.

        The scores of model A vary enough for their squares to be rounded to three decimals.
        """
        fold_size = 25 if homework else pick(rng, (10, 20, 20))
        k, misleading = pick(rng, (4, 5)), pick(rng, (True, True, False))
        while True:
            a, b = (tuple(pick(rng, range(fold_size // 2)) for _ in range(k)) for _ in _MODELS)
            spread = variance(Fraction(errors, fold_size) for errors in a)
            believable = 100 * min(sum(a), sum(b)) >= 14 * k * fold_size  # both err more than in training
            if spread >= Fraction(15, 1000) and believable and 2 <= abs(sum(a) - sum(b)) <= fold_size // 2:
                low, high = pick(rng, range(88, 94)), pick(rng, range(95, 100))
                return cls(fold_size, (a, b), (high, low) if (sum(a) > sum(b)) == misleading else (low, high))

    def question(self) -> Html:
        k = self._k
        return join(
            paragraph(
                f"Two models are compared by {k}-fold cross-validation on {k * self.fold_size} rows. The folds have "
                "equal sizes. The table counts the errors on each fold while it is held out."
            ),
            table(["Fold", *range(1, k + 1)], [[name, *own] for name, own in zip(_MODELS, self.errors, strict=True)]),
            paragraph(
                f"On their own training rows, model A has a mean accuracy of {self.training[0]}%, and model B has "
                f"{self.training[1]}%."
            ),
            paragraph(
                "On how many rows is a model trained in each round? Find the mean and the standard deviation of the "
                "accuracies of model A on the folds, as numbers between 0 and 1. For k folds, the variance divides by "
                "k\u00a0−\u00a01. Which model is likely to be better on new rows?"
            ),
        )

    def parts(self) -> list[Part]:
        a, b = self._validation(0), self._validation(1)
        k, size = self._k, self.fold_size
        row_slips = [
            (
                float(size),
                "That is the size of the fold that is held out. The model is trained on all the other folds.",
            ),
            (float(k * size), "That is all the rows. The fold that is held out is not used for training."),
        ]
        mean_slips = [
            (1 - a.mean, "That is the mean error. The accuracy is the share of the rows that are right."),
            (
                1 - (1 - a.mean) / k,
                "That divides the errors of a fold by all the rows. Divide by the rows of the fold.",
            ),
            (self.training[0] / 100, "That is the accuracy on the training rows. Use the held-out folds."),
        ]
        sd_slips = [
            (a.sd * math.sqrt((k - 1) / k), "That divides by k. Divide the sum of the squares by k − 1."),
            (a.sd**2, "That is the variance. The standard deviation is its square root."),
            (a.sd * math.sqrt(k - 1), "That does not divide the sum of the squares. Divide it by k − 1 first."),
            (a.sd * size, "That is the standard deviation of the numbers of errors. Use the accuracies."),
        ]
        fitter = _MODELS[int(np.argmax(self.training))]
        by_training = {fitter: "That model is better on its own training rows. Compare the held-out folds."}
        return [
            Number("Training rows in each round", float(len(a.folds.training(0))), row_slips),
            Number("Mean accuracy of A", a.mean, mean_slips),
            Number("Its standard deviation", a.sd, sd_slips),
            OneOf("Likely to be better on new rows", _MODELS, [_MODELS[b.mean > a.mean]], by_training),
        ]

    def hints(self) -> list[Html]:
        size, errors = self.fold_size, self.errors[0][0]
        return [
            paragraph(
                "In each round, one fold is held out for testing, and the model is trained on all the other folds. "
                "Only the held-out rows tell us how a model does on new rows."
            ),
            paragraph("The accuracy on a fold is the share of the rows of that fold that are classed correctly."),
            join(
                paragraph("Let s be the accuracy on one fold. Each sum is over the k folds."),
                formula("mean = ", fraction("Σ s", "k"), " and variance = ", fraction("Σ (s − mean)²", "k − 1")),
                formula("standard deviation = √variance"),
            ),
            paragraph(
                f"Each fold has {size} rows. So the accuracy of model A on fold 1 is ",
                fraction(f"{size} − {errors}", size),
                ".",
            ),
        ]

    def solution(self) -> Html:
        validations, k, size = [self._validation(0), self._validation(1)], self._k, self.fold_size
        a, b = validations
        rows = [[name, *map(number, own.scores)] for name, own in zip("AB", validations, strict=True)]
        squares = " + ".join(f"{number(round(abs(score - a.mean), 9), 4)}²" for score in a.scores)
        spread = number(round(a.sd**2, 12), 4)
        return join(
            paragraph(
                f"Each fold has {k * size} / {k} = {size} rows. So each round trains on {k * size} − {size} = ",
                bold(len(a.folds.training(0))),
                " rows. These are the accuracies on the folds:",
            ),
            table(["Fold", *range(1, k + 1)], rows),
            formula("Mean of A = ", _mean_arithmetic(a), bold(number(a.mean, 4))),
            formula("Variance = ", fraction(squares, f"{k} − 1"), f" = {spread}"),
            formula(f"Standard deviation = √{spread} = ", bold(number(a.sd))),
            formula("Mean of B = ", _mean_arithmetic(b), number(b.mean, 4)),
            paragraph(
                bold(_MODELS[b.mean > a.mean]),
                " has the higher mean on the held-out folds, so it is expected to do better on new rows. The "
                "accuracy on the training rows plays no part.",
            ),
        )

    @property
    def _k(self) -> int:
        return len(self.errors[0])

    def _validation(self, model: int) -> CrossValidation:
        """Rows that are all of one class, with as many wrong predictions in each fold as the model made."""
        predictions = np.concatenate([np.arange(self.fold_size) < errors for errors in self.errors[model]])
        folds = Folds(np.split(np.arange(len(predictions)), self._k))
        return CrossValidation.of(np.zeros_like(predictions), predictions, folds)


def _mean_arithmetic(validation: CrossValidation) -> Html:
    return join(fraction(" + ".join(map(number, validation.scores)), len(validation.scores)), " = ")
