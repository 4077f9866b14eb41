"""Having the browser keep the workspace and the settings: see pages/workspace/formats/storage.py."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from pages.lab.logbook import stored_runs
from pages.live.table_budget import ROOM
from pages.shell import component, session
from pages.shell.large_files import tables_of_page
from pages.shell.streamlit_internals import fragment
from pages.workspace.formats.packing import LARGEST_FILE
from pages.workspace.formats.storage import Lasting
from pages.workspace.scene import LAB_RUNS, Scene


@fragment
def keeper() -> None:
    """The last thing on every page. The browser's answers rerun only this, until a large file has arrived whole."""
    visitor = session.visitor()
    visitor.unchecked = {}
    scene, storage, name = visitor.scene, visitor.storage, f"iaa-keeper-{visitor.session}"
    report = component.reported(name, "report")
    if report and report["id"] != visitor.last_report:
        visitor.last_report = report["id"]
        known = storage.with_news(report.get("news", ()), scene.workspace)
        scene = visitor.scene = scene.with_workspace(storage.take(report, known))
        if scene.workspace is not known:
            visitor.reserved = {}
            st.rerun()
    needed = [*tables_of_page(scene, visitor.page), *visitor.fetched]
    without_room = _without_room(visitor, needed)
    message = storage.message(scene.workspace, [key for key in needed if key not in without_room])
    message["full"] = [scene.workspace.tables[key].name for key in without_room]
    visitor.scene = replace(scene, workspace=storage.lightened(scene.workspace, [*scene.tables_in_use, *needed]))
    message |= {"session": visitor.session, "restored": visitor.restored}
    message |= {"settings": session.settings_json(), "forget": visitor.forgetting}
    component.mount("keeper", name, message, "report")


def hear_of_all_tabs() -> Lasting | None:
    """For My work. None until the scene has the work of every tab, which the browser sends through `keeper`."""
    visitor = session.visitor()
    if not (answer := component.reported(_list_key(), "answer")):
        return None
    known = {run[0] for run in answer["runs"]}
    runs = [*answer["runs"], *(list(run) for run in stored_runs(visitor.scene.settings) if run.model not in known)]
    if runs:
        visitor.scene = visitor.scene.with_settings({LAB_RUNS: runs})
    return Lasting(**answer["lasting"])


def ask_about_all_tabs() -> None:
    """The answer reruns only My work. Streamlit hides a dialog while the whole page runs."""
    dialog = session.visitor().my_work
    message = {"listing": dialog.name, "saved": dialog.saved, "answered": dialog.lasting is not None}
    with st.container():  # the style sheet hides what is around a keeper
        component.mount("keeper", _list_key(), message, "answer")


def _list_key() -> str:
    return f"iaa-keeper-list-{session.visitor().my_work.name}"


def _without_room(visitor: session.Visitor, needed: list[str]) -> list[str]:
    """Reserve room for the files that the browser must send. Returns the keys of the tables that have to wait."""
    tables = visitor.scene.workspace.tables
    sources = {key: table.source for key, table in tables.items() if key in needed}
    absent = {key: source for key, source in sources.items() if source.content is None and not source.lost}
    sizes = {source.digest: min(source.size, LARGEST_FILE) for source in absent.values()}
    visitor.reserved = {
        digest: held for digest, size in sizes.items() if (held := visitor.reserved.get(digest) or ROOM.reserve(size))
    }
    return [key for key, source in absent.items() if source.digest not in visitor.reserved]


def forget_everything() -> None:
    """The browser then empties its storage and loads the page afresh, in every tab."""
    session.set_scene(Scene())
    session.visitor().forgetting = True
