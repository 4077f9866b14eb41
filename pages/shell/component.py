"""Serving the JavaScript modules in web/, and mounting them as Streamlit components."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.components import v1, v2

from pages.shell import streamlit_internals
from pages.shell.version import VERSION, WEB

# The address is relative, since a host may serve the app under a prefix. It names the version, so a browser's cache
# never mixes two. A page that is still open when another version starts loads itself again, with its work.
_LOADER = """
const {{ dataset }} = document.documentElement;
dataset.version ??= dataset.work ? "earlier" : "{version}";
if (dataset.version !== "{version}") await new Promise(() => location.reload());
const folder = location.pathname.replace(/\\/(lectures|data|trees|bayes|svm|neural|evaluate|lab|practice)?\\/?$/, "");
const address = new URL(`${{folder}}/component/{name}/main.js`, location.href).href;
export default (await import(address)).{export};
"""
_mounters: WeakKeyDictionary[Any, dict[str, Callable[..., Any]]] = WeakKeyDictionary()


def mount(export: str, key: str, data: Any, event: str, on_event: Callable[[], None] = lambda: None) -> None:
    """Call main.js's function `export` with `data`. What it reports as `event` is then in `reported(key, event)`."""
    registered = _mounters.setdefault(streamlit_internals.server(), {})
    if export not in registered:
        name = v1.declare_component(VERSION, path=WEB).name
        registered[export] = v2.component(
            f"iaa-{export}", js=_LOADER.format(name=name, export=export, version=VERSION), isolate_styles=False
        )
    registered[export](key=key, data=data, **{f"on_{event}_change": on_event})


def reported(key: str, event: str) -> Any:
    return (st.session_state.get(key) or {}).get(event)
