"""The result of cross-validation as a table, with a row for each fold."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.display.output import output
from iaa_core.evaluation.results import CrossValidation, RegressionValidation
from iaa_core.formatting import digits, number, percent
from iaa_core.views.markup import styled, table
from iaa_core.views.models.bars import cut_note

_MOST_FOLDS = 20


def validation_html(result: CrossValidation) -> str:
    columns = {"Accuracy": _cells(result.scores, percent)}
    if isinstance(result, RegressionValidation):
        errors = result.fold_errors
        columns = {
            "R²": _cells(result.scores, lambda score: number(score, 3, fixed=True)),
            "RMSE": _cells([each.rmse for each in errors], lambda error: digits(error, 4)),
            "MAE": _cells([each.mae for each in errors], lambda error: digits(error, 4)),
        }
    shown = result.folds.held_out[:_MOST_FOLDS]
    firsts = [*((i, f"{len(fold):,}") for i, fold in enumerate(shown, 1)), ("Mean ± sd", "")]
    rows = [[*first, *cells] for first, *cells in zip(firsts, *columns.values(), strict=True)]
    whole = table(["Fold", "Rows held out", *columns], rows, [len(shown)])
    card = styled("iaa-card", whole, cut_note(len(shown), len(result.folds), "folds. The mean is of them all"))
    return output(f"Cross-validation on {len(result.folds):,} folds", result.notes, styled("iaa-cards", card))


def _cells(values: Floats | list[float], written: Callable[[float], str]) -> list[str]:
    """Those of the folds on show, and then that of all the folds."""
    mean, sd = float(np.mean(values)), float(np.std(values, ddof=1))
    return [*map(written, values[:_MOST_FOLDS]), f"{written(mean)} ± {written(sd)}"]
