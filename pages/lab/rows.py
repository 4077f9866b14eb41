"""The Lab's table, and its two parts: the training rows and the test rows."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints, Labels
from iaa_core.cache import cached, cached_for_owner, key_of
from iaa_core.controls import Button, Choice, Control, Slider
from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.copies import copies_note, find_originals, find_originals_with_numbers, without_copies
from iaa_core.data.dataset import Dataset
from iaa_core.data.phrases import counted, in_full, listed, quoted
from iaa_core.data.schema import encode_labels
from iaa_core.data.text import is_free_text
from iaa_core.errors import DataError
from iaa_core.evaluation.giveaways import gives_away, gives_number_away
from iaa_core.evaluation.groups import group_split
from iaa_core.evaluation.split import rows_alone, split_rows
from iaa_core.evaluation.time_order import time_split
from pages.evaluate.held_out import stored_seed
from pages.lab import apart
from pages.lab.apart import Apart
from pages.lab.target import CLASS, NUMBER, TARGETS, Target
from pages.lessons.table_choice import TableChoice
from pages.live.admission import RESULTS
from pages.workspace.scene import LAB_FIRST, LAB_TABLES, Scene
from pages.workspace.second_table import SecondTable, read_like
from pages.workspace.source import digest_of
from pages.workspace.table import OwnTable

TABLE_KEY, TEST_KEY, NEW_KEY = LAB_TABLES
TABLE = TableChoice(TABLE_KEY, list(dict.fromkeys([LAB_FIRST, *TABLES])))
A_SHARE = "share"
_PERCENTS = range(10, 55, 5)
SHARE = Slider(
    "lab.rows.share", "Share for the test", 20, _PERCENTS, names={n: f"{n}%" for n in _PERCENTS},
    when={TEST_KEY: (A_SHARE,)}, help="More test rows give a surer score, but leave fewer rows to learn from.",
)  # fmt: skip
_SEED = "lab.rows.seed"
_Targets: TypeAlias = tuple[Labels, tuple[str, ...], list[str]]
"""A file's `y` and `classes`, and what to say about them."""


@dataclass(frozen=True, eq=False)
class Part:
    """Some rows, with every column but the target. `rows[i]` is row i's position in its table, from 0.

    `y[i]` is a position in `classes` or, if there are none, the number to predict.
    """

    X: pd.DataFrame
    y: Labels
    classes: tuple[str, ...]
    rows: Ints
    digest: str
    owner: str  # of what is cached for these rows
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    @property
    def kind(self) -> Target:
        return CLASS if self.classes else NUMBER

    @property
    def answers(self) -> Labels:
        """Each row's class by its name, or its number."""
        return np.array(self.classes, dtype=object)[self.y] if self.classes else self.y


@dataclass(frozen=True, eq=False, kw_only=True)
class Training(Part):
    target: str
    features: tuple[str, ...]  # the columns that the Data page does not set aside
    texts: tuple[str, ...]  # the columns of free text
    giveaways: tuple[str, ...]  # the columns that each tell the target on their own
    originals: Ints  # the same for rows that are copies of each other
    problem: str  # names the file and its classes, so it outlasts a new split and an edit
    apart: Apart
    marks: Ints | None  # each row's group or time, unless the split is at random

    def giveaway_note(self, columns: Sequence[str]) -> list[str]:
        """A sentence on those of these columns that give the target away."""
        if not (names := [name for name in self.giveaways if name in columns]):
            return []
        tells, it = ("tells", "it") if len(names) == 1 else ("each tell", "them")
        noun = self.kind.noun
        return [
            f"{listed(names)} {tells} the {noun} of almost every training row, with no other column. If you will not "
            f"know {it} before you know the {noun}, untick {it} under Columns in step 2, or the scores are too good."
        ]


def inputs(scene: Scene) -> list[Control]:
    drawn = {**SHARE.when, apart.KIND.key: ("random", "group")}
    reshuffle = Button("lab.rows.reshuffle", "Draw other test rows", sets={_SEED: _seed(scene) + 1}, when=drawn)
    ways = [apart.KIND]
    with suppress(DataError):  # the view says why
        ways = apart.controls(table_of(scene), scene.settings)
    return [TABLE.control(scene), _source_of_test(scene), SHARE, *ways, reshuffle]


def _source_of_test(scene: Scene) -> Choice:
    tip = "To use a second file, open it with the button above."
    return Choice(TEST_KEY, "Test rows", A_SHARE, {A_SHARE: "A share of this table", **other_tables(scene)}, help=tip)


def other_tables(scene: Scene) -> dict[str, str]:
    """The names of the visitor's tables, by key, without the one that the Lab works on."""
    return {key: name for key, name in scene.own_tables.items() if key != scene.lab_table}


def chosen_tables(scene: Scene) -> dict[str, str]:
    """The settings that name the table and the test rows, whether they have been set or not."""
    return {TABLE_KEY: scene.lab_table, TEST_KEY: _source_of_test(scene).value(scene.settings)}


