"""The visitor's scene. It lives in their session, so it survives a change of page and no other visitor sees it."""

from __future__ import annotations

import json
import secrets
import weakref
from typing import Any, cast

import streamlit as st

from iaa_core.cache import CACHE, OWNER
from iaa_core.data.dataset import Dataset
from iaa_core.data.points import Points
from iaa_core.scene import Scene
from pages.widgets.messages import plain


class Visitor:
    """`session` names the session, so that the browser notices a new one."""

    def __init__(self, scene: Scene) -> None:
        self.session = secrets.token_hex(8)
        self.unchecked: dict[str, Any] = {}  # a link's settings that no control has yet been asked to show
        self.scene = scene
        weakref.finalize(self, CACHE.forget, self.session)

    @property
    def scene(self) -> Scene:
        """Taking a scene that holds an upload makes this thread's cached work private."""
        OWNER.set(self.session if self._scene.upload else None)
        return self._scene

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self._scene = scene


def visitor() -> Visitor:
    """A download is made on a thread that has no session state, but it may hold on to this."""
    if "iaa-visitor" not in st.session_state:
        st.session_state["iaa-visitor"] = Visitor(Scene())
    return cast("Visitor", st.session_state["iaa-visitor"])


def scene() -> Scene:
    return visitor().scene


def set_scene(new: Scene) -> None:
    visitor().scene = new


def session() -> str:
    return visitor().session


def confirm(key: str, value: Any) -> None:
    """A control shows `value`. If a link asked it for another, say so, once."""
    asked = visitor().unchecked.pop(key, value)
    if asked != value:
        st.toast(f"The link's “{plain(key)}” cannot be {plain(asked)[:60]} here, so it is reset.", duration="long")


def settings_json() -> str:
    return json.dumps(dict(scene().settings), default=lambda value: value.tolist())


def points() -> Points:
    """The points on the Playground's board, edits included."""
    return scene().points


def table() -> Dataset | None:
    """The table behind the board, built in or uploaded, if there is one."""
    return scene().table


def upload() -> Dataset | None:
    return scene().upload


def use_table(dataset: Dataset) -> None:
    set_scene(scene().with_upload(dataset))


def use_source(source: str) -> None:
    """Switch to a generator, a built-in table, "blank" or "upload"."""
    set_scene(scene().with_settings({"source": source}))
