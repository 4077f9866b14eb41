"""The live view on a page: controls, a board and panels that repaint during a drag. Only its own fragment reruns."""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from pages.live.protocol import Conversation, StageOf
from pages.live.serialise import options_json
from pages.shell import component, session, share
from pages.shell.messages import explaining
from pages.shell.streamlit_internals import fragment
from pages.workspace.scene import LAB_TABLES, Scene

_ONLY_FULL_SCREEN = {"displayModeBar": True, "modeBarButtonsToRemove": ["toImage", "select2d", "lasso2d"]}


def live_view(
    key: str,
    stage_of: StageOf,
    on_show: Callable[[Scene], Scene] = lambda scene: scene,
    offer: Callable[[object], None] = lambda result: None,
) -> None:
    """`offer` draws the downloads of a stage's `result`."""
    visitor = session.visitor()
    conversation = visitor.conversations[key]
    conversation.begin(visitor.session)
    with st.container(key=f"iaa-view-{key}"):
        _converse(key, conversation, stage_of, on_show, offer)


@fragment
def _converse(
    key: str,
    conversation: Conversation,
    stage_of: StageOf,
    on_show: Callable[[Scene], Scene],
    offer: Callable[[object], None],
) -> None:
    with explaining():
        name = f"iaa-live-{key}".replace("__", "-")
        request = conversation.unanswered(component.reported(name, "request"))
        visitor, before = session.visitor(), session.scene()
        visitor.scene = conversation.applied(before, stage_of, request)
        visitor.storage.note_edits(visitor.scene.workspace, request.get("edits", {}))
        if visitor.scene is not before and _page_is_outdated(before, visitor):
            st.rerun()
        visitor.scene = on_show(visitor.scene)
        stage, reply = conversation.reply(visitor.scene, stage_of, request)
        for control in stage.shown:
            session.confirm(control.key, stage.values[control.key])
        reply["options"] = options_json(key, stage)
        visitor.scene = visitor.scene.with_settings(stage.stores) if stage.stores else visitor.scene
        if request.get("set") or stage.stores:
            reply["settings"] = session.settings_json()
        component.mount("live", name, reply, "request")
        if conversation.figure is not None:
            st.plotly_chart(conversation.figure, key=f"iaa-figure-{key}", config=_ONLY_FULL_SCREEN)
        offer(stage.result)
        conversation.raise_failure()


def _page_is_outdated(before: Scene, visitor: session.Visitor) -> bool:
    """Whether a change made in a live view also changes something outside it."""
    after = visitor.scene
    other_table = before.source != after.source and (before.own_table or after.own_table)
    return (
        bool(other_table)
        or before.tables_in_use != after.tables_in_use
        or before.settings.get(LAB_TABLES[0]) != after.settings.get(LAB_TABLES[0])
        or visitor.storage.is_behind(after.workspace)
        or share.a_menu_is_open()
    )
