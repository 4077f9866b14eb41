"""A reason for a model that cannot be read: ask it again with one cell of the record left blank."""

from __future__ import annotations

import numpy as np
import pandas as pd

from iaa_core.formatting import percent
from iaa_core.neural import NeuralNetwork
from iaa_core.trees import RandomForest
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, join, note, paragraph
from iaa_core.views.models.bars import cut_note, largest, listing
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import cell_names


def blanks_panel(model: NeuralNetwork | RandomForest, classes: Classes, record: pd.DataFrame, rule: Html) -> Panel:
    """`rule` says what this model does with a blank."""
    title, cells = "If one cell were blank", record.to_numpy(dtype=object)
    filled = np.flatnonzero(pd.notna(cells[0]))
    if len(filled) == 0:
        return Panel(join(paragraph("Every cell of this record is blank already."), rule), title, "blanks")
    copies = np.repeat(cells, len(filled) + 1, axis=0)  # the last one stays whole
    copies[np.arange(len(filled)), filled] = None
    answers = model.predict_proba(pd.DataFrame(copies, columns=record.columns))
    winner, names = int(answers[-1].argmax()), cell_names(record)
    changes = answers[:-1, winner] - answers[-1, winner]
    rows = [
        [names[filled[i]], percent(answers[i, winner]), _points(changes[i]), classes.chip(int(answers[i].argmax()))]
        for i in largest(changes)
    ]
    content = join(
        paragraph(
            "The whole record gives ", classes.chip(winner), f" a probability of {percent(answers[-1, winner])}. ",
            "If that falls without a cell, the cell speaks for this class.",
        ),
        listing(["Without", "Probability", "Change", "Class then"], rows),
        rule,
        note("Cells act together, so the changes do not add up.") if len(filled) > 1 else "",
        cut_note(len(rows), len(filled), "filled cells, those with the largest changes"),
    )  # fmt: skip
    return Panel(content, title, "blanks")


def _points(change: float) -> str:
    text = percent(change).removesuffix("%")
    return f"{'+' if change > 0 and text != '0.0' else ''}{text} points"
