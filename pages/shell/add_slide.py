"""“Add to my lecture”, in the menu of every page."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from iaa_core.errors import DataError
from pages.lectures.slides import capture, library
from pages.lectures.slides.file import LONGEST_TITLE
from pages.lectures.slides.lecture import Lecture, Slide
from pages.lectures.slides.playback import Place
from pages.shell import inputs, own_lectures, session
from pages.shell.messages import explaining, plain
from pages.shell.navigation import page_of
from pages.workspace.formats.settings import LECTURE_PLACES

_NEW = ""  # in place of a lecture's key


def menu(page: str) -> None:
    popover = st.popover("Add to my lecture", icon=":material/add_to_queue:", key="iaa-add-slide", on_change="rerun")
    state = session.visitor().lectures
    if not popover.open:
        state.added = None
        return
    with popover, st.container(width=330, gap="xsmall"), explaining():
        if state.added and state.added[0] in session.scene().workspace.lectures:
            _say_added(*state.added)
        else:
            _form(page)


def _form(page: str) -> None:
    visitor = session.visitor()
    lectures = {key: item.name for key, item in visitor.scene.workspace.lectures.items()}
    options = {**dict(reversed(lectures.items())), _NEW: "A new lecture"}
    places = inputs.recall(LECTURE_PLACES)
    last = next((key for key in reversed(places if isinstance(places, dict) else {}) if key in lectures), None)
    with st.form("iaa-add-slide-form", border=False):
        st.markdown("This screen becomes a slide, with its settings and a copy of the data that it shows.")
        title = st.text_input("Title of the slide", _title(page), max_chars=LONGEST_TITLE)
        key = st.selectbox("Add it to", options, list(options).index(last) if last else 0, options.__getitem__)
        pressed = st.form_submit_button("Add the slide", type="primary", width="stretch")
    if pressed:
        workspace = visitor.scene.workspace
        lecture = library.lecture_of(workspace.lectures[key]) if key in lectures else Lecture("My lecture")
        position = len(lecture.slides)
        source = visitor.lectures.playback.lecture if visitor.lectures.playback else lecture
        longer = library.with_slide_of(lecture, _slide(page, title.strip()), source)
        visitor.lectures.added = own_lectures.keep(key, longer, Place(position - 1)), position
        st.rerun()


def _title(page: str) -> str:
    return _slide_on_show().title if page == "Lectures" else capture.title_of(page, session.scene())


def _slide(page: str, title: str) -> Slide:
    if page != "Lectures":
        return capture.slide_of_page(page, session.scene_on_show(), title)
    return replace(_slide_on_show(), title=title, section="")


def _slide_on_show() -> Slide:
    """With what the visitor has changed on its steps."""
    state = session.visitor().lectures
    if state.playback is None:
        raise DataError("There is no slide on show.")
    return state.playback.as_left(state.playback.lecture.slides[state.place.slide], state.place.slide)


def _say_added(key: str, position: int) -> None:
    name = session.scene().workspace.lectures[key].name
    st.success(plain(f"It is slide {position + 1} of “{name}”."), icon=":material/check_circle:")
    address = {"lecture": key, "slide": str(position + 1), "edit": "1"}
    st.page_link(page_of("Lectures"), label="Edit the slide", icon=":material/edit:", query_params=address)
