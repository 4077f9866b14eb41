"""A question to the room, in one or more parts, with the figure of its slide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeAlias

import msgspec
import numpy as np
from msgspec import Meta

from iaa_core.data.points import Box
from iaa_core.errors import DataError
from iaa_core.practice.marking import AllOf, OneOf
from iaa_core.stored import checked, damage_refused
from iaa_core.views.frame import Lines
from iaa_core.views.markup import Html
from pages.classroom.activities.activity import Outcome, Votes, board_json, thinned
from pages.classroom.activities.tally import counted_part, verdict
from pages.classroom.protocol import QuestionSetting, Share
from pages.lectures.slides import file, questions
from pages.lectures.slides.lecture import BOARD
from pages.lectures.slides.playback import Place, Playback
from pages.lectures.slides.views import PRACTICE_PROBLEM, finished_stage
from pages.lectures.slides.words import plain_words, words_html
from pages.lessons.questions import Asked, Tap
from pages.live.protocol import Pace
from pages.live.serialise import marks_json
from pages.workspace.class_results import CountedQuestion
from pages.workspace.formats.points import Json
from pages.workspace.scene import Scene

_PATIENCE = 3.0  # seconds of long work for the figure
_LARGEST_FIGURE = 40_000  # bytes, for a phone
_Typed: TypeAlias = Annotated[str, Meta(max_length=30)]
_RIGHT = "#00A372"
_PARTS, _SOLUTION = "parts", "solution"  # panels of a Practice problem


class Question:
    def __init__(self, setting: QuestionSetting) -> None:
        lecture = file.read(setting.file)
        self._slide, self._step = lecture.slides[0], len(lecture.slides[0].steps) - 1
        scene = Playback("", lecture, "", Pace()).scene(Place(0, self._step)) if self._slide.view else Scene()
        self.parts = questions.asked(self._slide, self._step, scene)
        self._wording = questions.wording(self._slide, self._step)
        self._view: Box | None = None
        self._solution = ""
        figure, small = self._figures(scene) if self._slide.view else ({}, {})
        self._check_taps(figure)
        asked: Json = {
            "type": "question",
            "html": str(words_html(self._wording)),
            "parts": [*map(_part_json, self.parts)],
        }
        asked["figureFirst"] = self._slide.view == PRACTICE_PROBLEM
        self.for_projector, self.for_phones = asked | {"figure": figure}, asked | {"figure": small}

    def _figures(self, scene: Scene) -> tuple[Json, Json]:
        """What the slide shows, and as much of it as suits a phone."""
        stage = replace(finished_stage(self._slide.view, scene, _PATIENCE), figure_in_frame=True)
        frame, shown = stage.frame(), self._slide.panels_at(self._step)
        html = {panel.name: str(Html.escape(panel.content)) for panel in frame.panels}
        self._solution = html.pop(_SOLUTION, "")
        panels = [html[name] for name in (html if shown is None else shown) if name in html and name != _PARTS]
        figure: Json = {"panels": panels}
        least: Json = {"panels": _pictures(figure)[:1]} if any(isinstance(part, Tap) for part in self.parts) else {}
        if stage.points is not None and (shown is None or BOARD in shown):
            self._view = stage.points.view
            figure["board"], least = board_json(stage.points, frame), {"board": board_json(thinned(stage.points))}
        return figure, figure if len(msgspec.json.encode(figure)) <= _LARGEST_FIGURE else least

    def _check_taps(self, figure: Json) -> None:
        taps = [part for part in self.parts if isinstance(part, Tap)]
        if not self._view and any(tap.options or not _pictures(figure) for tap in taps):
            raise DataError("A tap needs its picture, and this step does not show it.")

    def checked(self, value: Any) -> Any:
        """It has None for each part that is not answered yet."""
        with damage_refused():
            given = checked(value, list[Any])
            return [
                None if each is None else _checked(part, each) for part, each in zip(self.parts, given, strict=True)
            ]

    def outcome(self, votes: Votes) -> Outcome:
        read = [{phone: self._read(value) for phone, value in vote.items()} for vote in votes]
        parts = tuple(counted_part(part, _given(read, i)) for i, part in enumerate(self.parts))
        counted = CountedQuestion(plain_words(self._wording), parts)
        taps = [_given(votes, i) if isinstance(part, Tap) else None for i, part in enumerate(self.parts)]
        own = {phone: [*map(verdict, self.parts, given)] for phone, given in read[-1].items()}
        shared = {"right": [part.answer for part in self.parts], "solution": self._solution}
        for_projector = {"counted": counted, "taps": taps, "places": [*map(self._right_place, self.parts)]}
        return Outcome(counted, shared | for_projector, shared, own)

    def _right_place(self, part: Asked) -> list[Json]:
        if not (isinstance(part, Tap) and part.box and self._view):
            return []
        left, right, bottom, top = part.box
        corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        return marks_json([Lines([corners], _RIGHT, width=3, fill=0.2)], self._view)

    def _read(self, value: list[Any]) -> list[Any]:
        """An answer as its parts' `mark` takes it."""
        return [None if each is None else self._meant(part, each) for part, each in zip(self.parts, value, strict=True)]

    def _meant(self, part: Asked, given: Any) -> Any:
        if isinstance(part, Tap):
            if not (part.options and self._view):
                return ""
            left, right, bottom, top = self._view
            return part.place_of(left + given[0] * (right - left), bottom + given[1] * (top - bottom))
        if isinstance(part, AllOf):
            return tuple(part.options[position] for position in given)
        return part.options[given] if isinstance(part, OneOf) else given


def _pictures(figure: Json) -> list[str]:
    return [panel for panel in figure["panels"] if "<svg" in panel]


def _given(votes: Votes, part: int) -> Sequence[list[Any]]:
    return [[value[part] for value in vote.values() if value[part] is not None] for vote in votes]


def _part_json(part: Asked) -> Json:
    if isinstance(part, OneOf | AllOf):
        return {
            "kind": "choice" if isinstance(part, OneOf) else "several",
            "label": part.label,
            "options": part.options,
        }
    return {"kind": "tap" if isinstance(part, Tap) else "number", "label": part.label}


def _checked(part: Asked, given: Any) -> Any:
    """A choice is its option's position. Text that is no number is dropped, and the phone then says so."""
    if isinstance(part, Tap):
        return checked(given, tuple[Share, Share])
    if isinstance(part, OneOf | AllOf):
        chosen = sorted(set(checked(given if isinstance(part, AllOf) else [given], list[int])))
        if not set(chosen) <= set(range(len(part.options))):
            raise DataError("There is no such option.")
        return (chosen or None) if isinstance(part, AllOf) else chosen[0]
    return given if part.mark(checked(given, _Typed)).verdict in ("right", "wrong") else None
