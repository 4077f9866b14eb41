"""The tabs of Share on the Lectures page."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from iaa_core.errors import DataError
from pages.lectures.slides import capture, library, links
from pages.shell import downloads, session, share, share_figure
from pages.workspace.workspace import OwnLecture

_FILES = (
    "Both files hold every slide, and **Upload** opens them. The file for students has no notes. "
    "For a file to print, press **Handout** under the slide."
)


def _link_and_files() -> str:
    """Returns the link."""
    visitor = session.visitor()
    key, position = visitor.lectures.key, visitor.lectures.place.slide
    item = library.available(visitor.scene.workspace)[key]
    try:
        query = links.query_of(key, item, position)
    except DataError:
        _own_file(item)  # a lecture that cannot be read may still be mended by hand
        raise
    if query is None:
        st.info(
            "This lecture is too large for a link. Send the file for students, with this link. "
            "It tells them to press Upload and choose the file."
        )
    elif links.COPY in query:
        st.markdown("The link holds the lecture as it is now, without your notes. It opens at this slide.")
    else:
        st.markdown("The link opens this lecture at the slide that is on show.")
    link = f"{share.address('Lectures')}?{urlencode(query or {'file': '1'})}"
    share.show_to_copy(link, "link")
    students = partial(library.students_text, item)
    downloads.button("Save the file for students", students, _name(item, "for-students"), width="stretch")
    _own_file(item)
    st.caption(_FILES)
    return link


def _own_file(item: OwnLecture) -> None:
    own = partial(library.file_text, item)
    downloads.button("Save my own file, with notes", own, _name(item, "with-notes"), width="stretch")


def _name(item: OwnLecture, ending: str) -> str:
    return library.file_name(item).replace(".toml", f"-{ending}.toml")


def _figure() -> None:
    """It is of the step on show, with what the visitor has changed."""
    state = session.visitor().lectures
    if state.playback is None or state.playback.key != state.key:
        raise DataError("There is no slide on show.")
    place = state.playback.nearest(*state.place)
    slide = state.playback.lecture.slides[place.slide]
    if slide.view:
        (step,) = capture.new_slide(slide.view, state.playback.scene(place), slide.title).steps
        step = replace(step, panels=slide.panels_at(place.step), controls=slide.controls_at(place.step))
        slide = replace(slide, steps=(step,))
    share_figure.offer(slide)


TABS = {share.LINK: lambda: share.beside_qr_code(_link_and_files), share_figure.TITLE: _figure}
