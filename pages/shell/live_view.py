"""The live view on a page: controls, a board and panels that repaint during a drag.

The page only gives it a place. Its frames come from the route api/frame, and no Streamlit script runs for them.
Streamlit's own parts would not do: `st.slider` reports only when it is released, and a Plotly chart loses quick clicks.
"""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from iaa_core.errors import DataError, FitError
from iaa_core.views.frame import Frame, Panel
from pages.lessons.terms import names_in
from pages.live.protocol import Conversation, Request, StageOf
from pages.live.serialise import options_json
from pages.live.stage import Sheet, Stage
from pages.shell import component, session
from pages.shell.large_files import tables_of_page
from pages.shell.routes import OUTDATED, Endpoint, Header, Refusal
from pages.shell.visitor import LiveView, Visitor
from pages.workspace.formats.points import Json
from pages.workspace.scene import LAB_TABLES, LESSON_DATA, Scene


def live_view(
    key: str,
    stage_of: StageOf,
    on_show: Callable[[Scene], Scene] = lambda scene: scene,
    offer: Callable[[LiveView], None] | None = None,
) -> None:
    """`offer` draws the downloads of the view's `result`. The page runs again when there is a new result."""
    visitor = session.visitor()
    view = visitor.views.get(key) or LiveView(Conversation(visitor.pace), stage_of, on_show)
    view.stage_of, view.on_show, view.offers_files = _explained(stage_of), on_show, bool(offer)
    visitor.views[key] = view
    visitor.drawn.add(key)
    visitor.go_on_with(on_show(visitor.scene))
    if view.edition != visitor.edition:
        view.result = None
    with st.container(key=f"iaa-view-{key}"):
        _mount(key, {"options": options_json(key, Stage.saying("")), "edition": visitor.edition})
        if offer:
            offer(view)


def still_view(key: str, panel: Panel) -> None:
    """A panel that has no controls, and so comes with the page."""
    stage = Sheet(lambda values: Frame(panels=[panel])).stage(Scene(), key)
    _, reply = Conversation().reply(Scene(), lambda scene: stage, {})
    with st.container(key=f"iaa-view-{key}"):
        _mount(key, {"options": options_json(key, stage), "reply": reply | {"options": options_json(key, stage)}})


def send_glossary() -> None:
    """Have the browser mark the glossary's terms in the page's live views. Call it once on a page.

    A word that the visitor's tables use as a name is not taken for a term.
    """
    scene = session.scene()
    tables = (scene.workspace.tables[key] for key in tables_of_page(scene, session.visitor().page))
    names = {name for table in tables if not table.problem for name in names_in(table.dataset)}
    component.mount("glossary", "iaa-glossary", sorted(names))


def _mount(key: str, data: Json) -> None:
    component.mount("live", f"iaa-live-{key}".replace("__", "-"), data)


def _explained(stage_of: StageOf) -> StageOf:
    def stage(scene: Scene) -> Stage:
        try:
            return stage_of(scene)
        except (DataError, FitError) as error:
            return Stage.saying(str(error))

    return stage


def _answer(visitor: Visitor, header: Header, request: Request) -> Json:
    with visitor.between_page_runs():
        if not (view := visitor.views.get(header.about)):
            raise Refusal(*OUTDATED)
        conversation, before = view.conversation, visitor.scene
        if view.edition != visitor.edition:
            view.edition, view.result = visitor.edition, None
            conversation.begin()
        visitor.go_on_with(view.on_show(conversation.applied(before, view.stage_of, request)))
        scene = visitor.scene
        visitor.storage.note_edits(scene.workspace, request.get("edits", {}))
        is_change = bool(request.get("set") or request.get("edits"))
        visitor.outdated |= _tables_differ(before, scene) or (is_change and visitor.menu_is_open)
    stage, reply = conversation.reply(scene, view.stage_of, request)
    with visitor.between_page_runs():
        if view.edition == visitor.edition:
            for control in stage.shown:
                session.confirm(control.key, stage.values[control.key])
            if stage.stores:
                visitor.go_on_with(visitor.scene.with_settings(stage.stores))
            visitor.outdated |= view.offers_files and stage.result is not view.result
            view.result = stage.result
    return reply | {"options": options_json(header.about, stage)}


def _tables_differ(before: Scene, after: Scene) -> bool:
    """The page names the tables in use, and reads them if they are large."""
    other_table = before.source != after.source and (before.own_table or after.own_table)
    other_lab = before.settings.get(LAB_TABLES[0]) != after.settings.get(LAB_TABLES[0])
    other_lesson = after.own_table and any(before.settings.get(key) != after.settings.get(key) for key in LESSON_DATA)
    return bool(other_table or other_lesson) or other_lab or before.tables_in_use != after.tables_in_use


ENDPOINT = Endpoint("frame", _answer, 2**21, Request, for_frames=True)
