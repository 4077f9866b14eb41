"""The Lab's panels for a target that is a class: see `Exhibits`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.controls import Button, Control, Picked, Values
from iaa_core.data.phrases import counted, listed, quoted
from iaa_core.evaluation.curves import Curves, gives_probabilities
from iaa_core.evaluation.metrics import Outcomes, confusion_matrix, wilson_interval
from iaa_core.formatting import number, percent
from iaa_core.views import palette
from iaa_core.views.evaluation import confusion
from iaa_core.views.evaluation.curves import roc_chart
from iaa_core.views.evaluation.measures import ACCURACY
from iaa_core.views.evaluation.scores import fold_meters
from iaa_core.views.exhibit import Exhibit, Plot, Section
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, bar, chip, join, note, paragraph, shortened, stats, table
from pages.evaluate.answers import Answers
from pages.evaluate.rows import rows_panel
from pages.evaluate.study import Study
from pages.lab.fitting import FEWEST_FOR_A_VERDICT, Scored, Tested
from pages.lab.rows import Part, Training
from pages.lab.trial import Trial, positive_class
from pages.live.stage import Sheet

_MOST_CLASSES = 8


def split(training: Training, test: Part) -> tuple[Html, pd.DataFrame]:
    parts = training, test
    counts = np.column_stack([np.bincount(part.y, minlength=len(test.classes)) for part in parts])
    lines = [
        [chip(k, name), *(f"{n:,} ({percent(n / len(part))})" for n, part in zip(counts[k], parts, strict=True))]
        for k, name in enumerate(test.classes)
    ]
    numbers = {"Class": test.classes, "Training rows": counts[:, 0], "Test rows": counts[:, 1]}
    return table([training.target, "Training", "Test"], lines), pd.DataFrame(numbers)


def split_notes(test: Part) -> list[str]:
    if untested := [name for name, count in zip(test.classes, _counts(test), strict=True) if count == 0]:
        return [f"No test row has the class {listed(untested)}, so the test cannot show how well that is found."]
    return []


def scores(scored: Scored) -> Exhibit:
    result, measure = scored.validation, scored.trial.measure
    training = measure.heading("Training"), measure.text(scored.training_score)
    if isinstance(result, str):
        return Exhibit(
            Panel(join(stats(training, (measure.heading("Cross-validation"), "–")), note(result)), name="scores")
        )
    held_out = measure.heading(f"{len(result.scores)}-fold cross-validation"), measure.with_sd(result.mean, result.sd)
    numbers = {"Fold": range(1, len(result.scores) + 1), measure.axis.removesuffix(", %"): result.scores}
    panel = Panel(join(stats(training, held_out), fold_meters(result.scores.tolist())), name="scores")
    return Exhibit(panel, table=lambda: pd.DataFrame(numbers))


def headline(tested: Tested) -> Exhibit:
    """The baseline answers the commonest class of the training rows, and is scored on the test rows."""
    test, right = tested.test, int(matrix_of(tested).trace())
    low, high = wilson_interval(right, len(test))
    commonest = int(_counts(tested.scored.trial.training).argmax())
    baseline = float(_counts(test)[commonest] / len(test))
    figures = stats(
        ("Test accuracy", percent(tested.score)),
        ("95% confidence interval", f"{percent(low)} to {percent(high)}"),
        (join("Baseline: always ", chip(commonest, test.classes[commonest])), percent(baseline)),
        *_tuned_figure(tested),
    )
    if len(test) < FEWEST_FOR_A_VERDICT:
        verdict = "So few rows cannot show whether it is better than the baseline."
    elif low <= baseline <= high:
        verdict = "The baseline is inside the interval, so these rows do not show that the model is better than it."
    else:
        verdict = f"The whole interval is {'above' if low > baseline else 'below'} the baseline."
    parts = [figures, paragraph(f"The model is right on {right:,} of the {counted(len(test), 'test row')}. {verdict}")]
    numbers = {"Test rows": len(test), "Right": right, "Accuracy": tested.score, "Baseline": baseline}
    numbers |= {"Interval from": low, "Interval to": high}
    return Exhibit(Panel(join(*parts), "Accuracy", "accuracy"), table=lambda: pd.DataFrame([numbers]))


def _tuned_figure(tested: Tested) -> list[tuple[str, str]]:
    """The test's score by the measure of steps 2 and 3, if that is not accuracy and has a value."""
    measure = tested.scored.trial.measure
    score = measure.of(tested.test.y, *tested.answers)
    return [] if measure is ACCURACY or np.isnan(score) else [(f"Test {measure.name}", measure.text(score))]


def test_inputs(training: Training) -> list[Control]:
    return [positive_class(training)]


def test_sheet(tested: Tested, settings: Values) -> Sheet:
    positive = int(positive_class(tested.scored.trial.training).value(settings))
    roc = _roc_plot(tested, positive)
    no_roc = "There is no ROC curve. It needs test rows of two classes, and a positive class that the model knows."

    def frame(values: Values) -> Frame:
        cell = values["cell"]
        exhibits = _matrix_exhibit(tested, positive, cell), _measures_exhibit(tested, positive), _rows(tested, cell)
        return Frame(panels=[exhibit.panel for exhibit in exhibits], notes=[] if roc else [no_roc])

    def controls(stored: Values) -> list[Control]:
        back = Button("all-wrong", "List all the wrong rows", sets={"lab.test.cell": ""})
        return [Picked("cell", "Chosen cell", ""), *([back] if stored.get("cell") else [])]

    return Sheet(frame, controls, plot=roc)


