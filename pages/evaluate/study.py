"""The rows that the Evaluate page and the Lab work on: the drawn points, or every column of a table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints, Labels
from iaa_core.base import Model
from iaa_core.cache import cached
from iaa_core.data.dataset import Dataset
from iaa_core.data.encoding import MOST_INDICATORS
from iaa_core.data.generators import GENERATORS, PRESETS, example
from iaa_core.data.points import Box, Points
from iaa_core.data.sampling import stratified_sample
from iaa_core.data.schema import Schema, encode_labels
from iaa_core.errors import DataError
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.rows import take
from iaa_core.views.evaluation.measures import ACCURACY, RMSE, Measure
from pages.live import budget
from pages.workspace.scene import Scene
from pages.workspace.source import digest_of

M = TypeVar("M", bound=Model)

MOST_CLASSES = 30

EXAMPLES = (*GENERATORS, *PRESETS)


@dataclass(frozen=True, eq=False)
class Study:
    """`labels[i]` is a position in `classes`, and `rows[i]` the row's position before any sampling.

    In the Lab the target may be `numbers`. Then there are no classes and every label is 0, so a sample has no strata.
    """

    X: Floats | pd.DataFrame
    labels: Ints
    classes: tuple[str, ...]
    columns: tuple[str, ...]
    rows: Ints
    digest: str
    inputs: int = 2
    view: Box | None = None  # only two numeric columns without gaps can be drawn
    notes: tuple[str, ...] = ()
    has_categories: bool = False
    originals: Ints | None = None  # the same for rows that are copies of each other
    numbers: Floats | None = None

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def y(self) -> Labels:
        """What a model is to predict."""
        return self.labels if self.numbers is None else self.numbers

    @property
    def measure(self) -> Measure:
        return ACCURACY if self.numbers is None else RMSE

    @property
    def present(self) -> list[int]:
        """The labels of the classes that have rows."""
        return [int(label) for label in np.unique(self.labels)]

    @property
    def points(self) -> Points | None:
        if self.view is None:
            return None
        return Points(np.asarray(self.X), self.labels, self.classes, (self.columns[0], self.columns[1]), self.view)

    @property
    def size(self) -> budget.Size:
        return budget.Size(len(self), len(self.columns), self.inputs, len(self.present))

    def fit(self, model: M, parts: Sequence[Ints], labels: Ints | None = None) -> list[M]:
        """A copy of the model for each part of the rows, trained within the budget. `labels` replaces the true ones."""
        size = self.size._replace(rows=max(map(len, parts)))
        limited: Any = budget.limited(model, size, len(parts))
        return fit_parts(limited, self.X, self.y if labels is None else labels, parts)

    def within_budget(self, *models: Model) -> Study:
        """The study, or the largest sample of it that the budget allows for these models."""
        return self.sampled(budget.evaluate_rows(self.size, models))

    def sampled(self, size: int) -> Study:
        """At most `size` rows, with a note if some were left out."""
        if len(self) <= size:
            return self
        chosen = stratified_sample(self.labels, size)
        notes = [note for note in self.notes if not note.startswith(_SAMPLED)]
        return replace(
            self,
            X=take(self.X, chosen),
            labels=self.labels[chosen],
            rows=self.rows[chosen],
            originals=None if self.originals is None else self.originals[chosen],
            numbers=None if self.numbers is None else self.numbers[chosen],
            digest=f"{self.digest}/{size}",
            notes=(*notes, f"{_SAMPLED} {size:,} rows."),
        )


_SAMPLED = "To stay quick, this uses a stratified sample of"


def starting_source(scene: Scene) -> str:
    """The Playground's table or points, unless those are still its opening ones: they are too clean to overfit."""
    if scene.on_table:
        return "noisy" if scene.has_number(scene.source) else scene.source
    return "noisy" if scene.points.digest == Scene().points.digest else "points"


@cached
def study_of_points(points: Points) -> Study:
    rows = np.arange(len(points))
    study = Study(points.xy, points.labels, points.classes, points.axes, rows, points.digest, view=points.view)
    if len(study.present) < 2:
        raise DataError("There are no classes to separate yet. Draw points of at least two classes in the Playground.")
    return replace(study, originals=points.originals).within_budget()


def study_of_example(key: str) -> Study:
    return study_of_points(example(key))


def study_of_table(table: Dataset) -> Study:
    return _study_of_table(table, table.originals)


@cached
def _study_of_table(table: Dataset, originals: Ints) -> Study:
    return for_folds(whole_table(table, originals))


def whole_table(table: Dataset, originals: Ints) -> Study:
    """Every row, and as many of the columns as the budget allows."""
    numbers = table.y.to_numpy(float) if table.task == "regression" else None
    names, labels = _classes(table) if numbers is None else ((), np.zeros(len(numbers), dtype=np.intp))
    schema = Schema.of(table.X)
    widths = np.cumsum([min(len(a.categories or "1"), MOST_INDICATORS) for a in schema.attributes])
    used = int((widths <= budget.EVALUATE_INPUTS).sum())
    notes = []
    if used < len(widths):
        notes.append(
            f"Only the first {used} of the {len(widths)} columns are used: with one input for each value of a "
            f"category, more would make over {budget.EVALUATE_INPUTS:,} inputs. "
            "Set columns aside on the Data page to choose."
        )
    columns, inputs = tuple(schema.names[:used]), int(widths[used - 1])
    digest = digest_of(table.digest.encode() + originals.tobytes())
    rows = np.arange(len(labels))
    whole = Study(
        table.X.iloc[:, :used], labels, names, columns, rows, digest, inputs, originals=originals, numbers=numbers
    )
    return replace(whole, notes=tuple(notes), has_categories=not all(a.is_numeric for a in schema.attributes[:used]))


def _classes(table: Dataset) -> tuple[tuple[str, ...], Ints]:
    classes, labels = encode_labels(table.y)
    if not 2 <= len(classes) <= MOST_CLASSES:
        raise DataError(
            f"This page needs 2 to {MOST_CLASSES} classes, and “{table.y.name}” has {len(classes):,}. "
            "Choose the class column, or cut it into classes, on the Data page."
        )
    return tuple(map(str, classes)), labels


def for_folds(whole: Study) -> Study:
    """As many of a table's rows as the budget allows for cross-validation."""
    study = whole.within_budget()
    if study.has_categories:
        return study
    values = Schema.of(study.X).encode(study.X)  # plain arrays are much quicker to cut into folds
    can_be_drawn = len(study.columns) == 2 and np.isfinite(values).all()
    return replace(study, X=values, view=Box.around(values) if can_be_drawn else None)
