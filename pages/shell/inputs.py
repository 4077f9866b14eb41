"""Streamlit's inputs, with their values in the scene: they survive a change of page and travel in share links."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from iaa_core.views.markup import Html
from pages.shell import session
from pages.shell.visitor import Widget
from pages.workspace.scene import LAB_TABLES, LESSON_DATA

T = TypeVar("T")


def recall(key: str) -> Any:
    """What was remembered. It may have come from a link, so check it."""
    return session.scene().settings.get(key)


def remember(key: str, value: Any) -> None:
    """Keep any value that JSON can hold."""
    session.set_scene(session.scene().with_settings({key: value}))


def choice(key: str, label: str, options: Iterable[T] | Mapping[T, str], **more: Any) -> T:
    """A menu of values, or of {value: text}. `more` goes to st.selectbox."""
    texts = _texts(options)
    return cast("T", menu(label, texts, bound_choice(key, list(texts)), **more))


def menu(label: str, options: Iterable[T] | Mapping[T, str], bound: Mapping[str, Any], **more: Any) -> T | None:
    """A menu with the arguments that `showing` gave. It is empty if their value is None."""
    texts, value = _texts(options), value_in(bound)
    index = list(texts).index(value) if value in texts else None
    return cast("T | None", st.selectbox(label, list(texts), index, texts.__getitem__, **bound, **more))


def switch(key: str, label: str) -> None:
    """It starts off."""
    session.confirm(key, value := recall(key) is True)
    st.toggle(label, value, **showing(key, value, lambda on: remember(key, on)))


def follow_data_page() -> None:
    """A link from the Data page shows the data that was on that page, whatever the lesson had been set to.

    A link from the Lab or Regression to the Data page names its table in the same way. A link from a page that needs
    classes names the table whose target is a number.
    """
    visitor, scene = session.visitor(), session.scene()
    table = st.query_params.get("table")
    if table in scene.workspace.tables and visitor.previous_page in ("Lab", "Regression"):
        visitor.previous_page, visitor.scene = "", scene.with_source(str(table))
    chosen = st.query_params.get("use") if visitor.previous_page else None
    if st.query_params.get("from") == "data" and visitor.previous_page == "Data":
        chosen = scene.source if scene.on_table else "points"
    if chosen in ("points", scene.source, *scene.workspace.tables):
        visitor.previous_page = ""
        keys = [key for key in (*LESSON_DATA, LAB_TABLES[0]) if key.startswith(f"{visitor.page.lower()}.")]
        visitor.scene = scene.with_settings(dict.fromkeys(keys, chosen))


def html(content: Html) -> None:
    """Markup from iaa_core.views. SVG needs a live view."""
    st.html(str(Html('<div class="iaa-html">{}</div>').format(content)))


def bound_choice(key: str, options: Sequence[Any]) -> dict[str, Any]:
    """The arguments that tie any widget which picks one of `options` to the scene."""
    return showing(key, stored_choice(key, options), lambda picked: remember(key, picked))


def stored_choice(key: str, options: Sequence[T]) -> T:
    """The option to show: the stored one, or else the first."""
    stored = recall(key)
    chosen = next((option for option in options if option == stored), options[0])
    session.confirm(key, chosen)
    return chosen


def _texts(options: Iterable[T] | Mapping[T, str]) -> dict[T, str]:
    return dict(options) if isinstance(options, Mapping) else {option: str(option) for option in options}


def showing(
    name: str,
    value: Any,
    on_change: Callable[[Any], object],
    about: object = None,
    tidy: Callable[[Any], Any] = lambda picked: picked,
) -> dict[str, Any]:
    """The arguments that hand what the user picks in a widget to `on_change`. Give it `value` as its default.

    A widget is kept for as long as it shows the value, and is `about` the same. Otherwise a new one takes its place.
    If we set the old one instead, a request that is already on its way would bring its old value back as a choice.
    """
    visitor = session.visitor()
    old = visitor.widgets.get(name)
    is_kept = old and old.about == about and old.key in st.session_state and tidy(st.session_state[old.key]) == value
    key = old.key if old and is_kept else f"{name}-{secrets.token_hex(4)}"
    visitor.widgets[name] = Widget(key, value, about)
    visitor.drawn.add(name)

    def changed() -> None:
        nonlocal value
        if (picked := tidy(session.widget_values().get(key, value))) != value:
            on_change(value := picked)

    return {"key": key, "on_change": session.action(key, changed)}


def value_in(bound: Mapping[str, Any]) -> Any:
    """The value that `showing` was given."""
    return session.visitor().widgets[bound["key"].rpartition("-")[0]].value


def open_tab(titles: Sequence[str], bound: Mapping[str, Any]) -> DeltaGenerator:
    """Draw tabs with the arguments that `showing` gave. Returns the open one, which is the only one to fill."""
    return st.tabs(titles, default=value_in(bound), **bound)[titles.index(value_in(bound))]
