"""Upload, in the menu of every page, opens any file of ours or any table. The server holds it in memory only."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

import streamlit as st

from iaa_core.views.markup import Html
from pages.lectures import opening
from pages.lectures.slides import library
from pages.live.table_budget import TABLE_BUDGET
from pages.shell import large_files, my_work, resuming, session, tables
from pages.shell.messages import plain
from pages.shell.navigation import page_of
from pages.shell.routes import NO_ROOM, OUTDATED, Endpoint, Header, Refusal
from pages.shell.visitor import File, Visitor
from pages.workspace.formats import links
from pages.workspace.formats.points import Json
from pages.workspace.formats.storage import SMALL_FILE
from pages.workspace.memory import LIMITS
from pages.workspace.scene import LAB_TABLES
from pages.workspace.table import OwnTable

NUMBER_PAGES = "Regression", "Lab"
_LECTURE = re.compile(rb"""(?m)^(\xef\xbb\xbf)?[ \t]*format[ \t]*=[ \t]*["']iaa-lecture["']""")
_START = 2**16  # bytes in which a lecture names its format
_INPUT = Html('<input type="file" hidden data-uploader="{}" aria-label="{}" data-most="{}" data-most-of-scene="{}">')


def menu(opened: Callable[[OwnTable], None]) -> None:
    """`opened` is what this page does with a table. A file that is dropped on the page comes here too."""

    def open_any(file: File) -> None:
        open_file(opened, file)
        my_work.close()

    file_button("iaa-uploader", "Open a file", open_any)


def go_to_next_page() -> None:
    """Show the page of a file that has just been opened. A route cannot do that itself."""
    visitor = session.visitor()
    if visitor.next_page:
        (page, address), visitor.next_page = visitor.next_page, None
        st.switch_page(page_of(page), query_params=address)


def upload_status() -> None:
    """One low row for the Playground, with the target of the visitor's table. Otherwise nothing."""
    scene = session.scene()
    if scene.own_table and not (scene.own_table.problem or session.visitor().refused):
        with st.container(key="iaa-upload", horizontal=True, vertical_alignment="center", gap="xsmall"):
            class_row(tables.own(scene.source), needs_classes=True)


def ways_on_with_a_number(shown: tables.Shown) -> None:
    """For a page that needs classes: cut the table's target, or go where it is predicted as a number."""
    tables.cut_button(shown)
    for title in NUMBER_PAGES:
        st.page_link(page_of(title), label=title, icon=":material/arrow_forward:", query_params={"use": shown.key})


def show_refusal(opened: Callable[[OwnTable], None]) -> None:
    """Why the last table was not opened, until that is settled or dismissed."""
    if not (waiting := session.visitor().refused):
        return
    with st.container(key="iaa-refused", horizontal=True, vertical_alignment="center", gap="xsmall"):
        why_not_opened(waiting, opened)
        if waiting.findings.format and not waiting.answers:
            st.page_link(page_of("Data"), label="Choose how to read it", icon=":material/tune:")
        st.button("Dismiss", "iaa-refused-dismiss", on_click=dismiss, type="tertiary")


def why_not_opened(waiting: OwnTable, opened: Callable[[OwnTable], None], more: str = "") -> None:
    """If the reader has a question, each answer is a button that opens the file."""
    if not waiting.answers:
        st.error(plain(f"{waiting.name} was not opened. {waiting.problem} {more}".strip()), icon=":material/error:")
        return
    st.warning(plain(f"{waiting.name} is not open yet. {waiting.problem}"), icon=":material/help:")
    answered = {words: waiting.with_meaning(**choices) for words, choices in waiting.answers.items()}
    tables.answer_buttons({words: partial(large_files.receive, t, opened) for words, t in answered.items()}, "file")


def class_row(shown: tables.Shown, *, with_notes: bool = True, needs_classes: bool = False) -> None:
    """The target, and whether it is a number or classes."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content", wrap=False):
        st.markdown(tables.TARGET_LABELS[shown.table.task], width="content")
        tables.class_column(shown, label_visibility="collapsed", width=200)
    if needs_classes and shown.table.task == "regression":
        ways_on_with_a_number(shown)
    elif tables.task_choice(shown, label_visibility="collapsed") and shown.table.reading.bins:
        tables.cut_choice(shown, label_visibility="collapsed")
    address = {} if shown.key == session.scene().source else {"table": shown.key}  # see inputs.follow_data_page
    st.page_link(page_of("Data"), label="See how it was read", icon=":material/table:", query_params=address)
    tables.show_problem()
    if shown.table.reading.rivals:
        tables.class_question(shown)
    elif with_notes and (notes := shown.table.dataset.notes):
        st.caption(plain(" ".join(notes)), wrap=False)


def file_button(
    key: str,
    label: str,
    opened: Callable[[File], None],
    *,
    most: int = LIMITS.max_bytes,
    words: str = "Upload",
) -> None:
    """web/uploads.js sends the file to the route api/upload, which hands it to `opened`. That may raise DataError."""
    session.visitor().uploaders[key] = opened
    with st.container(key=key, horizontal=True, vertical_alignment="center", gap="xsmall", width="content", wrap=False):
        st.button(words, f"iaa-choose-{key}", icon=":material/upload:")
        st.html(_INPUT.format(key, label, most, links.LARGEST_UPLOAD))


def _answer(visitor: Visitor, header: Header, content: bytes) -> Json:
    with visitor.between_page_runs():
        if not (opened := visitor.uploaders.get(header.about)):
            raise Refusal(*OUTDATED)
        opened(File(header.name, content))
        visitor.outdated = True
    return {}


ENDPOINT = Endpoint("upload", _answer, links.LARGEST_UPLOAD)


def open_file(opened: Callable[[OwnTable], None], file: File) -> None:
    """A scene file or a lecture file is opened on its own page. Any other is a table for `opened`."""
    if links.is_scene_file(*file):
        open_scene(file)
    elif file.name.lower().endswith(".toml") or _LECTURE.search(file.content, 0, _START):
        open_lecture(file)
    else:
        large_files.receive(OwnTable.of_file(*file), opened)
        return
    session.visitor().refused = None


def open_lecture(file: File) -> None:
    opening.open_lecture(library.from_file(*file))


def open_scene(file: File) -> None:
    """A scene file may unpack to much more than its own size, so it takes a turn, and its tables must find room."""
    with TABLE_BUDGET.turn(len(file.content)):
        opened = links.open_file(file.content)
    if (
        sum(table.source.size for table in opened.scene.workspace.tables.values()) > SMALL_FILE
        and TABLE_BUDGET.is_overfull
    ):
        raise Refusal(*NO_ROOM)
    resuming.open_beside(opened, is_link=False)
    session.visitor().next_page = opened.page, {}


def open_table(table: OwnTable) -> None:
    """Add a new file to the workspace and use it. One that cannot be read waits to be settled, and the data stays."""
    visitor = session.visitor()
    visitor.refused, visitor.question = table if table.problem else None, None
    if not table.problem:
        visitor.scene = visitor.scene.with_table(table)
        visitor.notice = None


def open_on_data_page(table: OwnTable) -> None:
    """For the Data page, and for every page that has no use for a table."""
    open_table(table)
    visitor = session.visitor()
    if table.problem:
        return
    if LAB_TABLES[0] in visitor.scene.settings:  # otherwise the Lab follows by itself
        visitor.scene = visitor.scene.with_settings({LAB_TABLES[0]: visitor.scene.source})
    if visitor.page != "Data":
        visitor.next_page = "Data", {}


def dismiss() -> None:
    session.visitor().refused = None
