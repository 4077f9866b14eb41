"""My work: the list of the visitor's tables, drawings, lectures, homework and the rest, and where they are kept."""

from __future__ import annotations

import math
import secrets
import zlib
from dataclasses import replace
from functools import partial

import streamlit as st

from iaa_core.data.phrases import counted, listed
from iaa_core.practice.homework.plan import HomeworkPlan
from pages.classroom.results import results_csv, results_html
from pages.lab.authoring import with_lab_of
from pages.lab.logbook import stored_runs
from pages.lectures.slides import library
from pages.lessons.contents import entries
from pages.live.stage import Board
from pages.regression import tabs as regression
from pages.shell import browser_storage, downloads, inputs, session
from pages.shell.messages import explaining, plain
from pages.shell.navigation import page_of
from pages.shell.visitor import MyWorkDialog
from pages.workspace.class_results import ClassResults
from pages.workspace.conclusions import Conclusions
from pages.workspace.downloads import csv_file, csv_name, file_stem
from pages.workspace.drawings import Drawing, another_key, origin_of
from pages.workspace.formats import links
from pages.workspace.formats.opening import with_drawing_on_board
from pages.workspace.formats.settings import HOMEWORK_ON_SHOW, PRACTICE_TAB
from pages.workspace.formats.storage import SMALL_FILE, Lasting
from pages.workspace.practice_record import PracticeRecord
from pages.workspace.scene import Scene
from pages.workspace.source import LOST
from pages.workspace.table import OwnTable
from pages.workspace.workspace import RECORD_KEY, Item, OwnLecture, Workspace

_BOARDS = {entry.tab.key: entry for entry in entries() if type(entry.tab.view) is Board}
"""The lessons with boards of their own. The key of a drawing made there starts with the tab's."""

_EVERYTHING = ""  # in place of an item's key
_MAY_DELETE = "This browser may delete what it keeps. Safari does that after seven days without a visit."


def menu(page: str) -> None:
    st.button("My work", icon=":material/folder_open:", key="iaa-work-button", on_click=_open_dialog)
    if _state().is_open:
        _dialog(page)


def _state() -> MyWorkDialog:
    return session.visitor().my_work


def _open_dialog() -> None:
    _state().is_open = True


def _ask_about(key: str | None) -> None:
    _state().asking = key


def _start_renaming(key: str) -> None:
    _state().renaming = key


def close() -> None:
    visitor = session.visitor()
    visitor.my_work, visitor.fetched = MyWorkDialog(), []


@st.dialog("My work", width="medium", on_dismiss=close)
def _dialog(page: str) -> None:
    state = _state()
    state.lasting = browser_storage.hear_of_all_tabs()
    scene = session.scene()
    runs = stored_runs(scene.settings)
    st.markdown(
        "Your work from every tab is kept in this browser, also after you close it. The server works on it in "
        "memory, and stores nothing. On a shared computer, or in a private window, save all as a file. Then choose "
        "Forget everything. Upload, in the menu, opens that file again."
    )
    with st.container(key="iaa-work-list", gap="xsmall"):
        for key, item in reversed(scene.workspace.items.items()):
            with st.container(border=True, gap=None):
                _row(scene, key, item)
        if runs:
            _runs_row(scene, len(runs))
        if not (scene.workspace.items or runs):
            st.markdown("There is nothing here yet. Draw on a board, or open a table." if state.lasting else "Looking…")
    if state.lasting and (scene.workspace.items or runs):
        st.markdown(f"**{_last_file(state.lasting)}** {'' if state.lasting.persistent else _MAY_DELETE}")
    with st.container(horizontal=True, gap="xsmall"):
        if st.button("New drawing", icon=":material/add:"):
            _show(scene.with_source("blank").showing("blank", another_key("blank")), "Playground")
        _save_all(scene, page)
        st.button(
            "Forget everything",
            icon=":material/delete_forever:",
            on_click=_ask_about,
            args=[_EVERYTHING],
            disabled=not state.lasting,
        )
    if left_out := _not_in_a_file(scene):
        st.warning(plain(left_out), icon=":material/warning:")
    unsaved = "Some of it is in no file that you have saved. " * bool(state.lasting and state.lasting.unsaved)
    question = f"Remove all your work and settings from this browser? {unsaved}This cannot be undone."
    if _confirmed(_EVERYTHING, question, "Yes, forget everything"):
        browser_storage.forget_everything()
        close()
        st.rerun()
    browser_storage.ask_about_all_tabs()


