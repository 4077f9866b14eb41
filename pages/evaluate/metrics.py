"""Metrics: the confusion matrix of the held-out answers, and the measures that come from it."""

from __future__ import annotations

from functools import partial

import numpy as np

from iaa_core.base import Classifier
from iaa_core.controls import Control, Picked, Values
from iaa_core.evaluation.metrics import Outcomes, confusion_matrix
from iaa_core.formatting import percent
from iaa_core.views.evaluation.arithmetic import worked_accuracy, worked_metrics
from iaa_core.views.evaluation.confusion import cell_name, class_measures, confusion_table
from iaa_core.views.frame import Frame, Panel, Rings
from iaa_core.views.markup import chip, join, stats
from pages.evaluate import choices
from pages.evaluate.choices import TIE_RULE, positive_choice
from pages.evaluate.held_out import HeldOut, boundary
from pages.evaluate.rows import rows_panel
from pages.evaluate.study import Study
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Board, Sheet

KEY = "evaluate.metrics"


def matrix_controls(study: Study) -> list[Control]:
    return [positive_choice(study.labels, study.classes), Picked("cell", "Chosen cell", "")]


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
    worked = worked_accuracy(matrix) + worked_metrics(Outcomes.of_class(matrix, positive))
    if 2 < len(study.present) <= 4 and study.points is None:  # it goes wherever there is room
        counts += class_measures(matrix, names, positive)
    elif len(study.present) > 2:
        worked += class_measures(matrix, names, positive)
    title = f"With {names[positive]} as the positive class"
    panels = [Panel(counts, name="matrix"), Panel(worked, title, name="arithmetic")]
    chosen, notes = f"True class {names[truth]}, predicted {names[answer]}: {len(rows)}", result.validation.notes
    if study.points is None:
        return Frame(panels=[*panels, rows_panel(study, rows, called, chosen)], notes=notes)
    xy = study.points.xy
    marks = [Rings(np.delete(xy, rows, axis=0), "veil"), Rings(xy[rows], radius=11, width=2)]
    legend = f"○ {chosen} · ✕ wrong when held out · regions learnt from all points"
    return Frame(boundary(study, model), marks, xy[called != study.labels], panels=panels, legend=legend, notes=notes)


def _view(study: Study, model: Classifier, result: HeldOut) -> Board | Sheet:
    return choices.board_or_sheet(KEY, study, partial(matrix_frame, study, model, result), matrix_controls(study))


TAB = Tab(
    "Metrics",
    KEY,
    "Every row was classified by a model that had not seen it. "
    "**Choose a cell** to see its rows. "
    f"Then set Data to **One rare class**: accuracy looks good, but look at the baseline and the recall. {TIE_RULE}",
    partial(choices.held_out_view, _view),
    code=[confusion_matrix, Outcomes.of_class],
    inputs=choices.one_model_inputs,
    focus=Focus(("matrix", "arithmetic"), (".positive", ".table.positive", "algorithm")),
)
