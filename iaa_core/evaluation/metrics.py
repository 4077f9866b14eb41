"""Counting right and wrong answers, and measuring how far off predicted numbers are."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.data.targets import r_squared


def confusion_matrix(truth: Ints, predicted: Ints, n_classes: int) -> Ints:
    """Entry [i, j] counts the rows of class i that were called j."""
    return np.bincount(truth * n_classes + predicted, minlength=n_classes**2).reshape(n_classes, n_classes)


@dataclass(frozen=True)
class Outcomes:
    """True and false positives and negatives, for one class against the rest. A measure that is 0/0 is NaN."""

    tp: int
    fp: int
    fn: int
    tn: int

    @classmethod
    def of(cls, positive: Bools, called_positive: Bools) -> Outcomes:
        return cls.of_class(confusion_matrix(positive.astype(np.intp), called_positive.astype(np.intp), 2), 1)

    @classmethod
    def of_class(cls, matrix: Ints, label: int) -> Outcomes:
        tp = int(matrix[label, label])
        fp, fn = int(matrix[:, label].sum()) - tp, int(matrix[label].sum()) - tp
        return cls(tp, fp, fn, int(matrix.sum()) - tp - fp - fn)

    @property
    def accuracy(self) -> float:
        return _share(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)

    @property
    def precision(self) -> float:
        """Of the rows called positive, the share that are."""
        return _share(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        """Of the positive rows, the share that were found: the true positive rate."""
        return _share(self.tp, self.tp + self.fn)

    @property
    def false_positive_rate(self) -> float:
        return _share(self.fp, self.fp + self.tn)

    @property
    def f1(self) -> float:
        """The harmonic mean 2PR / (P + R), written in counts so that it is 0, not 0/0, when nothing was found."""
        return _share(2 * self.tp, 2 * self.tp + self.fp + self.fn)


@dataclass(frozen=True)
class Errors:
    """Of predicted numbers h. RMSE = √(mean (h − y)²) and MAE = mean |h − y| are in the units of y.

    `r2` is R². It is NaN if y does not vary, because there is then nothing to explain.
    """

    rmse: float
    mae: float
    r2: float

    @classmethod
    def of(cls, truth: Floats, predicted: Floats) -> Errors:
        misses = np.abs(predicted - truth)
        rmse = math.sqrt(np.vdot(misses, misses) / len(truth))
        return cls(rmse, float(misses.mean()), r_squared(truth, predicted) if np.ptp(truth) else math.nan)


def wilson_interval(right: int, n: int, z: float = 1.96) -> tuple[float, float]:
    """The true accuracies that fit so many right answers out of n. With z = 1.96, the confidence is 95%.

    For the measured accuracy a, they are  (a + z²/2n ± z √(a(1 − a)/n + z²/4n²)) / (1 + z²/n).
    """
    accuracy = right / n
    middle = accuracy + z**2 / (2 * n)
    spread = z * math.sqrt(accuracy * (1 - accuracy) / n + z**2 / (4 * n**2))
    return max(0.0, (middle - spread) / (1 + z**2 / n)), min(1.0, (middle + spread) / (1 + z**2 / n))


def _share(part: int, whole: int) -> float:
    return part / whole if whole else math.nan
