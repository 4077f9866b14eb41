"""What any address with `figure=1` shows: one view alone, for a frame in another site's page.

It is the player, with a lecture of one slide. The browser sends this session none of the visitor's work, and keeps
nothing of it: see workspace/web/browser-storage.js.
"""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from iaa_core.errors import DataError
from pages.lectures import player
from pages.lectures.slides import capture, library, links
from pages.lectures.slides.figure import figure_alone
from pages.lectures.slides.lecture import Lecture, Slide
from pages.lectures.slides.playback import Playback
from pages.practice.figure import KIND, SEED
from pages.shell import browser_storage, component, resuming, session
from pages.shell.assets import ICON
from pages.shell.live_view import send_glossary
from pages.shell.messages import explaining
from pages.workspace.formats.document import Opened
from pages.workspace.formats.links import open_token
from pages.workspace.formats.opening import beside
from pages.workspace.scene import Scene

_STYLE = Path(__file__).with_name("figure_page.css").read_text("utf-8")
_KEY = "figure"


def show(page: str) -> None:
    st.set_page_config("Figure · IAA Playground", ICON, layout="wide")
    visitor = session.visitor()
    visitor.outdated = False
    session.note_presence()
    resuming.greet()
    st.html(f"<style>{component.STYLE_WHILE_LOADING}{_STYLE}</style>")
    with st.container(key="iaa-page"), explaining():
        visitor.lectures.playback = visitor.lectures.playback or _playback(page)
        player.show(visitor.lectures.playback)
    send_glossary()
    browser_storage.keep_work()


def _playback(page: str) -> Playback:
    visitor = session.visitor()
    slide = figure_alone(_slide_of_lecture() if page == "Lectures" else _slide_of_scene(page))
    lecture = Lecture("Figure", (slide,))
    if slide.data:  # what is cached for somebody's own data is then private, and goes with this session
        session.set_workspace(library.with_lecture(visitor.workspace, None, lecture)[0])
    return Playback(_KEY, lecture, visitor.session, visitor.pace)


def _slide_of_lecture() -> Slide:
    key, number = st.query_params.get("lecture", ""), st.query_params.get("slide", "1")
    if token := st.query_params.get(links.COPY):
        lecture = links.lecture_of_token(token)
    elif key in library.supplied():
        lecture = library.lecture_of(library.supplied()[key])
    else:
        raise DataError("This address names no lecture that comes with the app. Make the figure with Share.")
    slides = {str(at): slide for at, slide in enumerate(lecture.slides, 1)}
    if number not in slides:
        raise DataError(f"There is no slide “{number[:20]}”. This lecture has slides 1 to {len(slides)}.")
    return slides[number]


def _slide_of_scene(page: str) -> Slide:
    scene = Scene()
    if (token := st.query_params.get("scene")) is not None:
        opened = Opened(open_token(token).scene, page)
        if missing := resuming.what_is_missing(opened.scene.settings):
            raise DataError(f"This link had no room for {missing}, so it cannot be a figure.")
        scene = beside(scene, opened).scene
    problem = {key: st.query_params[name] for key, name in ((KIND, "kind"), (SEED, "seed")) if name in st.query_params}
    scene = scene.with_settings(problem if page == "Practice" else {})
    return capture.slide_of_page(page, scene, capture.title_of(page, scene))
