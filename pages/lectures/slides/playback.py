"""One visitor's way through one lecture: the server's half of the player. web/deck.js is the browser's half.

Each step of each slide is a live view with a scene of its own, so nothing done on a slide touches the visitor's
work. A step starts from the scene of the step before it, as the visitor left that.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cachetools import LRUCache

from iaa_core.cache import CACHE
from iaa_core.controls import Button, Picked
from iaa_core.errors import DataError
from iaa_core.stored import damage_refused, json_text
from pages.evaluate.choices import AS_SET
from pages.lectures.slides.capture import with_view_as_it_is
from pages.lectures.slides.data import packed, workspace_of
from pages.lectures.slides.file import slide_name
from pages.lectures.slides.lecture import LEGEND, Lecture, Slide
from pages.lectures.slides.questions import asks
from pages.lectures.slides.views import VIEWS, topic_of
from pages.lectures.slides.words import pictures_in, words_html
from pages.lessons.terms import mark_terms
from pages.live.protocol import Conversation, Pace, Request, StageOf
from pages.live.serialise import options_json
from pages.live.stage import Stage
from pages.workspace.formats.packing import parsed
from pages.workspace.formats.points import Json
from pages.workspace.formats.settings import checked_settings
from pages.workspace.scene import Scene
from pages.workspace.workspace import Workspace

_MOST_CONVERSATIONS = 8  # the browser keeps the step on show and a few on each side


class Place(NamedTuple):
    """Both count from 0."""

    slide: int
    step: int = 0


class Playback:
    """`edition` names the session and all that the live views are made from. With a new one the browser starts afresh.

    `wording` names the rest, so that new words do not cut a drag short.
    """

    def __init__(self, key: str, lecture: Lecture, session: str, pace: Pace) -> None:
        self.lecture, self.edition, self.wording = lecture, "", ""
        self.key, self.session, self._pace = key, session, pace
        self._changed: dict[Place, Scene] = {}
        self._conversations: LRUCache[Place, Conversation] = LRUCache(_MOST_CONVERSATIONS)
        self._unpacked: LRUCache[tuple[tuple[str, str], ...], Workspace] = LRUCache(4)
        self._as_written: Playback | None = None
        self.revise(lecture)

    def revise(self, lecture: Lecture) -> None:
        """Go on with an edited lecture. What the visitor has changed stays, on the steps that start as they did."""
        if lecture is self.lecture and self.edition:
            return
        followed = ((_followed(place, self.lecture, lecture), scene) for place, scene in self._changed.items())
        self._changed = {place: scene for place, scene in followed if place}
        views = [(_start(slide), [(step.panels, step.controls) for step in slide.steps]) for slide in lecture.slides]
        self.edition = f"{self.session}.{_digest([self.key, views])}"
        self.lecture, self.wording = lecture, _digest(lecture)

    @property
    def as_written(self) -> Playback:
        """The same lecture without the visitor's changes, for a handout. Its long work never pauses."""
        if self._as_written is None or self._as_written.lecture != self.lecture:
            pace = self._pace._replace(before_pause=math.inf)
            self._as_written = Playback(self.key, self.lecture, self.session, pace)
        return self._as_written

    def nearest(self, slide: int, step: int = 0) -> Place:
        """The place that exists and is nearest to this one."""
        slides = self.lecture.slides
        slide = max(0, min(slide, len(slides) - 1))
        return Place(slide, max(0, min(step, len(slides[slide].steps) - 1)))

    def scene(self, place: Place) -> Scene:
        """Raises DataError if the slide's data is damaged."""
        if place in self._changed:
            return self._changed[place]
        slide = self.lecture.slides[place.slide]
        step = slide.steps[place.step]
        before = self.scene(Place(place.slide, place.step - 1)) if place.step else Scene()
        scene = self._with_data(before, step.data).with_settings(step.settings)
        # A tab goes back to its first step when its table changes, unless the slide says otherwise.
        return VIEWS[slide.view].on_show(scene).with_settings(step.settings)

    def as_changed(self, slide: Slide, place: Place) -> Slide:
        """The slide, with this step starting as the visitor has it now."""
        if place not in self._changed:
            return slide
        before = self.scene(Place(place.slide, place.step - 1)) if place.step else None
        return with_view_as_it_is(slide, place.step, self._changed[place], before)

    def as_left(self, slide: Slide, position: int) -> Slide:
        """The slide, with every step starting as the visitor has left it."""
        for step in range(len(slide.steps)):
            slide = self.as_changed(slide, Place(position, step))
        return slide

    @property
    def changed_slides(self) -> set[int]:
        return {place.slide for place in self._changed}

    def changes(self, slide: int) -> str:
        """What the visitor has changed on a slide, as JSON for the browser to hold, or "" if nothing."""
        steps = [
            (place.step, dict(scene.settings), {key: packed(each) for key, each in scene.workspace.drawings.items()})
            for place, scene in sorted(self._changed.items())
            if place.slide == slide
        ]
        if not steps:
            return ""
        held = {"start": _digest(_start(self.lecture.slides[slide])), "steps": steps}
        return json_text(held)

    def restore(self, changes: Mapping[str, str]) -> None:
        """Take back `changes`, by slide, after a reload or a restart, unless that slide has been edited since."""
        for number, text in () if self._changed else changes.items():
            with suppress(DataError), damage_refused():
                slide, held = int(number), parsed(text.encode())
                for step, settings, drawings in held["steps"]:
                    if held["start"] == _digest(_start(self.lecture.slides[slide])):
                        tables = self.scene(place := self.nearest(slide, step)).workspace.tables
                        workspace = Workspace(tables, workspace_of(drawings).drawings)
                        self._changed[place] = Scene(checked_settings(settings, tables), workspace)

    def reset(self, slide: int, first_step: int = 0) -> None:
        """Drop what the visitor has changed on a slide, from this step on."""
        kept = [place for place in self._changed if place.slide != slide or place.step < first_step]
        self._changed = {place: self._changed[place] for place in kept}

    def take(self, place: Place, request: Request | None) -> Callable[[], Json]:
        """Make the changes that one step's live view asks for. The result works out its answer.

        Without a request, that answer is all that a new view needs.
        """
        if request is None or place not in self._conversations:
            self._conversations[place] = Conversation(self._pace)
        conversation, slide = self._conversations[place], self.lecture.slides[place.slide]
        asked, stage_of = request or Request(), _stage_of(slide)
        try:
            scene = self.scene(place)
        except DataError as error:
            hint = f"{slide_name(place.slide + 1, slide.title)} has data that cannot be read. {error}"
            scene, stage_of = Scene(), lambda scene: Stage.saying(hint)
        if asked.get("set") or asked.get("edits"):
            self.reset(place.slide, place.step)
            scene = self._changed[place] = VIEWS[slide.view].on_show(conversation.applied(scene, stage_of, asked))
        is_changed = place in self._changed

        def answer() -> Json:
            stage, reply = conversation.reply(scene, stage_of, asked)
            chosen = {"panels": slide.panels_at(place.step), "controls": slide.controls_at(place.step)}
            reply["options"] = options_json(f"{topic_of(slide)}.slide", stage) | {"slide": chosen}
            # A caption matters only where it may say that a lecturer's own table was sampled.
            reply["caption"] = stage.caption.partition(AS_SET)[0] if slide.data else ""
            if refused := [] if is_changed else refusals(slide, place.step, stage):
                reply["remark"] = f"{slide_name(place.slide + 1, slide.title)}: {' '.join(refused)}"
            return reply

        return answer

    @property
    def slides_json(self) -> list[Json]:
        return CACHE.get((__name__, self.key, self.wording), lambda: lecture_json(self.lecture))

    def _with_data(self, scene: Scene, data: Mapping[str, str]) -> Scene:
        if not data:
            return scene
        if (key := tuple(data.items())) not in self._unpacked:
            self._unpacked[key] = workspace_of(data)
        own, added = scene.workspace, self._unpacked[key]
        return replace(scene, workspace=Workspace({**own.tables, **added.tables}, {**own.drawings, **added.drawings}))


