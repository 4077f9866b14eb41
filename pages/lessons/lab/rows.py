"""The Lab's table, and its two parts: the training rows and the test rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.cache import cached
from iaa_core.controls import Button, Choice, Control, Slider
from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.phrases import counted, listed, quoted
from iaa_core.data.schema import encode_labels
from iaa_core.data.text import is_free_text
from iaa_core.errors import DataError
from iaa_core.evaluation.split import rows_alone, split_rows
from iaa_core.scene import LAB_TABLES, Scene
from iaa_core.workspace.second_table import SecondTable, read_like
from iaa_core.workspace.source import digest_of
from iaa_core.workspace.table import OwnTable
from pages.lessons.evaluate.held_out import stored_seed
from pages.lessons.table_choice import TableChoice

TABLE_KEY, TEST_KEY, NEW_KEY = LAB_TABLES
TABLE = TableChoice(TABLE_KEY, ["penguins", *(key for key in TABLES if key != "penguins")])
A_SHARE = "share"
_PERCENTS = range(10, 55, 5)
SHARE = Slider(
    "lab.rows.share", "Share for the test", 20, _PERCENTS, names={n: f"{n}%" for n in _PERCENTS},
    when={TEST_KEY: (A_SHARE,)}, help="More test rows give a surer score, but leave fewer rows to learn from.",
)  # fmt: skip
_SEED = "lab.rows.seed"


@dataclass(frozen=True, eq=False)
class Part:
    """Some rows, with every column but the class. `rows[i]` is row i's position in its table, from 0."""

    X: pd.DataFrame
    labels: Ints
    classes: tuple[str, ...]
    rows: Ints
    digest: str
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def counts(self) -> Ints:
        return np.bincount(self.labels, minlength=len(self.classes))


@dataclass(frozen=True, eq=False, kw_only=True)
class Training(Part):
    target: str
    features: tuple[str, ...]  # the columns that the Data page does not set aside
    texts: tuple[str, ...]  # the columns of free text
    problem: str  # names the file and its classes, so it outlasts a new split and an edit


def inputs(scene: Scene) -> list[Control]:
    reshuffle = Button("lab.rows.reshuffle", "Draw other test rows", sets={_SEED: _seed(scene) + 1}, when=SHARE.when)
    return [TABLE.control(scene), _source_of_test(scene), SHARE, reshuffle]


def _source_of_test(scene: Scene) -> Choice:
    tip = "To use a second file, open it with the button above."
    return Choice(TEST_KEY, "Test rows", A_SHARE, {A_SHARE: "A share of this table", **other_tables(scene)}, help=tip)


def other_tables(scene: Scene) -> dict[str, str]:
    """The names of the visitor's tables, by key, without the one that the Lab works on."""
    chosen = TABLE.control(scene).value(scene.settings)
    return {key: name for key, name in scene.own_tables.items() if key != chosen}


def chosen_tables(scene: Scene) -> dict[str, str]:
    """The settings that name the table and the test rows, whether they have been set or not."""
    return {control.key: control.value(scene.settings) for control in (TABLE.control(scene), _source_of_test(scene))}


def split_settings(scene: Scene) -> dict[str, object]:
    """The settings that bring back the present split of the table."""
    return {TEST_KEY: chosen_tables(scene)[TEST_KEY], SHARE.key: SHARE.value(scene.settings), _SEED: _seed(scene)}


def table_of(scene: Scene) -> OwnTable:
    """A built-in table, or the board's points, comes in the same form as a table of the visitor's."""
    source = TABLE.control(scene).value(scene.settings)
    if source in scene.workspace.tables:
        return scene.workspace.tables[source]
    return _built_in(source) if source in TABLES else OwnTable.of_dataset(TABLE.table(scene))


def file_for_test(scene: Scene) -> OwnTable | None:
    return scene.workspace.tables.get(_source_of_test(scene).value(scene.settings))


def training_rows(scene: Scene) -> Training:
    """With a file of test rows, they are the whole table. That file is not read for this."""
    return _training(table_of(scene), 0 if file_for_test(scene) else SHARE.value(scene.settings), _seed(scene))


def rows_for_test(scene: Scene, columns: Sequence[str] = ()) -> Part:
    """Raises DataError if a file of test rows lacks the class or one of these columns."""
    table, file = table_of(scene), file_for_test(scene)
    if file is None:
        return _rows_of_share(table, SHARE.value(scene.settings), _seed(scene))
    second_table(table, file).require([table.reading.target, *columns])
    return _rows_of_file(table, file)


