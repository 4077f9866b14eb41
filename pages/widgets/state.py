"""The visitor's scene. It lives in their session, so it survives a change of page and no other visitor sees it."""

from __future__ import annotations

import json
import secrets
from dataclasses import dataclass, field
from typing import cast

import streamlit as st

from iaa_core.data.dataset import Dataset
from iaa_core.data.points import Points
from iaa_core.scene import Scene


@dataclass
class Visitor:
    """`session` names the session, so that the browser notices a new one.

    Streamlit sends changes that are made in the same instant as one request. If one of them is a live view's, only
    its fragment runs. `page_is_behind` then tells the view to run the page for the others.
    """

    scene: Scene = field(default_factory=Scene)
    session: str = field(default_factory=lambda: secrets.token_hex(4))
    page_is_behind: bool = False


def visitor() -> Visitor:
    """A download is made on a thread that has no session state, but it may hold on to this."""
    if "iaa-visitor" not in st.session_state:
        st.session_state["iaa-visitor"] = Visitor()
    return cast("Visitor", st.session_state["iaa-visitor"])


def scene() -> Scene:
    return visitor().scene


def set_scene(new: Scene) -> None:
    visitor().scene = new


def session() -> str:
    return visitor().session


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
