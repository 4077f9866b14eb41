"""The Lectures page: the player alone, or beside the editor."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st
from streamlit.typing import UploadedFile

from iaa_core.errors import DataError
from pages.lectures import address, editing, editor, player
from pages.lectures.slides import library
from pages.shell import page, session, streamlit_internals, upload
from pages.shell.glossary import send_glossary
from pages.shell.messages import explaining, plain
from pages.shell.navigation import page_of
from pages.workspace.formats import links


def show() -> None:
    page.show("Lectures", _body, _actions)


def _actions() -> None:
    """The page's buttons in the menu. They are the first of it to run."""
    address.hold()
    state = session.visitor().lectures
    with st.container(key="iaa-open-lecture", width="content"):
        name = f"iaa-lecture-file-{state.files_opened}"
        st.file_uploader("Open a lecture file", key=name, on_change=_open, args=[name], label_visibility="collapsed")
    with explaining():
        key = address.chosen_lecture()
        if address.is_editing(key):
            st.button("Present", icon=":material/slideshow:", on_click=_edit, args=[key, False])
        elif key in session.scene().workspace.lectures:
            st.button("Edit", icon=":material/edit:", on_click=_edit, args=[key, True])
        else:
            st.button("Edit a copy", icon=":material/edit:", on_click=editing.start_from_copy, args=[key])


def _body() -> None:
    key, state = address.chosen_lecture(), session.visitor().lectures
    with st.container(key="iaa-lecture-messages", gap="xsmall"):  # always there, so that the player never moves
        address.say_if_unknown(key)
        if state.problem:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.error(plain(state.problem), icon=":material/error:")
                st.button("Dismiss", on_click=setattr, args=[state, "problem", ""], type="tertiary")
    send_glossary()
    lectures = library.available(session.scene().workspace)
    try:
        showing = player.showing_of(key, lectures[key])
    except DataError as error:
        state.unheard = None  # no player will answer
        st.error(plain(error), icon=":material/error:")
        for other in [other for other in lectures if other != key]:
            st.page_link(page_of("Lectures"), label=plain(lectures[other].name), query_params={"lecture": other})
        return
    if not address.is_editing(key):
        player.show(showing, editing=False)
        return
    left, right = st.columns([2, 3])
    with right:
        player.show(showing, editing=True)
        editor.lecture_fields(key, showing.lecture)
    with left:
        editor.slide_fields(showing)


def _edit(key: str, editing: bool) -> None:
    address.go(key, session.visitor().lectures.place, editing=editing)


def _open(name: str) -> None:
    """The uploader is then replaced by a new, empty one, so that the same file can be opened again."""
    visitor = session.visitor()
    if not isinstance(file := st.session_state[name], UploadedFile):
        return
    visitor.lectures.files_opened += 1
    try:
        if links.is_scene_file(file.name, upload.content_of(file)):
            upload.open_scene(file)
            return
        workspace, key = visitor.scene.workspace.with_new_lecture(library.from_file(file.name, upload.content_of(file)))
    except DataError as error:
        visitor.lectures.problem = str(error)
    else:
        visitor.scene, visitor.lectures.problem = replace(visitor.scene, workspace=workspace), ""
        address.go(key)
    streamlit_internals.forget_upload(file)
