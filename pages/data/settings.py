"""The Reading tab: a control for each guess about the file, above its first lines."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import streamlit as st

from iaa_core.data.phrases import quoted
from iaa_core.data.readers.choices import Layout
from iaa_core.data.readers.decoding import ENCODINGS
from iaa_core.data.readers.delimited import SEPARATORS, WHOLE_LINES
from pages.shell import inputs, session, tables
from pages.shell.messages import plain
from pages.shell.tables import Shown
from pages.workspace.table import OwnTable

_WIDTH = 170
_SEPARATORS = SEPARATORS | {WHOLE_LINES: "none: one cell a line"}
_DECIMALS = {"": "As the file shows", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
_MERGES = {"Words are the same, codes are not": None, "Are always the same": True, "Are always different": False}
_LAYOUT: dict[str, tuple[str, Mapping[Any, str]]] = {
    "sheet": ("Sheet", {}),
    "encoding": ("Encoding", ENCODINGS),
    "separator": ("Separator", {mark: name.capitalize() for mark, name in _SEPARATORS.items()}),
    "skip": ("Lines to skip", {}),
    "header": ("First row", {True: "Column names", False: "Data"}),
}


def show(shown: Shown) -> None:
    table = shown.table
    if not table.source.is_file:
        st.caption("This table has no file to read again. Open a file, and every guess about it is set here.")
    elif table.edits:
        st.caption("To read the file in another way, first undo your edits on the Rows tab.")
    if (failed := session.visitor().data_page.failed_reading) and failed[0] == table:
        _failed_attempt(shown, failed[1])
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        layout_controls(_trying(shown, table), "file")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if not table.cells.literal:
            _decimal_control(shown, "file")
        values = table.reading.values
        st.multiselect(
            "Marks for a missing cell",
            list(dict.fromkeys([*values.marks, *values.missing])),
            values.missing,
            accept_new_options=True,
            placeholder="Only empty cells; type a mark such as -999",
            **shown.showing("missing", values.missing, OwnTable.with_missing),
        )
    if not table.cells.literal:
        case = next(name for name, choice in _MERGES.items() if choice == table.meaning.merge_case)
        bound = shown.showing("case", case, lambda table, name: table.with_meaning(merge_case=_MERGES[name]))
        inputs.menu("Labels that differ only in capitals", list(_MERGES), bound, width=2 * _WIDTH)
    _opening(table)


def _opening(table: OwnTable) -> None:
    if table.findings.opening:
        st.caption(f"The start of this {table.findings.format}:")
        st.code(table.findings.opening, language=None, line_numbers=True)


def _trying(shown: Shown, attempt: OwnTable) -> Shown:
    """Another way to read an open file may take several choices. Until they work, they stay on this tab."""

    def use(table: OwnTable) -> None:
        if table.source is not attempt.source:
            table = shown.table.with_source(table.source)
        session.visitor().data_page.failed_reading = (shown.table, table) if table.problem else None
        if not table.problem:
            shown.use(table)

    return Shown(attempt, use)


def _failed_attempt(shown: Shown, attempt: OwnTable) -> None:
    choices = _differences(attempt.source.layout, shown.table.source.layout)
    text = f"The file cannot be read with {choices}. {attempt.problem} Your table has not changed."
    st.error(plain(text), icon=":material/error:")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        settling_controls(_trying(shown, attempt), "file")
        st.button("Go back to my choices", on_click=_drop_attempt)
    _opening(attempt)


def _drop_attempt() -> None:
    session.visitor().data_page.failed_reading = None


def _differences(tried: Layout, working: Layout) -> str:
    changed = {name: value for name, value in asdict(tried).items() if value not in (None, getattr(working, name))}
    named = (f"{_LAYOUT[name][0]} set to {quoted(_LAYOUT[name][1].get(v, v))}" for name, v in changed.items())
    return " and ".join(named) or "these choices"


def settling_controls(shown: Shown, prefix: str) -> None:
    """The choices that may make a file readable."""
    layout_controls(shown, prefix)
    if (cells := shown.table.source.cells.table) and len(cells.columns) > 1:
        _decimal_control(shown, prefix)
        tables.class_column(shown, prefix, width=_WIDTH)


def layout_controls(shown: Shown, prefix: str) -> None:
    """The controls that apply to this kind of file. Each shows the value in use, whether guessed or chosen."""
    table = shown.table
    findings = table.findings
    chosen = {name: value for name, value in asdict(table.source.layout).items() if value is not None}
    values: dict[str, Any] = findings.guesses | chosen
    tabular = findings.format in ("text table", "workbook") or "header" in values

    def bound(name: str, value: Any) -> dict[str, Any]:
        change_it = shown.showing(f"{prefix}-{name}", value, lambda table, new: table.with_layout(**{name: new}))
        return change_it | {"width": _WIDTH, "disabled": bool(table.edits)}

    def menu(name: str, options: Mapping[Any, str] | None = None) -> None:
        (label, usual), value = _LAYOUT[name], values.get(name)
        texts = dict(options or usual)
        if value is not None:
            texts.setdefault(value, str(value))
        inputs.menu(label, texts, bound(name, value))

    if findings.sheets:
        menu("sheet", {name: name for name in findings.sheets})
    if "encoding" in values and (findings.format or "encoding" in table.problem):
        menu("encoding")
    if "separator" in values:
        menu("separator")
    if tabular and ("separator" in values or "skip" in values):
        skip = values.get("skip", 0)
        st.number_input(_LAYOUT["skip"][0], 0, 10_000_000, skip, **bound("skip", skip))
        menu("header")


def _decimal_control(shown: Shown, prefix: str) -> None:
    mark = shown.table.meaning.decimal or ""
    bound = shown.showing(f"{prefix}-decimal", mark, lambda table, new: table.with_meaning(decimal=new or None))
    tip = "It settles numbers such as 1,234 and 1.234, which can be read both ways."
    inputs.menu("Decimal mark", _DECIMALS, bound, help=tip, width=_WIDTH)
