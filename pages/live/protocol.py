"""The server's half of the conversation with one live view. web/link.js is the browser's half.

The browser owns the points and the controls. A request carries every change that has not been acknowledged yet, as
whole values, so it does no harm to repeat one or to miss one. Edits name the drawing that they belong to, so a
change of data that crosses them on the way loses nothing.
"""

from __future__ import annotations

import logging
import secrets
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeAlias, TypedDict

from msgspec import Meta

from iaa_core.cache import CACHE
from iaa_core.controls import Button, Control, Slider
from iaa_core.data.points import DRAWING_AREA, Points
from iaa_core.errors import DataError
from iaa_core.views.frame import Frame
from pages.live import serialise
from pages.live.admission import PAUSE
from pages.live.frame_in_parts import FrameInParts
from pages.live.progress import STOP, Progress
from pages.live.scheduler import HEAVY, LIGHT, LONG, SCHEDULER
from pages.live.stage import Draft, Lack, Stage
from pages.workspace.formats.points import Json, points_from_json, points_json
from pages.workspace.scene import Scene

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

StageOf: TypeAlias = Callable[[Scene], Stage]

_LOG = logging.getLogger(__name__)
_FAULT = "This could not be drawn. Your points are safe: try another setting."


class Pace(NamedTuple):
    """How many seconds one visitor's work may take."""

    ahead: float = 0.08  # one batch of frames that nobody has asked for yet
    costly: float = 0.4  # where a frame takes longer, none are made ahead: a real request would wait behind one
    between_reports: float = 0.3  # of long work
    before_pause: float = 5.0  # of long work
    whole: float = 0.01  # a model that is fitted sooner than this is shown together with its folds
    epochs: float = 0.05  # between two pictures of a network that is being trained
    folds: float = 0.15  # one slice of training folds. The visitor's next change may have to wait for it


_Number: TypeAlias = Annotated[float, Meta(ge=-1e300, le=1e300)]


class Ahead(TypedDict):
    key: str
    stops: Annotated[list[int], Meta(max_length=1000)]


class Request(TypedDict, total=False):
    revision: str
    digest: str  # of the points that the browser holds
    set: Annotated[dict[str, Any], Meta(max_length=200)]  # controls
    edits: Annotated[dict[str, Json | None], Meta(max_length=50)]  # points by drawing, or None for the unedited ones
    stroke: float | str
    need: bool  # whether the browser lacks the frame
    has: str  # what its draft of that frame still lacks
    ahead: Ahead
    hover: tuple[_Number, _Number]