def _last_file(lasting: Lasting) -> str:
    if lasting.days is None:
        return "You have not saved your work as a file yet."
    when = {0: "today", 1: "yesterday"}.get(max(lasting.days, 0), f"{lasting.days:,} days ago")
    return f"You last saved a file {when}{', and your work has changed since' * lasting.unsaved}."


def _not_in_a_file(scene: Scene) -> str:
    sentences = []
    if lost := [table.name for table in scene.workspace.tables.values() if table.source.lost]:
        sentences.append(f"{listed(lost)} cannot be saved. {LOST}")
    if count := len(session.visitor().storage.unreadable):
        sentences.append(f"This browser also holds {counted(count, 'item')} that this app can neither read nor save.")
    return " ".join(sentences)


def _runs_row(scene: Scene, count: int) -> None:
    with st.container(border=True, gap=None), st.container(horizontal=True, vertical_alignment="center", gap="xxsmall"):
        with st.container(gap=None):
            st.markdown("**Your runs in the Lab**")
            st.caption(f"{counted(count, 'run')} · each is listed with its table, under Tune")
        if st.button("Open", key="iaa-work-runs-open"):
            _show(scene, "Lab")


def _row(scene: Scene, key: str, item: Item) -> None:
    name = f"iaa-work-{zlib.crc32(key.encode()):08x}"
    is_open = isinstance(item, ClassResults) and _toggled(f"{name}-open")
    with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall", key=name):
        with st.container(gap=None):
            st.markdown(f"**{plain(item.name)}**")
            st.caption(plain(_description(scene, key, item)))
        if isinstance(item, ClassResults):
            st.button("Hide" if is_open else "Open", key=f"{name}-open")
        elif st.button("Open", key=f"{name}-open"):
            _open(scene, key)
        if not isinstance(item, PracticeRecord):
            st.button("Rename", key=f"{name}-rename", on_click=_start_renaming, args=[key])
        _download(key, item, f"{name}-download")
        st.button("Remove", key=f"{name}-remove", on_click=_ask_about, args=[key])
    if _state().renaming == key:
        _renaming(scene, key, item.name)
    if _confirmed(key, f"Remove “{item.name}”? This cannot be undone.", "Yes, remove it"):
        session.set_scene(scene.with_workspace(scene.workspace.without(key)))
        st.rerun()
    if isinstance(item, ClassResults) and is_open:
        inputs.html(results_html(item))


def _toggled(button: str) -> bool:
    """Each press of this button turns it on or off. It is off when the dialog opens. Call it once in a run."""
    key = f"{button}-{_state().name}"
    is_on = st.session_state[key] = bool(st.session_state.get(key)) != bool(st.session_state.get(button))
    return is_on


def _renaming(scene: Scene, key: str, name: str) -> None:
    with st.form("iaa-work-renaming-form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input("New name", name)
        if st.form_submit_button("Save the name", type="primary"):
            session.set_workspace(scene.workspace.renamed(key, typed))
            _state().renaming = None
            st.rerun()


def _description(scene: Scene, key: str, item: Item) -> str:
    if isinstance(item, OwnLecture):
        return f"Lecture · {math.ceil(len(item.text) / 1024):,} kB"
    if isinstance(item, HomeworkPlan):
        return f"Homework · {counted(sum(count for _, count in item.counts), 'problem')} on each sheet"
    if isinstance(item, ClassResults):
        return f"Class · {counted(len(item.questions), 'question')} · {counted(item.joined, 'phone')}"
    if isinstance(item, Conclusions):
        return f"For the report of a lab · {counted(len(item.text.split()), 'word')}"
    if isinstance(item, PracticeRecord):
        return f"{counted(len(item.attempts), 'problem')} tried"
    if isinstance(item, Drawing):
        lesson = _BOARDS.get(origin_of(key).partition("/")[0])
        page = lesson.page if lesson else "Regression" * links.on_page(key, "Regression")
        parts = {"Drawing": True, counted(len(item.points), "point"): True, f"on the {page} page": bool(page)}
        parts["on the board now"] = key == scene.drawing_key(scene.origin.key)
    else:
        parts = {
            "Table": True,
            f"{math.ceil(item.source.size / 1024):,} kB": True,
            f"predicts “{item.class_column}”": item.class_column is not None,
        }
        parts |= {"edited": bool(item.edits), "in use": key == scene.source}
    return " · ".join(text for text, applies in parts.items() if applies)


def _confirmed(key: str, question: str, yes: str) -> bool:
    """Whether the visitor has just answered yes. The question is on show only after its button was pressed."""
    if _state().asking != key:
        return False
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="iaa-work-question"):
        st.markdown(plain(question))
        confirmed = st.button(yes, type="primary")
        st.button("Cancel", on_click=_ask_about, args=[None])
    if confirmed:
        _ask_about(None)
    return confirmed


