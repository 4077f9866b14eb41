"""The server's half of the conversation with one live view. pages/live/web/link.js is the browser's half.

The browser owns the points and the controls. A request carries every change that has not been acknowledged yet, as
whole values, so it does no harm to repeat one or to miss one. Edits name the drawing that they belong to, so a
change of data that crosses them on the way loses nothing.
"""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from iaa_core.controls import Slider
from iaa_core.data.points import DRAWING_AREA, Points
from iaa_core.errors import DataError
from iaa_core.scene import Scene
from iaa_core.views.frame import Frame
from pages.live import serialise
from pages.live.scheduler import SCHEDULER
from pages.live.serialise import Json
from pages.live.stage import Stage

AHEAD_SECONDS = 0.08
"""How long one batch of frames that nobody has asked for yet may take."""
COSTLY_SECONDS = 0.4
"""Where frames take longer, none are computed ahead: a real request would wait behind one."""


@dataclass
class Conversation:
    """`revision` changes whenever the page may have changed how a setting looks, which voids earlier frames."""

    revision: str = ""
    _runs: int = 0
    _failure: Exception | None = None
    _answered: tuple[Any, Any] = (None, 0)
    _stroke: Any = None
    _earlier: dict[str, Points] = field(default_factory=dict)
    _costly: set[tuple[str, int]] = field(default_factory=set)
    _last_was_costly: bool = False
    _hovered: tuple[Any, Frame] | None = None  # a frame is kept only if the pointer will ask it for more

    def begin(self, session: str) -> None:
        """The page around the view has run."""
        self._runs += 1
        self.revision = f"{session}.{self._runs}"

    def unanswered(self, request: Any) -> Json:
        """The request if it is a new one, and an empty one otherwise: Streamlit repeats the last on every run."""
        if not isinstance(request, dict) or (request.get("client"), request.get("seq")) == self._answered:
            return {}
        if request.get("revision", self.revision).split(".")[0] != self.revision.split(".")[0]:
            return {}  # it was meant for a session before a restart, and comes again once this one has the work
        self._answered = request.get("client"), request.get("seq")
        return request

    def raise_failure(self) -> None:
        """Raise a fault of ours that `reply` held back so that the view could still be shown."""
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def reply(self, scene: Scene, stage_of: Callable[[Scene], Stage], asked: Json) -> tuple[Stage, Json]:
        """The answer to a request that has been applied. To an empty one, it is all that a fresh view needs."""
        stage = stage_of(scene)
        reply: Json = {
            "client": self._answered[0],
            "ack": self._answered[1],
            "revision": self.revision,
            "controls": [serialise.control_json(control) for control in stage.shown],
            "values": _values_json(stage),
            "digest": "",
        }
        in_step = asked.get("revision") == self.revision
        if stage.origin and stage.points is not None:
            key, digest = scene.drawing_key(stage.origin.key), stage.points.digest
            reply |= {"sketch": key, "name": scene.workspace.drawing_name(key), "digest": digest}
            reply |= {"edited": key in scene.workspace.drawings, "dataKeys": stage.data_keys}
            reply["original"] = stage.origin.points.digest
            points, edits = serialise.points_json(stage.points), asked.get("edits", {})
            if not in_step or (edits[key] != points if key in edits else asked.get("digest") != digest):
                reply["points"] = points
        if asked.get("need") or not in_step or asked.get("digest") != reply["digest"]:
            with SCHEDULER.serving():
                reply["frame"], self._last_was_costly = self._timed_json(stage)
        elif asked.get("hover"):
            on_hover = self._frame(stage).on_hover
            marks = on_hover(*map(float, asked["hover"])) if on_hover else ()
            reply["hover"] = serialise.marks_json(marks, stage.points.view if stage.points else DRAWING_AREA)
        elif asked.get("ahead"):
            reply["ahead"] = self._ahead(scene, stage_of, stage, asked["ahead"])
        return stage, reply

    def applied(self, scene: Scene, stage_of: Callable[[Scene], Stage], asked: Json) -> Scene:
        """The scene with the request's edits and changes made."""
        if asked.get("edits"):
            before = stage_of(scene)
            if before.origin and before.points is not None and asked.get("stroke") != self._stroke:
                self._stroke, self._earlier = asked.get("stroke"), {before.origin.key: before.points}
            for key, sent in asked["edits"].items():
                with suppress(DataError):  # the reply then puts the browser's points right
                    scene = scene.with_sketch(key, None if sent is None else serialise.points_from_json(sent))
        for key, sent in asked.get("set", {}).items():
            stage = stage_of(scene)  # one change may bring in the control that the next one is for
            for control in stage.controls:
                if control.key == key:
                    scene = scene.with_settings({stage.prefix + key: serialise.value_from_json(control, sent)})
        return scene

    def _frame(self, stage: Stage) -> Frame:
        setting = self.revision, stage.points and stage.points.digest, stage.values
        if self._hovered and self._hovered[0] == setting:
            return self._hovered[1]
        try:
            frame = stage.frame(self._earlier.get(stage.origin.key) if stage.origin else None)
        except Exception as error:  # the view must outlive it, or the drawing would be out of reach
            self._failure = error
            return Frame(hint="This could not be drawn. Your points are safe: try another setting.")
        self._hovered = (setting, frame) if frame.on_hover else None
        return frame

    def _timed_json(self, stage: Stage) -> tuple[Json, bool]:
        """The frame, and whether it was costly to make."""
        started = time.thread_time()
        points = stage.points if stage.points is not None else Points.empty()
        frame = serialise.frame_json(self._frame(stage), points.view)
        values = _values_json(stage)
        identity = zlib.crc32(repr((points.digest, values, frame["panels"], frame["marks"])).encode())
        frame |= {"values": values, "id": f"{identity:08x}", "count": len(points), "kinds": len(points.present)}
        return frame, time.thread_time() - started > COSTLY_SECONDS

    def _ahead(self, scene: Scene, stage_of: Callable[[Scene], Stage], stage: Stage, wanted: Json) -> Json:
        """Frames for the first few of a slider's wanted stops. `done` lists the stops not to ask for again."""
        slider = next((c for c in stage.shown if c.key == wanted["key"] and isinstance(c, Slider)), None)
        load = wanted["key"], len(stage.points or ()).bit_length()
        # A slider that plays steps through one fit, so its frames may be cheap even though that fit was not.
        if slider is None or load in self._costly or (self._last_was_costly and not slider.play):
            return {"frames": [], "done": wanted["stops"]}
        frames: list[Json] = []
        with SCHEDULER.spare_time() as granted:
            deadline = time.monotonic() + AHEAD_SECONDS
            for stop in wanted["stops"]:
                if not granted or SCHEDULER.busy or time.monotonic() > deadline:
                    break
                changed = scene.with_settings({stage.prefix + slider.key: serialise.value_from_json(slider, stop)})
                frame, costly = self._timed_json(stage_of(changed))
                frames.append(frame)
                if costly:
                    self._costly.add(load)
                    break
        return {"frames": frames, "done": wanted["stops"][: len(frames)]}


def _values_json(stage: Stage) -> Json:
    return {control.key: serialise.value_json(control, stage.values[control.key]) for control in stage.shown}