@dataclass
class Conversation:
    """`revision` changes whenever a setting may have come to look different, which voids earlier frames."""

    pace: Pace = field(default_factory=Pace)
    revision: str = field(default_factory=lambda: secrets.token_hex(6))
    _figure: tuple[Figure | None, str] = None, ""  # with its JSON
    _stroke: Any = None
    _earlier: dict[str, Points] = field(default_factory=dict)
    _costly: set[tuple[str, int]] = field(default_factory=set)
    _last_was_costly: bool = False
    _hovered: tuple[Any, Frame] | None = None  # a frame is kept only if the pointer will ask it for more
    _progress: Progress | None = None
    _in_parts: FrameInParts | None = None

    def begin(self) -> None:
        """Start afresh, because something that no control shows has changed."""
        self.revision, self._progress = secrets.token_hex(6), None

    def applied(self, scene: Scene, stage_of: StageOf, asked: Request) -> Scene:
        """The scene with the request's edits and changes made."""
        if asked.get("edits"):
            before = stage_of(scene)
            if before.origin and before.points is not None and asked.get("stroke") != self._stroke:
                self._stroke, self._earlier = asked.get("stroke"), {before.origin.key: before.points}
            for key, sent in asked["edits"].items():
                with suppress(DataError):  # the reply then puts the browser's points right
                    scene = scene.with_drawing(key, None if sent is None else points_from_json(sent))
        controls: dict[str, Control] = {}
        for key, sent in asked.get("set", {}).items():
            stage = stage_of(scene)  # one change may bring in the control that the next one is for
            controls |= {control.key: control for control in self._so_far(stage, scene).controls}
            if key in controls:
                scene = scene.with_settings(serialise.settings_from_json(controls[key], sent))
                if controls[key] is STOP and self._progress and self._progress.work.stop:
                    scene = scene.with_settings(self._progress.work.stop())
                if isinstance(controls[key], Button) or (self._progress and key in stage.values):
                    self.begin()
        return scene

    def reply(self, scene: Scene, stage_of: StageOf, asked: Request) -> tuple[Stage, Json]:
        """The answer to a request that has been applied. To an empty one, it is all that a fresh view needs."""
        stage = self._advanced(stage_of(scene), scene)
        reply: Json = {"revision": self.revision} | serialise.stage_json(stage)
        if stage.work and self._progress:  # the browser still lacks its frame, so it will ask again
            if found := self._progress.work.so_far():
                reply["frame"], _ = self._timed_json(replace(stage, draw=lambda earlier: found), "model")
            return stage, reply | {"progress": {"share": self._progress.share, "text": self._progress.text}}
        in_step = asked.get("revision") == self.revision
        reply |= _drawing_json(scene, stage, asked, in_step)
        if asked.get("need") or not in_step or asked.get("digest") != reply["digest"]:
            reply["figure"] = self._figure_json(stage)
            if shared := self._shared_json(stage):
                reply["frame"], self._in_parts, self._last_was_costly = shared, None, False
            elif stage.draft:
                reply |= self._drafted(stage, stage.draft, asked.get("has") if in_step else None)
            else:
                self._in_parts = None
                with SCHEDULER.serving(HEAVY if self._last_was_costly else LIGHT):
                    reply["frame"], self._last_was_costly = self._timed_json(stage)
        elif asked.get("hover"):
            on_hover = self._frame(stage).on_hover
            marks = on_hover(*asked["hover"]) if on_hover else ()
            reply["hover"] = serialise.marks_json(marks, stage.points.view if stage.points else DRAWING_AREA)
        elif asked.get("ahead"):
            reply["ahead"] = self._ahead(scene, stage_of, stage, asked["ahead"])
        return stage, reply

    def _figure_json(self, stage: Stage) -> str:
        figure = stage.plot.figure if stage.plot and not stage.figure_in_frame else None
        if figure is not self._figure[0]:
            self._figure = figure, serialise.figure_json(figure) if figure else ""
        return self._figure[1]

    def _drafted(self, stage: Stage, start: Callable[[], Draft], has: object) -> Json:
        """The frame as far as one more slice takes it, if that is more than the browser `has` of it."""
        setting, pace, reply = self._setting(stage), self.pace, dict[str, Any]()

        def show() -> None:
            lacks = draft.lacks  # read first, since another visitor may take the same fits further meanwhile
            reply["frame"], _ = self._timed_json(replace(stage, draw=lambda earlier: draft.frame()), lacks)
            self._in_parts = in_parts if lacks else None

        try:
            # The old draft is still held here, so the new one goes on with any fit that they share.
            if is_new := not (self._in_parts and self._in_parts.setting == setting):
                self._in_parts = FrameInParts(setting, start())
            in_parts = self._in_parts
            assert in_parts is not None
            draft, started = in_parts.draft, time.thread_time()
            if has == "scores" and not is_new:
                reply["busy"] = not in_parts.to_the_scores(pace.folds, show)
            else:
                in_parts.to_first_sight(pace.whole, pace.epochs, pace.between_reports, show)
                self._last_was_costly = time.thread_time() - started > pace.costly
        except Exception:  # the plain way meets the same failure, and knows what to show for it
            self._in_parts = None
            reply["frame"], _ = self._timed_json(stage)
        return reply

    def _so_far(self, stage: Stage, scene: Scene) -> Stage:
        return self._progress.stage(stage, scene) if stage.work and self._progress else stage

    def _advanced(self, stage: Stage, scene: Scene) -> Stage:
        """The stage after one more slice of its work, if it has any left."""
        if stage.work is None:
            return stage
        progress = self._progress = self._progress or Progress(stage.work, self.pace.before_pause)
        if progress.view is None:
            try:
                with SCHEDULER.serving(LONG) as turn:
                    progress.advance(self.pace.between_reports, turn.wait)
            except Exception:  # the controls must outlive it
                _LOG.exception("Long work has failed")
                progress.fail(_FAULT)
            if progress.is_waiting:  # or the browser would ask again at once
                time.sleep(PAUSE)
        return progress.stage(stage, scene)

    def _setting(self, stage: Stage) -> object:
        return self.revision, stage.points and stage.points.digest, stage.values

    def _frame(self, stage: Stage, lacks: Lack = "") -> Frame:
        setting = self._setting(stage)
        if self._hovered and self._hovered[0] == setting:
            return self._hovered[1]
        try:
            frame = stage.frame(self._earlier.get(stage.origin.key) if stage.origin else None)
        except Exception:  # the view must outlive it, or the drawing would be out of reach
            _LOG.exception("A frame has failed")
            return Frame(hint=_FAULT)
        self._hovered = (setting, frame) if frame.on_hover and not lacks else None
        return frame

    def _shared_json(self, stage: Stage) -> Json | None:
        """The frame, if any visitor has had it made. The ghost of an edit is this visitor's alone."""
        return CACHE.find((__name__, stage.name)) if stage.name and not self._earlier else None

    def _timed_json(self, stage: Stage, lacks: Lack = "") -> tuple[Json, bool]:
        """The frame, and whether it was costly to make."""
        if not lacks and (shared := self._shared_json(stage)):  # another visitor made it while this one waited
            return shared, False
        started = time.thread_time()
        points = stage.points if stage.points is not None else Points.empty()
        frame = serialise.frame_json(self._frame(stage, lacks), points.view)
        values = serialise.values_json(stage)
        identity = zlib.crc32(repr((points.digest, values, frame["panels"], frame["marks"])).encode())
        frame |= {"values": values, "id": f"{identity:08x}", "count": len(points), "kinds": len(points.present)}
        frame["lacks"] = lacks
        if stage.name and not (lacks or self._earlier or frame["hint"] == _FAULT):
            CACHE.get((__name__, stage.name), lambda: frame)
        return frame, time.thread_time() - started > self.pace.costly

    def _ahead(self, scene: Scene, stage_of: StageOf, stage: Stage, wanted: Ahead) -> Json:
        """Frames for the first few of a slider's wanted stops. `done` lists the stops not to ask for again."""
        slider = next((c for c in stage.shown if c.key == wanted["key"] and isinstance(c, Slider) and c.ahead), None)
        load = wanted["key"], len(stage.points or ()).bit_length()
        # A slider that plays steps through one fit, so its frames may be cheap even though that fit was not.
        if slider is None or load in self._costly or (self._last_was_costly and not slider.play):
            return {"frames": [], "done": wanted["stops"]}
        frames: list[Json] = []
        with SCHEDULER.spare_time() as granted:
            deadline = time.monotonic() + self.pace.ahead
            for stop in wanted["stops"]:
                if not granted or SCHEDULER.busy or time.monotonic() > deadline:
                    break
                changed = scene.with_settings(serialise.settings_from_json(slider, stop))
                frame, costly = self._spare_json(self._so_far(stage_of(changed), changed))
                frames += [frame] if frame else []
                if costly:
                    self._costly.add(load)
                if costly or not frame:
                    break
        return {"frames": frames, "done": wanted["stops"][: len(frames)]}

    def _spare_json(self, stage: Stage) -> tuple[Json | None, bool]:
        """As `_timed_json`, but a draft is given up when it proves costly, or when anyone makes a real request."""
        if shared := self._shared_json(stage):
            return shared, False
        draft, started = stage.draft() if stage.draft else None, time.thread_time()
        while draft and draft.lacks:
            if (costly := time.thread_time() - started > self.pace.costly) or SCHEDULER.busy:
                return None, costly
            draft.step()
        return self._timed_json(stage)


def _drawing_json(scene: Scene, stage: Stage, asked: Request, in_step: bool) -> Json:
    """Which drawing is on the board, with its points if the browser lacks them."""
    if not stage.origin or stage.points is None:
        return {"digest": ""}
    key, digest = scene.drawing_key(stage.origin.key), stage.points.digest
    reply: Json = {"drawing": key, "name": scene.workspace.drawing_name(key), "digest": digest}
    reply |= {"edited": key in scene.workspace.drawings, "original": stage.origin.points.digest}
    points, edits = points_json(stage.points), asked.get("edits", {})
    if not in_step or (edits[key] != points if key in edits else asked.get("digest") != digest):
        reply["points"] = points
    return reply
