"""What the page did, as the notebook and the script need to know it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from iaa_core.base import Model

_MEASURES = {"accuracy": "accuracy", "f1": "F1", "recall": "recall", "roc_auc": "ROC area", "rmse": "RMSE"}


@dataclass(frozen=True, eq=False)
class Plan:
    """The models are unfitted. The page fits them to each row's position in `classes`, or else to its number."""

    name: str  # of the table
    training: pd.DataFrame  # floats and Categoricals or text, with NaN for gaps: `columns`, `target` and `split_column`
    test: pd.DataFrame  # the same columns; it may have a class that `training` lacks
    target: str
    classes: Sequence[str]  # none for a number
    columns: Sequence[str]  # those that the model learns from
    algorithm: str  # its name on the page
    model: Model  # the one that the page tested
    tried: Sequence[Model]  # every setting of the search; none if there is nothing to tune
    folds: int  # 0 if the page could make none
    measure: str  # "accuracy", "f1", "recall", "roc_auc" or "rmse"
    positive: str | None  # the class that f1, recall and roc_auc are of, against all the others
    balance: str  # "none", or one of the methods of `Balanced`
    split: str  # "random", "group" or "time", for which the rows are already in order
    split_column: str | None
    test_score: float  # the page's, by `measure`
    most_rows: int | None = None  # if the page's model could not take all the rows

    @property
    def texts(self) -> list[str]:
        """The columns whose words the model counts."""
        chosen = self.model.get_params().get("text", ())
        return [name for position, name in enumerate(self.columns) if name in chosen or position in chosen]

    @property
    def measure_name(self) -> str:
        return _MEASURES[self.measure]