def refusals(slide: Slide, step: int, stage: Stage) -> list[str]:
    """A sentence for each of a step's settings that its control cannot take."""
    settings = slide.steps[step].settings
    return [
        f"“{control.label}” cannot be {settings[control.key]!r:.40} here, so it is reset."
        for control in stage.shown
        if settings.get(control.key) is not None
        and not isinstance(control, Button | Picked)
        and not control.allows(settings[control.key])
    ]


def _digest(value: object) -> str:
    return f"{zlib.crc32(repr(value).encode()):08x}"


def slide_digest(slide: Slide) -> str:
    """It names a slide wherever that is moved to, until what it shows is edited."""
    return _digest(replace(slide, section="", notes=""))


def _start(slide: Slide, steps: int | None = None) -> object:
    """All that a slide's scenes are made from, or those of its first steps."""
    return slide.view, [(step.settings, step.data) for step in slide.steps[:steps]]


def _followed(place: Place, old: Lecture, new: Lecture) -> Place | None:
    """Where a step is after an edit, if it still starts as it did."""
    was = old.slides[place.slide]
    candidates = [i for i, slide in enumerate(new.slides) if (slide.title, slide.steps) == (was.title, was.steps)]
    if place.slide < len(new.slides) and new == old.with_slide(place.slide, new.slides[place.slide]):
        candidates = [place.slide]  # no other slide was edited or moved
    alike = [i for i in candidates if _start(new.slides[i], place.step + 1) == _start(was, place.step + 1)]
    return Place(min(alike, key=lambda i: abs(i - place.slide)), place.step) if alike else None


def _stage_of(slide: Slide) -> StageOf:
    return lambda scene: replace(VIEWS[slide.view].stage(scene), figure_in_frame=True, name=_name(slide, scene))


def _name(slide: Slide, scene: Scene) -> Hashable:
    """Everybody who follows a lecture gets the same frames, until they draw. A slide with a table is not shared."""
    if scene.workspace.tables:
        return None
    drawings = [(key, drawing.points.digest) for key, drawing in scene.workspace.drawings.items()]
    return slide.view, repr([sorted(scene.settings.items()), drawings])


def lecture_json(lecture: Lecture) -> list[Json]:
    """All that the browser needs of the slides, but for their live views."""
    return [
        {
            "title": slide.title,
            "digest": slide_digest(slide),
            "section": slide.section,
            "practice": slide.practice,
            "layout": layout_of(slide),
            "steps": [
                str(mark_terms(words_html(step.text, lecture.pictures), topic_of(slide))) for step in slide.steps
            ],
            "asks": [asks(slide, step) for step in range(len(slide.steps))],
        }
        for slide in lecture.slides
    ]


def layout_of(slide: Slide) -> str:
    """Left to itself, a slide puts its words beside one figure, and above several. A picture has room only beside."""
    if not slide.view:
        return "words"
    if slide.layout != "auto":
        return slide.layout
    shown = [slide.panels_at(step) for step in range(len(slide.steps))]
    one_figure = all(panels is not None and len(set(panels) - {LEGEND}) < 2 for panels in shown)
    has_picture = any(pictures_in(step.text) for step in slide.steps)
    return "beside" if has_picture or (one_figure and any(step.text for step in slide.steps)) else "above"
