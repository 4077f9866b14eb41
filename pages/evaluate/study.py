"""The rows that the Evaluate page and the Lab work on: the drawn points, or every column of a table."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints, Labels
from iaa_core.base import Model
from iaa_core.cache import CACHE, ByteCache, cached
from iaa_core.catalog import method_of
from iaa_core.data.dataset import Dataset
from iaa_core.data.encoding import MOST_INDICATORS
from iaa_core.data.generators import GENERATORS, PRESETS, example
from iaa_core.data.points import Box, Points
from iaa_core.data.sampling import stratified_sample
from iaa_core.data.schema import Schema, encode_labels
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.balance import Balanced, balanced_rows, fit_with_balancing_weights
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.failures import untrained
from iaa_core.evaluation.rows import take, training_rows
from iaa_core.jobs import Job, passing_on
from iaa_core.views.evaluation.measures import ACCURACY, RMSE, Measure
from pages.live import budget
from pages.live.admission import ADMISSION, RESULTS
from pages.workspace.scene import Scene
from pages.workspace.source import digest_of

M = TypeVar("M", bound=Model)
T = TypeVar("T")

MOST_CLASSES = 30
_GIVING_WAY = 20.0  # seconds for which a slow model lets quick ones go first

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
    groups: Ints | None = None  # a group stays in one fold
    times: Ints | None = None  # they rise from row to row, and the folds follow them
    balance: str = "none"  # of the classes that a model learns from: see `evaluation.balance`
    in_full: bool = False  # whether models take the time that they need, or are limited to a few seconds
    owner: str | None = None  # of what is cached for it: see `cached_for_owner`

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def y(self) -> Labels:
        """What a model is to predict."""
        return self.labels if self.numbers is None else self.numbers

    @property
    def measure(self) -> Measure:
        return ACCURACY if self.numbers is None else RMSE

    @cached_property
    def present(self) -> list[int]:
        """The labels of the classes that have rows."""
        return [int(label) for label in np.flatnonzero(np.bincount(self.labels))]

    @property
    def points(self) -> Points | None:
        if self.view is None:
            return None
        return Points(np.asarray(self.X), self.labels, self.classes, (self.columns[0], self.columns[1]), self.view)

    @property
    def size(self) -> budget.Size:
        return budget.Size(len(self), len(self.columns), self.inputs, len(self.present))

    def check(self, model: Model) -> None:
        """Raises DataError if one fit of this model is too much."""
        effort = method_of(model).effort
        effort.check(model, self.size)
        if not self.in_full:
            effort.check_time(model, self.size)

    def folds_in_steps(self, model: Model, n_folds: int) -> list[range]:
        self.check(model)
        return budget.folds_in_steps(model, self.size, n_folds)

    def rows_to_learn(self, model: Model, rows: Ints) -> Ints:
        """Those of these rows that the model is given: balanced, and no more than it can take. A row may repeat."""
        rows, most = rows[balanced_rows(self.labels[rows], self.balance)], budget.lab_rows(self.size, model)
        return rows[stratified_sample(self.labels[rows], most)] if self.in_full and len(rows) > most else rows

    def admitted(self, name: Hashable, model: Model, start: Callable[[], Job[T]]) -> Job[T]:
        """A job that fits this model, once there is memory for it. Limited fits are too short to be worth counting."""
        if not self.in_full:
            return start()
        effort, rows = method_of(model).effort, len(self)
        rows = len(self.present) * int(np.bincount(self.labels).max()) if self.balance == "oversample" else rows
        need = min(rows, budget.lab_rows(self.size, model)) * effort.bytes_for_a_row(model, self.size)
        return ADMISSION.admitted((self.owner, name), need, start, 0 if effort.is_quick else _GIVING_WAY)

    def results_of(self, model: Model) -> ByteCache:
        """Where to keep them. Those that are soon found again must not push out the others."""
        return RESULTS if self.in_full and not budget.is_instant(self.size, model) else CACHE

    def fit(self, model: M, parts: Sequence[Ints], labels: Ints | None = None) -> list[M]:
        """A copy of the model for each part of the rows, trained within the budget. `labels` replaces the true ones."""
        limited, y = self.limited(model, parts), self.y if labels is None else labels
        fitted = fit_parts(Balanced(limited) if self.balance == "weights" else limited, self.X, y, parts)
        return [cast("M", each.model_ if isinstance(each, Balanced) else each) for each in fitted]

    def fitting(self, model: M, parts: Sequence[Ints], labels: Ints | None = None) -> Job[list[M]]:
        """The same as a job, which pauses during a long fit."""
        y = (self.y if labels is None else labels)[parts[0]]
        if len(parts) > 1 or not self.in_full or budget.is_instant(self.size, model) or not np.ptp(y):
            return self.fit(model, parts, labels)
        limited, sample = self.limited(model, parts), (training_rows(self.X, parts[0]), y)
        fit = partial(fit_with_balancing_weights, limited) if self.balance == "weights" else limited.fit_in_steps
        try:
            return (yield from passing_on(fit([sample]), lambda told: told if isinstance(told, float) else 0.0))
        except FitError as error:
            return [untrained(limited, error)]

    def limited(self, model: Model, parts: Sequence[Ints]) -> Any:
        size = self.size._replace(rows=max(map(len, parts)))
        if self.in_full:
            return model.unfitted(**method_of(model).effort.limits_of_method(model, size)[1])
        return budget.limited(model, size, len(parts))

    def within_budget(self, *models: Model) -> Study:
        """The study, or the largest sample of it that the budget allows for these models."""
        return self.sampled(budget.evaluate_rows(self.size, models))

    def sampled(self, size: int) -> Study:
        """At most `size` rows, with a note if some were left out."""
        if len(self) <= size:
            return self
        chosen = stratified_sample(self.labels, size)
        notes = [note for note in self.notes if not note.startswith(_SAMPLED)]
        by_row = {name: getattr(self, name) for name in ("labels", "rows", "originals", "numbers", "groups", "times")}
        return replace(
            self,
            X=take(self.X, chosen),
            **{name: values[chosen] for name, values in by_row.items() if values is not None},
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
    return as_array(whole_table(table, originals).within_budget())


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


def as_array(study: Study) -> Study:
    """The same rows, in a plain array if they hold only numbers. That is much quicker to cut into folds."""
    if study.has_categories:
        return study
    values = Schema.of(study.X).encode(study.X)
    can_be_drawn = len(study.columns) == 2 and np.isfinite(values).all()
    return replace(study, X=values, view=Box.around(values) if can_be_drawn else None)