def split_settings(scene: Scene) -> dict[str, object]:
    """The settings that bring back the present split of the table."""
    drawn = {TEST_KEY: chosen_tables(scene)[TEST_KEY], SHARE.key: SHARE.value(scene.settings), _SEED: _seed(scene)}
    return drawn | _apart(scene).settings


def table_of(scene: Scene) -> OwnTable:
    """A built-in table, or the board's points, comes in the same form as a table of the visitor's."""
    source = scene.lab_table
    if source in scene.workspace.tables:
        return scene.workspace.tables[source]
    return _built_in(source) if source in TABLES else _of_points(TABLE.table(scene))


def file_for_test(scene: Scene) -> OwnTable | None:
    return scene.workspace.tables.get(_source_of_test(scene).value(scene.settings))


def training_rows(scene: Scene) -> Training:
    """With a file of test rows, they are the whole table, but for the rows of which that file has copies."""
    table, file = table_of(scene), file_for_test(scene)
    if file is None:
        return _training(table, _split(table, *_share(scene))[0], _apart(scene))
    try:
        return _training(table, _rows_not_in(file, table), _apart(scene))
    except DataError:  # the file does not fit, and the test says why
        return every_row(scene)


def every_row(scene: Scene) -> Training:
    """The whole table, for a model that is not to be tested."""
    table = table_of(scene)
    return _training(table, np.arange(len(table.dataset.y)), _apart(scene))


def kind_of(table: OwnTable) -> Target:
    return TARGETS[table.dataset.task]


def rows_for_test(scene: Scene, columns: Sequence[str] = ()) -> Part:
    """Raises DataError if a file of test rows lacks the target or one of these columns."""
    table, file = table_of(scene), file_for_test(scene)
    if file is None:
        return _rows_of_share(table, *_share(scene))
    second_table(table, file).require([table.reading.target, *columns])
    return _rows_of_file(file, table)


def second_table(first: OwnTable, second: OwnTable) -> SecondTable:
    try:
        return _read_like(second, first)
    except DataError as error:
        raise DataError(f"{quoted(second.name)} cannot be used with {quoted(first.name)}. {error}") from error


def _seed(scene: Scene) -> int:
    return stored_seed(scene.settings, _SEED)


def _apart(scene: Scene) -> Apart:
    return apart.chosen(table_of(scene), scene.settings)


def _share(scene: Scene) -> tuple[int, int, Apart]:
    return SHARE.value(scene.settings), _seed(scene), _apart(scene)


@cached_for_owner
def _read_like(second: OwnTable, first: OwnTable) -> SecondTable:
    return read_like(first, second)


_of_points = cached(OwnTable.of_dataset)


@cached
def _built_in(key: str) -> OwnTable:
    return OwnTable.of_dataset(load_table(key))


def _labelled(table: OwnTable) -> Part:
    """The rows that have a target."""
    reading, dataset = table.reading, table.dataset
    found, y = encode_labels(dataset.y) if kind_of(table) is CLASS else (np.empty(0), dataset.y.to_numpy(float))
    classes, rows = tuple(map(str, found)), np.flatnonzero(reading.values.columns[reading.target].notna())
    names = [name for name in reading.values.columns if name != reading.target]
    return Part(
        pd.concat([dataset.X, dataset.aside], axis=1)[names], y, classes, rows, _digest(y, classes), table.owner
    )


@cached_for_owner
def _split(table: OwnTable, percent: int, seed: int, how: Apart) -> tuple[Ints, Ints]:
    y, share = table.dataset.y, percent / 100
    if how.kind == "time":
        order = (times := apart.marks(table, how)).argsort(kind="stable")
        earlier, later = time_split(times[order], share)
        return order[earlier], order[later]
    strata = encode_labels(y)[1] if kind_of(table) is CLASS else np.zeros(len(y), dtype=np.intp)
    if how.kind == "group":
        return group_split(strata, apart.marks(table, how), share, seed)
    return split_rows(strata, share, seed, table.dataset.originals)


@cached_for_owner
def _training(table: OwnTable, chosen: Ints, how: Apart) -> Training:
    whole, marks = _labelled(table), None if how.kind == "random" else apart.marks(table, how)
    if marks is not None:
        chosen = chosen[marks[chosen].argsort(kind="stable")] if how.kind == "time" else chosen
        marks = marks[chosen]
    X, y, originals = rows_alone(whole.X, chosen), whole.y[chosen], table.dataset.originals[chosen]
    if (y == y[0]).all() and len(whole.classes) != 1:
        value = quoted(whole.classes[y[0]]) if whole.classes else in_full(y[0])
        raise DataError(
            f"{quoted(table.reading.target)} is {value} in every training row, so there is nothing to learn. "
            "In step 1, choose other test rows, or open a table with more rows."
        )

    def looked_through() -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        """It takes far longer than the rest, and so it is kept for longer."""
        distinct, _ = without_copies(originals)
        tells = gives_away if whole.kind is CLASS else gives_number_away
        kept_apart = [] if marks is None else [_digest(marks, how.kind)]
        return (
            _digest(y, whole.classes, Dataset(X, pd.Series(whole.rows[chosen])).digest, *kept_apart),
            tuple(str(name) for name, column in X.items() if is_free_text(column)),
            tuple(str(name) for name, column in X.items() if tells(column.take(distinct), y[distinct])),
        )

    digest, texts, giveaways = RESULTS.get(key_of([__name__, table, chosen, how]), looked_through, table.owner)
    return Training(
        X,
        y,
        whole.classes,
        whole.rows[chosen],
        digest,
        table.owner,
        target=table.reading.target,
        features=tuple(name for name in table.dataset.X.columns if how != Apart("group", name)),
        texts=texts,
        giveaways=giveaways,
        originals=originals,
        problem=digest_of(repr((table.source.digest, table.reading.target, whole.classes)).encode()),
        apart=how,
        marks=marks,
    )


