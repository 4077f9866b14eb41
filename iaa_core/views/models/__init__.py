"""Views of a model that was fitted on a table: what it has learnt, and why it gives one record its answer.

A classifier's labels are positions in `classes`, the names of the table's classes. Each family has its own file.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from iaa_core.base import ONE_CLASS
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import paragraph
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import Training as Training


class TableView(NamedTuple):
    """One family's two functions. If it `folds`, then `exhibits` also takes the nodes that a click has folded."""

    exhibits: Callable[..., list[Exhibit]] = lambda model, classes: []
    reasons: Callable[..., list[Panel]] = lambda model, classes, record, rows: []
    folds: bool = False

    def of_model(self, model: Any, classes: Sequence[str], folded: str | None = None) -> list[Exhibit]:
        """Up to three views of what the model has learnt, the most telling first."""
        if len(model.classes_) == 1:
            return [Exhibit(Panel(paragraph(ONE_CLASS), "The model", "one-class"))]
        return self.exhibits(model, Classes.of(model, classes), *([folded] if self.folds else []))

    def of_record(self, model: Any, classes: Sequence[str], record: pd.DataFrame, rows: Training) -> list[Panel]:
        """Up to two panels on why the model gives its class to `record`, which is a table of one row."""
        if len(model.classes_) == 1:
            return [Panel(paragraph(ONE_CLASS), "The reason", "one-class")]
        return self.reasons(model, Classes.of(model, classes), record[list(rows.X.columns)], rows)


class NumberView(TableView):
    """The same for a regressor, whose two functions take no classes."""

    def of_model(self, model: Any, classes: Sequence[str], folded: str | None = None) -> list[Exhibit]:
        return self.exhibits(model, *([folded] if self.folds else []))

    def of_record(self, model: Any, classes: Sequence[str], record: pd.DataFrame, rows: Training) -> list[Panel]:
        return self.reasons(model, record[list(rows.X.columns)], rows)
