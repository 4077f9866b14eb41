"""The row at the top of every page: the pages, then the actions. On a narrow screen both fold behind one button."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple

import streamlit as st

from iaa_core.views.markup import Html
from pages.shell import add_slide, inputs, my_work, share, share_figure, upload
from pages.shell.navigation import page_of
from pages.workspace.formats.document import PAGES
from pages.workspace.formats.settings import LARGE_TEXT
from pages.workspace.table import OwnTable

_BRAND = '<h1 class="iaa-brand"><span aria-hidden="true">●▲</span> IAA</h1>'
_FOLDED = Html(
    '<div class="iaa-folded"><b>{}</b>'
    '<button type="button" class="iaa-outlined iaa-unfold" aria-expanded="false">Menu</button></div>'
)
"""menu.js works this button."""


class Own(NamedTuple):
    """What a page adds to the menu."""

    buttons: Callable[[], None] = lambda: None  # give each an icon, which stands for its words where room is short
    open_table: Callable[[OwnTable], None] = upload.open_on_data_page  # what Upload does with a table
    to_share: Mapping[str, Callable[[], None]] = {}  # tabs of Share, by title: see `share.menu`


def show(current: str, own: Own) -> None:
    upload.go_to_next_page()
    with st.container(key="iaa-menu", horizontal=True, vertical_alignment="center", gap=None):
        st.html(_BRAND + str(_FOLDED.format(current)), width="content")
        with st.container(key="iaa-menu-items", horizontal=True, vertical_alignment="center", gap=None):
            with st.container(key="iaa-menu-pages", horizontal=True, gap=None, width="content"):
                _links(current)
            with st.container(key="iaa-menu-actions", horizontal=True, gap="xxsmall", width="content"):
                _actions(current, own)


def _links(current: str) -> None:
    for title in PAGES:
        with st.container(key="iaa-here", width="content") if title == current else nullcontext():
            st.page_link(page_of(title), label=title)


def _actions(current: str, own: Own) -> None:
    inputs.switch(LARGE_TEXT, "Large text")
    own.buttons()
    with st.container(width="content"):
        add_slide.menu(current)
    my_work.menu(current)
    upload.menu(own.open_table)
    with st.container(width="content"):
        figure = own.to_share.get(share_figure.TITLE, partial(share_figure.of_page, current))
        share.menu(current, {**own.to_share, share_figure.TITLE: figure})
