"""The app's pages. Each one's folder has its address as its name."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from importlib.util import find_spec

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from pages.workspace.formats.document import PAGES


def main() -> None:
    """Streamlit runs this for every visit and every click outside a live view. Each page draws the menu itself."""
    st.navigation([page_of(title) for title in PAGES], position="hidden").run()


def page_of(title: str) -> StreamlitPage:
    return st.Page(partial(_show, title), title=title, url_path=title.lower(), default=title == PAGES[0])


def _show(title: str) -> None:
    """A folder without a page.py is a lesson: the tabs of its tabs.py, with nothing added."""
    if "1" in st.query_params.get_all("figure"):  # as the loader in component.py reads it
        import_module("pages.lectures.figure_page").show(title)
    elif own_page := find_spec(f"pages.{title.lower()}.page"):
        import_module(own_page.name).show()
    else:
        import_module("pages.shell.lesson").show(title)  # its menu imports this module
