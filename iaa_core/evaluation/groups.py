"""Splitting by a group, such as a patient or a shop. The score is then for groups that the model has never seen."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from iaa_core.arrays import Ints
from iaa_core.errors import DataError
from iaa_core.evaluation.folds import Folds


def with_copies(groups: Ints, originals: Ints) -> Ints:
    """Two groups become one if a row of one is a copy (see `find_originals`) of a row of the other."""
    count = groups.max() + 1
    links = coo_array((np.ones(len(groups)), (groups, groups[originals])), shape=(count, count))
    return np.asarray(connected_components(links, directed=False)[1][groups], dtype=np.intp)


def group_split(labels: Ints, groups: Ints, share: float, seed: int = 0) -> tuple[Ints, Ints]:
    """The positions of the training rows and of the test rows, which are about this share of each class."""
    part = deal_groups(labels, groups, [1 - share, share], seed)
    return np.flatnonzero(part == 0), np.flatnonzero(part == 1)


def group_folds(labels: Ints, groups: Ints, k: int = 5, seed: int = 0) -> Folds:
    count = min(k, max(2, len(np.unique(groups))))
    fold = deal_groups(labels, groups, [1 / count] * count, seed)
    notes = [f"{count} folds instead of {k}: there are only {count} groups."] if count < k else []
    return Folds([np.flatnonzero(fold == i) for i in range(count)], notes)


def deal_groups(labels: Ints, groups: Ints, shares: Sequence[float], seed: int) -> Ints:
    """Each row's part. No part is empty, and each gets about its share of every class.

    Large groups tend to go first. Each goes to the part that is furthest from its share of the group's classes.
    """
    groups = np.unique(groups, return_inverse=True)[1]
    counts = np.zeros((groups.max() + 1, labels.max() + 1))
    if len(counts) < len(shares):
        raise DataError("These rows are all of one group, so they cannot be split by group. Choose another column.")
    np.add.at(counts, (groups, labels), 1)
    order = np.argsort(-counts.sum(axis=1) * np.random.RandomState(seed).random_sample(len(counts)))
    of_class, wanted = counts / np.maximum(counts.sum(axis=0), 1), np.array(shares)
    held, part, empty = np.zeros((len(shares), counts.shape[1])), np.empty(len(counts), np.intp), {*range(len(shares))}
    for left, group in zip(range(len(order), 0, -1), order, strict=True):
        own = of_class[group]
        best = min(empty) if left == len(empty) else int(((held + own / 2) @ own / wanted).argmin())
        part[group] = best
        held[best] += own
        empty.discard(best)
    return part[groups]
