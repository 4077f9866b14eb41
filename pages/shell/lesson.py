"""A lesson page: its tabs, and the open one's words, code, downloads and live view."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from iaa_core.data.phrases import quoted
from iaa_core.data.projection import no_classes
from pages.lessons.class_meaning import with_class_meaning
from pages.lessons.contents import LESSONS, entries, open_tab, open_tab_key
from pages.lessons.source import listing
from pages.lessons.tab import File, Tab, TabGroup
from pages.lessons.terms import mark_terms
from pages.shell import downloads, inputs, menu, page, session, tables, upload
from pages.shell.large_files import tables_of_page
from pages.shell.live_view import live_view, send_glossary
from pages.shell.messages import plain
from pages.shell.visitor import LiveView, Visitor
from pages.workspace.scene import LESSON_DATA, Scene
from pages.workspace.table import OwnTable


class Additions(NamedTuple):
    """What a page adds to each of its tabs."""

    buttons: Callable[[Tab], None] = lambda tab: None  # beside the tab's words
    row: Callable[[Tab], None] = lambda tab: None  # under them
    offer: Callable[[LiveView], None] | None = None  # under the live view: see `live_view`
    code: Callable[[Tab], Sequence[Any]] = lambda tab: tab.code  # for "Show the code", where it depends on the data
    open_table: Callable[[OwnTable], None] | None = None  # for Upload, if the page has a way of its own


def show(title: str, additions: Additions | None = None) -> None:
    added = additions or Additions()

    def body() -> None:
        _tabs(open_tab_key(title), {tab.title: tab for tab in LESSONS[title]}, added)
        send_glossary()

    page.show(title, body, menu.Own(open_table=added.open_table or partial(_open_table, title)))


def _open_table(title: str, table: OwnTable) -> None:
    """Show it on the open tab, or else on the page's first tab that takes a table, or else on the Data page."""
    visitor = session.visitor()
    places = [each for each in entries() if each.page == title and _takes_a_table(each.tab)]
    if not places:
        upload.open_on_data_page(table)
        return
    upload.open_table(table)
    if table.problem:
        return
    if not _takes_a_table(open_tab(title, visitor.scene.settings)):
        visitor.scene = visitor.scene.with_settings(places[0].settings)
    if table.task == "classification":  # otherwise `_number_row` says what can be done
        guess = f"The class column of {quoted(table.name)} is {quoted(table.reading.target)}."
        visitor.toasts.append(plain(f"{guess} You can choose another on the Data page."))


def _takes_a_table(tab: Tab) -> bool:
    return any(control.key in LESSON_DATA for control in tab.inputs(Scene()))


def _tabs(key: str, tabs: Mapping[str, Tab | TabGroup], additions: Additions) -> None:
    """The setting `key` names the open tab, which is the only one that runs."""
    names = {tab.title: name for name, tab in tabs.items()}
    opened = inputs.stored_choice(key, list(tabs))
    bound = inputs.showing(key, tabs[opened].title, lambda title: inputs.remember(key, names[title]))
    with inputs.open_tab(list(names), bound):
        tab = tabs[opened]
        _tab(tab, additions) if isinstance(tab, Tab) else _tabs(tab.key, tab.tabs, additions)


def _tab(tab: Tab, additions: Additions) -> None:
    visitor = session.visitor()
    with st.container(key="iaa-words", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(mark_terms(tab.words, visitor.page), unsafe_allow_html=True)
        for file in tab.files:
            downloads.button(file.label, partial(_content, file, visitor), file.name, icon=":material/download:")
        st.button("Show the code", icon=":material/code:", on_click=_show_code_of, args=[tab])
        additions.buttons(tab)
        # Streamlit allows one dialog, and on a slow connection both buttons can be pressed before either opens.
        if visitor.code_on_show is tab and not visitor.my_work.is_open:
            _code(additions.code(tab))
        else:
            _show_code_of(None)
    additions.row(tab)
    _number_row(tab, visitor)
    live_view(tab.key, lambda scene: with_class_meaning(tab.stage(scene)), tab.on_show, additions.offer)


def _number_row(tab: Tab, visitor: Visitor) -> None:
    """On a tab that needs classes, if it is set to a table whose target is a number or would have followed one."""
    scene = visitor.scene
    if visitor.page in upload.NUMBER_PAGES or not any(map(scene.has_number, tables_of_page(scene, visitor.page))):
        return
    for setting in (control.key for control in tab.inputs(scene) if control.key in LESSON_DATA):
        chosen = scene.settings.get(setting, "points")
        if scene.has_number(key := scene.source if chosen == "points" else chosen):
            shown = tables.own(key)
            with st.container(key="iaa-upload", horizontal=True, vertical_alignment="center", gap="xsmall"):
                if setting not in scene.settings:  # otherwise the view says so
                    words = f"{quoted(shown.table.name)} is not used here. {no_classes(shown.table.dataset)}"
                    st.markdown(plain(words), width="content")
                upload.ways_on_with_a_number(shown)
                tables.show_problem()


def _content(file: File, visitor: Visitor) -> str:
    return file.content(visitor.scene)


def _show_code_of(tab: Tab | None) -> None:
    """The visitor remembers it, because the page may run again just after the click."""
    session.visitor().code_on_show = tab


@st.dialog("The code behind this tab", width="large", on_dismiss=partial(_show_code_of, None))
def _code(code: Sequence[Any]) -> None:
    for path, source in listing(code):
        st.markdown(f"From `{path}`")
        st.code(source, language="python")
