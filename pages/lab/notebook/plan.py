"""What a notebook is to repeat. A row is always named by its position, from 0, in the `frame` of its table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.base import Model
from iaa_core.counterparts.facts import Facts, training_parts
from iaa_core.evaluation.metrics import Errors
from pages.workspace.table import OwnTable


@dataclass(frozen=True, eq=False)
class ReadTable:
    """A table as the app read it: floats, Categoricals, and any class as text. A row may have no target."""

    name: str
    frame: pd.DataFrame
    own: OwnTable | None  # None for a built-in table and for the board's points
    positions: Mapping[str, int]  # where each column of the frame stands in the visitor's table


class Tried(NamedTuple):
    """One setting of a search. It has no score, NaN, if training failed."""

    words: str
    model: Model
    score: float


class Search(NamedTuple):
    columns: Sequence[str]
    folds: Sequence[Ints]
    tried: Sequence[Tried]


@dataclass(frozen=True, eq=False)
class Plan:
    """The models are unfitted. Each of the `folds` lists the rows that it holds out, and it trains on the others'."""

    algorithm: str  # its name
    model: Model
    table: ReadTable
    target: str
    classes: Sequence[str]  # in the order that settles ties; none for a number, whose scores are RMSEs
    columns: Sequence[str]
    training: Ints  # the rows that the model is fitted on: a sample, if the app took one
    training_score: float
    folds: Sequence[Ints] = ()
    validation_score: float | None = None
    test: Ints | None = None  # rows of the `second` table if there is one
    test_score: float | None = None
    second: ReadTable | None = None  # its columns and classes already have the names that `table` gives them
    search: Search | None = None
    notes: Sequence[str] = ()  # sentences that the page showed: on sampling, or on the use of the test rows
    test_predictions: Ints | None = None  # for each test row, the position in `classes` of the page's answer
    roc_areas: Mapping[str, float] | None = None  # on the test rows, for each class against the others
    test_errors: Errors | None = None  # for a number

    def facts(self, columns: Sequence[str]) -> Facts:
        """What the translation of a model of these columns depends on."""
        search = self.search or Search((), (), ())
        labels = pd.Index(self.classes).get_indexer(pd.Index(self.table.frame[self.target], dtype=object))
        parts = [self.training, *training_parts(self.folds), *training_parts(search.folds)]
        tables = [table.frame for table in (self.table, self.second) if table]
        models = [self.model, *(tried.model for tried in search.tried)]
        return Facts(tables, columns, self.classes, labels, parts, models, self.notes)