def _download(key: str, item: Item, name: str) -> None:
    """The server must first fetch a large file that is not in use."""
    visitor = session.visitor()
    offer = partial(downloads.button, "Download", key=name)
    if isinstance(item, OwnLecture):
        offer(partial(library.file_text, item), library.file_name(item))
    elif isinstance(item, ClassResults):
        offer(partial(results_csv, item), f"{file_stem(item.name)}.csv")
    elif isinstance(item, Conclusions):
        offer(lambda: f"{item.author}\n\n{item.text}\n".lstrip(), f"{file_stem(item.name)}.txt")
    elif isinstance(item, HomeworkPlan | PracticeRecord):
        alone = Scene({PRACTICE_TAB: _practice_tab(key)}, Workspace().with_item(key, item))
        offer(partial(links.scene_file, alone, "Practice"), f"{file_stem(item.name)}.iaa")
    elif isinstance(item, OwnTable) and item.source.file and item.problem:
        offer(item.source.file.unpacked, item.name)  # such as rows to predict
    elif isinstance(item, Drawing) or item.source.file is not None:
        offer(partial(csv_file, item), csv_name(item.name))
    elif st.button("Prepare download", key=f"{name}-fetch", disabled=key in visitor.fetched or item.source.lost):
        visitor.fetched = [key]
        st.rerun()


def _save_all(scene: Scene, page: str) -> None:
    """The server must first fetch the large files. Work that is too much for one scene file goes in several."""
    state, icon, workspace = _state(), ":material/save:", scene.workspace
    for key, table in workspace.tables.items():
        workspace = workspace.without(key) if table.source.lost else workspace
    parts = links.in_files(workspace)
    for number, part in enumerate(parts, 1):
        which = f"file {number} of {len(parts)}" if len(parts) > 1 else ""
        label, tables = f"Save {which or 'all as a file'}", part.tables
        at_once = not which and all(table.source.size <= SMALL_FILE for table in tables.values())
        if not state.lasting:
            st.button(label, icon=icon, disabled=True)
        elif not (at_once or (state.saving == number and tables.keys() <= {*session.visitor().fetched})):
            if st.button(f"Prepare {which or 'a file of all'}", icon=icon):
                session.visitor().fetched, state.saving = list(tables), number
                st.rerun()
        elif any(table.source.file is None for table in tables.values()):
            st.button("Preparing the file…", icon=icon, disabled=True)
        else:
            with explaining():
                file = links.scene_file(replace(scene, workspace=part), page)
                name, note = f"my work{f' {number}' * bool(which)}.iaa", partial(_note_saved, number, len(parts))
                downloads.button(label, partial(bytes, file), name, on_click=note, icon=icon)


def _note_saved(number: int, count: int) -> None:
    state = _state()
    state.files_saved.add(number)
    if len(state.files_saved) >= count:
        state.files_saved, state.saved = set(), secrets.token_hex(4)


def _open(scene: Scene, key: str) -> None:
    view, _, example = origin_of(key).partition("/")
    if key in scene.workspace.lectures:
        close()
        st.switch_page(page_of("Lectures"), query_params={"lecture": key})
    elif key in scene.workspace.homework or key == RECORD_KEY:
        session.set_scene(scene if key == RECORD_KEY else scene.with_settings({HOMEWORK_ON_SHOW: key}))
        close()
        st.switch_page(page_of("Practice"), query_params={"tab": _practice_tab(key)})
    elif key in scene.workspace.conclusions:
        with explaining():
            _show(with_lab_of(scene, scene.workspace.conclusions[key]), "Lab")
    elif key in scene.workspace.tables:
        _show(scene.with_source(key), "Data")
    elif links.on_page(view, "Regression"):
        _show(regression.with_drawing_on_show(scene, key), "Regression")
    elif view in _BOARDS:
        _, page, settings = _BOARDS[view]
        _show(scene.with_settings({**settings, f"{view}.data": example}).showing(origin_of(key), key), page)
    else:
        _show(with_drawing_on_board(scene, key), "Playground")


def _practice_tab(key: str) -> str:
    return "record" if key == RECORD_KEY else "homework"


def _show(scene: Scene, page: str) -> None:
    session.set_scene(scene)
    session.visitor().notice = None
    close()
    if page == session.visitor().page:
        st.rerun()
    st.switch_page(page_of(page))
