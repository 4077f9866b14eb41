"""The row at the top of every page: the pages, then the actions. On a narrow screen both fold behind one button."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext

import streamlit as st

from iaa_core.views.markup import Html
from pages.shell import add_slide, inputs, my_work, share
from pages.shell.navigation import page_of
from pages.workspace.formats.document import PAGES
from pages.workspace.formats.settings import LARGE_TEXT

_BRAND = '<h1 class="iaa-brand"><span aria-hidden="true">●▲</span> IAA</h1>'
_FOLDED = Html(
    '<div class="iaa-folded"><b>{}</b>'
    '<button type="button" class="iaa-outlined iaa-unfold" aria-expanded="false">Menu</button></div>'
)
"""menu.js works this button."""


def show(current: str, actions: Callable[[], None]) -> None:
    """`actions` draws the page's own buttons. Give each an icon, which stands for its words where room is short."""
    share.go_to_next_page()
    with st.container(key="iaa-menu", horizontal=True, vertical_alignment="center", gap=None):
        st.html(_BRAND + str(_FOLDED.format(current)), width="content")
        with st.container(key="iaa-menu-items", horizontal=True, vertical_alignment="center", gap=None):
            with st.container(key="iaa-menu-pages", horizontal=True, gap=None, width="content"):
                _links(current)
            with st.container(key="iaa-menu-actions", horizontal=True, gap="xxsmall", width="content"):
                _actions(current, actions)


def _links(current: str) -> None:
    for title in PAGES:
        with st.container(key="iaa-here", width="content") if title == current else nullcontext():
            st.page_link(page_of(title), label=title)


def _actions(current: str, of_the_page: Callable[[], None]) -> None:
    inputs.switch(LARGE_TEXT, "Large text")
    of_the_page()
    with st.container(width="content"):
        add_slide.menu(current)
    my_work.menu(current)
    with st.container(width="content"):
        share.menu(current)
