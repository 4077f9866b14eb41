"""The rows that an SVM learns from when it is given `max_rows`."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Ints


def chosen_rows(y: Ints, max_rows: int | None) -> Ints:
    """The positions of every row, or of about `max_rows`: always the same ones, from each class in proportion."""
    if max_rows is None or len(y) <= max_rows:
        return np.arange(len(y))
    shuffled = np.random.default_rng(0).permutation(len(y))
    shares = np.ceil(np.bincount(y) * max_rows / len(y)).astype(int)
    return np.sort(np.concatenate([shuffled[y[shuffled] == k][:share] for k, share in enumerate(shares)]))


def sample_notes(used: int, given: int) -> list[str]:
    """A sentence if some rows were left out."""
    note = f"To answer quickly, the model learnt from a stratified sample of {used:,} of the {given:,} rows."
    return [note] if used < given else []
