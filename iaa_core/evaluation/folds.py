"""Sharing rows out among folds, each of which is held out once while a model trains on the others."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from iaa_core.arrays import Ints, Targets
from iaa_core.base import check_number
from iaa_core.data.labels import label_notes
from iaa_core.data.schema import encode_labels
from iaa_core.errors import DataError


@dataclass(frozen=True, eq=False)
class Folds:
    """`held_out[i]` holds the row positions of fold i, in order. No fold is empty and every row is in one."""

    held_out: list[Ints]
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.held_out)

    @property
    def n_rows(self) -> int:
        return sum(map(len, self.held_out))

    def training(self, i: int) -> Ints:
        """The positions of the rows outside fold i."""
        return np.delete(np.arange(self.n_rows), self.held_out[i])


def make_folds(labels: Targets, k: int = 5, seed: int = 0, stratified: bool = True) -> Folds:
    """Shuffle the rows into k folds whose sizes differ by at most one. Stratified, so do their counts of each class.

    There are never more folds than rows or, when stratified, than rows of the largest class.
    A row's place in the shuffle depends only on its position, so appending a row moves few others.
    """
    check_number("k", k, 2, whole=True)
    check_number("seed", seed, 0, whole=True)
    classes, codes = encode_labels(labels)
    n, counts = len(codes), np.bincount(codes)
    if n < 2:
        raise DataError("Cross-validation needs at least two rows: one to train on and one to test.")
    if counts.max() < 2:
        need = "Cross-validation needs a class with at least two rows: one to train on and one to test."
        raise DataError(" ".join([need, *label_notes(classes, n)]))
    used = min(int(k), int(counts.max()) if stratified else n)
    group = codes if stratified else np.zeros_like(codes)
    shuffled = np.lexsort((np.random.default_rng(seed).random(n), group))  # by group, and at random within it
    dealt = np.arange(n) % used  # dealing like cards settles how many rows of each group a fold gets
    fold = np.empty(n, dtype=np.intp)
    fold[shuffled] = dealt[np.lexsort((dealt, group[shuffled]))]  # each fold then takes one run of each group
    held_out = np.split(np.argsort(fold, kind="stable"), np.cumsum(np.bincount(fold))[:-1])
    return Folds(held_out, _notes(codes, held_out, k, stratified))


def _notes(codes: Ints, held_out: list[Ints], asked: int, stratified: bool) -> list[str]:
    counts, used, notes = np.bincount(codes), len(held_out), []
    if len(counts) == 1:
        notes.append("There is only one class, so every answer is right.")
    if used < asked:
        reason = f"the largest class has only {used} rows" if stratified else f"there are only {used} rows"
        notes.append(f"{used} folds instead of {asked}: {reason}.")
    lonely, small = int((counts == 1).sum()), int(((counts > 1) & (counts < used)).sum())
    if lonely:
        notes.append(f"{_classes_have(lonely)} a single row, which is always classed wrongly when held out.")
    if small and stratified:
        notes.append(f"{_classes_have(small)} fewer rows than there are folds, so some folds test none of them.")
    if len(counts) > 1 and counts.max() >= len(codes) - len(held_out[0]):  # one class could fill a training part
        for i, rows in enumerate(held_out):
            if np.count_nonzero(counts - np.bincount(codes[rows], minlength=len(counts))) == 1:
                notes.append(f"Fold {i + 1} trains on a single class, and always answers it.")
    return notes


def _classes_have(count: int) -> str:
    return "One class has" if count == 1 else f"{count} classes have"
