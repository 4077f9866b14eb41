"""The nearest training rows where there is only one column. Once it is sorted, they are always side by side."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.neighbours.ties import LARGEST_COORDINATE, TIE

_WIDEST = 1e5  # times the usual distance of y from its median


class Line:
    @staticmethod
    def suits(X: Floats, y: Floats) -> bool:
        """One y that is far larger than the others would swamp them in a running sum."""
        if X.shape[1] != 1:
            return False
        middle = len(y) // 2
        distances = np.abs(y - np.partition(y, middle)[middle])
        return bool(distances.max() <= _WIDEST * np.partition(distances, middle)[middle])

    def __init__(self, x: Floats, y: Floats) -> None:
        order, self._centre = x.argsort(), float(y.mean())
        self._x, self._sums = x.take(order), np.concatenate([[0], (y.take(order) - self._centre).cumsum()])

    def means(self, new: Floats, k: int) -> Floats:
        """For each new x, the mean of y over its k nearest rows, as in `regression.mean_of`."""
        x, sums, order = self._x, self._sums, new.argsort()  # sorted values are found more quickly
        at = new.take(order).clip(-LARGEST_COORDINATE, LARGEST_COORDINATE)
        start = ((x[:-k] + x[k:]) / 2).searchsorted(at)  # past such a middle, the k rows slide on by one
        radius = np.maximum(at - x.take(start), x.take(start + k - 1) - at)
        inner, outer = radius / (1 + TIE), radius * (1 + TIE)
        nearer = np.maximum(x.searchsorted(at - inner, "right"), start)
        nearer_end = np.clip(x.searchsorted(at + inner), nearer, np.maximum(start + k, nearer))
        every = np.minimum(x.searchsorted(at - outer), start)
        every_end = np.maximum(x.searchsorted(at + outer, "right"), start + k)
        n_nearer, of_nearer = nearer_end - nearer, sums.take(nearer_end) - sums.take(nearer)
        of_tied = (sums.take(every_end) - sums.take(every) - of_nearer) / np.maximum(every_end - every - n_nearer, 1)
        means = np.empty(len(new))
        means[order] = self._centre + (of_nearer + (k - n_nearer) * of_tied) / k
        return means
