"""The frame around every page: its menu and its style."""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from pages.classroom.lecturer import place_for_class
from pages.live.sheets import SHEETS
from pages.shell import browser_storage, component, fields, inputs, large_files, menu, resuming, session, upload
from pages.shell.assets import ICON
from pages.shell.messages import explaining
from pages.workspace.formats.settings import LARGE_TEXT

_FORMS = ("Data", "Practice")
_NOTHING_MORE = menu.Own()


def show(title: str, body: Callable[[], None], own: menu.Own = _NOTHING_MORE) -> None:
    st.set_page_config("IAA Playground" if title == "Playground" else f"{title} · IAA Playground", ICON, layout="wide")
    visitor = session.visitor()
    visitor.outdated, visitor.drawn = False, set()
    session.note_presence()
    resuming.resume(title)
    inputs.follow_data_page()
    large = SHEETS["large-forms" if title in _FORMS else "large-views"] if inputs.recall(LARGE_TEXT) is True else ""
    st.html(f"<style>{component.STYLE_WHILE_LOADING}{large}</style>")
    large_files.read(title)
    menu.show(title, own)
    place_for_class()
    try:
        with st.container(key="iaa-page", gap="xsmall"):
            resuming.show_notice()
            if title != "Data":  # that page also offers other ways to read the file
                upload.show_refusal(own.open_table)
            with explaining():
                body()
    except Exception:  # a fault of ours must not stop the visitor's work from being kept
        _finish()
        raise
    _finish()


def _finish() -> None:
    visitor = session.visitor()
    fields.confirm_texts()
    browser_storage.keep_work()
    for text in visitor.toasts:
        st.toast(text, duration="long")
    visitor.menu_is_open = bool(st.session_state.get("iaa-share"))
    visitor.toasts = []
    visitor.widgets = {name: widget for name, widget in visitor.widgets.items() if name in visitor.drawn}
    visitor.actions = {key: act for key, act in visitor.actions.items() if key in visitor.drawn}
    visitor.views = {key: view for key, view in visitor.views.items() if key in visitor.drawn}