def test_section(tested: Tested, settings: Values) -> Section:
    positive = int(positive_class(tested.scored.trial.training).value(settings))
    exhibits = [
        _matrix_exhibit(tested, positive),
        _measures_exhibit(tested, positive),
        _roc_exhibit(tested, positive),
        _rows(tested),
    ]
    words = (
        "Every test row was classified. The interval is Wilson's. The baseline always answers the commonest class "
        f"of the training rows. The positive class is {quoted(tested.test.classes[positive])}."
    )
    return Section("The test", [words], [exhibit for exhibit in exhibits if exhibit])


def verdict(trial: Trial, answers: Answers) -> Html:
    classes, label, shares = trial.whole.classes, int(answers.predicted[0]), answers.confidence[0]
    answer = stats((f"Predicted {shortened(trial.training.target, 30)}", chip(label, classes[label])))
    if not gives_probabilities(trial.model):
        return join(answer, note("This model gives a class, but no probability."))
    likeliest = np.argsort(-shares, kind="stable")[:_MOST_CLASSES]
    lines = [[chip(k, classes[k]), percent(shares[k]), bar(shares[k], palette.colour(k))] for k in likeliest]
    return join(answer, table(["Class", "Probability", ""], lines))


def overview(trial: Trial, answers: Answers) -> Html:
    classes = trial.whole.classes
    counts = np.bincount(answers.predicted, minlength=len(classes))
    shares = [
        [chip(k, name), f"{counts[k]:,}", bar(counts[k] / counts.max(), palette.colour(k))]
        for k, name in enumerate(classes)
    ]
    return table(["Predicted", "Rows", ""], shares)


def answer_cells(trial: Trial, answers: Answers) -> dict[str, Sequence[object]]:
    cells: dict[str, Sequence[object]] = {"Predicted": [chip(k, trial.whole.classes[k]) for k in answers.predicted]}
    if gives_probabilities(trial.model):
        cells["Probability"] = [percent(shares[k]) for k, shares in zip(*answers, strict=True)]
    return cells


def answer_columns(trial: Trial, answers: Answers) -> dict[str, Any]:
    """The predicted class, then each class's probability if the model gives one."""
    classes, target = trial.whole.classes, trial.training.target
    added = {f"predicted {target}": np.array(classes, dtype=object)[answers.predicted]}
    if gives_probabilities(trial.model):
        added |= {f"P({name})": answers.confidence[:, k] for k, name in enumerate(classes)}
    return added


def matrix_of(tested: Tested) -> Ints:
    return confusion_matrix(tested.test.y, tested.answers.predicted, len(tested.test.classes))


def curves_of(tested: Tested, positive: int) -> Curves | None:
    """There are none unless the test rows have both this class and another, and the model knows the class."""
    is_positive, confidence = tested.test.y == positive, tested.answers.confidence
    if is_positive.all() or not is_positive.any() or positive >= confidence.shape[1]:
        return None
    return Curves.of(is_positive, confidence[:, positive])


def _counts(part: Part) -> Ints:
    return np.bincount(part.y, minlength=len(part.classes))


def _as_study(part: Part, columns: tuple[str, ...]) -> Study:
    return Study(part.X[list(columns)], part.y, part.classes, columns, part.rows, part.digest)


def _matrix_exhibit(tested: Tested, positive: int, chosen: str = "") -> Exhibit:
    matrix, classes = matrix_of(tested), tested.test.classes
    return Exhibit(
        Panel(confusion.confusion_table(matrix, classes, positive, "cell", chosen), "Confusion matrix", "matrix"),
        table=lambda: confusion.confusion_numbers(matrix, classes),
        figure=lambda: confusion.confusion_figure(matrix, classes),
    )


def _measures_exhibit(tested: Tested, positive: int) -> Exhibit:
    matrix, classes = matrix_of(tested), tested.test.classes
    panel = Panel(confusion.class_measures(matrix, classes, positive), "Precision, recall and F1", "measures")
    return Exhibit(panel, table=lambda: confusion.measures_numbers(matrix, classes))


def _roc_plot(tested: Tested, positive: int) -> Plot | None:
    if (curves := curves_of(tested, positive)) is None:
        return None
    name, now = tested.test.classes[positive], Outcomes.of_class(matrix_of(tested), positive)
    return Plot(roc_chart(curves, now, name), "roc", f"ROC of {name} · area {number(curves.auc)}")


def _roc_exhibit(tested: Tested, positive: int) -> Exhibit | None:
    curves, plot = curves_of(tested, positive), _roc_plot(tested, positive)
    if curves is None or plot is None:
        return None
    rates = {"False positive rate": curves.false_positive_rate, "Recall": curves.recall}
    return Exhibit(plot.panel, lambda: pd.DataFrame({"Threshold": curves.thresholds, **rates}), plot.chart.figure)


def _rows(tested: Tested, cell: str = "") -> Exhibit:
    """The rows that it gets wrong, or those of one cell of the confusion matrix."""
    study = _as_study(tested.test, tested.scored.trial.whole.columns)
    said, names = tested.answers.predicted, study.classes
    labels = confusion.labels_in(matrix_of(tested))
    cells = {confusion.cell_name(i, j): (i, j) for i in labels for j in labels}
    chosen, title = np.flatnonzero(said != study.labels), "The rows that it gets wrong"
    if cell in cells:
        truth, answer = cells[cell]
        chosen = np.flatnonzero((study.labels == truth) & (said == answer))
        title = f"True class {names[truth]}, predicted {names[answer]}"

    def numbers() -> pd.DataFrame:
        classes = np.array(names, dtype=object)
        first = {"Row": study.rows[chosen] + 1, "True class": classes[study.labels[chosen]]}
        first["Predicted"] = classes[said[chosen]]
        return pd.concat([pd.DataFrame(first), tested.test.X.take(chosen).reset_index(drop=True)], axis=1)

    return Exhibit(rows_panel(study, chosen, said, f"{title}: {len(chosen):,}"), table=numbers)
