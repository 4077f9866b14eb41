"""Having the browser keep the workspace and the settings: see pages/sharing/storage.py."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from iaa_core.scene import Scene
from pages.shell import component, session
from pages.shell.streamlit_internals import fragment


@fragment
def keeper() -> None:
    """The last thing on every page. The browser's answers rerun only this, until a large file has arrived whole."""
    visitor = session.visitor()
    visitor.unchecked = {}
    scene, storage, name = visitor.scene, visitor.storage, f"iaa-keeper-{visitor.session}"
    report = component.reported(name, "report")
    if report and report["id"] != visitor.last_report:
        visitor.last_report = report["id"]
        if (workspace := storage.take(report, scene.workspace)) is not scene.workspace:
            visitor.scene = replace(scene, workspace=workspace)
            st.rerun()
    needed = [*scene.tables_in_use, *visitor.fetched]
    message = storage.message(scene.workspace, needed)
    visitor.scene = replace(scene, workspace=storage.lightened(scene.workspace, needed))
    message |= {"session": visitor.session, "restored": visitor.restored}
    message |= {"settings": session.settings_json(), "forget": visitor.forgetting}
    component.mount("keeper", name, message, "report")


def forget_everything() -> None:
    """The browser then empties its storage and loads the page afresh, in every tab."""
    session.set_scene(Scene())
    session.visitor().forgetting = True
