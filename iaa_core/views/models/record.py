"""A record and the training rows, as the student wrote them and as a model of numbers sees them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints, Labels
from iaa_core.base import NumericModel
from iaa_core.data.phrases import listed
from iaa_core.formatting import digits
from iaa_core.views.markup import Html, join, note, shortened, styled, table
from iaa_core.views.models.classes import Classes

BLANK_NUMBER = "A blank number takes the mean of the training rows"
BLANK_RULE = f"{BLANK_NUMBER}. A blank, new or rare category counts as none of its column's values."
_BLANK_CATEGORY = "A blank category counts as none of its column's values"
_NEW_CATEGORY = "A new or rare value has no input, so it counts as none of its column's values"
_MOST_COLUMNS = 12


class Training(NamedTuple):
    """The rows that the model was fitted on, their labels or numbers, and the position of each in its table."""

    X: pd.DataFrame
    labels: Labels
    rows: Ints


def cell_text(cell: Any, most: int = 24) -> str:
    if pd.isna(cell):
        return "blank"
    return digits(float(cell)) if isinstance(cell, float | np.floating) else shortened(cell, most)


def cell_names(record: pd.DataFrame) -> list[str]:
    """“Age = 22” or “Age is blank”, for each column."""
    cells = zip(record.columns, record.to_numpy(dtype=object)[0], strict=True)
    return [f"{shortened(name, 24)} {'is' if pd.isna(cell) else '='} {cell_text(cell)}" for name, cell in cells]


def inputs_of(model: NumericModel, record: pd.DataFrame) -> Floats:
    """The numbers that the model is given for the record: one for each name in `model.encoder_.names`."""
    inputs: Floats = model.scaler_.transform(model.encoder_.transform(model.schema_.encode(record)))[0]
    return inputs


def column_of_each_input(model: NumericModel) -> Ints:
    return np.repeat(np.arange(len(model.schema_.attributes)), [len(learnt) for learnt in model.encoder_.learnt])


def gap_note(model: NumericModel, record: pd.DataFrame) -> Html:
    """What stands in for the cells that the model cannot use as they are."""
    codes = model.schema_.encode(record)[0]
    rules: dict[str, list[str]] = {BLANK_NUMBER: [], _BLANK_CATEGORY: [], _NEW_CATEGORY: []}
    for attribute, learnt, code in zip(model.schema_.attributes, model.encoder_.learnt, codes, strict=True):
        if np.isnan(code):
            rules[BLANK_NUMBER if attribute.is_numeric else _BLANK_CATEGORY].append(attribute.name)
        elif not attribute.is_numeric and code not in learnt:
            rules[_NEW_CATEGORY].append(attribute.name)
    return note(rules_text(rules)) if any(rules.values()) else Html()


def rules_text(rules: Mapping[str, Sequence[str]]) -> str:
    """Each rule with the columns that it applies to. A rule without any is left out."""
    return " ".join(f"{rule}: {listed(names)}." for rule, names in rules.items() if names)


def rows_beside(
    record: pd.DataFrame,
    training: Training,
    classes: Classes | None,
    positions: Ints,
    extra: Mapping[str, Sequence[str]],
) -> Html:
    """The record, and under it the training rows at these positions. `extra` holds more columns about those rows."""
    chips = {} if classes is None else dict(zip(classes.labels, classes.chips(), strict=True))
    cells = training.X.iloc[positions, :_MOST_COLUMNS].to_numpy(dtype=object)
    own = record.iloc[:, :_MOST_COLUMNS]
    most = 24 if own.shape[1] > 2 else 70
    rows: list[list[object]] = [
        ["Record", "?", *[""] * len(extra), *(cell_text(cell, most) for cell in own.to_numpy(dtype=object)[0])]
    ]
    for i, at in enumerate(positions):
        answer = chips[int(training.labels[at])] if chips else cell_text(training.labels[at])
        about = [f"{training.rows[at] + 1}", answer, *(texts[i] for texts in extra.values())]
        rows.append([*about, *(cell_text(cell, most) for cell in cells[i])])
    header = ["Row", "Class" if chips else "Value", *extra, *(shortened(name, 24) for name in own.columns)]
    d = record.shape[1]
    return join(
        styled("iaa-models-rows", table(header, rows, marked=[0])),
        note(f"These are the first {_MOST_COLUMNS} of the {d:,} columns.") if d > _MOST_COLUMNS else "",
    )
