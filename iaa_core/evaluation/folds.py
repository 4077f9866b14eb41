"""Sharing rows out among folds, each of which is held out once while a model trains on the others."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from iaa_core.arrays import Floats, Ints, Targets
from iaa_core.base import check_number
from iaa_core.data.copies import copies_note, without_copies
from iaa_core.data.labels import label_notes
from iaa_core.data.schema import encode_labels
from iaa_core.errors import DataError

_ONE_CLASS = "There is only one class, so every answer is right."


@dataclass(frozen=True, eq=False)
class Folds:
    """`held_out[i]` holds the row positions of fold i, in order. No fold is empty and every row is in one.

    Folds that are `in_time_order` leave out the first rows, and each trains only on the rows before it.
    """

    held_out: list[Ints]
    notes: list[str] = field(default_factory=list)
    in_time_order: bool = False

    def __len__(self) -> int:
        return len(self.held_out)

    @property
    def n_rows(self) -> int:
        return sum(map(len, self.held_out))

    def training(self, i: int) -> Ints:
        """The positions of the rows outside fold i."""
        if self.in_time_order:
            return np.arange(self.held_out[i][0])
        outside = np.ones(self.n_rows, dtype=bool)
        outside[self.held_out[i]] = False
        return np.flatnonzero(outside)


def make_folds(
    labels: Targets, k: int = 5, seed: int = 0, stratified: bool = True, originals: Ints | None = None
) -> Folds:
    """Shuffle the rows, and deal them into k folds whose sizes differ by at most one.

    Stratified folds are dealt one class at a time, so their counts of each class differ by at most one as well.
    A row that is a copy (see `find_originals`) is not dealt. It joins the fold of its original.
    """
    check_number("k", k, 2, whole=True)
    check_number("seed", seed, 0, whole=True)
    if originals is not None and (np.bincount(originals) > 1).any():
        return _with_copies(encode_labels(labels)[1], k, seed, stratified, originals)
    y = _class_numbers(labels)
    groups = [np.flatnonzero(y == c) for c in range(y.max() + 1)] if stratified else [np.arange(len(y))]
    n_folds = min(int(k), max(len(rows) for rows in groups))
    ticket = np.random.default_rng(seed).random(len(y))  # a row keeps its ticket when more rows are added
    fold, dealt = np.empty(len(y), dtype=np.intp), 0
    for rows in groups:
        shuffled = rows[ticket[rows].argsort()]
        turns = (dealt + np.arange(len(rows))) % n_folds  # as with cards: 0, 1, 2, 0, 1, 2, …
        fold[shuffled] = np.sort(turns)  # 0, 0, 1, 1, 2, 2: in this order, a new row moves few others
        dealt += len(rows)
    held_out = [np.flatnonzero(fold == i) for i in range(n_folds)]
    return Folds(held_out, _notes(y, held_out, k, stratified))


def number_folds(y: Floats, k: int = 5, seed: int = 0, originals: Ints | None = None) -> Folds:
    """`make_folds` for rows that have a number y to predict. They have no classes, so they are dealt as one."""
    folds = make_folds(np.zeros(len(y), dtype=np.intp), k, seed, False, originals)
    return Folds(folds.held_out, [note for note in folds.notes if note != _ONE_CLASS])


def _with_copies(y: Ints, k: int, seed: int, stratified: bool, originals: Ints) -> Folds:
    distinct, which = without_copies(originals)
    folds = make_folds(y[distinct], k, seed, stratified)
    note = copies_note(originals, "A copy stays in the fold of its original, so no model is scored on a row it saw.")
    return Folds([np.flatnonzero(np.isin(which, rows)) for rows in folds.held_out], [*note, *folds.notes])


def _class_numbers(labels: Targets) -> Ints:
    """Each row's class as 0, 1, … Raises DataError if there are too few rows to train and test on."""
    classes, codes = encode_labels(labels)
    if len(codes) < 2:
        raise DataError("Cross-validation needs at least two rows: one to train on and one to test.")
    if np.bincount(codes).max() < 2:
        need = "Cross-validation needs a class with at least two rows: one to train on and one to test."
        raise DataError(" ".join([need, *label_notes(classes, len(codes))]))
    return codes


def _notes(codes: Ints, held_out: list[Ints], asked: int, stratified: bool) -> list[str]:
    """What a reader of the scores should know about these folds."""
    counts, used, notes = np.bincount(codes), len(held_out), []
    if len(counts) == 1:
        notes.append(_ONE_CLASS)
    if used < asked:
        reason = f"the largest class has only {used} rows" if stratified else f"there are only {used} rows"
        notes.append(f"{used} folds instead of {asked}: {reason}.")
    single, small = int((counts == 1).sum()), int(((counts > 1) & (counts < used)).sum())
    if single:
        notes.append(f"{_classes_have(single)} a single row, which is always classed wrongly when held out.")
    if small and stratified:
        notes.append(f"{_classes_have(small)} fewer rows than there are folds, so some folds test none of them.")
    if len(counts) > 1 and counts.max() >= len(codes) - len(held_out[0]):  # one class could fill a training part
        for i, rows in enumerate(held_out):
            if np.count_nonzero(counts - np.bincount(codes[rows], minlength=len(counts))) == 1:
                notes.append(f"Fold {i + 1} trains on a single class, and always answers it.")
    return notes


def _classes_have(count: int) -> str:
    return "One class has" if count == 1 else f"{count} classes have"
