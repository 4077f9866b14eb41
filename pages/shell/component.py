"""Mounting a function of web/main.js as a Streamlit component."""

from __future__ import annotations

from typing import Any

import streamlit as st

from pages.shell.assets import FOLDER, VERSION
from pages.workspace.formats.document import PAGES

UNREACHABLE = (
    "This page cannot reach its server at the address api/. Reload the page. "
    "If that does not help, the app's host must pass on the requests to that address."
)

# The address is relative, since a host may serve the app under a prefix. It names the version, so a browser's cache
# never mixes two. A page that is still open when another version starts loads itself again, with its work.
_LOADER = f"""
const {{ dataset }} = document.documentElement;
dataset.version ??= dataset.work ? "earlier" : "{VERSION}";
if (dataset.version !== "{VERSION}") await new Promise(() => location.reload());
if (/[?&]figure=1(&|$)/.test(location.search)) dataset.figure = "";
const folder = location.origin + location.pathname.replace(/\\/({"|".join(PAGES).lower()})?\\/?$/, "") + "/{FOLDER}";
const put = (tag, more) => document.body.prepend(Object.assign(document.createElement(tag), more));
const styles = (onload, onerror) => put("link", {{ rel: "stylesheet", href: `${{folder}}/app.css`, onload, onerror }});
const fail = () => new Promise(() => put("p", {{ id: "iaa-unreachable", role: "alert", innerText: {UNREACHABLE!r} }}));
window.iaaLoading ??= Promise.all([import(`${{folder}}/app.js`), new Promise(styles)]).catch(fail);
const [main] = await window.iaaLoading;
dataset.styled = "";
"""
STYLE_WHILE_LOADING = """
html:not([data-styled]) [data-testid=stMainBlockContainer] { visibility: hidden }
#iaa-unreachable { position: fixed; inset: 4rem 1rem auto; z-index: 9; padding: 1rem; color: #fff; background: #8f1d1d }
"""


def mount(export: str, key: str, data: Any) -> None:
    """Call main.js's function `export` with `data`. It can have the page run again, by setting its state `report`."""
    component = st.components.v2.component(
        f"iaa-{export}", js=f"{_LOADER}export default main.{export};", isolate_styles=False
    )
    component(key=key, data=data, on_report_change=lambda: None)


def reported(key: str) -> Any:
    return (st.session_state.get(key) or {}).get("report")
