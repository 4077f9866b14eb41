"""Having the browser keep the workspace and the settings: see pages/workspace/formats/storage.py."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Required, TypedDict
from uuid import uuid4

import streamlit as st

from pages.lab.logbook import stored_runs
from pages.lectures.slides import library
from pages.live.table_budget import TABLE_BUDGET
from pages.shell import component, downloads, resuming, session
from pages.shell.large_files import tables_of_page
from pages.shell.routes import Endpoint, Header
from pages.shell.visitor import Visitor
from pages.workspace.formats.packing import LARGEST_FILE
from pages.workspace.formats.points import Json
from pages.workspace.formats.storage import Lasting, with_pictures_apart
from pages.workspace.scene import LAB_RUNS, Scene


class Part(TypedDict):
    name: str
    text: str | None


class Report(TypedDict, total=False):
    """What the browser holds. A new session is first sent all its records as news, and then what is `kept`."""

    news: list[tuple[int, str, Any]]
    opening: bool
    kept: resuming.Kept
    ack: Required[int]
    lacking: Required[list[str]]
    part: Part | None
    pictures: str  # the digest of the last lecture's pictures that it was sent


def keep_work() -> None:
    """The last thing on every page. It tells the browser what to fetch from the routes."""
    visitor = session.visitor()
    _lighten(visitor)
    sources = [visitor.workspace.tables[key].source for key in _needed(visitor)]
    behind = visitor.storage_is_behind or any(source.file is None and not source.lost for source in sources)
    data = {"session": visitor.session, "restored": visitor.restored, "settings": visitor.settings_json()}
    data |= {"behind": behind, "forget": visitor.forgetting, "downloads": downloads.asked(), "run": uuid4().hex}
    component.mount("browserStorage", "iaa-unseen", data)


def _answer(visitor: Visitor, header: Header, report: Report) -> Json:
    with visitor.between_page_runs():
        storage, scene = visitor.storage, visitor.scene
        news = [(number, key, _shared(stored)) for number, key, stored in report.get("news", ())]
        if report.get("opening"):
            if not visitor.restored:
                visitor.stored = storage.with_news(news, visitor.stored)
                if "kept" in report:
                    resuming.restore(report["kept"])
            return {}
        known = storage.with_news(news, scene.workspace)
        if (workspace := storage.take(report, known)) is not known:
            visitor.reserved, visitor.outdated = {}, True
        if workspace is not scene.workspace:
            visitor.scene = scene.with_workspace(workspace)
        needed = _needed(visitor)
        without_room = _without_room(visitor, needed)
        message = storage.message(visitor.workspace, [key for key in needed if key not in without_room])
        message["full"] = [visitor.workspace.tables[key].name for key in without_room]
        if "pictures" in report:
            message["changes"] = [with_pictures_apart(change, report["pictures"]) for change in message["changes"]]
        _lighten(visitor)
        return message


ENDPOINT = Endpoint("work", _answer, 24 * 2**20, Report)


def _shared(stored: Any) -> Any:
    has_text = isinstance(stored, dict) and isinstance(stored.get("text"), str)
    return stored | {"text": library.one_copy(stored["text"])} if has_text else stored


def _needed(visitor: Visitor) -> list[str]:
    keys = [*tables_of_page(visitor.scene, visitor.page), *visitor.fetched]
    return [key for key in keys if key in visitor.workspace.tables]


def _lighten(visitor: Visitor) -> None:
    scene = visitor.scene
    workspace = visitor.storage.lightened(scene.workspace, [*scene.tables_in_use, *_needed(visitor)])
    visitor.go_on_with(replace(scene, workspace=workspace))


def hear_of_all_tabs() -> Lasting | None:
    """For My work. None until the scene has the work of every tab, which the browser sends as news."""
    visitor = session.visitor()
    if not (answer := component.reported(_list_key())):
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
    with st.container():  # the style sheet hides what is around it
        component.mount("workList", _list_key(), message | {"downloads": downloads.asked(), "run": uuid4().hex})


def _list_key() -> str:
    return f"iaa-unseen-list-{session.visitor().my_work.name}"


def _without_room(visitor: Visitor, needed: list[str]) -> list[str]:
    """Reserve room for the files that the browser must send. Returns the keys of the tables that have to wait."""
    tables = visitor.scene.workspace.tables
    sources = {key: table.source for key, table in tables.items() if key in needed}
    absent = {key: source for key, source in sources.items() if source.file is None and not source.lost}
    sizes = {source.digest: min(source.size, LARGEST_FILE) for source in absent.values()}
    visitor.reserved = {
        digest: held
        for digest, size in sizes.items()
        if (held := visitor.reserved.get(digest) or TABLE_BUDGET.reserve(size))
    }
    return [key for key, source in absent.items() if source.digest not in visitor.reserved]


def forget_everything() -> None:
    """The browser then empties its storage and loads the page afresh, in every tab."""
    session.set_scene(Scene())
    session.visitor().forgetting = True
