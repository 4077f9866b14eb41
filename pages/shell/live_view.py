"""The live view: controls, a board and panels that repaint during a drag. Only its own fragment reruns."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from iaa_core.controls import Control, Values
from iaa_core.data.points import MOST_POINTS, Points
from iaa_core.scene import Scene
from iaa_core.views import palette
from iaa_core.views.frame import Frame
from pages.live.protocol import Conversation
from pages.live.stage import Stage, board_stage, panel_stage
from pages.shell import component, session, share
from pages.shell.fragments import fragment
from pages.shell.messages import explaining

_PALETTE = [
    {"colour": palette.colour(label), "marker": palette.marker(label), "glyph": palette.glyph(label)}
    for label in range(len(palette.COLOURS))
]


def live_board(
    key: str,
    render: Callable[..., Frame],
    controls: Sequence[Control] | Callable[[Points, Values], Sequence[Control]] = (),
    examples: Mapping[str, Points] | None = None,
    *,
    mine: bool = True,
    editable: bool = True,
    tool: str = "point",
    ghost: bool = False,
) -> None:
    """A board on one of the `examples` or, with `mine`, on the Playground's points. values["data"] names the choice.

    `render(points, values)` must be pure. With `ghost` it also gets `earlier=`, the points before the last edit.
    `tool` is the one first in hand.
    """

    def draw(points: Points, values: Values, earlier: Points | None) -> Frame:
        return render(points, values, earlier=earlier) if ghost else render(points, values)

    live_view(
        key,
        lambda scene: board_stage(scene, key, draw, controls, examples or {}, mine),
        editable=editable,
        tool=tool,
    )


def live_panel(
    key: str,
    render: Callable[[Values], Frame],
    controls: Sequence[Control] | Callable[[Values], Sequence[Control]] = (),
) -> None:
    """Controls and panels without a board. It is also the way to show an SVG."""
    live_view(key, lambda scene: panel_stage(scene, key, render, controls))


def live_view(
    key: str,
    stage_of: Callable[[Scene], Stage],
    *,
    editable: bool = False,
    tool: str = "point",
) -> None:
    exchange = st.session_state.setdefault(f"iaa-exchange-{key}", Conversation())
    exchange.begin(session.visitor().session)
    options = {"key": key, "editable": editable, "tool": tool, "mostPoints": MOST_POINTS, "palette": _PALETTE}
    _converse(exchange, stage_of, options)


@fragment
def _converse(
    exchange: Conversation,
    stage_of: Callable[[Scene], Stage],
    options: dict[str, Any],
) -> None:
    with explaining():
        name = f"iaa-live-{options['key']}".replace("__", "-")
        request = exchange.unanswered(component.reported(name, "request"))
        visitor, before = session.visitor(), session.scene()
        visitor.scene = exchange.applied(before, stage_of, request)
        visitor.storage.note_edits(visitor.scene.workspace, request.get("edits", {}))
        if visitor.scene is not before and _page_is_outdated(before, visitor):
            st.rerun()
        stage, reply = exchange.reply(session.scene(), stage_of, request)
        for control in stage.shown:
            session.confirm(stage.prefix + control.key, stage.values[control.key])
        reply["options"] = options | {"board": stage.points is not None}
        if request.get("set"):
            reply["settings"] = session.settings_json()
        component.mount("live", name, reply, "request")
        exchange.raise_failure()


def _page_is_outdated(before: Scene, visitor: session.Visitor) -> bool:
    """Whether a change made in a live view also changes something outside it."""
    after = visitor.scene
    other_table = before.source != after.source and (before.own_table or after.own_table)
    return bool(other_table) or visitor.storage.is_behind(after.workspace) or share.a_menu_is_open()
