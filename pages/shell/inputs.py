"""Streamlit's inputs, with their values in the scene: they survive a change of page and travel in share links."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

import streamlit as st

from iaa_core.controls import LONGEST_TEXT
from iaa_core.data.builtin import TABLES
from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError
from iaa_core.scene import LESSON_DATA
from iaa_core.views.markup import Html
from pages.lessons.playground import drawing_hint
from pages.live.stage import MINE
from pages.shell import session
from pages.shell.messages import plain as plain

T = TypeVar("T")
Number = TypeVar("Number", int, float)


def recall(key: str, default: Any = None) -> Any:
    """What was remembered. It may have come from a link, so check it."""
    return session.scene().settings.get(key, default)


def remember(key: str, value: Any) -> None:
    """Keep any value that JSON can hold."""
    session.set_scene(session.scene().with_settings({key: value}))


def choice(key: str, label: str, options: Iterable[T] | Mapping[T, str], default: T | None = None, **more: Any) -> T:
    """A menu of values, or of {value: text}. `more` goes to st.selectbox."""
    texts = _texts(options)
    bound = bound_choice(key, list(texts), default)
    return cast("T", st.selectbox(label, list(texts), format_func=texts.__getitem__, **bound, **more))


def pills(key: str, label: str, options: Iterable[T] | Mapping[T, str], default: T | None = None, **more: Any) -> T:
    """A few options side by side. `more` goes to st.segmented_control."""
    texts = _texts(options)
    bound = bound_choice(key, list(texts), default)
    shown = {option: plain(text) for option, text in texts.items()}
    return cast(
        "T", st.segmented_control(label, list(texts), format_func=shown.__getitem__, required=True, **bound, **more)
    )


def number(key: str, label: str, default: Number, low: Number, high: Number, step: Number, **more: Any) -> Number:
    """A whole number if the default and the step are ints. `more` goes to st.number_input."""
    kind: Any = int if isinstance(default, int) and isinstance(step, int) else float
    value = recall(key)
    usable = isinstance(value, int | float) and low <= value <= high
    bound = _bind(key, kind(value if usable else min(max(default, low), high)))
    return cast("Number", st.number_input(label, kind(low), kind(high), step=kind(step), **bound, **more))


def switch(key: str, label: str, default: bool = False, **more: Any) -> bool:
    value = recall(key)
    return st.toggle(label, **_bind(key, value if isinstance(value, bool) else default), **more)


def text(key: str, label: str, default: str = "", **more: Any) -> str:
    value = recall(key)
    bound = _bind(key, value[:LONGEST_TEXT] if isinstance(value, str) else default)
    return str(st.text_input(label, **bound, **more))[:LONGEST_TEXT]


def pick_table(
    key: str,
    builtins: Sequence[str],
    points: bool = True,
    label: str = "Table",
    examples: Mapping[str, Dataset] | None = None,
    **more: Any,
) -> Dataset:
    """A menu of `examples`, built-in tables, the visitor's tables and the board's points. A table in use is preset."""
    scene = session.scene()
    options = {name: table.name for name, table in (examples or {}).items()}
    options |= {name: TABLES[name] for name in [*builtins, scene.source] if name in TABLES}
    options |= scene.own_tables
    if points:
        options["points"] = MINE
    chosen = data_choice(key, label, options, scene.source if scene.on_table else None, **more)
    if chosen == "points":
        if hint := drawing_hint(scene.points):
            raise DataError(f"The Playground's board has nothing to learn from yet. {scene.origin.problem or hint}")
        return scene.points.as_dataset()
    return examples[chosen] if examples and chosen in examples else scene.dataset(chosen)


def data_choice(key: str, label: str, options: Mapping[str, str], default: str | None, **more: Any) -> str:
    """A lesson's choice of data, stored under one of the keys in LESSON_DATA."""
    chosen = _stored_choice(key, list(options), default)
    session.confirm(key, chosen)
    return data_menu(key, label, options, chosen, lambda picked: remember(key, picked), **more)


def data_menu(
    key: str, label: str, options: Mapping[str, str], chosen: str, on_change: Callable[[str], object], **more: Any
) -> str:
    """A menu that lists the visitor's tables, whose names may change or be the same as ours."""
    own, names = session.scene().own_tables, list(options.values())
    # Streamlit tells options apart by their text, and does not notice that the text of the chosen one has changed.
    texts = {k: f"{name} (mine)" if k in own and names.count(name) > 1 else name for k, name in options.items()}
    bound = showing(f"{key}-{zlib.crc32(repr(own).encode())}", chosen, on_change)
    return str(st.selectbox(label, list(texts), format_func=texts.__getitem__, **bound, **more))


def follow_data_page() -> None:
    """A link from the Data page shows the data that was on that page, whatever the lesson had been set to."""
    visitor, scene = session.visitor(), session.scene()
    if st.query_params.get("from") == "data" and visitor.previous_page == "Data":
        visitor.previous_page = ""
        keys = [key for key in LESSON_DATA if key.startswith(f"{visitor.page.lower()}.")]
        visitor.scene = scene.with_settings(dict.fromkeys(keys, scene.source if scene.on_table else "points"))


def html(content: Html) -> None:
    """Markup from iaa_core.views. SVG needs a `live_panel`."""
    st.html(str(Html('<div class="iaa-html">{}</div>').format(content)))


def plot(figure: Any, key: str | None = None) -> None:
    st.plotly_chart(figure, key=key, config={"displayModeBar": False})


def bound_choice(key: str, options: Sequence[Any], default: Any = None) -> dict[str, Any]:
    """The arguments that tie any widget which picks one of `options` to the scene."""
    return _bind(key, _stored_choice(key, options, default))


def _stored_choice(key: str, options: Sequence[Any], default: Any) -> Any:
    wanted = [*([recall(key)] if key in session.scene().settings else []), default, *options[:1]]
    return next((option for want in wanted for option in options if option == want), None)


def _texts(options: Iterable[T] | Mapping[T, str]) -> dict[T, str]:
    return dict(options) if isinstance(options, Mapping) else {option: str(option) for option in options}


def showing(key: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The arguments that make the widget `key` show `value`, and hand what the user picks to `on_change`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value

    def changed() -> None:
        # On a slow connection, the next request still names a widget that has left the page, with its old value.
        if (picked := st.session_state.get(key, value)) != value:
            on_change(picked)

    return {"key": key, "on_change": changed}


def _bind(key: str, value: Any) -> dict[str, Any]:
    session.confirm(key, value)
    return showing(key, value, lambda picked: remember(key, picked))
