"""The Lectures page: the player alone, or beside the editor."""

from __future__ import annotations

import streamlit as st

from iaa_core.errors import DataError
from pages.classroom.lecturer import start_button
from pages.lectures import address, editing, editor, player, share_menu
from pages.lectures.slides import library
from pages.shell import menu, page, session
from pages.shell.live_view import send_glossary
from pages.shell.messages import explaining, plain


def show() -> None:
    page.show("Lectures", _body, menu.Own(_actions, to_share=share_menu.TABS))


def _actions() -> None:
    """The page's buttons in the menu. They are the first of it to run."""
    start_button()
    with explaining():
        key = address.chosen_lecture()
        if session.visitor().lectures.editing:
            st.button("Present", icon=":material/slideshow:", on_click=_edit, args=[key, False])
        elif key in session.scene().workspace.lectures:
            st.button("Edit", icon=":material/edit:", on_click=_edit, args=[key, True])
        else:
            st.button("Edit a copy", icon=":material/edit:", on_click=editing.start_from_copy, args=[key])


def _body() -> None:
    key, state = address.chosen_lecture(), session.visitor().lectures
    with st.container(key="iaa-lecture-messages", gap="xsmall"):  # always there, so that the player never moves
        if state.wrong_address:
            st.warning(plain(f"{state.wrong_address} Here is another lecture instead."), icon=":material/link_off:")
        if state.problem:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.error(plain(state.problem), icon=":material/error:")
                st.button("Dismiss", on_click=_dismiss, type="tertiary")
    send_glossary()
    lectures = library.available(session.scene().workspace)
    try:
        playback = player.playback_of(key, lectures[key])
    except DataError as error:
        st.error(plain(error), icon=":material/error:")
        for other in [other for other in lectures if other != key]:
            st.button(plain(lectures[other].name), f"iaa-other-{other}", on_click=address.go, args=[other])
        return
    if not state.editing:
        player.show(playback)
        return
    left, right = st.columns([2, 3])
    with right:
        player.show(playback)
        editor.lecture_fields(key, playback.lecture)
    with left:
        editor.slide_fields(playback)


def _dismiss() -> None:
    session.visitor().lectures.problem = ""


def _edit(key: str, editing: bool) -> None:
    address.go(key, session.visitor().lectures.place, editing=editing)
