"""The visitor's own file, shared by the Playground and the Data page. It is held in their session and nowhere else."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from iaa_core.data.dataset import Dataset
from iaa_core.data.readers.limits import MOST_BYTES
from iaa_core.lessons.data.draft import Draft
from pages.widgets import inputs, state

_OWN, _BORROWED, _REFUSED, _PROBLEM, _TURN = (f"iaa-upload-{n}" for n in ("own", "other", "refused", "problem", "turn"))
_EARLIER = "iaa-upload-earlier"

# Streamlit's web server would otherwise pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MOST_BYTES


def upload_status() -> None:
    """One low row for the Playground: why a file was not opened, or the upload's class column. Otherwise nothing."""
    table = state.upload() if state.scene().source == "upload" else None
    waiting, problem = refused(), last_problem()
    if not (table or waiting):
        return
    with st.container(key="iaa-upload", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if waiting:
            _message(f"{waiting.name} was not opened. {waiting.problem}")
            if waiting.findings.format:
                st.page_link("pages/data.py", label="Choose how to read it", icon=":material/tune:")
            st.button("Dismiss", on_click=dismiss, type="tertiary")
        elif table:
            st.markdown("Class column", width="content")
            class_column(draft_of(table), label_visibility="collapsed", width=200)
            st.page_link("pages/data.py", label="See how it was read", icon=":material/table:")
            if problem:
                _message(problem)
            elif table.notes:
                st.caption(inputs.plain(" ".join(table.notes)), wrap=False)


def uploader() -> None:
    """It takes a file and is then replaced by a new, empty one, so that the same file can be opened again."""
    key = f"iaa-upload-file-{st.session_state.get(_TURN, 0)}"

    def take() -> None:
        # A request that crossed the upload still names the file, which Streamlit then reports as deleted.
        if isinstance(file := st.session_state[key], UploadedFile):
            st.session_state[_TURN] = st.session_state.get(_TURN, 0) + 1
            open_draft(Draft.of_file(file.name, file.getvalue()))
            # Streamlit would keep its own copy of every file until the session ends.
            if (run := get_script_run_ctx()) and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
                run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)

    with st.container(key="iaa-uploader", width="content"):
        st.file_uploader("Open a table", key=key, on_change=take, label_visibility="collapsed", width=290)


def class_column(
    draft: Draft, prefix: str = "upload", apply: Callable[[Draft], Any] | None = None, **more: Any
) -> None:
    if draft.table:
        target = draft.reading.target if draft.reading else draft.meaning.target
        bound = inputs.showing(
            f"iaa-data-{prefix}-target", target, lambda name: (apply or change)(draft.with_target(name))
        )
        st.selectbox("Class column", draft.table.names, **bound, **more)


def draft_of(dataset: Dataset) -> Draft:
    """The draft that gave this table or, for one that is built in, drawn or from a link, a draft made from it."""
    own = cast("Draft | None", st.session_state.get(_OWN))
    if own and own.reading and own.reading.dataset is dataset:
        return own
    identity, draft = st.session_state.get(_BORROWED, (None, None))
    if identity != (dataset.name, dataset.digest):
        # A change makes it the visitor's own table, which menus list beside the one that it came from.
        name = dataset.name if dataset is state.upload() else f"{dataset.name} (my copy)"
        draft = Draft.of_dataset(replace(dataset, name=name))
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
        kept = dict(earlier())
        if (previous := state.upload()) and previous.name != draft.name:
            kept[previous.name] = draft_of(previous)
        # Only a file takes the place of a file, so a session holds one at most.
        st.session_state[_EARLIER] = {
            name: other for name, other in kept.items() if name != draft.name and not (other.content and draft.content)
        }
        st.session_state[_OWN] = draft
        state.use_table(draft.reading.dataset)


def earlier() -> dict[str, Draft]:
    """The visitor's other tables, by name: a change to a built-in table must not cost them their file."""
    return cast("dict[str, Draft]", st.session_state.get(_EARLIER, {}))


def refused() -> Draft | None:
    return cast("Draft | None", st.session_state.get(_REFUSED))


def dismiss() -> None:
    st.session_state[_REFUSED] = None


def last_problem() -> str:
    """Why the last change was not made. It is said once."""
    return str(st.session_state.pop(_PROBLEM, ""))


def _message(text: str) -> None:
    st.error(inputs.plain(text), icon=":material/error:")
