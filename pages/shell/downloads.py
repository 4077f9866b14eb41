"""Buttons that save a file.

A click runs the page, with the newest value of every field. That run tells web/downloads.js to fetch the file from
the route api/download, where it is written.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st

from pages.shell import session
from pages.shell.routes import OUTDATED, Endpoint, Header, Refusal
from pages.shell.visitor import Download, Visitor
from pages.workspace.formats.points import Json

_MOST_WAITING = 40


def button(
    label: str,
    content: Callable[[], str | bytes],
    name: str,
    *,
    on_click: Callable[[], object] = lambda: None,
    **more: Any,
) -> None:
    """`content` may raise DataError, which the visitor is then shown. `more` goes to st.button."""
    visitor, key = session.visitor(), more.pop("key", f"iaa-save-{label}")
    visitor.downloads = [
        file._replace(name=name, content=content) if file.button == key else file for file in visitor.downloads
    ]
    ask = session.action(key, partial(_ask, key, name, content, on_click))
    st.button(label, key, on_click=ask, **more)


def _ask(key: str, name: str, content: Callable[[], str | bytes], on_click: Callable[[], object]) -> None:
    visitor = session.visitor()
    visitor.downloads = [*visitor.downloads[-_MOST_WAITING:], Download(uuid4().hex, key, name, content)]
    on_click()


def asked() -> list[Json]:
    """Call it at the end of a run. Later runs then leave these files as they are."""
    visitor = session.visitor()
    visitor.downloads = [file._replace(button="") for file in visitor.downloads]
    return [{"id": file.id, "name": file.name} for file in visitor.downloads]


def _answer(visitor: Visitor, header: Header, payload: Json) -> bytes:
    with visitor.between_page_runs():
        if not (file := next((file for file in visitor.downloads if file.id == header.about), None)):
            raise Refusal(*OUTDATED)
        visitor.downloads.remove(file)
        _ = visitor.scene  # what is cached for a file of the visitor's own tables is private
    content = file.content()
    return content.encode() if isinstance(content, str) else content


ENDPOINT = Endpoint("download", _answer, 2, Json)
