"""ROC and threshold: what moving the threshold does to the held-out answers."""

from __future__ import annotations

from functools import partial

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.base import Classifier
from iaa_core.controls import Control, Slider, Values, log_steps, steps
from iaa_core.evaluation.curves import Curves, called_positive
from iaa_core.evaluation.metrics import Outcomes
from iaa_core.formatting import number, significant
from iaa_core.views.evaluation.arithmetic import outcomes_table, worked_metrics
from iaa_core.views.evaluation.curves import precision_recall_chart, roc_chart, score_chart
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import chip, join, stats
from pages.evaluate import choices
from pages.evaluate.choices import TIE_RULE, positive_choice
from pages.evaluate.held_out import HeldOut
from pages.evaluate.study import Study
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet

_MANY_CLASSES = "With more than two classes, a class can win with less than 0.5, so Metrics counts more positives."


def threshold_controls(study: Study, result: HeldOut, stored: Values) -> list[Control]:
    choice = positive_choice(study.labels, study.classes)
    tip = (
        f"A row is predicted positive if its score is at least this, unless it loses a tie between classes. {TIE_RULE}"
    )
    if result.probabilities:
        return [choice, Slider("probability", "Threshold", 0.5, steps(0, 1, 0.02), help=tip)]
    leads = result.confidence[:, int(choice.value(stored))]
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
        Panel(roc_chart(curves, now).html(), f"ROC · area {number(curves.auc)}", name="roc"),
        Panel(
            precision_recall_chart(curves, now).html(),
            f"Precision–recall · area {number(curves.average_precision)}",
            name="precision-recall",
        ),
        Panel(join(outcomes_table(now, chip(label, name), "other"), rates), name="matrix"),
        Panel(worked_metrics(now), name="arithmetic"),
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


def _view(study: Study, model: Classifier, result: HeldOut) -> Sheet:
    return Sheet(partial(threshold_frame, study, result), partial(threshold_controls, study, result))


TAB = Tab(
    "ROC and threshold",
    "evaluate.curves",
    "**Lower the threshold** and more rows are predicted positive: recall rises, and so does the number of false "
    "positives. The curves show every threshold at once, and the area under each curve is one score for all of them. "
    f"A row is positive if its score is at least the threshold. {TIE_RULE}",
    partial(choices.held_out_view, _view),
    code=[called_positive, Curves.of],
    inputs=choices.one_model_inputs,
    focus=Focus(controls=(".probability", ".lead", ".positive")),
)
