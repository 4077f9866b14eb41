"""The confusion matrix, whose cells can be chosen, and each class's measures."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from iaa_core.arrays import Floats, Ints
from iaa_core.evaluation.metrics import Outcomes
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.chart import Axis
from iaa_core.views.heat_map import HeatMap
from iaa_core.views.markup import Html, chip, chooses, join, styled, table

_MEASURES = ["Precision", "Recall", "F1"]


def cell_name(truth: int, called: int) -> str:
    return f"{truth}-{called}"


def labels_in(matrix: Ints) -> list[int]:
    """The classes that some row has, or was predicted to have."""
    return [int(label) for label in np.flatnonzero(matrix.sum(axis=0) + matrix.sum(axis=1))]


def confusion_table(matrix: Ints, classes: Sequence[str], positive: int, key: str, chosen: str) -> Html:
    """True classes down, answers across. Choosing a cell sets the control `key` to its `cell_name`.

    A small matrix also says what each cell is to the `positive` class: TP, FP, FN or TN.
    """
    labels = labels_in(matrix)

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
            depth=round(110 * (count / max(matrix[truth].sum(), 1)) ** 0.5),
            role=f" {role}" if len(labels) <= 4 else "",
        )
        return chooses(key, name, content, chosen=name == chosen)

    chips = [chip(label, classes[label]) for label in labels]
    rows = ([name, *(cell(truth, called) for called in labels)] for truth, name in zip(labels, chips, strict=True))
    return styled("iaa-evaluate-matrix", table(["True ↓ Predicted →", *chips], rows))


def class_measures(matrix: Ints, classes: Sequence[str], positive: int) -> Html:
    """Precision, recall and F1 with each class in turn as the positive one, and their plain (macro) averages."""
    labels = labels_in(matrix)
    names = [*(chip(label, classes[label]) for label in labels), join("Macro average")]
    rows = ([name, *map(number, row)] for name, row in zip(names, _measures(matrix), strict=True))
    return table(["Class", *_MEASURES], rows, marked=[i for i, label in enumerate(labels) if label == positive])


def measures_numbers(matrix: Ints, classes: Sequence[str]) -> pd.DataFrame:
    numbers = pd.DataFrame(_measures(matrix), columns=_MEASURES)
    numbers.insert(0, "Class", [*(classes[label] for label in labels_in(matrix)), "Macro average"])
    return numbers


def confusion_numbers(matrix: Ints, classes: Sequence[str]) -> pd.DataFrame:
    labels = labels_in(matrix)
    numbers = pd.DataFrame(matrix[np.ix_(labels, labels)], columns=[f"Predicted {classes[k]}" for k in labels])
    numbers.insert(0, "True class", [classes[label] for label in labels])
    return numbers


def confusion_figure(matrix: Ints, classes: Sequence[str]) -> go.Figure:
    labels = labels_in(matrix)
    names, counts = [classes[label] for label in labels], matrix[np.ix_(labels, labels)].astype(float)
    return HeatMap(counts, Axis("Predicted", names=names), Axis("True class", names=names), ",.0f").figure()


def _measures(matrix: Ints) -> Floats:
    """A row for each class, and then the averages. A class that was never the answer has no precision."""
    counts = [Outcomes.of_class(matrix, label) for label in labels_in(matrix)]
    measures = np.array([[c.precision, c.recall, c.f1] for c in counts])
    return np.vstack([measures, np.nanmean(measures, axis=0)])
