"""The frame around every page: its menu and its style."""

from __future__ import annotations

import gc
from collections.abc import Callable
from contextlib import nullcontext

import streamlit as st
from threadpoolctl import threadpool_limits

from pages.sharing.document import PAGES
from pages.sharing.settings import LARGE_TEXT
from pages.shell import browser_storage, inputs, my_work, resuming, share
from pages.shell.component import FOLDER
from pages.shell.messages import explaining

_STYLE = "".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("*.css")))
_ICON = (FOLDER / "icon.svg").read_text("utf-8")
_LARGE = "html { font-size: 20px !important; }"

threadpool_limits(1)  # our matrices are small, and each visitor has a thread of their own
gc.set_threshold(2_000)  # as in Python 3.13; older ones collect more often, and a full collection stops every visitor


def show(title: str, body: Callable[[], None], actions: Callable[[], None] = lambda: None) -> None:
    """`actions` draws the page's own buttons in the menu."""
    name = "IAA Playground" if title == "Playground" else f"{title} · IAA Playground"
    st.set_page_config(name, _ICON, layout="wide")
    resuming.resume(title)
    inputs.follow_data_page()
    st.html(f"<style>{_STYLE}{_LARGE if inputs.recall(LARGE_TEXT) is True else ''}</style>")
    _menu(title, actions)
    try:
        with st.container(key="iaa-page", gap="xsmall"):
            resuming.show_notice()
            with explaining():
                body()
    except Exception:  # a fault of ours must not stop the visitor's work from being kept
        browser_storage.keeper()
        raise
    browser_storage.keeper()


def _menu(current: str, actions: Callable[[], None]) -> None:
    with st.container(key="iaa-menu", horizontal=True, vertical_alignment="center", gap="xxsmall"):
        st.html('<h1 class="iaa-brand"><span aria-hidden="true">●▲</span> IAA</h1>', width="content")
        for title in PAGES:
            with st.container(key="iaa-here", width="content") if title == current else nullcontext():
                st.page_link(share.script_of(title), label=title)
        st.space("stretch")
        inputs.switch(LARGE_TEXT, "Large text")
        actions()
        my_work.menu(current)
        with st.container(width="content"):
            share.menu(current)
