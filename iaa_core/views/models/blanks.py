"""A reason for a model that cannot be read: ask it again with one cell of the record left blank."""

from __future__ import annotations

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.formatting import percent
from iaa_core.neural import NeuralNetwork
from iaa_core.trees import RandomForest
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, join, note, paragraph
from iaa_core.views.models.bars import cut_note, largest, listing
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import cell_names

TITLE = "If one cell were blank"


def blanked(record: pd.DataFrame) -> tuple[Ints, pd.DataFrame]:
    """The columns of the filled cells, and a copy of the record without each of them. A last copy is whole."""
    cells = record.to_numpy(dtype=object)
    filled = np.flatnonzero(pd.notna(cells[0]))
    copies = np.repeat(cells, len(filled) + 1, axis=0)
    copies[np.arange(len(filled)), filled] = None
    return filled, pd.DataFrame(copies, columns=record.columns)


def changes_table(header: list[str], rows: list[list[object]], n_filled: int) -> Html:
    if not rows:
        return paragraph("Every cell of this record is blank already.")
    return join(
        listing(["Without", *header], rows),
        note("Cells act together, so the changes do not add up.") if n_filled > 1 else "",
        cut_note(len(rows), n_filled, "filled cells, those with the largest changes"),
    )


def blanks_panel(model: NeuralNetwork | RandomForest, classes: Classes, record: pd.DataFrame, rule: Html) -> Panel:
    """`rule` says what this model does with a blank."""
    filled, copies = blanked(record)
    answers = model.predict_proba(copies)
    winner, names = int(answers[-1].argmax()), cell_names(record)
    changes = answers[:-1, winner] - answers[-1, winner]
    rows: list[list[object]] = [
        [names[filled[i]], percent(answers[i, winner]), _points(changes[i]), classes.chip(int(answers[i].argmax()))]
        for i in largest(changes)
    ]
    lead = paragraph(
        "The whole record gives ", classes.chip(winner), f" a probability of {percent(answers[-1, winner])}.",
        " If that falls without a cell, the cell speaks for this class." if rows else "",
    )  # fmt: skip
    return Panel(
        join(lead, changes_table(["Probability", "Change", "Class"], rows, len(filled)), rule), TITLE, "blanks"
    )


def _points(change: float) -> str:
    text = percent(change).removesuffix("%")
    return f"{'+' if change > 0 and text != '0.0' else ''}{text} points"
