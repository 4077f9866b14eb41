"""A visitor's table: its source, the choices made in reading it, and its edits. What models see is derived."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar

from iaa_core.data.dataset import Dataset, Task
from iaa_core.data.phrases import quoted
from iaa_core.data.readers.choices import Findings, Kind, Layout, Meaning, Role
from iaa_core.data.readers.reading import TARGET_WORD, Reading, interpret
from iaa_core.data.readers.roles import is_continuous
from iaa_core.data.readers.table import Table
from iaa_core.errors import DataError, Question
from pages.workspace.cells import table_of
from pages.workspace.editing import Edits, Settled, edited, settled
from pages.workspace.memory import Derived, Parts, size
from pages.workspace.source import Source, digest_of, parts_of

T = TypeVar("T")

LONGEST_COLUMN_NAME = 100
MOST_LABELS = 100
"""The pages draw and count class by class, so the app takes no more classes than this."""


@dataclass(frozen=True)
class OwnTable:
    """Each change gives a new table. If that cannot be read, it has a `problem`, and `reading` raises DataError."""

    name: str
    source: Source
    meaning: Meaning = field(default_factory=Meaning)
    edits: Edits = field(default_factory=Edits)
    settled: tuple[Settled, ...] = ()  # one for each column, once there are edits
    notes: tuple[str, ...] | None = None  # how its author read it, if it came without its file; a change drops them
    cuts: Mapping[str, int | None] = field(default_factory=dict)  # the `bins` of earlier targets; None for a number
    first_class: str | None = field(default=None, compare=False)  # once guessed, the class column stays the same
    names: Mapping[str, str] = field(default_factory=dict)  # of the columns that were renamed, by the source's names
    _edited: Derived[Table] = field(default_factory=Derived, init=False, compare=False, repr=False)
    _reading: Derived[Reading | Question] = field(
        default_factory=partial(Derived, in_every_frame=True), init=False, compare=False, repr=False
    )

    @classmethod
    def of_file(cls, name: str, content: bytes) -> OwnTable:
        return cls(name, Source.of_file(content))

    @classmethod
    def of_dataset(cls, dataset: Dataset) -> OwnTable:
        source = Source.of_cells(table_of(dataset))
        meaning = Meaning(task="regression") if dataset.task == "regression" else Meaning(bins=0)
        return cls(dataset.name or "My table", source, meaning, notes=tuple(dataset.notes))

    @cached_property
    def digest(self) -> str:
        """Equal for tables that are read alike, so it can key a cache. It may change with a release: never store it."""
        source = self.source
        how = source.digest, source.layout, source.first_guesses, self.meaning, self.first_class
        return digest_of(repr((self.name, how, self.edits, self.settled, self.names)).encode())

    @property
    def owner(self) -> str:
        """Visitors who hold the same file share what is cached under this name."""
        return self.source.digest

    @property
    def findings(self) -> Findings:
        return self.source.findings

    @property
    def cells(self) -> Table:
        """Every row and column, edits included."""
        return self._edited.get(self._cells, parts_of, self.source.work) if self.settled else self._cells()

    def _cells(self) -> Table:
        table, _, problem = self.source.cells
        if table is None:
            raise DataError(problem)
        table = edited(table, self.edits, self.settled) if self.settled else table
        if not self.names:
            return table
        table = replace(
            table, columns=tuple(each.named(self.names.get(each.name, each.name)) for each in table.columns)
        )
        if len(set(table.names)) < len(table.names):
            raise DataError("Two of its columns have the same name.")
        return table

    @property
    def _outcome(self) -> Reading | Question:
        return self._reading.get(self._interpreted, _parts_of_reading, self.source.work)

    @property
    def is_read(self) -> bool:
        """Whether `reading` or `problem` is at hand."""
        return self._reading.value is not None

    def drop_derived(self) -> int:
        """Free what can be worked out again. Returns its bytes."""
        everything = self._reading, self._edited, self.source.derived
        freed = size(everything)
        for derived in everything:
            derived.drop()
        return freed

    def _interpreted(self) -> Reading | Question:
        if self.first_class is not None and self.meaning.target is None:
            with suppress(DataError):
                if (reading := self._read(self.meaning)).target == self.first_class:
                    return reading
        try:
            return self._read(replace(self.meaning, target=self._named_class))
        except DataError as error:
            # The error itself would hold on to all that was being read.
            return Question(str(error), error.answers if isinstance(error, Question) else {})

    def _read(self, meaning: Meaning) -> Reading:
        reading = interpret(self.cells, meaning, self.name, self.findings.notes)
        if reading.dataset.task == "classification" and (count := reading.dataset.y.nunique()) > MOST_LABELS:
            raise DataError(
                f"{quoted(reading.target)} has {count:,} different values, and the limit is {MOST_LABELS} classes."
            )
        if self.notes is None:
            return reading
        return replace(reading, dataset=replace(reading.dataset, notes=list(self.notes)))

    @property
    def column_names(self) -> list[str]:
        """From the reading if there is one, since the cells are the first to be dropped."""
        return self.cells.names if self.problem else list(self.reading.values.columns)

    @property
    def former_names(self) -> dict[str, str]:
        """The source's name for each column, by its present name."""
        renamed = {new: old for old, new in self.names.items()}
        return {name: renamed.get(name, name) for name in self.column_names}

    @property
    def class_column(self) -> str | None:
        """The table is read for this only if its class has never been chosen or guessed."""
        return self._named_class or (None if self.problem else self.reading.target)

    @property
    def task(self) -> Task:
        """Of a table that cannot be read, the task that was asked for."""
        return (self.meaning.task or "classification") if self.problem else self.dataset.task

    @property
    def _named_class(self) -> str | None:
        return self.first_class if self.meaning.target is None else str(self.meaning.target)

    @property
    def problem(self) -> str:
        return str(outcome) if isinstance(outcome := self._outcome, Question) else ""

    @property
    def answers(self) -> Mapping[str, Mapping[str, Any]]:
        """If the `problem` is a question, the arguments of `with_meaning` for each answer to it."""
        return outcome.answers if isinstance(outcome := self._outcome, Question) else {}

    @property
    def reading(self) -> Reading:
        if isinstance(outcome := self._outcome, Question):
            raise DataError(str(outcome))
        return outcome

    @property
    def dataset(self) -> Dataset:
        return self.reading.dataset

    @cached_property
    def decimal_mark(self) -> str | None:
        """The mark that was chosen, or a comma if the source writes numbers with one."""
        columns, numeric = (
            self.source.cells.table.columns if self.source.cells.table else (),
            self.reading.values.decimals,
        )
        commas = any("," in each.numbers.marks for each in columns if self.names.get(each.name, each.name) in numeric)
        return self.meaning.decimal or ("," if commas else None)

    def with_layout(self, **changes: Any) -> OwnTable:
        return self.with_source(self.source.with_layout(**changes))

    def with_source(self, source: Source) -> OwnTable:
        """The same file, read again. What was decided about its columns is kept for as long as their names are."""
        before, after = self.source.cells.table, source.cells.table
        if before is not None and after is not None and before.names == after.names:
            return replace(self.with_meaning(), source=source)
        meaning = replace(self.meaning, target=None, kinds={}, used={}, bins=None, missing_in={}, task=None)
        if self.meaning.task == "regression":
            table = OwnTable(self.name, source, replace(meaning, task="regression"))
            if not table.problem:
                return table
        return OwnTable(self.name, source, meaning)

    def with_meaning(self, **changes: Any) -> OwnTable:
        return replace(self, meaning=replace(self.meaning, **changes), notes=None, first_class=self.class_column)

    def with_target(self, name: str) -> OwnTable:
        """A column that has been the target before is again a number, or gets the cut that it had."""
        cuts, column = dict(self.cuts), self.class_column
        if column is not None and (self.meaning.task == "regression" or self.meaning.bins is not None):
            cuts[column] = self.meaning.bins
        elif not self.problem and (self.reading.bins or self.meaning.task):
            cuts[self.reading.target] = self.reading.bins
        is_number = cuts[name] is None if name in cuts else self._starts_as_number(name)
        table = self.with_meaning(target=name, bins=cuts.pop(name, None), task="regression" if is_number else None)
        return replace(table, cuts=cuts)

    def _starts_as_number(self, name: str) -> bool:
        """For a new target, where the reader would not say so: after a number was chosen, or in an old edition."""
        column = None if self.problem else self.reading.values.columns.get(name)
        if column is None or column.dtype.kind != "f":
            return False
        if self.meaning.task == "regression":
            return column.nunique() > 2
        return self.meaning.edition < 3 and is_continuous(column)

    def with_task(self, task: Task) -> OwnTable:
        """The same target as a number, or as classes. For classes, one that is continuous gets the usual cut."""
        bins = None if task == "regression" else self.meaning.bins
        return self.with_meaning(target=self.class_column, task=task, bins=bins)

    def with_cut(self, bins: int) -> OwnTable:
        """The target cut into so many classes. With 0, each of its values is a class."""
        return self.with_meaning(target=self.class_column, task=None, bins=bins)

    def with_kind(self, name: str, kind: Kind) -> OwnTable:
        if kind == "number" and not self.cells.columns[self.cells.names.index(name)].numbers.valid.any():
            raise DataError(f"{quoted(name)} holds no numbers.")
        bins, task = (None, None) if name == self.reading.target else (self.meaning.bins, self.meaning.task)
        kinds = {**self.meaning.kinds, name: kind}
        used = self.meaning.used if name in self.reading.aside else {**self.meaning.used, name: True}  # its role stays
        cuts = {other: count for other, count in self.cuts.items() if other != name}
        return replace(self.with_meaning(kinds=kinds, used=used, bins=bins, task=task), cuts=cuts)

    def with_missing(self, marks: Sequence[str]) -> OwnTable:
        """Other marks for a missing cell. A column that has marks of its own keeps its differences from the rest."""
        values = self.reading.values
        added, removed = [mark for mark in marks if mark not in values.missing], set(values.missing) - set(marks)
        own = {name: (*(m for m in old if m not in removed), *added) for name, old in values.missing_in.items()}
        return self.with_meaning(missing=tuple(marks), missing_in=own)

    def with_role(self, name: str, role: Role) -> OwnTable:
        if role == "class":
            return self.with_target(name)
        if name == self.reading.target:
            word = TARGET_WORD[self.task]
            raise DataError(f"A table needs a {word}. Make another column the {word} first.")
        return self.with_meaning(used={**self.meaning.used, name: role == "feature"})

    def with_names(self, wanted: Mapping[str, str]) -> OwnTable:
        """`wanted` has new names by the present ones. Every column keeps its role, which a name could change."""
        new = {name: " ".join(wanted.get(name, name).split()) for name in self.column_names}
        for old, name in new.items():
            if name != old and not 0 < len(name) <= LONGEST_COLUMN_NAME:
                raise DataError(f"The new name of {quoted(old)} must have 1 to {LONGEST_COLUMN_NAME} characters.")
            if name != old and list(new.values()).count(name) > 1:
                raise DataError(f"Two columns would have the name {quoted(name)}.")

        def moved(by_name: Mapping[str, T]) -> dict[str, T]:
            return {new[name]: value for name, value in by_name.items() if name in new}

        pinned, target = self._pinned().meaning, new[self.reading.target]
        meaning = replace(
            pinned, kinds=moved(pinned.kinds), used=moved(pinned.used), missing_in=moved(pinned.missing_in)
        )
        table = replace(
            self,
            meaning=replace(meaning, target=target),
            notes=None,
            cuts=moved(self.cuts),
            first_class=target,
            names={former: new[name] for name, former in self.former_names.items() if former != new[name]},
        )
        aside = moved(self.reading.aside)
        swayed = {name: name not in aside for name in aside.keys() ^ table.reading.aside.keys()}
        return table.with_meaning(used={**meaning.used, **swayed}) if swayed else table

    def with_edits(self, edits: Edits) -> OwnTable:
        """`edits` name the rows as they are now."""
        length = len(self.cells) - len(self.edits.added) + len(self.edits.deleted)
        return replace(self._pinned(), edits=self.edits.then(edits, length), settled=settled(self.cells, self.reading))

    def without_edits(self) -> OwnTable:
        return replace(self.with_meaning(), edits=Edits(), settled=())

    def without_file(self) -> OwnTable:
        """The same table with its cells as its source. It holds no deleted row, and no other sheet of a workbook."""
        if not (self.source.is_file or self.edits or self.names):
            return self
        source = Source.of_cells(edited(self.cells, Edits(), settled(self.cells, self.reading)))
        source = replace(source, first_guesses=Layout(self.source.guesses.sheet))  # its drawings name the sheet
        meaning = replace(self._pinned().meaning, target=self.reading.target)
        return OwnTable(self.name, source, meaning, notes=tuple(self.dataset.notes))

    def at_rest(self, *, with_content: bool) -> OwnTable:
        """An equal table that holds nothing derived, to spare memory."""
        file = self.source.file if with_content else None
        source = replace(self.source, first_guesses=self.source.guesses, file=file)
        return replace(self, source=source, first_class=self.class_column)

    def _pinned(self) -> OwnTable:
        """With the guesses that depend on all the cells written in as choices."""
        values = self.reading.values
        missing = tuple(values.missing) or self.meaning.missing
        task, bins = ("regression", None) if self.task == "regression" else (None, self.reading.bins)
        return self.with_meaning(missing=missing, missing_in=values.missing_in, task=task, bins=bins)


def _parts_of_reading(outcome: Reading | Question) -> Parts:
    """The dataset shares the columns' memory, unless it leaves out rows."""
    if isinstance(outcome, Question):
        return {}
    columns, y = outcome.values.columns, outcome.dataset.y
    copies = 1 if len(y) == len(columns[outcome.target]) else 2
    return {id(outcome.values): copies * sum(column.nbytes for column in columns.values()) + y.nbytes}
