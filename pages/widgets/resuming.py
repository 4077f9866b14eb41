"""Where a new session's scene comes from: a link in the address, and what the browser kept through a reload."""

from __future__ import annotations

import zlib

import streamlit as st

from iaa_core.errors import DataError
from iaa_core.sharing import links
from iaa_core.sharing.kept import packed_table, restored
from iaa_core.views.wire import points_json
from pages.widgets import component, state


def open_link() -> str:
    """Take the scene from the address, once. Returns what is wrong with it, if anything."""
    token = st.query_params.get("scene")
    if token is None or token == st.session_state.get("iaa-link"):
        return ""
    if _fingerprint(token) == st.session_state.get("iaa-restored-link"):
        return ""  # the back button after a reload: the scene in hand is this link with later edits
    try:
        state.set_scene(links.open_token(token).scene)
    except DataError as error:
        del st.query_params["scene"]
        return f"{error} Here is the usual start instead."
    st.session_state["iaa-link"], st.session_state["iaa-opened"] = token, "link"
    state.visitor().unchecked = dict(state.scene().settings)
    return ""


def _fingerprint(token: str) -> str:
    return f"{zlib.crc32(token.encode()):08x}"


def keep() -> None:
    """Have the browser keep the settings and the table, and take back what it kept if this session is a new one."""
    state.visitor().unchecked = {}
    link = st.session_state.get("iaa-link")
    data = {
        "session": state.session(),
        "link": link and _fingerprint(link),
        "settings": state.settings_json(),
        "restored": st.session_state.get("iaa-restored", False),
    }
    if opened := st.session_state.pop("iaa-opened", None):
        sketches = {key: points_json(points) for key, points in state.scene().sketches.items()}
        data["opened"] = {"sketches": sketches, "file": opened == "file"}
    # Every request repeats each component's last report. A new key drops this large one once it has been used.
    component.mount("keeper", "iaa-keeper-done" if data["restored"] else "iaa-keeper", data, "kept", _restore)
    if table := state.upload():
        if st.session_state.get("iaa-packed", (None,))[0] is not table:
            st.session_state["iaa-packed"] = table, packed_table(table)
        # In a component of its own its message never changes, so Streamlit sends it only once.
        packed = {"session": state.session(), "table": st.session_state["iaa-packed"][1]}
        component.mount("tableKeeper", "iaa-keeper-table", packed, "unused")
    if remark := st.session_state.pop("iaa-not-restored", ""):
        st.toast(remark, duration="infinite")


def _restore() -> None:
    """Lay what the browser kept over a new session's scene."""
    kept = component.reported("iaa-keeper", "kept")
    if kept and kept["session"] == state.session() and not st.session_state.get("iaa-restored"):
        st.session_state["iaa-restored"] = True
        st.session_state["iaa-restored-link"] = kept["link"]
        scene, st.session_state["iaa-not-restored"] = restored(
            state.scene(), kept["settings"], kept["sketches"], kept["table"]
        )
        state.set_scene(scene)
