"""Rows of cells, of any lengths, before it is known which of them are the table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from iaa_core.arrays import Bools, Ints
from iaa_core.data.readers.limits import SPARE_ROWS, Limits, TooLarge
from iaa_core.data.readers.numerals import in_one_piece
from iaa_core.data.readers.table import Column, narrowed
from iaa_core.data.writing import FORMULA
from iaa_core.errors import DataError

_BATCH = 100_000  # cells held as Python strings at once
_ROWS_AT_ONCE = 4_000
_SPARSEST = 8  # beside one long row, each cell that the others lack takes a byte


class Rows(NamedTuple):
    """Cells as the file has them. Cell j of row i is `cells[starts[i] + j]`."""

    cells: pa.Array
    starts: Ints
    widths: Ints
    lines: Ints  # where each row starts in the file

    @classmethod
    def of(cls, rows: Iterable[tuple[int, Sequence[str]]], limits: Limits) -> Rows:
        """From (line number, cells) pairs."""
        kind = text_type(2 * limits.max_unpacked)
        batches, batch, widths, lines, size = [], list[str](), [], [], 0
        for line, cells in rows:
            batch += cells
            widths.append(len(cells))
            lines.append(line)
            if (size := size + len("".join(cells))) > limits.max_unpacked:  # a sparse row repeats declared values
                raise TooLarge(f"The table unpacks to more than the limit of {limits.max_unpacked >> 20:,} MB.")
            if len(batch) > _BATCH:
                batches.append(pa.array(batch, kind))
                batch = []
        every, counts = pa.concat_arrays([*batches, pa.array(batch, kind)]), np.array(widths, dtype=np.intp)
        return cls(every, counts.cumsum() - counts, counts, np.array(lines))

    def lists(self) -> list[list[str]]:
        cells = self.cells.to_pylist()
        return [cells[start : start + width] for start, width in zip(self.starts, self.widths, strict=True)]

    def columns(self) -> list[list[pa.Array]]:
        """Each column's cells, in parts. A few rows at a time stay in the processor's cache for all their columns."""
        columns: list[list[pa.Array]] = [[] for _ in range(self.widths.max(initial=0))]
        for top in range(0, len(self.starts), _ROWS_AT_ONCE):
            starts, widths = self.starts[top:][:_ROWS_AT_ONCE], self.widths[top:][:_ROWS_AT_ONCE]
            for j in range(widths.max()):
                columns[j].append(self.cells.take(starts[widths > j] + j))
        return columns

    def checked(self, limits: Limits) -> Rows:
        """Refuse a table that is past a limit. Blank rows, and empty cells at the end of a row, do not count."""
        bounds, widths = bounds_of(self.cells), np.minimum(self.widths, limits.max_columns + 1)
        first, last_kept, last = (bounds[self.starts + count] for count in (0, widths, self.widths))
        limits.check_shape(int((last > first).sum()) - SPARE_ROWS, int(self.widths[last > last_kept].max(initial=0)))
        n_cells, with_gaps = widths[last > first].sum(), len(widths) * widths.max(initial=0)
        if max(n_cells, with_gaps / _SPARSEST) > limits.max_cells + SPARE_ROWS * limits.max_columns:
            raise TooLarge(f"The table unpacks to more cells than the limit of {limits.max_cells:,}.")
        return self._replace(widths=widths)


def bounds_of(cells: pa.Array) -> Ints:
    """Text i is the bytes from `bounds[i]` to `bounds[i + 1]`."""
    bounds: Ints = np.frombuffer(cells.buffers()[1], "i4" if cells.type == pa.string() else "i8")
    return bounds[cells.offset :][: len(cells) + 1]


def text_type(size: int) -> pa.DataType:
    """The smaller of Arrow's two types that can hold so many bytes of text."""
    return pa.string() if size < 2**30 else pa.large_string()


