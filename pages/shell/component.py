"""Serving the JavaScript modules in web/, and mounting them as Streamlit components."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.components import v1, v2

from pages.shell import streamlit_internals

FOLDER = Path(__file__).parent.parent / "live" / "web"

# The address is relative, since a host may serve the app under a prefix. It changes with the files' content, so a
# browser never mixes modules of two versions.
_VERSION = f"{zlib.crc32(b''.join(path.read_bytes() for path in sorted(FOLDER.glob('*.js')))):08x}"
_LOADER = """
const folder = location.pathname.replace(/\\/(lectures|data|trees|bayes|svm|neural|evaluate|lab|practice)?\\/?$/, "");
const address = new URL(`${{folder}}/component/{name}/main.js`, location.href).href;
export default (await import(address)).{export};
"""
_mounters: WeakKeyDictionary[Any, dict[str, Callable[..., Any]]] = WeakKeyDictionary()


def mount(export: str, key: str, data: Any, event: str, on_event: Callable[[], None] = lambda: None) -> None:
    """Call main.js's function `export` with `data`. What it reports as `event` is then in `reported(key, event)`."""
    registered = _mounters.setdefault(streamlit_internals.server(), {})
    if export not in registered:
        name = v1.declare_component(_VERSION, path=FOLDER).name
        registered[export] = v2.component(
            f"iaa-{export}", js=_LOADER.format(name=name, export=export), isolate_styles=False
        )
    registered[export](key=key, data=data, **{f"on_{event}_change": on_event})


def reported(key: str, event: str) -> Any:
    return (st.session_state.get(key) or {}).get(event)
