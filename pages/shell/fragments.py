"""Fragments that lose nobody's change.

Streamlit sends the changes of one instant as one request, and runs only the first fragment among them. A live view
reports many times a second, so sooner or later a click elsewhere on the page shares an instant with it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

P = ParamSpec("P")


def fragment(body: Callable[P, None]) -> Callable[P, None]:
    """Like st.fragment, but the whole page runs if the request also changed a widget that would be left out."""

    @wraps(body)
    def checked(*args: P.args, **kwargs: P.kwargs) -> None:
        if _a_change_is_left_out():
            st.rerun()
        body(*args, **kwargs)

    return st.fragment(checked)


def _a_change_is_left_out() -> bool:
    run = get_script_run_ctx()
    if not run or not run.fragment_ids_this_run:
        return False
    state = run.session_state._state  # no public call tells which widgets a request changed
    return any(
        widget.fragment_id not in run.fragment_ids_this_run
        and name in state._new_widget_state.states
        and state._widget_changed(name)
        for name, widget in state._new_widget_state.widget_metadata.items()
    )
