"""Opening the visitor's file, on the Playground, the Data page or the Lab. The server holds it in memory only."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from iaa_core.errors import DataError
from pages.lectures.slides import library
from pages.live.table_budget import ROOM
from pages.shell import large_files, resuming, session, streamlit_internals, tables
from pages.shell.messages import plain
from pages.shell.navigation import page_of
from pages.shell.session import Notice
from pages.workspace.formats import links
from pages.workspace.formats.storage import SMALL_FILE
from pages.workspace.table import OwnTable

_NO_ROOM = "The server has no room for it just now, because many large tables are open."

streamlit_internals.limit_uploads(ROOM.reserve)


def upload_status() -> None:
    """One low row for the Playground: why a file was not opened, or the table's class column. Otherwise nothing."""
    scene, waiting = session.scene(), session.visitor().refused
    if not (waiting or (scene.own_table and scene.table)):
        return
    with st.container(key="iaa-upload", horizontal=True, vertical_alignment="center", gap="xsmall"):
        refusal(waiting, open_table) if waiting else class_row(tables.own(scene.source))


def refusal(waiting: OwnTable, opened: Callable[[OwnTable], None]) -> None:
    why_not_opened(waiting, opened)
    if waiting.findings.format and not waiting.answers:
        st.page_link(page_of("Data"), label="Choose how to read it", icon=":material/tune:")
    st.button("Dismiss", on_click=dismiss, type="tertiary")


def why_not_opened(waiting: OwnTable, opened: Callable[[OwnTable], None], more: str = "") -> None:
    """If the reader has a question, each answer is a button that opens the file."""
    if not waiting.answers:
        st.error(plain(f"{waiting.name} was not opened. {waiting.problem} {more}".strip()), icon=":material/error:")
        return
    st.warning(plain(f"{waiting.name} is not open yet. {waiting.problem}"), icon=":material/help:")
    answered = {words: waiting.with_meaning(**choices) for words, choices in waiting.answers.items()}
    tables.answer_buttons({words: partial(large_files.receive, t, opened) for words, t in answered.items()}, "file")


def class_row(shown: tables.Shown, *, with_notes: bool = True) -> None:
    st.markdown("Class column", width="content")
    tables.class_column(shown, label_visibility="collapsed", width=200)
    address = {} if shown.key == session.scene().source else {"table": shown.key}  # see inputs.follow_data_page
    st.page_link(page_of("Data"), label="See how it was read", icon=":material/table:", query_params=address)
    tables.show_problem()
    if shown.table.reading.rivals:
        tables.class_question(shown)
    elif with_notes and (notes := shown.table.dataset.notes):
        st.caption(plain(" ".join(notes)), wrap=False)


def uploader() -> None:
    with st.container(key="iaa-uploader", width="content"):
        file_button("file", "Open a table", open_table, label_visibility="collapsed", width=290)


def file_button(name: str, label: str, opened: Callable[[OwnTable], None], **more: Any) -> None:
    """It takes a file and is then replaced by a new, empty one, so that the same file can be opened again."""
    key = f"iaa-upload-{name}-{session.visitor().tables_opened}"

    def take() -> None:
        # A request that crossed the upload still names the file, which Streamlit then reports as deleted.
        if isinstance(file := st.session_state[key], UploadedFile):
            session.visitor().tables_opened += 1
            try:
                if not open_saved_work(file):
                    large_files.receive(OwnTable.of_file(file.name, content_of(file)), opened)
            except DataError as error:
                session.visitor().notice = Notice(session.visitor().page, str(error))
            streamlit_internals.forget_upload(file)

    st.file_uploader(label, key=key, on_change=take, **more)


def open_saved_work(file: UploadedFile) -> bool:
    """Open a scene file or a lecture file, and have its page shown next. Returns False for any other file."""
    visitor = session.visitor()
    if links.is_scene_file(file.name, content_of(file)):
        open_scene(file)
    elif file.name.lower().endswith(".toml"):
        workspace, key = visitor.scene.workspace.with_new_lecture(library.from_file(file.name, content_of(file)))
        visitor.scene, visitor.next_page = replace(visitor.scene, workspace=workspace), ("Lectures", {"lecture": key})
    else:
        return False
    visitor.refused = None
    return True


def content_of(file: UploadedFile) -> bytes:
    """An upload's bytes. Raises DataError if the server had no room for them."""
    if streamlit_internals.was_turned_away(file):
        raise _no_room(file)
    return file.getvalue()


def open_scene(file: UploadedFile) -> None:
    """A scene file may unpack to much more than its own size, so it takes a turn, and its tables must find room."""
    with ROOM.turn(file.size):
        opened = links.open_file(content_of(file))
    if sum(table.source.size for table in opened.scene.workspace.tables.values()) > SMALL_FILE and ROOM.is_overfull:
        raise _no_room(file)
    streamlit_internals.forget_upload(file)
    resuming.open_beside(opened, is_link=False)
    session.visitor().next_page = opened.page, {}


def _no_room(file: UploadedFile) -> DataError:
    return DataError(f"{file.name} was not opened. {_NO_ROOM} Your work is unchanged. Please try again in a minute.")


def open_table(table: OwnTable) -> None:
    """Add a new file to the workspace and use it. One that cannot be read waits to be settled, and the data stays."""
    visitor = session.visitor()
    visitor.refused, visitor.question = table if table.problem else None, None
    if not table.problem:
        visitor.scene = visitor.scene.with_table(table)
        visitor.uploaded, visitor.notice = visitor.scene.source, None


def dismiss() -> None:
    session.visitor().refused = None
