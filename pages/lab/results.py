"""A model's answers on the test rows, and what they add up to."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.data.phrases import counted
from iaa_core.evaluation.curves import Curves
from iaa_core.evaluation.metrics import Outcomes, confusion_matrix, wilson_interval
from iaa_core.formatting import number, percent
from iaa_core.views.evaluation import confusion
from iaa_core.views.evaluation.curves import roc_chart
from iaa_core.views.exhibit import Exhibit, Plot
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, chip, join, paragraph, stats
from pages.evaluate.rows import rows_panel
from pages.lab.fitting import Answers, Scored
from pages.lab.rows import Part

_FEWEST_FOR_A_VERDICT = 10


@dataclass(frozen=True, eq=False)
class Tested:
    scored: Scored
    test: Part
    answers: Answers

    @cached_property
    def matrix(self) -> Ints:
        return confusion_matrix(self.test.labels, self.answers.labels, len(self.test.classes))

    @property
    def accuracy(self) -> float:
        return float(self.matrix.trace() / len(self.test))

    def curves(self, positive: int) -> Curves | None:
        """There are none unless the test rows have both this class and another, and the model knows the class."""
        is_positive, scores = self.test.labels == positive, self.answers.confidence
        if is_positive.all() or not is_positive.any() or positive >= scores.shape[1]:
            return None
        return Curves.of(is_positive, scores[:, positive])


def accuracy_exhibit(tested: Tested, warning: str) -> Exhibit:
    """The baseline answers the commonest class of the training rows, and is scored on the test rows."""
    test, right = tested.test, int(tested.matrix.trace())
    low, high = wilson_interval(right, len(test))
    commonest = int(tested.scored.trial.training.counts.argmax())
    baseline = float(test.counts[commonest] / len(test))
    figures = stats(
        ("Test accuracy", percent(tested.accuracy)),
        ("95% confidence interval", f"{percent(low)} to {percent(high)}"),
        (join("Baseline: always ", chip(commonest, test.classes[commonest])), percent(baseline)),
    )
    if len(test) < _FEWEST_FOR_A_VERDICT:
        verdict = "So few rows cannot show whether it is better than the baseline."
    elif low <= baseline <= high:
        verdict = "The baseline is inside the interval, so these rows do not show that the model is better than it."
    else:
        verdict = f"The whole interval is {'above' if low > baseline else 'below'} the baseline."
    parts = [figures, paragraph(f"The model is right on {right:,} of the {counted(len(test), 'test row')}. {verdict}")]
    parts += [Html('<p class="iaa-lab-warning" role="note">{}</p>').format(warning)] if warning else []
    numbers = {"Test rows": len(test), "Right": right, "Accuracy": tested.accuracy, "Baseline": baseline}
    numbers |= {"Interval from": low, "Interval to": high}
    return Exhibit(Panel(join(*parts), name="accuracy"), table=lambda: pd.DataFrame([numbers]))


def matrix_exhibit(tested: Tested, positive: int, chosen: str = "") -> Exhibit:
    matrix, classes = tested.matrix, tested.test.classes
    return Exhibit(
        Panel(confusion.confusion_table(matrix, classes, positive, "cell", chosen), "Confusion matrix", "matrix"),
        table=lambda: confusion.confusion_numbers(matrix, classes),
        figure=lambda: confusion.confusion_figure(matrix, classes),
    )


def measures_exhibit(tested: Tested, positive: int) -> Exhibit:
    matrix, classes = tested.matrix, tested.test.classes
    panel = Panel(confusion.class_measures(matrix, classes, positive), "Precision, recall and F1", "measures")
    return Exhibit(panel, table=lambda: confusion.measures_numbers(matrix, classes))


def roc_plot(tested: Tested, positive: int) -> Plot | None:
    if (curves := tested.curves(positive)) is None:
        return None
    name, now = tested.test.classes[positive], Outcomes.of_class(tested.matrix, positive)
    return Plot(roc_chart(curves, now, name), "roc", f"ROC of {name} · area {number(curves.auc)}")


def roc_exhibit(tested: Tested, positive: int) -> Exhibit | None:
    curves, plot = tested.curves(positive), roc_plot(tested, positive)
    if curves is None or plot is None:
        return None
    rates = {"False positive rate": curves.false_positive_rate, "Recall": curves.recall}
    return Exhibit(plot.panel, lambda: pd.DataFrame({"Threshold": curves.thresholds, **rates}), plot.chart.figure)


def rows_exhibit(tested: Tested, cell: str = "") -> Exhibit:
    """The rows that it gets wrong, or those of one cell of the confusion matrix."""
    study = tested.test.as_study(tested.scored.trained.study.columns)
    said, names = tested.answers.labels, study.classes
    labels = confusion.labels_in(tested.matrix)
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
