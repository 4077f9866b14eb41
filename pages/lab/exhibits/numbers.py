"""The Lab's panels for a target that is a number: see `Exhibits`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.controls import Control, Values
from iaa_core.data.phrases import counted, quoted
from iaa_core.evaluation.metrics import Errors
from iaa_core.formatting import number, percent
from iaa_core.views.evaluation.measures import RMSE, amount, predicted_amount
from iaa_core.views.evaluation.residuals import against_true_chart, residual_chart
from iaa_core.views.evaluation.scores import fold_meters, unbroken
from iaa_core.views.exhibit import Exhibit, Section
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, paragraph, shortened, stats, styled, table
from iaa_core.views.models.record import cell_text
from pages.evaluate.answers import Answers
from pages.evaluate.rows import MOST_COLUMNS, MOST_ROWS, listing_note
from pages.lab.fitting import FEWEST_FOR_A_VERDICT, Scored, Tested
from pages.lab.rows import Part, Training
from pages.lab.trial import Trial
from pages.live.stage import Sheet

_SPREAD: dict[str, Callable[[Floats], Any]] = {
    "Lowest": np.min,
    "Median": np.median,
    "Mean": np.mean,
    "Highest": np.max,
}
_MEANINGS = (
    "RMSE is the root of the mean squared error, and MAE is the mean size of the errors. Both are in the unit of {}. "
    "R² is 1 for a perfect model, and 0 for always answering the mean of the test rows."
)


def split(training: Training, test: Part) -> tuple[Html, pd.DataFrame]:
    figures = [(name, float(of(training.y)), float(of(test.y))) for name, of in _SPREAD.items()]
    lines = [[name, *map(amount, values)] for name, *values in figures]
    numbers = [("Rows", len(training), len(test)), *figures]
    return table([training.target, "Training", "Test"], lines), pd.DataFrame(
        numbers, columns=["Figure", "Training", "Test"]
    )


def split_notes(test: Part) -> list[str]:
    return []


def scores(scored: Scored) -> Exhibit:
    result, training = scored.validation, ("Training RMSE", amount(scored.training_score))
    if isinstance(result, str):
        return Exhibit(Panel(join(stats(training, ("Cross-validation RMSE", "–")), note(result)), name="scores"))
    y, folds = scored.trial.whole.y, scored.trial.scoring.folds
    baseline = [
        RMSE.of(y[rows], np.full(len(rows), y[folds.training(i)].mean())) for i, rows in enumerate(folds.held_out)
    ]
    figures = stats(
        training,
        (f"{len(folds)}-fold cross-validation RMSE", unbroken(RMSE.with_sd(result.mean, result.sd))),
        ("Baseline: always the mean", amount(float(np.mean(baseline)))),
    )
    shares = result.scores / (max(*result.scores, *baseline) or 1.0)
    meters = fold_meters(shares.tolist(), [amount(score, 3) for score in result.scores])
    meaning = f"RMSE is the typical error, in the unit of {quoted(scored.trial.training.target)}. Lower is better."
    numbers = {"Fold": range(1, len(folds) + 1), "RMSE": result.scores, "Baseline RMSE": baseline}
    return Exhibit(
        Panel(join(figures, meters, note(meaning, " Each box has the RMSE of one fold.")), name="scores"),
        table=lambda: pd.DataFrame(numbers),
    )


def errors_of(tested: Tested) -> tuple[Errors, Errors]:
    """The model's and the baseline's, which always answers the mean of the training rows."""
    y, mean = tested.test.y, tested.scored.trial.training.y.mean()
    return Errors.of(y, tested.answers.predicted), Errors.of(y, np.full(len(y), mean))


def headline(tested: Tested) -> Exhibit:
    (model, baseline), training, n = errors_of(tested), tested.scored.trial.training, len(tested.test)
    named = {"Your model": model, f"Baseline: always the training mean, {amount(training.y.mean())}": baseline}
    varies = bool(np.ptp(tested.test.y))
    lines = [
        [name, amount(of.rmse), amount(of.mae), number(of.r2, fixed=abs(of.r2) < 1e4)] for name, of in named.items()
    ]
    content = join(
        stats(*zip(("Test RMSE", "MAE", "R²"), lines[0][1:], strict=True)),
        table(["Predictions of", "RMSE", "MAE", "R²"], lines),
        paragraph(f"On the {counted(n, 'test row')}, {_compared(model.rmse, baseline.rmse, n)}"),
        note(_MEANINGS.format(quoted(training.target)), "" if varies else " Here it has no value: they do not vary."),
    )
    numbers = [(name, n, of.rmse, of.mae, of.r2) for name, of in (("Model", model), ("Baseline", baseline))]
    columns = ["Predictions of", "Test rows", "RMSE", "MAE", "R²"]
    return Exhibit(Panel(content, "Errors", "errors"), table=lambda: pd.DataFrame(numbers, columns=columns))


def _compared(model: float, baseline: float, n: int) -> str:
    if np.isclose(model, baseline, rtol=5e-4, atol=0):
        how = "the same as"
    elif model > 2 * baseline:
        how = "more than twice"
    else:
        how = f"{percent(abs(1 - model / baseline))} {'lower' if model < baseline else 'higher'} than"
    doubt = " So few rows cannot show which is better on new rows." if n < FEWEST_FOR_A_VERDICT else ""
    return f"the model's RMSE is {how} the baseline's.{doubt}"


def test_inputs(training: Training) -> list[Control]:
    return []


def test_sheet(tested: Tested, settings: Values) -> Sheet:
    frame = Frame(panels=[exhibit.panel for exhibit in test_section(tested, settings).exhibits])
    return Sheet(lambda values: frame)


def test_section(tested: Tested, settings: Values) -> Section:
    given = tested.test.y, tested.answers.predicted, tested.scored.trial.training.target
    against, residuals = against_true_chart(*given), residual_chart(*given)
    pattern = "A residual is the true value minus the predicted one. A curve here is a pattern that the model misses."
    exhibits = [
        Exhibit(Panel(against.html(), "Predicted against true", "predicted"), figure=against.figure),
        Exhibit(Panel(residuals.html() + note(pattern), "Residuals", "residuals"), figure=residuals.figure),
        _rows(tested),
    ]
    return Section("The test", ["Every test row was predicted.", pattern.replace("here", "in their plot")], exhibits)


def _rows(tested: Tested) -> Exhibit:
    test, predicted, columns = tested.test, tested.answers.predicted, tested.scored.trial.whole.columns
    order = np.argsort(-np.abs(test.y - predicted), kind="stable")
    first = {"Row": test.rows + 1, "True": test.y, "Predicted": predicted, "Residual": test.y - predicted}
    shown, names = order[:MOST_ROWS], list(columns[:MOST_COLUMNS])
    lines = [
        [
            first["Row"][i],
            *map(predicted_amount, (test.y[i], predicted[i], first["Residual"][i])),
            *map(cell_text, cells),
        ]
        for i, cells in zip(shown, test.X[names].take(shown).to_numpy(dtype=object), strict=True)
    ]
    content = table([*first, *names], lines) + listing_note(len(test), len(columns))
    return Exhibit(
        Panel(styled("iaa-evaluate-rows", content), "The test rows, largest error first", "rows"),
        table=lambda: pd.concat([pd.DataFrame(first), test.X], axis=1).take(order).reset_index(drop=True),
    )


def verdict(trial: Trial, answers: Answers) -> Html:
    y, value = trial.whole.y[trial.learnt], float(answers.predicted[0])
    figure = stats((f"Predicted {shortened(trial.training.target, 30)}", predicted_amount(value)))
    known = f"In the rows that the model learns from, it goes from {amount(y.min())} to {amount(y.max())}."
    is_outside = abs(value - np.clip(value, y.min(), y.max())) > 1e-9 * np.ptp(y)
    return join(figure, note(known, " This prediction is outside that range, so take it with care." * bool(is_outside)))


def overview(trial: Trial, answers: Answers) -> Html:
    return stats(*((f"{name} prediction", amount(float(of(answers.predicted)))) for name, of in _SPREAD.items()))


def answer_cells(trial: Trial, answers: Answers) -> dict[str, Sequence[object]]:
    return {"Predicted": [predicted_amount(value) for value in answers.predicted]}


def answer_columns(trial: Trial, answers: Answers) -> dict[str, Any]:
    return {f"predicted {trial.training.target}": answers.predicted}
