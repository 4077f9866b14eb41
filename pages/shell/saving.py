"""Buttons that save a file. A download button would race with what was typed just before it was pressed.

A click on one of these runs the page, with every field's newest value. That run sends the file to web/saver.js.
"""

from __future__ import annotations

import base64
import secrets
import zlib
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from pages.shell import component, session

_SAVER = "iaa-keeper-saver"


def button(label: str, **more: Any) -> None:
    st.button(label, f"iaa-save-{label}", on_click=_ask, args=[label], **more)


def send(files: Mapping[str, tuple[str, Callable[[], bytes]]]) -> None:
    """By the label of its button, each file's name and content. One is sent at a time, until the browser has it."""
    asked = session.visitor().files_asked
    asked.pop(component.reported(_SAVER, "saved"), None)
    file = {}
    if request := next((request for request, label in asked.items() if label in files), None):
        name, content = files[asked[request]]
        with st.spinner("Writing the file…"):
            file = {"id": request, "name": name, "packed": base64.b64encode(zlib.compress(content(), 4)).decode()}
    with st.container():  # the style sheet hides what is around a keeper
        component.mount("saver", _SAVER, file, "saved")


def _ask(label: str) -> None:
    session.visitor().files_asked[secrets.token_hex(4)] = label