def second_table(first: OwnTable, second: OwnTable) -> SecondTable:
    try:
        return _read_like(first, second)
    except DataError as error:
        raise DataError(f"{quoted(second.name)} cannot be used with {quoted(first.name)}. {error}") from error


def _seed(scene: Scene) -> int:
    return stored_seed(scene.settings, _SEED)


_read_like = cached(read_like)


@cached
def _built_in(key: str) -> OwnTable:
    return OwnTable.of_dataset(load_table(key))


def _labelled(table: OwnTable) -> Part:
    """The rows that have a class."""
    reading = table.reading
    classes, labels = encode_labels(reading.dataset.y)
    rows = np.flatnonzero(reading.values.columns[reading.target].notna())
    names = [name for name in reading.values.columns if name != reading.target]
    X = pd.concat([reading.dataset.X, reading.dataset.aside], axis=1)[names]
    return Part(X, labels, tuple(map(str, classes)), rows, _digest(labels, tuple(map(str, classes))))


@cached
def _training(table: OwnTable, percent: int, seed: int) -> Training:
    whole = _labelled(table)
    chosen = split_rows(whole.labels, percent / 100, seed)[0] if percent else np.arange(len(whole))
    X, labels = rows_alone(whole.X, chosen), whole.labels[chosen]
    return Training(
        X,
        labels,
        whole.classes,
        whole.rows[chosen],
        _digest(labels, whole.classes, Dataset(X, pd.Series(whole.rows[chosen])).digest),
        target=table.reading.target,
        features=tuple(table.dataset.X.columns),
        texts=tuple(str(name) for name, column in X.items() if is_free_text(column)),
        problem=digest_of(repr((table.source.digest, table.reading.target, whole.classes)).encode()),
    )


@cached
def _rows_of_share(table: OwnTable, percent: int, seed: int) -> Part:
    whole = _labelled(table)
    _, chosen = split_rows(whole.labels, percent / 100, seed)
    X, labels, rows = rows_alone(whole.X, chosen), whole.labels[chosen], whole.rows[chosen]
    return Part(X, labels, whole.classes, rows, _digest(rows, whole.digest))


@cached
def _rows_of_file(table: OwnTable, file: OwnTable) -> Part:
    second, target, known = second_table(table, file), table.reading.target, _labelled(table).classes
    y = second.frame[target].dropna()
    new = sorted(set(y) - set(known))
    if len(new) == y.nunique():
        found = f"has only {listed(new)}" if new else "is empty"
        raise DataError(
            f"The classes are {listed(known)}, but in {quoted(file.name)} the column {quoted(target)} {found}. "
            "A file without classes can be used under Predict."
        )
    if len(new) > len(known) + 20:
        raise DataError(f"{quoted(file.name)} has {len(new):,} classes that are new, such as {listed(new, 3)}.")
    notes = list(second.notes)
    if new:
        notes.append(f"No training row has the class {listed(new)}, so those test rows count as wrong.")
    if unlabelled := len(second.frame) - len(y):
        notes.append(f"Left out of the test for having no class: {counted(unlabelled, 'row')}.")
    if (repeated := _repeated_rows(table, second)) >= len(y) / 2:
        notes.append(
            f"{repeated:,} of the {len(y):,} test rows are the same as a training row in every column. If they are "
            "copies, the model has seen them, and the test score is too optimistic."
        )
    classes, rows = (*known, *new), y.index.to_numpy()
    labels = pd.Index(classes).get_indexer(pd.Index(y))
    X = rows_alone(second.frame.drop(columns=target), rows)
    return Part(X, labels, classes, rows, _digest(labels, classes), tuple(notes))


def _repeated_rows(table: OwnTable, second: SecondTable) -> int:
    """Some rows are alike by chance, so a few of these mean nothing."""
    names = [name for name in table.dataset.X.columns if name in second.frame]
    if not names:
        return 0
    labelled = second.frame[second.frame[table.reading.target].notna()]
    ours, theirs = (pd.util.hash_pandas_object(X[names], index=False) for X in (table.dataset.X, labelled))
    return int(theirs.isin(ours).sum())


def _digest(numbers: Ints, *more: object) -> str:
    """The record of runs stores these, so they depend on nothing but the rows."""
    return digest_of(numbers.astype("<i8").tobytes() + repr(more).encode())
