"""Where a table's cells come from: the bytes of a file, and the choices that find the cells in them."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from iaa_core.data.readers.choices import Findings, Layout
from iaa_core.data.readers.formats import read_table
from iaa_core.data.readers.limits import Limits, TooLarge
from iaa_core.data.readers.table import Table
from iaa_core.errors import DataError
from pages.workspace.cells import cells_json, read_cells
from pages.workspace.memory import LEDGER, LIMITS, STORED_LIMITS, Derived, File, Parts

FETCHING = "Your table is on its way from this browser."
LOST = "This browser does not hold this table's file. Open the same file again: your choices and edits are kept."

_LIGHT_FILE = 2**19  # bytes that are read in a moment
_BYTES_FOR_A_BYTE = 7  # of a text file, while it is read
_PROCESS_AT_LEAST, _PROCESS_FOR_A_BYTE = 2**26, 40  # the bytes of the process that opens a binary file


class Cells(NamedTuple):
    """It has either a table or a problem."""

    table: Table | None
    findings: Findings
    problem: str = ""


@dataclass(frozen=True)
class Source:
    """`digest` names the bytes. `file` is None while only the visitor's browser holds them."""

    digest: str
    size: int
    is_file: bool  # otherwise the bytes are those of `cells_json`
    layout: Layout = field(default_factory=Layout)
    first_guesses: Layout | None = field(default=None, compare=False)
    file: File | None = field(default=None, compare=False, repr=False)
    stored: bool = field(default=False, compare=False)  # it comes from a browser or a scene file
    lost: bool = field(default=False, compare=False)  # the browser was asked for the bytes, and does not have them
    derived: Derived[Cells] = field(default_factory=Derived, init=False, compare=False, repr=False)

    @classmethod
    def of_file(cls, content: bytes) -> Source:
        digest = digest_of(content)
        return cls(digest, len(content), True, file=LEDGER.file(digest, content))

    @classmethod
    def of_cells(cls, table: Table) -> Source:
        return replace(cls.of_file(cells_json(table)), is_file=False)

    def with_layout(self, **changes: Any) -> Source:
        layout = Layout(like=self.layout.like) if "sheet" in changes else self.layout  # a sheet has its own header
        return replace(self, layout=replace(layout, **changes), first_guesses=None)

    @property
    def guesses(self) -> Layout:
        """The layout in use, with the reader's guesses filled in."""
        return self.first_guesses or Layout(**self.findings.guesses)

    @property
    def work(self) -> int:
        """About the bytes that reading will take, with those of a second process; or 0 if it is done in a moment."""
        if self.file and self.file.may_expand:
            process = min(LIMITS.process_bytes, _PROCESS_AT_LEAST + _PROCESS_FOR_A_BYTE * self.size)
            return process + _BYTES_FOR_A_BYTE * self.size
        return _BYTES_FOR_A_BYTE * self.size if self.file and self.size > _LIGHT_FILE else 0

    @property
    def findings(self) -> Findings:
        """They are small, and are kept when the cells are dropped."""
        findings: Findings = vars(self).get("_findings") or self.cells.findings
        return findings

    @property
    def cells(self) -> Cells:
        cells = self.derived.get(self._read_as_at_first, lambda cells: parts_of(cells.table), self.work)
        vars(self)["_findings"] = cells.findings
        return cells

    def _read_as_at_first(self) -> Cells:
        """A later release may guess differently. The first guesses then win, since edits name cells by position."""
        cells = self._read(self.layout, LIMITS)
        guessed = cells.findings.guesses
        if self.is_file and self.first_guesses and (cells.problem or Layout(**guessed) != self.first_guesses):
            return self._read(replace(self.first_guesses, like=self.layout.like), LIMITS)
        return cells

    def _read(self, layout: Layout, limits: Limits) -> Cells:
        findings = Findings()
        if self.file is None:
            return Cells(None, findings, LOST if self.lost else FETCHING)
        try:
            content = self.file.unpacked()
            table = read_table(content, layout, findings, limits) if self.is_file else read_cells(content)
        except DataError as error:
            if isinstance(error, TooLarge) and self.stored and limits != STORED_LIMITS and self.file.may_expand:
                with LEDGER.set_aside(STORED_LIMITS.process_bytes):
                    return self._read(layout, STORED_LIMITS)
            return Cells(None, findings, str(error))
        return Cells(table, findings)


def parts_of(table: Table | None) -> Parts:
    """Each distinct text also has its value as a number, which takes about ten bytes."""
    return {id(c.texts): c.codes.nbytes + c.texts.nbytes + 10 * len(c.texts) for c in (table.columns if table else ())}


def digest_of(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()
