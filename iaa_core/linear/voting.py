"""One against one. An SVM tells only two classes apart, so each pair of classes gets a machine, and they vote."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.data.weights import weights_of
from iaa_core.linear.machine import Machine, Pair


def class_pairs(y: Ints, classes: int, used: Ints, row_weights: RowWeights = None) -> Iterator[Pair]:
    """The pairs (0, 1), (0, 2), …, (1, 2), …, each with its own rows among those that are `used`.

    As in scikit-learn, the positive class is the second if there are only two, and otherwise the first of the pair.
    """
    for first, second in combinations(range(classes), 2):
        negative, positive = (first, second) if classes == 2 else (second, first)
        rows = used[(y[used] == first) | (y[used] == second)]
        yield Pair(negative, positive, rows, np.where(y[rows] == positive, 1.0, -1.0), weights_of(rows, row_weights))


def vote(machines: Sequence[Machine], f: Floats, classes: int) -> Floats:
    """(classes, n) scores from the (machines, n) values of f(x).

    The class that wins most pairs comes first and, among equals, the one whose worst result is best. A class's score
    is that worst result, which is continuous, so a boundary can be traced by interpolation.
    """
    if classes <= 2:
        return np.vstack([-f, f]) if classes == 2 else np.zeros((1, f.shape[1]))
    worst, votes = np.full((classes, f.shape[1]), np.inf), np.zeros((classes, f.shape[1]), dtype=np.int8)
    for machine, own in zip(machines, f, strict=True):
        for k, lead, won in ((machine.positive, own, own >= 0), (machine.negative, -own, own < 0)):
            np.minimum(worst[k], lead, out=worst[k])
            votes[k] += won
    # Only where no class wins all its pairs can one with fewer votes have the best worst result. Put it second.
    unsettled = np.flatnonzero(votes.max(axis=0) < classes - 1)
    scores, votes = worst[:, unsettled], votes[:, unsettled]
    leading = votes == votes.max(axis=0)
    best = np.where(leading, scores, -np.inf).max(axis=0)  # at most 0
    worst[:, unsettled] = np.where(leading | (scores < best), scores, 2 * best - 1e-300)
    return worst
