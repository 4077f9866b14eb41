"""The Reading tab: a control for each guess about the file, above its first lines."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from iaa_core.data.readers.decoding import ENCODINGS
from iaa_core.data.readers.delimited import SEPARATORS
from iaa_core.lessons.data.draft import Draft
from pages.widgets import inputs
from pages.widgets.upload import change, open_draft

_WIDTH = 170
_DECIMALS = {"": "As the file shows", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def show(draft: Draft) -> None:
    if not draft.reading or not draft.table:
        return
    if draft.content is None:
        st.caption("This table has no file to read again. Open a file, and every guess about it is set here.")
    elif draft.unedited:
        st.caption("To read the file in another way, first undo your edits on the Rows tab.")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        layout_controls(draft, "file")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if not draft.table.literal:
            decimal_control(draft, "file", change)
        values = draft.reading.values
        st.multiselect(
            "Marks for a missing cell",
            list(dict.fromkeys([*values.marks, *values.missing])),
            accept_new_options=True,
            placeholder="Only empty cells; type a mark such as -999",
            **inputs.showing(
                "iaa-data-missing", values.missing, lambda marks: change(draft.with_meaning(missing=tuple(marks)))
            ),
        )
    if not draft.table.literal:
        bound = inputs.showing(
            "iaa-data-case", draft.meaning.merge_case, lambda merge: change(draft.with_meaning(merge_case=merge))
        )
        st.toggle("Labels that differ only in case are the same", **bound)
    if draft.findings.opening:
        st.caption(f"The start of this {draft.findings.format}. It is kept in your session only.")
        st.code(draft.findings.opening, language=None, line_numbers=True)


def layout_controls(draft: Draft, prefix: str) -> None:
    """The controls that apply to this kind of file. Each shows the value in use, whether guessed or chosen."""
    guesses, locked = draft.findings.guesses, draft.unedited is not None
    tabular = draft.findings.format in ("text table", "workbook") or "header" in guesses

    def bound(name: str, value: Any) -> dict[str, Any]:
        change_it = inputs.showing(
            f"iaa-data-{prefix}-{name}", value, lambda new: open_draft(draft.with_layout(**{name: new}))
        )
        return change_it | {"width": _WIDTH, "disabled": locked}

    def menu(name: str, label: str, options: Mapping[Any, str]) -> None:
        value = guesses.get(name)
        texts = dict(options) if value is None or value in options else {**options, value: str(value)}
        st.selectbox(
            label, list(texts), index=None if value is None else 0, format_func=texts.__getitem__, **bound(name, value)
        )

    if draft.findings.sheets:
        menu("sheet", "Sheet", {name: name for name in draft.findings.sheets})
    if "encoding" in guesses and (draft.findings.format or "encoding" in draft.problem):
        menu("encoding", "Encoding", ENCODINGS)
    if "separator" in guesses:
        menu("separator", "Separator", {mark: name.capitalize() for mark, name in SEPARATORS.items()})
    if tabular and ("separator" in guesses or "skip" in guesses):
        st.number_input("Lines to skip", 0, 10_000_000, **bound("skip", guesses.get("skip", 0)))
        menu("header", "First row", {True: "Column names", False: "Data"})


def decimal_control(draft: Draft, prefix: str, apply: Callable[[Draft], None]) -> None:
    st.selectbox(
        "Decimal mark",
        list(_DECIMALS),
        format_func=_DECIMALS.__getitem__,
        help="It settles numbers such as 1,234 and 1.234, which can be read both ways.",
        width=_WIDTH,
        **inputs.showing(
            f"iaa-data-{prefix}-decimal",
            draft.meaning.decimal or "",
            lambda m: apply(draft.with_meaning(decimal=m or None)),
        ),
    )
