"""The Rows tab: the table itself, editable, a page at a time."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from iaa_core.data.builtin import class_hint
from iaa_core.data.readers.reading import TARGET_WORD, Reading
from pages.shell import inputs, session
from pages.shell.tables import Shown
from pages.shell.visitor import RowEditor
from pages.workspace.editing import Edits, typed_cell
from pages.workspace.table import OwnTable

_MOST_ROWS, _MOST_CELLS = 5_000, 100_000  # on one page


def show(shown: Shown) -> None:
    table = shown.table
    length = len(table.cells)
    size = min(_MOST_ROWS, _MOST_CELLS // len(table.cells.columns) // 100 * 100)
    grid, footer = st.container(), st.container(horizontal=True, vertical_alignment="center")
    with footer:
        start = 0
        if length > size:
            pages = {first: f"Rows {first + 1:,} to {min(first + size, length):,}" for first in range(0, length, size)}
            start = inputs.choice("data.rows.first", "Rows shown", pages, label_visibility="collapsed", width=220)
        st.caption("Double-click a cell to change it. Add a row at the bottom; tick rows on the left to delete them.")
        if table.edits:
            undo = session.action("iaa-undo-edits", partial(shown.change, OwnTable.without_edits))
            st.button("Undo all edits", on_click=undo, icon=":material/undo:")
    editor = session.visitor().data_page.editor
    if not editor or editor.latest != table or editor.start != start or editor.key not in st.session_state:
        editor = session.visitor().data_page.editor = RowEditor(table, table, start)
    frame, config = _page(editor.base.reading, start, size)
    grid.data_editor(
        frame,
        column_config=config,
        num_rows="dynamic",
        height=min(520, 28 * (len(frame) + 4)),
        row_height=28,
        placeholder="missing",
        alt="The rows of the table",
        key=editor.key,
        on_change=session.action(editor.key, partial(_take_edits, editor, shown)),
    )


def _take_edits(editor: RowEditor, shown: Shown) -> None:
    editor.latest = None

    def use(table: OwnTable) -> None:
        shown.use(table)
        editor.latest = session.scene().own_table

    Shown(editor.base, use).change(lambda base: replace(base.with_edits(_edits(editor)), name=shown.table.name))


def _edits(editor: RowEditor) -> Edits:
    report = session.widget_values()[editor.key]
    return Edits(
        {editor.start + int(row): _cells(editor.base, cells) for row, cells in report["edited_rows"].items()},
        tuple(_cells(editor.base, cells) for cells in report["added_rows"]),
        tuple(editor.start + row for row in report["deleted_rows"]),
    )


def _cells(base: OwnTable, cells: dict[str, Any]) -> dict[int, str]:
    typed = {int(key[1:]): text or "" for key, text in cells.items() if key.startswith("c")}
    return {j: typed_cell(text, base.cells.names[j], base.reading, base.decimal_mark) for j, text in typed.items()}


def _page(reading: Reading, start: int, size: int) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Columns go by position, and their names are only labels: Streamlit keeps some names for itself.

    Numbers are given as text, because a number column would take a pasted 3,75 for 375.
    """
    cells, config, word = {}, {}, TARGET_WORD[reading.dataset.task]
    for j, (name, column) in enumerate(reading.values.columns.items()):
        part = column.iloc[start : start + size].reset_index(drop=True)
        role = word if name == reading.target else "aside" if name in reading.aside else name.lower()
        label = name if role == name.lower() else f"{name} ({role})"
        if role == "class" and (hint := class_hint(column.dropna())):
            label = f"{name} (class: {hint})"
        numeric = name in reading.values.decimals
        cells[f"c{j}"] = (part.map("{:.12g}".format, na_action="ignore") if numeric else part).astype("str")
        config[f"c{j}"] = st.column_config.TextColumn(label, alignment="right" if numeric else "left")
    return pd.DataFrame(cells), config
