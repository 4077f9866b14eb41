"""The inputs that make up a record to classify."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from typing import Any

import streamlit as st

from iaa_core.controls import LONGEST_TEXT
from iaa_core.data.dataset import Dataset
from iaa_core.data.typed import typed_measurement
from iaa_core.errors import DataError
from pages.lessons.records import THOUSANDS, Field, field, from_thousands, in_thousands
from pages.shell import inputs
from pages.shell.messages import plain_label

MOST_FIELDS = 24
_BLANK = "(blank)"


def record_inputs(page: str, data: Dataset, thousands: Callable[[int], bool] = lambda j: False) -> dict[int, Any]:
    """The value, or None, for the position of each attribute on show. `page` starts the inputs' keys.

    `thousands` says which columns the page lists in thousands. Their fields do too, but the values are the table's.
    """
    fields = {j: field(data, j) for j in _columns(page, data)}
    with st.container(horizontal=True):
        entered = {j: _input(page, j, each, thousands(j)) for j, each in fields.items()}
    return {j: _value(fields[j], text) for j, text in entered.items()}


def _columns(page: str, data: Dataset) -> list[int]:
    """All of them or, for a wide table, those that the visitor picks."""
    everything, key = list(range(data.X.shape[1])), f"{page}.classify.attributes"
    if len(everything) <= MOST_FIELDS:
        return everything
    stored = inputs.recall(key)
    st.session_state[key] = (
        [j for j in everything if j in stored][:MOST_FIELDS] if isinstance(stored, list) else everything[:8]
    )
    return st.multiselect(
        "Attributes to fill in (the rest are blank)",
        everything,
        format_func=lambda j: str(data.X.columns[j]),
        max_selections=MOST_FIELDS,
        key=key,
        on_change=lambda: inputs.remember(key, st.session_state[key]),
    )


def _input(page: str, j: int, each: Field, thousands: bool) -> str:
    key = f"{page}.record.{j}-{zlib.crc32(each.name.encode(errors='replace')):08x}"  # so that tables do not mix
    label, look = plain_label(each.name), {"width": 150}
    if each.options is None:
        start = "" if each.start is None else f"{each.start:.15g}"
        if thousands:
            return _thousands_input(key, plain_label(each.name + THOUSANDS), start)
        return inputs.text(key, label, start, placeholder=_BLANK, **look)
    options = {"": _BLANK} | {str(option): str(option) for option in each.options}
    return inputs.choice(key, label, options, "" if each.start is None else str(each.start), **look)


def _thousands_input(key: str, label: str, start: str) -> str:
    """The stored text is in the table's own unit, as for any other number, so a link gives the same record."""
    stored = inputs.recall(key)
    text = stored[:LONGEST_TEXT] if isinstance(stored, str) else start
    bound = inputs.showing(key, in_thousands(text), lambda typed: inputs.remember(key, from_thousands(typed)))
    st.text_input(label, placeholder=_BLANK, width=210, **bound)
    return text


def _value(each: Field, text: str) -> Any:
    if each.options is not None:
        return next((option for option in each.options if str(option) == text), None)
    try:
        return typed_measurement(text) if text.strip() else None
    except DataError as error:
        raise DataError(f"{each.name}: {error}") from error
