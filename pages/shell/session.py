"""The visitor that this thread works for, in a run of the page or in a route.

A second click stops the run of the first at its next use of `st.session_state`, `st.query_params` or any element,
even inside a callback, and the first click would be lost. So a callback uses this module and none of those.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from pages.shell.messages import plain
from pages.shell.visitor import Visitor
from pages.workspace.scene import Scene
from pages.workspace.workspace import Workspace


@dataclass(eq=False)
class Seat:
    """Streamlit keeps a lost session for as long as it likes. It holds only this, which the server can empty."""

    visitor: Visitor | None = None


SEATS: WeakValueDictionary[str, Seat] = WeakValueDictionary()
"""By the visitor's secret."""
CURRENT: ContextVar[Visitor | None] = ContextVar("visitor", default=None)


def visitor() -> Visitor:
    if current := CURRENT.get():
        return current
    if not (seat := widget_values().get("iaa-seat")):
        seat = st.session_state["iaa-seat"] = Seat()
    current = seat.visitor = seat.visitor or Visitor(Scene())
    current.begin_page_run()
    SEATS[current.secret] = seat
    CURRENT.set(current)
    return current


def note_presence() -> None:
    """Call it in every run of a page."""
    visitor().left = None
    _presence(visitor().secret)


def _note_departure(secret: str) -> None:
    if departed := visitor_with(secret):
        departed.left = time.monotonic()


@st.cache_resource(scope="session", on_release=_note_departure, show_spinner=False)
def _presence(secret: str) -> str:
    """Streamlit releases a session's resources as soon as its connection is lost."""
    return secret


def visitor_with(secret: str) -> Visitor | None:
    seat = SEATS.get(secret)
    return seat.visitor if seat else None


def widget_values() -> dict[Any, Any]:
    """The one way to read the session state at which a run is never stopped."""
    return st.session_state.to_dict()


def action(key: str, act: Callable[..., object]) -> Callable[..., None]:
    """A callback that calls `act`. The visitor holds `act`, so a table that it refers to goes when they do."""
    visitor().actions[key] = act
    visitor().drawn.add(key)
    return partial(_act, key)


def _act(key: str, *arguments: object) -> None:
    if act := visitor().actions.get(key):
        act(*arguments)


def scene() -> Scene:
    return visitor().scene


def set_scene(new: Scene) -> None:
    visitor().scene = new


def set_workspace(new: Workspace) -> None:
    set_scene(replace(scene(), workspace=new))


def confirm(key: str, value: Any) -> None:
    """A control shows `value`. If a link asked it for another, say so, once."""
    state = visitor()
    state.unusable.pop(key, None)
    if (stored := state.scene.settings.get(key, value)) != value:
        state.unusable[key] = stored, value
    asked = state.unchecked.pop(key, value)
    if asked != value and asked == state.scene.settings.get(key):
        state.toasts.append(f"The link's “{plain(key)}” cannot be {plain(asked)[:60]} here, so it is reset.")


def scene_on_show() -> Scene:
    """The scene to share. A setting left from other data, such as a column's name, gives way to what is shown."""
    settings, unusable = scene().settings, visitor().unusable
    return scene().with_settings(
        {key: shown for key, (stored, shown) in unusable.items() if settings.get(key) == stored}
    )
