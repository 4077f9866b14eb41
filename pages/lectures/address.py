"""Which lecture and slide are on show.

The page's address says so when the visitor comes to the page. From then on the player writes the address, and tells
the server when a link or the Back button has changed it.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from iaa_core.errors import DataError
from pages.lectures.opening import keep_beside
from pages.lectures.slides import library, links
from pages.lectures.slides.playback import Place
from pages.shell import inputs, session
from pages.shell.messages import plain
from pages.shell.visitor import Notice
from pages.workspace.formats.settings import LECTURE_PLACES
from pages.workspace.workspace import LECTURE_KEY

_COMES_AS_A_FILE = (
    "The lecture that you were sent is too large for a link, so it comes as a file whose name ends in .toml. "
    "Save that file, choose Upload in the menu, and pick it. Until then, this page shows another lecture."
)


def chosen_lecture() -> str:
    visitor = session.visitor()
    state = visitor.lectures
    if state.entered != visitor.session:
        follow(st.query_params.to_dict())
        state.entered = visitor.session
    elif state.key not in library.available(visitor.scene.workspace):
        follow({"lecture": state.key})
    return state.key


def follow(address: Mapping[str, str]) -> None:
    """Go where an address leads. Without a lecture or a slide in it, the visitor goes on where they were."""
    visitor = session.visitor()
    asked = _received(address) or address.get("lecture")
    state, lectures = visitor.lectures, library.available(visitor.scene.workspace)
    key = next(key for key in (asked, *reversed(_places()), *lectures) if key in lectures)
    slide = max(0, _places().get(key, 1) - 1)
    if "slide" in address and (asked == key or (asked is None and not address.keys() & {links.COPY, "file"})):
        with suppress(DataError):  # the page says why the lecture cannot be read
            slide = _slide_named(address["slide"], len(library.lecture_of(lectures[key]).slides))
    step = state.place.step if (key, slide) == (state.key, state.place.slide) else 0
    go(key, Place(slide, step), editing="edit" in address)
    if asked is not None and asked != key:
        state.wrong_address = f"There is no lecture called “{asked[:40]}”."
        if asked.startswith(f"{LECTURE_KEY}~"):
            state.wrong_address = (
                "That lecture is not in this browser. It was removed, or it was made in another browser."
            )


def _received(address: Mapping[str, str]) -> str | None:
    """The key of the lecture that a link holds, once it is in the visitor's work."""
    if "file" in address:
        session.visitor().notice = Notice("Lectures", _COMES_AS_A_FILE)
    try:
        token = address.get(links.COPY)
        return None if token is None else keep_beside(library.item_of(links.lecture_of_token(token)))
    except DataError as error:
        session.visitor().notice = Notice("Lectures", f"{error} Here is another lecture instead.")
        return None


def _slide_named(asked: str, slides: int) -> int:
    """Counted from 0."""
    number = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 10 else 0
    if not 1 <= number <= slides:
        text = f"There is no slide “{asked[:20]}”. This lecture has slides 1 to {slides}."
        session.visitor().toasts.append(plain(text))
    return max(0, min(number, slides) - 1)


def go(key: str, place: Place | None = None, *, editing: bool = False) -> None:
    """Send the player to a place, or to where it was in that lecture. The page must then run."""
    state = session.visitor().lectures
    arrive(key, place or Place(max(0, _places().get(key, 1) - 1)))
    state.editing = editing and key in session.scene().workspace.lectures
    state.jumps, state.wrong_address = state.jumps + 1, ""


def arrive(key: str, place: Place) -> None:
    """The player is at this place. Each lecture remembers its slide, and the last one in the setting is on show."""
    state, lectures = session.visitor().lectures, library.available(session.scene().workspace)
    state.key, state.place = key, place
    others = {other: slide for other, slide in _places().items() if other != key and other in lectures}
    inputs.remember(LECTURE_PLACES, others | {key: place.slide + 1})


def _places() -> dict[str, int]:
    stored: Any = inputs.recall(LECTURE_PLACES)
    return {key: slide for key, slide in stored.items() if type(slide) is int} if isinstance(stored, dict) else {}
