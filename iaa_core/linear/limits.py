"""What both models do at the edges: with one class, or with more rows than a few seconds allow."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Ints

ONE_CLASS = "The training rows are all of one class, so that class is always predicted."


def affordable_rows(y: Ints, most: int, notes: list[str]) -> Ints:
    """Every row or, with a note, about `most` of them: always the same ones, from each class in proportion."""
    if len(y) <= most:
        return np.arange(len(y))
    shuffled = np.random.default_rng(0).permutation(len(y))
    shares = np.ceil(np.bincount(y) * max(most, 1) / len(y)).astype(int)
    rows = np.sort(np.concatenate([shuffled[y[shuffled] == k][:share] for k, share in enumerate(shares)]))
    if len(rows) < len(y):
        notes.append(
            f"To answer quickly, the model learnt from a stratified sample of {len(rows):,} of the {len(y):,} rows."
        )
    return rows
