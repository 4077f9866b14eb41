"""Inputs that edit the visitor's work. Each shows one value of it, and hands on what is typed or chosen."""

from __future__ import annotations

import secrets
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from pages.lectures.slides.file import LONGEST_TEXT, LONGEST_TITLE
from pages.shell import component, session

T = TypeVar("T")


@dataclass(frozen=True)
class Fields:
    """`about` says what these inputs are for, such as a slide and its step.

    A value goes in as its widget's default, never through the session state. That reaches the browser in one run
    only, and turning pages cuts runs short: the widget would then report an empty value, as if it had been typed.
    """

    about: object

    def line(self, label: str, value: str, on_change: Callable[[str], None], most: int = LONGEST_TITLE) -> None:
        st.text_input(label, value, most, autocomplete="off", **self._tied(label, value, on_change))

    def lines(self, label: str, value: str, on_change: Callable[[str], None], **more: Any) -> None:
        look: dict[str, Any] = {"height": 150, "max_chars": LONGEST_TEXT}
        st.text_area(label, value, **look | more, **self._tied(label, value, on_change))

    def count(self, label: str, value: int, most: int, on_change: Callable[[int], None], **more: Any) -> None:
        value = max(1, min(value, most))
        st.number_input(label, 1, most, value, **more, **self._tied(label, value, on_change))

    def menu(self, label: str, options: Mapping[T, str], value: T, on_change: Callable[[T], None], **more: Any) -> None:
        tied = self._tied(label, value, on_change, options)
        st.selectbox(label, options, list(options).index(value), options.__getitem__, **tied, **more)

    def buttons(self, label: str, options: Mapping[T, str], value: T, on_change: Callable[[T], None]) -> None:
        more: dict[str, Any] = {"format_func": options.__getitem__, "required": True, "label_visibility": "collapsed"}
        st.segmented_control(label, options, default=value, **more, **self._tied(label, value, on_change, options))

    def several(
        self, label: str, options: Mapping[str, str], chosen: Sequence[str], on_change: Callable[[list[str]], None]
    ) -> None:
        """A chosen name that is not among the options just now stays chosen: another setting may bring it back."""
        texts = {**options, **{name: name for name in chosen if name not in options}}
        all_texts, value = list(texts.values()), list(dict.fromkeys(chosen))
        texts = {name: f"{text} ({name})" if all_texts.count(text) > 1 else text for name, text in texts.items()}
        st.multiselect(label, texts, value, texts.__getitem__, **self._tied(label, value, on_change, texts))

    def _tied(self, label: str, value: Any, on_change: Callable[[Any], None], options: object = None) -> dict[str, Any]:
        """A widget is kept for as long as it shows the value. Otherwise a new one takes its place."""
        widgets = session.visitor().fields
        about, key = widgets.get(label, (None, ""))
        if about != (self.about, options) or key not in st.session_state or _tidy(st.session_state[key]) != value:
            name = zlib.crc32(repr((self.about, label)).encode())  # the same in every session: see web/typing.js
            key = f"iaa-field-{name:08x}-{secrets.token_hex(4)}"
            widgets[label] = (self.about, options), key

        def changed() -> None:
            nonlocal value
            # On a slow connection, the next request still names a widget that has left the page.
            if (typed := _tidy(session.widget_values().get(key, value))) != value:
                on_change(value := typed)

        return {"key": key, "on_change": session.action(key, changed)}


def confirm_texts() -> None:
    """Tell the browser what the text fields now hold. It keeps what was typed until it has heard that."""
    visitor = session.visitor()
    if visitor.fields:
        values = {key: _tidy(st.session_state[key]) for _, key in visitor.fields.values() if key in st.session_state}
        data = {"session": visitor.session, "texts": {key: text for key, text in values.items() if type(text) is str}}
        component.mount("typing", "iaa-keeper-typing", data)


def _tidy(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value
