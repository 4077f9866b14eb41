"""The confusion matrix, whose cells can be chosen, and each class's measures."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.evaluation.metrics import Outcomes
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.markup import Html, chip, chooses, join, table


def cell_name(truth: int, called: int) -> str:
    return f"{truth}-{called}"


def confusion_table(matrix: Ints, classes: Sequence[str], positive: int, key: str, chosen: str) -> Html:
    """True classes down, answers across. Choosing a cell sets the control `key` to its `cell_name`.

    A small matrix also says what each cell is to the `positive` class: TP, FP, FN or TN.
    """
    labels = np.flatnonzero(matrix.sum(axis=1)).tolist()

    def cell(truth: int, called: int) -> Html:
        count, name = int(matrix[truth, called]), cell_name(truth, called)
        role = ("T" if (truth == positive) == (called == positive) else "F") + ("P" if called == positive else "N")
        colour = palette.ACCENT if truth == called else palette.CONTRAST
        content = Html(
            '<span role="img" aria-label="{count} {truth} predicted {called}" style="background:{colour}{depth:02x}">'
            "<b>{count}</b>{role}</span>"
        ).format(
            count=count,
            truth=classes[truth],
            called=classes[called],
            colour=colour,
            depth=round(110 * (count / matrix[truth].sum()) ** 0.5),
            role=f" {role}" if len(labels) <= 4 else "",
        )
        return chooses(key, name, content, chosen=name == chosen)

    chips = [chip(label, classes[label]) for label in labels]
    rows = ([name, *(cell(truth, called) for called in labels)] for truth, name in zip(labels, chips, strict=True))
    return Html('<div class="iaa-evaluate-matrix">{}</div>').format(table(["True ↓ Predicted →", *chips], rows))


def class_measures(matrix: Ints, classes: Sequence[str], positive: int) -> Html:
    """Precision, recall and F1 with each class in turn as the positive one, and their plain (macro) averages."""
    labels = np.flatnonzero(matrix.sum(axis=1)).tolist()
    counts = [Outcomes.of_class(matrix, label) for label in labels]
    measures = np.array([[c.precision, c.recall, c.f1] for c in counts])
    names = [*(chip(label, classes[label]) for label in labels), join("Macro average")]
    values = [*measures, np.nanmean(measures, axis=0)]  # a class that was never the answer has no precision
    rows = ([name, *map(number, row)] for name, row in zip(names, values, strict=True))
    return table(["Class", "Precision", "Recall", "F1"], rows, marked=[labels.index(positive)])