@dataclass(frozen=True)
class Grid:
    """Cell j of row i is `texts[j][codes[j][rows[i]]]`. A column holds each text once, and code 0 is the empty cell."""

    texts: list[pa.Array]
    codes: list[Ints]
    rows: Ints
    widths: Ints  # cells in each row
    extents: Ints  # cells up to the last that is not empty
    filled: Ints  # cells that are not empty
    lines: Ints

    @classmethod
    def of(cls, rows: Rows, limits: Limits) -> Grid:
        rows = rows.checked(limits)
        columns, widths, lines = rows.columns(), rows.widths, rows.lines
        del rows
        texts, codes, extents, filled = [], [], np.zeros_like(widths), np.zeros_like(widths)
        for j in range(len(columns)):
            own, distinct = _coded(columns.pop(0))  # which frees each column's memory once it is used
            texts.append(distinct)
            codes.append(np.zeros(len(lines), own.dtype))
            codes[j][widths > j] = own
            present = codes[j] != 0
            extents[present] = j + 1
            filled += present
        if not filled.any():
            raise DataError("The file is empty: it has no rows.")
        return cls(texts, codes, np.arange(len(lines)), widths, extents, filled, lines)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | Bools | Ints) -> Grid:
        names = "rows", "widths", "extents", "filled", "lines"
        return replace(self, **{name: getattr(self, name)[rows] for name in names})

    def row(self, i: int) -> list[str]:
        return [self.texts[j][self.codes[j][self.rows[i]]].as_py() for j in range(self.widths[i])]

    def codes_at(self, j: int) -> Ints:
        """Each row's cell j, which is empty where the row is too short."""
        return self.codes[j].take(self.rows) if j < len(self.codes) else np.zeros_like(self.rows)

    def cells_at(self, j: int) -> pd.Index[str]:
        return self._texts(j, self.codes_at(j))

    def _texts(self, j: int, codes: Ints) -> pd.Index[str]:
        every = self.texts[min(j, len(self.texts) - 1)]
        is_slice = len(codes) > 0 and (np.diff(codes) == 1).all()  # usually all but the header, and need no copy
        texts: pd.Index[str] = pd.Index(every[codes[0] :][: len(codes)] if is_slice else every.take(codes), dtype="str")
        return texts

    @property
    def hashed(self) -> Bools:
        """Which rows start with #, as a comment does."""
        return np.asarray(self.cells_at(0).str.startswith("#"))

    def column(self, j: int, name: str) -> Column:
        codes, present = pd.factorize(self.codes_at(j))
        return Column(name, narrowed(codes, len(present)), self._texts(j, present))

    def without_blank_rows(self) -> Grid:
        return self[self.filled > 0]

    def squeezed(self) -> Rows:
        """The same rows, with each run of separators taken as one."""
        present = [np.flatnonzero(self.codes_at(j)) for j in range(len(self.codes))]
        cells = pa.concat_arrays([self.texts[j].take(self.codes_at(j)[rows]) for j, rows in enumerate(present)])
        by_row = np.concatenate(present).argsort(kind="stable")
        return Rows(cells.take(by_row), self.filled.cumsum() - self.filled, self.filled, self.lines)

    def usual_width(self) -> int:
        """The commonest number of cells in a row; on a tie, the one that comes first."""
        return int(self.widths[np.argmax(np.bincount(self.widths)[self.widths])])


def _coded(parts: list[pa.Array]) -> tuple[Ints, pa.Array]:
    """Each cell's code, and the text of each code. The empty text is put first."""
    codes, written = pd.factorize(pd.Index(pa.concat_arrays([pa.array([""], parts[0].type), *parts]), dtype="str"))
    if (texts := _cleaned(written)) is not written:
        merged, texts = pd.factorize(texts)
        codes = merged[codes]
    return narrowed(codes[1:], len(texts)), in_one_piece(texts)


def _cleaned(texts: pd.Index[str]) -> pd.Index[str]:
    """Without stray spaces, and without the wrappings that keep a spreadsheet from running or rounding a cell."""
    stripped = texts.str.strip()
    if stripped.str.startswith(("'", "=")).any():
        return stripped.str.replace('^="([^"]*)"$', r"\1", regex=True).str.replace(f"^'({FORMULA})", r"\1", regex=True)
    return texts if stripped.equals(texts) else stripped