@cached_for_owner
def _rows_of_share(table: OwnTable, percent: int, seed: int, how: Apart) -> Part:
    whole = _labelled(table)
    _, chosen = _split(table, percent, seed, how)
    X, y, rows = rows_alone(whole.X, chosen), whole.y[chosen], whole.rows[chosen]
    notes = copies_note(table.dataset.originals, "A copy stays with its original, among the training or the test rows.")
    return Part(X, y, whole.classes, rows, _digest(rows, whole.digest), table.owner, tuple(notes))


@cached_for_owner
def _rows_of_file(file: OwnTable, table: OwnTable) -> Part:
    second, target, kind = second_table(table, file), table.reading.target, kind_of(table)
    cells = second.frame[target].dropna()
    y, classes, said = (_classes_of_file if kind is CLASS else _numbers_of_file)(cells, table, file)
    notes = [*second.notes, *said]
    if unlabelled := len(second.frame) - len(y):
        notes.append(f"Left out of the test for having no {kind.noun}: {counted(unlabelled, 'row')}.")
    if copied := len(table.dataset.y) - len(_rows_not_in(file, table)):
        notes.append(
            f"The test rows include copies of {counted(copied, 'row')} of {quoted(table.name)}. Those are left out of "
            "the training rows, so that the model is not tested on rows that it has seen."
        )
    rows = cells.index.to_numpy()
    X = rows_alone(second.frame.drop(columns=target), rows)
    return Part(X, y, classes, rows, _digest(y, classes), file.owner, tuple(notes))


def _classes_of_file(cells: pd.Series[Any], table: OwnTable, file: OwnTable) -> _Targets:
    known = _labelled(table).classes
    new = sorted(set(cells) - set(known))
    if len(new) == cells.nunique():
        found = f"has only {listed(new)}" if new else "is empty"
        raise DataError(
            f"The classes are {listed(known)}, but in {quoted(file.name)} the column {quoted(cells.name)} {found}. "
            "A file without classes can be used under Predict."
        )
    if len(new) > len(known) + 20:
        raise DataError(f"{quoted(file.name)} has {len(new):,} classes that are new, such as {listed(new, 3)}.")
    notes = [f"No training row has the class {listed(new)}, so those test rows count as wrong."] if new else []
    return pd.Index([*known, *new]).get_indexer(pd.Index(cells)), (*known, *new), notes


def _numbers_of_file(cells: pd.Series[Any], table: OwnTable, file: OwnTable) -> _Targets:
    if cells.empty:
        raise DataError(
            f"In {quoted(file.name)}, the column {quoted(cells.name)} is empty. "
            "A file without true values can be used under Predict."
        )
    return cells.to_numpy(float), (), []


@cached_for_owner
def _rows_not_in(file: OwnTable, table: OwnTable) -> Ints:
    """The positions of the table's rows that are neither the originals of test rows nor copies of these."""
    ours, second, target = table.dataset, second_table(table, file), table.reading.target
    second.require([target])
    compared, theirs = ours.compared, second.frame.dropna(subset=target)
    names = [name for name in compared if name in theirs]
    both = pd.concat([compared[names], theirs[names]], ignore_index=True)
    if kind_of(table) is CLASS:
        labels = pd.factorize(pd.concat([ours.y.astype("str"), theirs[target]]))[0]
        originals = find_originals(both, labels, len(theirs))
    else:
        originals = find_originals_with_numbers(both, np.append(ours.y, theirs[target]), len(theirs))
    rows = np.flatnonzero(~np.isin(originals[: len(ours.y)], originals[len(ours.y) :]))
    if ours.y.iloc[rows].nunique() < min(2, ours.y.nunique()):
        raise DataError(
            f"{quoted(file.name)} has copies of the rows of {quoted(table.name)}. Too few other rows are left to learn "
            "from, and a model cannot be tested on rows that it has seen."
        )
    return rows


def _digest(numbers: Labels, *more: object) -> str:
    """The record of runs stores these, so they depend on nothing but the rows."""
    return digest_of(numbers.astype("<f8" if numbers.dtype.kind == "f" else "<i8").tobytes() + repr(more).encode())
