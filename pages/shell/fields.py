"""Inputs that edit the visitor's work. Each shows one value of it, and hands on what is typed or chosen."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from pages.lectures.slides.file import LONGEST_TEXT, LONGEST_TITLE
from pages.shell import component, inputs, session

T = TypeVar("T")
_FIELD = "iaa-field-"


@dataclass(frozen=True)
class Fields:
    """`about` says what these inputs are for, such as a slide and its step."""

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
        name = zlib.crc32(repr((self.about, label)).encode())  # the same in every session: see web/typing.js
        return inputs.showing(f"{_FIELD}{name:08x}", value, on_change, options, _tidy)


def confirm_texts() -> None:
    """Tell the browser what the text fields now hold. It keeps what was typed until it has heard that."""
    visitor = session.visitor()
    fields = (widget for name, widget in visitor.widgets.items() if name.startswith(_FIELD) and name in visitor.drawn)
    if texts := {field.key: field.value for field in fields if type(field.value) is str}:
        component.mount("typing", "iaa-unseen-typing", {"session": visitor.session, "texts": texts})


def _tidy(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value
