"""Rows that are copies of other rows, as in a table that was oversampled or pasted twice.

A model that is tested on a copy of a training row only has to remember it. So every split keeps copies together.
But in a table of a few categories many rows are equal by chance, and new rows will be too. Those are not copies.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import pdtrc

from iaa_core.arrays import Bools, Floats, Ints, Labels, Rows
from iaa_core.data.schema import as_table
from iaa_core.data.text import is_free_text

_EVIDENCE = ((0.01, 100_000), (0.05, 50))
"""Columns that depend on each other make more rows equal than `_chance_of_row` expects. So the repeats must make up
such a share of their class, and be so many times what is expected."""
_TIMES_IF_MOST = 8  # less will do if most rows of a class are repeated, which chance seldom does
_FEWEST_ORIGINALS = 5  # unless the evidence is of the strongest kind
_SIGNIFICANCE = 1e-4
_MANY, _SPARSE = 20, 0.4  # so many different rows, in so small a share of the possible ones, are no designed experiment
_LOOSE = 1_000  # patterns are counted again only once there could be so many times more of them than rows
_MEASURED = 10  # a column with fewer different values is a set of levels


class _Column(NamedTuple):
    """Row i holds `values[codes[i]]`."""

    codes: Ints
    values: Labels

    @property
    def cells(self) -> Labels:
        return self.values[self.codes]


def find_originals(X: Rows, labels: Ints, scored: float = np.inf) -> Ints:
    """For each row, the position of the row that it is a copy of. A row that is no copy has its own position.

    If only a few of the rows are `scored`, a few copies are a large enough share.
    """
    originals = np.arange(len(labels))
    table, fewest = as_table(X), _EVIDENCE[0][0] * min(scored, np.bincount(labels, minlength=1).min())
    cells = table.T if isinstance(table, np.ndarray) else (column for _, column in table.items())
    if (found := row_patterns(cells, len(table), fewest)) is None:
        return originals
    pattern, columns = found
    _, first, group, counts = np.unique(pattern * (labels.max() + 1) + labels, True, True, True)
    classes, repeats = labels[first], counts - 1
    chance = _chance_of_row([_Column(codes[first], values) for codes, values in columns], classes, counts)
    expected = chance * (np.bincount(labels)[classes] - 1)
    in_two_classes = np.bincount(pattern[first])[pattern[first]] > 1
    is_sparse = len(first) >= _MANY and np.bincount(classes, chance).max() < _SPARSE
    copied = np.full(len(first), is_sparse and np.gcd.reduce(counts) > 1)  # the whole table was pasted again
    for label in np.unique(classes[repeats > 0]):
        own = np.flatnonzero(classes == label)
        own = own[expected[own].argsort(kind="stable")]
        copied[own[: _count_beyond_chance(repeats[own], expected[own], in_two_classes[own], scored)]] = True
    return np.where(copied[group], first[group], originals)


def find_originals_with_numbers(X: Rows, y: Floats, scored: float = np.inf) -> Ints:
    """`find_originals` for rows that have a number y in place of a class. That number counts as one more column."""
    if len(pd.unique(y)) == len(y):
        return np.arange(len(y))
    table, one_class = as_table(X), np.zeros(len(y), dtype=np.intp)
    if isinstance(table, np.ndarray):
        return find_originals(np.column_stack([table, y]), one_class, scored)
    return find_originals(pd.concat([table, pd.Series(y, table.index)], axis=1), one_class, scored)


def count_copies(originals: Ints) -> int:
    return len(originals) - len(pd.unique(originals))


def copies_note(originals: Ints, consequence: str) -> list[str]:
    """A sentence if there are copies, which ends with what is done about them."""
    count = count_copies(originals)
    rows = "One row is a copy of another" if count == 1 else f"{count:,} rows are copies of other rows"
    return [f"{rows}. {consequence}"] if count else []


def without_copies(originals: Ints) -> tuple[Ints, Ints]:
    """The positions of the rows that are left without the copies, and which of those stands for each row.

    `originals` may be those of some of a table's rows.
    """
    which, _ = pd.factorize(originals)
    return np.unique(which, return_index=True)[1], which


def _count_beyond_chance(repeats: Ints, expected: Floats, in_two_classes: Bools, scored: float) -> int:
    """The most rows, counted from the first, that together are repeated far more often than is expected."""
    seen, by_chance, repeated = repeats.cumsum(), expected.cumsum(), (repeats > 0).cumsum()
    # A copy has the class of its original. A row that is equal by chance may have another.
    n_rows, mixed = min(scored, seen[-1] + len(seen)), in_two_classes.cumsum() / repeated.clip(1)
    too_many = (repeated > len(seen) / 2) & (seen > _TIMES_IF_MOST * by_chance) & (mixed < 0.75)
    for share, times in _EVIDENCE:
        too_many |= (seen >= share * n_rows) & (seen > times * by_chance) & (mixed < 0.1)
    too_many &= (repeated >= _FEWEST_ORIGINALS) | (seen > _EVIDENCE[0][1] * by_chance)
    too_many &= pdtrc(seen - 1, by_chance) < _SIGNIFICANCE  # Poisson's chance of so many repeats, or more
    return int(np.flatnonzero(too_many).max(initial=-1)) + 1


def _chance_of_row(columns: list[_Column], classes: Ints, counts: Ints) -> Floats:
    """For each of some different rows, the chance that another row of its class is equal to it.

    It is the product of the chances of its values, as in naive Bayes. `counts` says how often each row occurs.
    """
    chance, seen, n_classes = np.ones(len(classes)), set[bytes](), classes.max() + 1
    for j, column in enumerate(columns):
        cell, _ = pd.factorize(column.codes.astype(np.intp) * n_classes + classes)
        share = np.bincount(cell, counts)[cell] / np.bincount(classes, counts)[classes]
        if (coincidence := _coincidence(column, classes)) is not None:
            share = np.where(np.bincount(cell)[cell] == 1, np.fmin(share, coincidence), share)
        elif column.codes.tobytes() in seen:  # it is an earlier column in other words
            continue
        elif any(_are_indicators(column, other) for other in columns[max(j - 1, 0) : j + 2]):
            share = np.where(column.cells == 1, share, 1.0)  # the 0s of a category's indicators follow from its 1
        chance *= share
        seen.add(column.codes.tobytes())
    return chance


def _are_indicators(*pair: _Column) -> bool:
    """Whether both columns hold 0 and 1, and no row has 1 in both."""
    are_binary = all(len(column.values) == 2 and set(column.values) == {0, 1} for column in pair)
    return are_binary and not (pair[0].cells * pair[1].cells).any()


def _coincidence(column: _Column, classes: Ints) -> Floats | None:
    """The chance of meeting a value again, for numbers and sentences. They can take more values than a table shows."""
    if len(column.values) < _MEASURED:
        return None
    if column.values.dtype.kind not in "fiu":
        return np.zeros(len(classes)) if is_free_text(pd.Series(column.values)) else None
    cells, steps = column.cells.astype(float), np.sort(np.diff(np.sort(column.values.astype(float))))
    known, step = ~np.isnan(cells), steps[len(steps) // 10]
    own, n = classes[known], np.bincount(classes[known]).clip(1)
    deviations = cells[known] - (np.bincount(own, cells[known]) / n)[own]
    spread = np.zeros(len(cells))
    spread[known] = 3 * np.sqrt(np.bincount(own, deviations**2) / n)[own]  # most of a class's values lie within this
    return np.asarray(step / np.fmax(spread, step))


def row_patterns(table: Iterable[Any], n_rows: int, fewest: float = 1) -> tuple[Ints, list[_Column]] | None:
    """A number for each row, the same for equal rows, and the table's columns. None unless the `fewest` rows repeat."""
    pattern, n_patterns, columns = np.zeros(n_rows, dtype=np.intp), 1, []
    most = n_rows - max(1, fewest)  # different rows
    for cells in table:
        codes, values = pd.factorize(cells, use_na_sentinel=False)
        pattern, n_patterns = pattern * len(values) + codes, n_patterns * len(values)
        if len(values) > most:
            return None
        if n_patterns > _LOOSE * n_rows:
            pattern, n_patterns = _renumbered(pattern)
            if n_patterns > most:
                return None
        columns.append(_Column(codes.astype(np.min_scalar_type(len(values))), np.asarray(values)))
    pattern, n_patterns = _renumbered(pattern)
    return (pattern, columns) if columns and n_patterns <= most else None


def _renumbered(pattern: Ints) -> tuple[Ints, int]:
    """The same groups, numbered 0, 1, 2, … as they first occur, and how many there are."""
    numbers, distinct = pd.factorize(pattern)
    return numbers, len(distinct)
