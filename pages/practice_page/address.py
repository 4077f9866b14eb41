"""Which problem is on show. The page's address says, so that a class can share it; the scene keeps a copy."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from iaa_core.errors import DataError
from iaa_core.practice.kinds import KINDS, LAST_SEED, checked_kind, checked_seed
from pages.shell import inputs
from pages.shell.messages import plain

T = TypeVar("T")


def choose_problem() -> tuple[str, int]:
    kind, seed = _setting("kind", checked_kind, next(iter(KINDS))), _setting("seed", checked_seed, 1)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Kind of problem", list(KINDS), format_func=lambda key: KINDS[key].title, width=230, **_tied("kind")
        )
        st.number_input("Problem number", 0, LAST_SEED, width=170, **_tied("seed"))
        following = "seed", (seed + 1) % (LAST_SEED + 1)
        st.button("Next problem", icon=":material/arrow_forward:", on_click=_go, args=following)
        st.caption("The page's address opens this same problem for everyone.", width="content")
    return kind, seed


def _setting(name: str, checked: Callable[[object], T], default: T) -> T:
    """The address wins over what was remembered."""
    key = f"practice.problem.{name}"
    try:
        value = checked(st.query_params.get(name, inputs.recall(key, default)))
    except DataError as error:
        st.warning(plain(f"{error} Here is another problem instead."), icon=":material/link_off:")
        value = default
    st.session_state[key] = value
    inputs.remember(key, value)
    _go(name, value)
    return value


def _tied(name: str) -> dict[str, Any]:
    key = f"practice.problem.{name}"
    return {"key": key, "on_change": lambda: _go(name, st.session_state[key])}


def _go(name: str, value: object) -> None:
    if st.query_params.get(name) != str(value):
        st.query_params[name] = str(value)
