"""A table with everything that its owner has decided about it. Each change gives a new draft."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from iaa_core.data.dataset import Dataset
from iaa_core.data.readers.choices import Findings, Kind, Layout, Meaning, Role, quoted
from iaa_core.data.readers.formats import read_table
from iaa_core.data.readers.reading import Reading, interpret
from iaa_core.data.readers.table import Table, distinct_names
from iaa_core.errors import DataError
from iaa_core.lessons.data.editing import Edits, edited, settled, table_of

MOST_LABELS = 100
"""The pages draw and count class by class, so the app takes no more classes than this."""


@dataclass(frozen=True, eq=False)
class Draft:
    """It has either a `reading` or a `problem`. `content` is None where there is no file behind the table."""

    name: str
    content: bytes | None = None
    layout: Layout = field(default_factory=Layout)
    meaning: Meaning = field(default_factory=Meaning)
    findings: Findings = field(default_factory=Findings)
    table: Table | None = None
    unedited: Table | None = None  # set once the cells have been edited
    reading: Reading | None = None
    problem: str = ""

    @classmethod
    def of_file(cls, name: str, content: bytes) -> Draft:
        return cls(name, content).with_layout()

    @classmethod
    def of_dataset(cls, dataset: Dataset) -> Draft:
        names = [str(name) for name in (*dataset.aside.columns, *dataset.X.columns, dataset.y.name or "class")]
        table = table_of(dataset, distinct_names(names, Findings()))
        return cls(dataset.name or "My table", table=table).with_meaning(bins=0)

    def with_layout(self, **changes: Any) -> Draft:
        """Read the file again. What was decided about its columns is kept for as long as their names are."""
        layout = Layout() if "sheet" in changes else self.layout  # another sheet has its own titles and header
        fresh = Draft(self.name, self.content, replace(layout, **changes), self.meaning)
        try:
            table = read_table(self.content or b"", fresh.layout, fresh.findings)
        except DataError as error:
            return replace(fresh, problem=str(error))
        same = self.table is not None and self.table.names == table.names
        reset: dict[str, Any] = {} if same else {"target": None, "kinds": {}, "used": {}, "bins": None}
        return replace(fresh, table=table).with_meaning(**reset)

    def with_meaning(self, **changes: Any) -> Draft:
        draft = replace(self, meaning=replace(self.meaning, **changes))
        if self.table is None:
            return draft
        try:
            reading = interpret(self.table, draft.meaning, self.name, self.findings.notes)
            if (count := reading.dataset.y.nunique()) > MOST_LABELS:
                raise DataError(
                    f"{quoted(reading.target)} has {count:,} different values, and the limit is {MOST_LABELS} classes."
                )
        except DataError as error:
            return replace(draft, reading=None, problem=str(error))
        return replace(draft, reading=reading, problem="")

    def with_target(self, name: str) -> Draft:
        return self.with_meaning(target=name, bins=None)

    def with_kind(self, name: str, kind: Kind) -> Draft:
        if self.reading is None or self.table is None:
            return self
        if kind == "number" and not self.table.columns[self.table.names.index(name)].numbers.valid.any():
            return replace(self, reading=None, problem=f"{quoted(name)} holds no numbers.")
        bins = None if name == self.reading.target else self.meaning.bins
        kinds = {**self.meaning.kinds, name: kind}
        used = self.meaning.used if name in self.reading.aside else {**self.meaning.used, name: True}  # its role stays
        return self.with_meaning(kinds=kinds, used=used, target=self.reading.target, bins=bins)

    def with_role(self, name: str, role: Role) -> Draft:
        if role == "class" or self.reading is None:
            return self.with_target(name)
        if name == self.reading.target:
            return replace(self, reading=None, problem="A table needs a class. Make another column the class first.")
        return self.with_meaning(used={**self.meaning.used, name: role == "feature"}, target=self.reading.target)

    def with_edits(self, edits: Edits) -> Draft:
        if self.reading is None or self.table is None:
            return self
        try:
            table = edited(settled(self.table, self.reading), edits)
        except DataError as error:
            return replace(self, reading=None, problem=str(error))
        draft = replace(self, table=table, unedited=self.unedited or self.table)
        missing = tuple(self.reading.values.missing) or self.meaning.missing
        return draft.with_meaning(missing=missing, bins=self.reading.bins)

    def without_edits(self) -> Draft:
        return replace(self, table=self.unedited or self.table, unedited=None).with_meaning()
