"""A file's cells as named columns of text, before anything is decided about what they mean."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.data.phrases import listed
from iaa_core.data.readers import numerals
from iaa_core.data.readers.choices import Findings, Kind, Role


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `texts[codes[i]]`, so each distinct text is stored and read only once. "" is an empty cell.

    `kind`, `role` and `order` are set where the file declares them. Editing a table sets the rest too, so that a
    change to one cell cannot alter how the others are read.
    """

    name: str
    codes: Ints
    texts: pd.Index[str]
    kind: Kind | None = None
    role: Role | None = None
    order: tuple[str, ...] = ()
    decimal: str | None = None
    reason: str = "marked so in the data"  # for a column whose role is "aside"

    @cached_property
    def numbers(self) -> numerals.Numerals:
        return numerals.parse(self.texts)

    @property
    def counts(self) -> Ints:
        return np.bincount(self.codes, minlength=len(self.texts))

    def named(self, name: str) -> Column:
        column = copy.copy(self)  # with any numbers that have been parsed
        vars(column)["name"] = name
        return column

    def declared(self, kind: Kind, role: Role | None, decimal: str | None, reason: str) -> Column:
        """The same cells, to be read in this way. Their numbers, which are costly to parse, are not parsed again."""
        column = replace(self, kind=kind, role=role, decimal=decimal, reason=reason)
        vars(column)["numbers"] = self.numbers
        return column


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Ints  # where each row is in the file
    unit: str = "line"  # what `lines` counts
    separator: str = ""
    literal: bool = False  # the format has its own way to say "missing", so every text means itself
    missing: tuple[str, ...] = ()  # the format's own marks for a missing cell
    sparse: bool = False  # a column that the file does not mention is 0

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def place(self, column: Column, code: int) -> str:
        """Where one of a column's texts first appears, such as "line 12"."""
        return f"{self.unit} {self.lines[np.argmax(column.codes == code)]:,}"


def compact(codes: Ints, texts: pd.Index[str]) -> tuple[Ints, pd.Index[str]]:
    """The same cells with only the texts that they use, each once, in order of appearance."""
    codes, present = pd.factorize(codes)
    merged, distinct = pd.factorize(texts.take(present))
    return narrowed(merged, len(distinct))[codes], distinct


def narrowed(codes: Ints, count: int) -> Ints:
    """Codes for so many texts, in the smallest type that holds them."""
    return codes.astype(np.min_scalar_type(-count - 1))


def distinct_names(names: Sequence[str], findings: Findings) -> list[str]:
    """A name for every column: "column 3" for a blank, and "size (2)" for a second "size"."""
    given = [" ".join(name.split()) for name in names]
    result: list[str] = []
    repeated = {}
    for position, name in enumerate(given, 1):
        stem = candidate = name or f"column {position}"
        copy = 1
        while candidate in result or (candidate != name and candidate in given):
            copy += 1
            candidate = f"{stem} ({copy})"
        if name and copy > 1:
            repeated[name] = True
        result.append(candidate)
    if repeated:
        findings.notes.append(f"Repeated column names are numbered: {listed(repeated)}.")
    return result
