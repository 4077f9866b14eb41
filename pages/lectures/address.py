"""Which lecture and slide are on show. The page's address says; without one, the visitor goes on where they were."""

from __future__ import annotations

from typing import Any

import streamlit as st

from iaa_core.errors import DataError
from pages.lectures.slides import library
from pages.lectures.slides.playback import Place
from pages.shell import inputs, session
from pages.shell.messages import plain
from pages.workspace.formats.settings import LECTURE_PLACES
from pages.workspace.workspace import LECTURE_KEY


def chosen_lecture() -> str:
    lectures, asked = library.available(session.scene().workspace), st.query_params.get("lecture")
    if not lectures:
        raise DataError("There is no lecture yet. Choose “Add to my lecture” on any page to start one.")
    return next(key for key in (asked, *reversed(_places()), *lectures) if key in lectures)


def say_if_unknown(key: str) -> None:
    if (asked := st.query_params.get("lecture", key)) != key:
        text = f"There is no lecture called “{asked[:40]}”."
        if asked.startswith(f"{LECTURE_KEY}~"):
            text = "That lecture is not in this browser. It was removed, or it was made in another browser."
        st.warning(plain(f"{text} Here is another lecture instead."), icon=":material/link_off:")


def chosen_slide(key: str, slides: int) -> int:
    """Counted from 0."""
    asked = st.query_params.get("slide") if st.query_params.get("lecture", key) == key else None
    if asked is None:
        return max(0, min(_places().get(key, 1), slides) - 1)
    number = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 10 else 0
    if not 1 <= number <= slides:
        st.toast(plain(f"There is no slide “{asked[:20]}”. This lecture has slides 1 to {slides}."), duration="long")
    return max(0, min(number, slides) - 1)


def is_editing(key: str) -> bool:
    return "edit" in st.query_params and key in session.scene().workspace.lectures


def arrive(key: str, place: Place, *, editing: bool) -> None:
    """The player is at this place. Each lecture remembers its slide, and the last one in the setting is on show."""
    state, lectures = session.visitor().lectures, library.available(session.scene().workspace)
    state.key, state.place = key, place
    others = {other: slide for other, slide in _places().items() if other != key and other in lectures}
    inputs.remember(LECTURE_PLACES, others | {key: place.slide + 1})
    address = {"lecture": key, "slide": str(place.slide + 1)} | ({"edit": "1"} if editing else {})
    if st.query_params.to_dict() != address:
        st.query_params.from_dict(address)


def go(key: str, place: Place | None = None, *, editing: bool = False) -> None:
    """Send the player to a place, or to where it was in that lecture. The page must then run."""
    arrive(key, place or Place(max(0, _places().get(key, 1) - 1)), editing=editing)
    state = session.visitor().lectures
    state.jumps, state.unheard = state.jumps + 1, st.query_params.to_dict()


def hold() -> None:
    """Every request brings the browser's address. Until the player has heard where we sent it, that is the old one."""
    visitor = session.visitor()
    if visitor.lectures.unheard and st.query_params.to_dict() != visitor.lectures.unheard:
        st.query_params.from_dict(visitor.lectures.unheard)


def _places() -> dict[str, int]:
    stored: Any = inputs.recall(LECTURE_PLACES)
    return {key: slide for key, slide in stored.items() if type(slide) is int} if isinstance(stored, dict) else {}
