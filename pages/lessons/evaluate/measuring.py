"""The metrics lessons: the confusion matrix of held-out answers, and what moving the threshold does to them."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.base import Classifier
from iaa_core.controls import Choice, Control, Picked, Slider, Values, log_steps, resolve, steps
from iaa_core.evaluation.curves import Curves, called_positive
from iaa_core.evaluation.metrics import Outcomes, confusion_matrix
from iaa_core.formatting import number, percent, significant
from iaa_core.views.evaluation.arithmetic import outcomes_table, worked_accuracy, worked_metrics
from iaa_core.views.evaluation.confusion import cell_name, class_measures, confusion_table
from iaa_core.views.evaluation.curves import precision_recall_chart, roc_chart, score_chart
from iaa_core.views.frame import Frame, Panel, Rings
from iaa_core.views.markup import chip, join, stats
from pages.lessons.evaluate.held_out import HeldOut, boundary
from pages.lessons.evaluate.rows import rows_panel
from pages.lessons.evaluate.study import Study

TIE_RULE = "If classes tie, the row goes to the one that is first in the Positive class list."
_MANY_CLASSES = "With more than two classes, a class can win with less than 0.5, so Metrics counts more positives."


def positive_choice(study: Study) -> Choice:
    """It starts on the rarest class, which is usually the one worth finding."""
    counts = np.bincount(study.labels)
    rarest = min(reversed(study.present), key=lambda label: counts[label])
    options = {str(label): study.classes[label] for label in study.present}
    return Choice("positive", "Positive class", str(rarest), options, help="Every other class counts as negative.")


def matrix_controls(study: Study) -> list[Control]:
    return [positive_choice(study), Picked("cell", "Chosen cell", "")]


def matrix_frame(study: Study, model: Classifier, result: HeldOut, values: Values) -> Frame:
    """Until a cell is chosen, the commonest mistake is."""
    called, positive, names = result.validation.predictions, int(values["positive"]), study.classes
    matrix = confusion_matrix(study.labels, called, len(names))
    cells = {cell_name(i, j): (i, j) for i in study.present for j in study.present}
    commonest = max(cells.values(), key=lambda cell: (cell[0] != cell[1] and matrix[cell] > 0, matrix[cell]))
    truth, answer = cells.get(values["cell"], commonest)
    rows = np.flatnonzero((study.labels == truth) & (called == answer))
    sizes = matrix.sum(axis=1)
    majority = int(sizes.argmax())
    headline = stats(
        ("Held-out accuracy", percent(matrix.trace() / len(study))),
        (join("Baseline: always ", chip(majority, names[majority])), percent(sizes[majority] / len(study))),
    )
    counts = join(headline, confusion_table(matrix, names, positive, "cell", cell_name(truth, answer)))
    worked = worked_accuracy(matrix) + worked_metrics(
        Outcomes.of_class(matrix, positive), ("precision", "recall", "f1")
    )
    if 2 < len(study.present) <= 4 and study.points is None:  # it goes wherever there is room
        counts += class_measures(matrix, names, positive)
    elif len(study.present) > 2:
        worked += class_measures(matrix, names, positive)
    title = f"With {names[positive]} as the positive class"
    panels = [Panel(counts, name="matrix"), Panel(worked, title, name="arithmetic")]
    chosen, notes = f"Truly {names[truth]}, called {names[answer]}: {len(rows)}", result.validation.notes
    if study.points is None:
        return Frame(panels=[*panels, rows_panel(study, rows, called, chosen)], notes=notes)
    xy = study.points.xy
    marks = [Rings(np.delete(xy, rows, axis=0), "veil"), Rings(xy[rows], radius=11, width=2)]
    legend = f"○ {chosen} · ✕ wrong when held out · regions learnt from all points"
    return Frame(boundary(study, model), marks, xy[called != study.labels], panels=panels, legend=legend, notes=notes)


def threshold_controls(study: Study, result: HeldOut, stored: Values) -> list[Control]:
    choice = positive_choice(study)
    tip = f"A row is called positive if its score is at least this, unless it loses a tie between classes. {TIE_RULE}"
    if result.probabilities:
        return [choice, Slider("probability", "Threshold", 0.5, steps(0, 1, 0.02), help=tip)]
    leads = result.confidence[:, int(resolve([choice], stored)["positive"])]
    return [choice, Slider("lead", "Threshold", 0.0, _lead_stops(leads), help=tip)]


def threshold_frame(study: Study, result: HeldOut, values: Values) -> Frame:
    label = int(values["positive"])
    scores, positive, name = result.confidence[:, label], study.labels == label, study.classes[label]
    if result.probabilities:
        threshold, tie, span, title = values["probability"], 0.5, (0.0, 1.0), "Held-out probability"
    else:
        reach = _lead_stops(scores)[-1]
        threshold, tie, span, title = values["lead"], 0.0, (-reach, reach), "Held-out lead over the next class"
    predicted = result.validation.predictions == label
    curves, now = Curves.of(positive, scores), Outcomes.of(positive, called_positive(scores, threshold, tie, predicted))
    rates = stats(("False positive rate", number(now.false_positive_rate)), ("Accuracy", number(now.accuracy)))
    panels = [
        Panel(score_chart(scores, positive, span, threshold, title, label, name), "Scores", name="histogram"),
        Panel(roc_chart(curves, now), f"ROC · area {number(curves.auc)}", name="roc"),
        Panel(
            precision_recall_chart(curves, now),
            f"Precision–recall · area {number(curves.average_precision)}",
            name="precision-recall",
        ),
        Panel(join(outcomes_table(now, chip(label, name), "other"), rates), name="matrix"),
        Panel(worked_metrics(now, ("precision", "recall", "f1")), name="arithmetic"),
    ]
    notes = [_MANY_CLASSES] if (predicted != called_positive(scores, tie, tie, predicted)).any() else []
    return Frame(panels=panels, notes=[*notes, *result.validation.notes])


def _lead_stops(leads: Floats) -> tuple[float, ...]:
    """Round stops on both sides of zero that cover all but the few most extreme leads."""
    sizes = np.abs(leads[np.isfinite(leads) & (leads != 0)])
    rough = float(np.clip(np.quantile(sizes, 0.98) / 25, 1e-200, 1e200)) if len(sizes) else 0.04
    unit = log_steps(rough, 10 * rough)[0]
    count = int(np.ceil(25 * rough / unit))
    return tuple(significant(i * unit, 3) for i in range(-count, count + 1))
