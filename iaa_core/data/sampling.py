"""Drawing some of the rows at random."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Ints, Targets
from iaa_core.data.schema import encode_labels


def stratified_sample(y: Targets, size: int, seed: int = 0) -> Ints:
    """The positions, in order, of `size` rows (or all, if there are no more). Every class is kept where size allows."""
    _, labels = encode_labels(y)
    if len(labels) <= size:
        return np.arange(len(labels))
    shuffled = np.random.RandomState(seed).permutation(len(labels))
    grouped = shuffled[np.argsort(labels[shuffled], kind="stable")]
    counts = np.bincount(labels)
    rank = np.arange(len(labels)) - np.repeat(np.cumsum(counts) - counts, counts)
    # Take rows by how far through its class each one is: every class's first, and then all classes in step.
    progress = np.where(rank == 0, 0.0, (rank + 0.5) / np.repeat(counts, counts))
    return np.sort(grouped[np.argsort(progress, kind="stable")[:size]])


def bootstraps(n_rows: int, count: int, seed: int = 0) -> list[Ints]:
    """So many resamples, as positions in order. Each draws n of the n rows with replacement, so some rows repeat."""
    return list(np.sort(np.random.RandomState(seed).randint(n_rows, size=(count, n_rows)), axis=1))
