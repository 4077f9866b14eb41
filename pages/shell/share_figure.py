"""The tab of Share that gives a figure for a course page. Its address holds a lecture of one slide."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from iaa_core.errors import DataError
from iaa_core.views.markup import Html
from pages.lectures.slides import capture, links
from pages.lectures.slides.figure import figure_alone
from pages.lectures.slides.lecture import Lecture, Slide
from pages.lectures.slides.playback import Place, Playback
from pages.shell import session, share
from pages.shell.fields import Fields

TITLE = "For a course page"
_FRAME = Html('<iframe src="{}" title="{}" width="800" height="600" loading="lazy" style="{}"></iframe>')
_STYLE = "border: 0; max-width: 100%"
_EMBEDDED = {"figure": "1", "embed": "true", "embed_options": "light_theme"}
"""Community Cloud refuses to be framed without `embed`. A course page is light, whatever its reader's system is."""
_NO_ROOM = (
    "A figure carries its data in its address, and this data is too large for that. "
    "Use a built-in table, a smaller table or fewer points."
)


def of_page(page: str) -> None:
    scene = session.scene_on_show()
    offer(capture.slide_of_page(page, scene, capture.title_of(page, scene)))


def offer(slide: Slide) -> None:
    """The figure starts as the slide's first step. Raises DataError if it does not fit a link."""
    st.markdown(
        "Paste this code into a page of your course. It shows this view alone, as a figure whose controls work. "
        "It holds the settings and the data on show."
    )
    figure = _with_chosen_parts(figure_alone(slide))
    if not (token := links.token_of_lecture(Lecture("Figure", (figure,)))):
        raise DataError(_NO_ROOM)
    address = f"{share.address('Lectures')}?{urlencode({links.COPY: token, **_EMBEDDED})}"
    code = str(_FRAME.format(address, slide.title or "Figure", _STYLE))
    share.show_to_copy(code, "code")
    st.link_button("See the figure in a new tab", address, width="stretch")
    if share.is_only_here(address):
        st.warning("This figure works only on this computer. For a course page, make it in an app that is hosted.")


def _with_chosen_parts(slide: Slide) -> Slide:
    """The visitor's choice lasts for as long as the same view is on show with the same parts."""
    visitor, (step,) = session.visitor(), slide.steps
    scene = Playback("", Lecture("", (slide,)), "", visitor.pace).scene(Place(0))
    panels, controls = capture.parts(slide.view, scene)
    about = slide.view, step.panels, step.controls
    if visitor.figure_parts[0] != about:
        first = {"Panels": list(panels if step.panels is None else step.panels), "Controls": list(step.controls or ())}
        visitor.figure_parts = about, first
    chosen = visitor.figure_parts[1]

    def choose(label: str, options: Collection[str], names: list[str]) -> None:
        """A part that is not on show has no words yet. It stays in the figure, where a control may bring it back."""
        chosen[label] = [*names, *(name for name in chosen[label] if name not in options)]

    for label, options in (("Panels", panels), ("Controls", controls)):
        if options:
            on_show = [name for name in chosen[label] if name in options]
            Fields(about).several(label, options, on_show, partial(choose, label, options))
    if panels and panels.keys().isdisjoint(chosen["Panels"]):
        raise DataError("Choose at least one panel.")
    shown = tuple(chosen["Panels"]) or None  # long work has no panels until it ends
    return slide.with_step(0, replace(step, panels=shown, controls=tuple(chosen["Controls"])))
