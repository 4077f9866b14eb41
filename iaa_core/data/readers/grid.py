"""Rows of cells, of any lengths, before it is known which of them are the table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Ints
from iaa_core.data.readers.limits import MOST_CELLS, MOST_COLUMNS, SPARE_ROWS, check_shape
from iaa_core.data.readers.long_columns import factorized, in_one_piece, only_digits_and_signs
from iaa_core.data.readers.table import Column, narrowed
from iaa_core.data.writing import FORMULA
from iaa_core.errors import DataError

_BATCH = 200_000  # cells held as Python strings at once
_GROUPS = 16


@dataclass(frozen=True)
class Grid:
    """Cell j of row i is `texts[codes[starts[i] + j]]`, and code 0 is the empty cell. No row is blank.

    Within a column, equal texts have equal codes.
    """

    texts: pd.Index[str]
    codes: Ints
    starts: Ints
    widths: Ints  # cells in each row
    extents: Ints  # cells up to the last that is not empty
    filled: Ints  # cells that are not empty
    lines: Ints

    @classmethod
    def of(cls, rows: Iterable[tuple[int, Sequence[str]]], *, keep_blank: bool = False) -> Grid:
        """From (line number, cells) pairs. It stops as soon as a limit is passed."""
        batches, batch, widths, lines, total = [], [""], [], [], 0
        for line, cells in rows:
            if not (keep_blank or any(cells)):
                continue
            if len(cells) > MOST_COLUMNS + 1:
                check_shape(0, len(cells) if any(cells[MOST_COLUMNS + 1 :]) else 0)
                cells = cells[: MOST_COLUMNS + 1]
            batch += cells
            widths.append(len(cells))
            lines.append(line)
            if len(batch) > _BATCH:
                total += len(batch)
                check_shape(len(lines) - SPARE_ROWS, 0)
                if total > MOST_CELLS:
                    raise DataError(f"The table unpacks to more cells than the limit of {MOST_CELLS:,}.")
                batches.append(_coded(batch))
                batch = []
        check_shape(len(lines) - SPARE_ROWS, 0)
        if not lines:
            raise DataError("The file is empty: it has no rows.")
        batches.append(_coded(batch))
        offsets = np.cumsum([0] + [len(texts) for _, texts in batches[:-1]]).tolist()
        codes = np.concatenate([part + offset for (part, _), offset in zip(batches, offsets, strict=True)])
        merged, texts = _merged(batches[0][1].append([texts for _, texts in batches[1:]]))
        grid = cls._measured(texts, merged[codes[1:]], np.array(widths), np.array(lines))
        return grid._not_empty(keep_blank=keep_blank)

    @classmethod
    def of_columns(cls, columns: Iterable[pd.Index[str]], width: int, lines: Ints) -> Grid:
        """From `width` columns, each with a cell for every line."""
        by_column, parts, count = np.empty((width, len(lines)), dtype=np.int32), [pd.Index([""], dtype="str")], 1
        for j, cells in enumerate(columns):
            own, written = factorized(cells)
            if (texts := _cleaned(written)) is not written:
                merged, texts = factorized(texts)
                own = merged[own]
            by_column[j] = np.where(texts == "", 0, np.arange(count, count + len(texts), dtype=np.int32))[own]
            parts.append(texts)
            count += len(texts)
        codes: NDArray[Any] = np.ascontiguousarray(by_column.T)
        del by_column
        present = codes != 0
        widths, extents = np.full(len(lines), width), width - present[:, ::-1].argmax(axis=1)
        starts = width * np.arange(len(lines))
        return cls(_joined(parts), codes.ravel(), starts, widths, extents, present.sum(axis=1), lines)._not_empty()

    def _not_empty(self, *, keep_blank: bool = False) -> Grid:
        if not self.filled.any():
            raise DataError("The file is empty: it has no rows.")
        return self if keep_blank else self[self.filled > 0]

    @classmethod
    def _measured(cls, texts: pd.Index[str], codes: Ints, widths: Ints, lines: Ints) -> Grid:
        starts = np.cumsum(widths) - widths
        extents, filled = np.zeros_like(widths), np.zeros_like(widths)
        for j in range(widths.max()):
            present = (j < widths) & (codes.take(starts + j, mode="clip") != 0)
            extents[present] = j + 1
            filled += present
        return cls(texts, codes, starts, widths, extents, filled, lines)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | Bools | Ints) -> Grid:
        names = "starts", "widths", "extents", "filled", "lines"
        return replace(self, **{name: getattr(self, name)[rows] for name in names})

    def row(self, i: int) -> list[str]:
        return self.texts.take(self.codes[self.starts[i] :][: self.widths[i]]).tolist()

    def codes_at(self, j: int) -> Ints:
        """Each row's cell j, which is empty where the row is too short."""
        codes = self.codes.take(self.starts + j, mode="clip")
        codes[self.widths <= j] = 0
        return codes

    @property
    def hashed(self) -> Bools:
        """Which rows start with #, as a comment does."""
        return np.asarray(self.texts.take(self.codes_at(0)).str.startswith("#"))

    def column(self, j: int, name: str) -> Column:
        codes, present = pd.factorize(self.codes_at(j))
        return Column(name, narrowed(codes, len(present)), self.texts.take(present))

    def squeezed(self) -> Grid:
        """The same rows, with each run of separators taken as one."""
        cells = [self.codes[start : start + width] for start, width in zip(self.starts, self.widths, strict=True)]
        codes = np.concatenate(cells)
        return self._measured(self.texts, codes[codes != 0], self.filled, self.lines)

    def usual_width(self) -> int:
        """The commonest number of cells in a row; on a tie, the one that comes first."""
        return int(self.widths[np.argmax(np.bincount(self.widths)[self.widths])])


def _coded(cells: list[str]) -> tuple[Ints, pd.Index[str]]:
    codes, texts = pd.factorize(pd.Index(cells, dtype="str"))
    return codes.astype(np.int32), _cleaned(texts)


def _merged(texts: pd.Index[str]) -> tuple[Ints, pd.Index[str]]:
    """Codes for equal texts, 0 for the first. A hash table is ten times its texts' size, so they go in groups."""
    if len(texts) <= _BATCH:
        codes, distinct = pd.factorize(texts)
        return codes.astype(np.int32), distinct
    groups = (pd.factorize(texts.str[-3:])[0] % _GROUPS).astype(np.int8)
    merged: Ints = np.empty_like(groups, dtype=np.int32)
    parts: list[pd.Index[str]] = []
    for group in range(_GROUPS):
        members = groups == group
        codes, distinct = pd.factorize(texts[members])
        merged[members] = codes + sum(map(len, parts))
        parts.append(distinct)
    return merged, _joined(parts)


def _joined(parts: Sequence[pd.Index[str]]) -> pd.Index[str]:
    texts: pd.Index[str] = pd.Index(in_one_piece(parts[0].append(list(parts[1:]))), dtype="str")
    return texts


def _cleaned(texts: pd.Index[str]) -> pd.Index[str]:
    """Without stray spaces, and without the wrappings that keep a spreadsheet from running or rounding a cell."""
    others = texts.take(np.flatnonzero(~only_digits_and_signs(texts)))
    stripped = others.str.strip()
    if stripped.str.startswith(("'", "=")).any():
        texts = texts.str.strip().str.replace('^="([^"]*)"$', r"\1", regex=True)
        return texts.str.replace(f"^'({FORMULA})", r"\1", regex=True)
    return texts if stripped.equals(others) else texts.str.strip()
