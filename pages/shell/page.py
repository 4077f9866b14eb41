"""The frame around every page: its menu and its style."""

from __future__ import annotations

import gc
from collections.abc import Callable

import streamlit as st
from threadpoolctl import threadpool_limits

from pages.live import allocator
from pages.shell import browser_storage, departures, fields, inputs, large_files, menu, resuming, session
from pages.shell.messages import explaining
from pages.shell.version import WEB, load_every_page
from pages.workspace.formats.settings import LARGE_TEXT

_SHEETS = {path.stem: path.read_text("utf-8") for path in sorted(WEB.glob("*.css"))}
_LARGE_VIEWS, _LARGE_FORMS = _SHEETS.pop("large-views"), _SHEETS.pop("large-forms")
_STYLE = "".join(_SHEETS.values())
_FORMS = ("Data", "Practice")
_ICON = (WEB / "icon.svg").read_text("utf-8")

allocator.use_one_heap()
threadpool_limits(1)  # our matrices are small, and each visitor has a thread of their own
gc.set_threshold(2_000)  # as in Python 3.13; older ones collect more often, and a full collection stops every visitor


def show(title: str, body: Callable[[], None], actions: Callable[[], None] = lambda: None) -> None:
    """`actions` draws the page's own buttons in the menu."""
    if str(st.get_option("client.showErrorDetails")).lower() == "false":  # a host forces this, and it shows tracebacks
        st.set_option("client.showErrorDetails", "none")
    load_every_page()
    name = "IAA Playground" if title == "Playground" else f"{title} · IAA Playground"
    st.set_page_config(name, _ICON, layout="wide")
    departures.watch()
    resuming.resume(title)
    inputs.follow_data_page()
    large = _LARGE_FORMS if title in _FORMS else _LARGE_VIEWS
    st.html(f"<style>{_STYLE}{large if inputs.recall(LARGE_TEXT) is True else ''}</style>")
    large_files.read(title)
    menu.show(title, actions)
    try:
        with st.container(key="iaa-page", gap="xsmall"):
            resuming.show_notice()
            with explaining():
                body()
    except Exception:  # a fault of ours must not stop the visitor's work from being kept
        browser_storage.keeper()
        raise
    fields.confirm_texts()
    browser_storage.keeper()
    session.visitor().unsent.clear()
