"""The Rows tab: the table itself, editable, a page at a time."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from typing import Any, cast

import pandas as pd
import streamlit as st

from iaa_core.data.readers.reading import Reading
from iaa_core.lessons.data.draft import Draft
from iaa_core.lessons.data.editing import Edits
from pages.widgets import inputs
from pages.widgets.upload import change

_MOST_ROWS, _MOST_CELLS = 5_000, 100_000  # on one page


@dataclass
class _Editor:
    """Streamlit's editor reports every change since it was given its data, and starts afresh if that data changes.

    So it keeps the rows of `base`, and all its changes are applied to `base` each time. The result is `latest`.
    """

    base: Draft
    latest: Draft
    start: int
    key: str = field(default_factory=lambda: f"iaa-data-editor-{secrets.token_hex(4)}")

    def take(self) -> None:
        report = st.session_state[self.key]
        edits = Edits(
            {self.start + int(row): _cells(cells) for row, cells in report["edited_rows"].items()},
            [_cells(cells) for cells in report["added_rows"]],
            [self.start + row for row in report["deleted_rows"]],
        )
        self.latest = self.base.with_edits(edits)
        change(self.latest)


def show(draft: Draft) -> None:
    if not draft.table:
        return
    length = len(draft.table)
    size = min(_MOST_ROWS, _MOST_CELLS // len(draft.table.columns) // 100 * 100)
    grid, footer = st.container(), st.container(horizontal=True, vertical_alignment="center")
    with footer:
        start = 0
        if length > size:
            pages = {first: f"Rows {first + 1:,} to {min(first + size, length):,}" for first in range(0, length, size)}
            start = inputs.choice("data.rows.first", "Rows shown", pages, label_visibility="collapsed", width=220)
        st.caption("Double-click a cell to change it. Add a row at the bottom; tick rows on the left to delete them.")
        if draft.unedited:
            st.button("Undo all edits", on_click=lambda: change(draft.without_edits()), icon=":material/undo:")
    editor = st.session_state.get("iaa-data-editor")
    if not editor or editor.latest is not draft or editor.start != start or editor.key not in st.session_state:
        editor = st.session_state["iaa-data-editor"] = _Editor(draft, draft, start)
    frame, config = _page(cast("Reading", editor.base.reading), start, size)
    grid.data_editor(
        frame,
        column_config=config,
        num_rows="dynamic",
        height=min(520, 28 * (len(frame) + 4)),
        row_height=28,
        placeholder="missing",
        alt="The rows of the table",
        key=editor.key,
        on_change=editor.take,
    )


def _page(reading: Reading, start: int, size: int) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Columns go by position, and their names are only labels: Streamlit keeps some names for itself."""
    cells, config = {}, {}
    for j, (name, column) in enumerate(reading.values.columns.items()):
        part = column.iloc[start : start + size].reset_index(drop=True)
        role = "class" if name == reading.target else "aside" if name in reading.aside else name.lower()
        label = name if role == name.lower() else f"{name} ({role})"
        numeric = name in reading.values.decimals
        cells[f"c{j}"] = part if numeric else part.astype("str")
        config[f"c{j}"] = (
            st.column_config.NumberColumn(label, format="%.12g") if numeric else st.column_config.TextColumn(label)
        )
    return pd.DataFrame(cells), config


def _cells(cells: dict[str, Any]) -> dict[int, Any]:
    return {int(key[1:]): value for key, value in cells.items() if key.startswith("c")}
