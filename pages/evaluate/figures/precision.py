"""The confusion matrix with a marker for each row, and the cells that one measure is made from."""

from __future__ import annotations

from functools import partial

import numpy as np

from iaa_core.arrays import Bools, Ints
from iaa_core.base import Classifier
from iaa_core.controls import Choice, Values
from iaa_core.evaluation.metrics import Outcomes, confusion_matrix
from iaa_core.views.evaluation.arithmetic import worked_metrics
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chip, join
from iaa_core.views.trees.fan import rows_box
from pages.evaluate import choices
from pages.evaluate.choices import positive_choice
from pages.evaluate.held_out import HeldOut
from pages.evaluate.study import Study
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_MEASURE = Choice(
    "measure", "Measure", "precision", {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall"}
)
_DENOMINATORS = {"accuracy": ("TP", "FN", "FP", "TN"), "precision": ("TP", "FP"), "recall": ("TP", "FN")}
_MOST_MARKERS = 60  # in one cell


def precision_frame(study: Study, predictions: Ints, values: Values) -> Frame:
    label = int(values["positive"])
    positive, called = study.labels == label, predictions == label

    def cell(short: str, name: str, rows: Bools) -> Html:
        counts = np.bincount(study.labels[rows], minlength=len(study.classes)).astype(float)
        return Html('<div class="iaa-evaluation-cell{}"><b>{} = {}</b><small>{}</small>{}</div>').format(
            " iaa-evaluation-counted" * (short in _DENOMINATORS[values["measure"]]),
            short,
            rows.sum(),
            name,
            rows_box(counts, as_numbers=bool(rows.sum() > _MOST_MARKERS)),
        )

    others = [other for other in study.present if other != label]
    yes = chip(label, study.classes[label])
    no = chip(others[0], study.classes[others[0]]) if len(others) == 1 else "another class"
    heading = Html("<div>{} <b>{}</b></div>")
    grid = join(
        Html("<div></div>"),
        heading.format("Predicted", yes),
        heading.format("Predicted", no),
        heading.format("Really", yes),
        cell("TP", "true positives", positive & called),
        cell("FN", "false negatives", positive & ~called),
        heading.format("Really", no),
        cell("FP", "false positives", ~positive & called),
        cell("TN", "true negatives", ~positive & ~called),
    )
    content = Html('<div class="iaa-evaluation-outcomes"><div>{}</div>{}</div>').format(
        grid, worked_metrics(Outcomes.of(positive, called), [values["measure"]])
    )
    return Frame(panels=[Panel(content, name="matrix")])


def _view(study: Study, model: Classifier, result: HeldOut) -> Sheet:
    return Sheet(
        partial(precision_frame, study, result.validation.predictions),
        [positive_choice(study.labels, study.classes), _MEASURE],
    )


TAB = Tab(
    "Precision and recall",
    "figures.precision",
    "Each marker is one row, classified when it was held out. **Choose a measure** to see the cells that it uses.",
    partial(choices.held_out_view, _view),
    code=[confusion_matrix, Outcomes.accuracy, Outcomes.precision, Outcomes.recall],
    inputs=choices.one_model_inputs,
)
