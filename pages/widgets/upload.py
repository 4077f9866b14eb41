"""The visitor's own file, shared by the Playground and the Data page. It is held in their session and nowhere else."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

import streamlit as st
from starlette.formparsers import MultiPartParser

from iaa_core.data.dataset import Dataset
from iaa_core.data.readers.limits import MOST_BYTES
from iaa_core.lessons.data.draft import Draft
from pages.widgets import inputs, state

_OWN, _BORROWED, _REFUSED, _PROBLEM, _TURN = (f"iaa-upload-{n}" for n in ("own", "other", "refused", "problem", "turn"))

# Streamlit's web server would otherwise pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MOST_BYTES


def upload_bar() -> None:
    """One row for the Playground: open a file, and choose its class column."""
    with st.container(key="iaa-upload", horizontal=True, vertical_alignment="center", gap="xsmall"):
        uploader()
        table = state.table()
        if draft := refused():
            _message(f"{draft.name} was not opened. {draft.problem}")
        elif problem := last_problem():
            _message(problem)
        if table and state.scene().source == "upload" and not draft:
            st.markdown("Class column", width="content")
            class_column(draft_of(table), label_visibility="collapsed", width=200)
        if draft:
            st.button("Dismiss", on_click=dismiss, type="tertiary")
        if draft or (table and state.scene().source == "upload"):
            label = "Settle it on the Data page" if draft else "See how it was read"
            st.page_link("pages/data.py", label=label, icon=":material/table:")


def uploader() -> None:
    """It takes a file and is then replaced by a new, empty one, so that Streamlit lets go of its copy."""
    key = f"iaa-upload-file-{st.session_state.get(_TURN, 0)}"

    def take() -> None:
        if file := st.session_state[key]:
            st.session_state[_TURN] = st.session_state.get(_TURN, 0) + 1
            open_draft(Draft.of_file(file.name, file.getvalue()))

    with st.container(key="iaa-uploader", width="content"):
        st.file_uploader("Open a table", key=key, on_change=take, label_visibility="collapsed", width=290)


def class_column(
    draft: Draft, prefix: str = "upload", apply: Callable[[Draft], Any] | None = None, **more: Any
) -> None:
    if draft.table:
        target = draft.reading.target if draft.reading else draft.meaning.target
        bound = showing(f"{prefix}-target", target, lambda name: (apply or change)(draft.with_target(name)))
        st.selectbox("Class column", draft.table.names, **bound, **more)


def showing(name: str, value: Any, on_change: Callable[[Any], Any]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and hand what the user picks to `on_change`."""
    key = f"iaa-data-{name}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def draft_of(dataset: Dataset) -> Draft:
    """The draft that gave this table or, for one that is built in, drawn or from a link, a draft made from it."""
    own = cast("Draft | None", st.session_state.get(_OWN))
    if own and own.reading and own.reading.dataset is dataset:
        return own
    identity, draft = st.session_state.get(_BORROWED, (None, None))
    if identity != (dataset.name, dataset.digest):
        draft = Draft.of_dataset(dataset)
        st.session_state[_BORROWED] = (dataset.name, dataset.digest), draft
    return cast("Draft", draft)


def open_draft(draft: Draft) -> None:
    """Use a newly read file. One that cannot be read waits to be settled, and the data in use stays."""
    st.session_state[_REFUSED] = None if draft.reading else draft
    if draft.reading:
        change(draft)


def change(draft: Draft) -> None:
    """Use a changed table, or say why not and keep it as it was."""
    st.session_state[_PROBLEM] = draft.problem
    if draft.reading:
        st.session_state[_OWN] = draft
        state.use_table(draft.reading.dataset)


def refused() -> Draft | None:
    return cast("Draft | None", st.session_state.get(_REFUSED))


def dismiss() -> None:
    st.session_state[_REFUSED] = None


def last_problem() -> str:
    """Why the last change was not made. It is said once."""
    return str(st.session_state.pop(_PROBLEM, ""))


def _message(text: str) -> None:
    st.error(inputs.plain(text), icon=":material/error:")
