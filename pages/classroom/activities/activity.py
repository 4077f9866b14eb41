"""What every activity offers to the class that runs it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from iaa_core.data.points import Points
from iaa_core.views.frame import Frame
from pages.live.serialise import PALETTE, frame_json
from pages.workspace.class_results import CountedQuestion
from pages.workspace.formats.points import Json, points_json

Votes: TypeAlias = Sequence[Mapping[str, Any]]
"""For each vote, what each phone has given, by the phone's name."""


class Outcome(NamedTuple):
    counted: CountedQuestion | None  # for My work
    for_projector: Json
    for_phones: Json
    for_each: Mapping[str, Any]  # each phone's own result, by its name


class Activity(Protocol):
    """`for_phones` and `for_projector` are sent before the reveal, so they hold no right answer and no test point."""

    for_phones: Json
    for_projector: Json

    def checked(self, value: Any) -> Any:
        """A phone's answer as it is kept. Raises DataError if it is no answer to this activity."""

    def outcome(self, votes: Votes) -> Outcome: ...


def board_json(points: Points, frame: Frame | None = None) -> Json:
    """For web/still-board.js. It has none of the frame's words, which may give an answer away."""
    drawn = replace(frame or Frame(), panels=[], notes=[], legend="", hint="", spots={})
    painted = frame_json(drawn, points.view) | {"kinds": len(points.present)}
    return {"points": points_json(points), "frame": painted, "palette": PALETTE[: len(points.classes)]}


def thinned(points: Points, most: int = 400) -> Points:
    """A sample, for a phone's small board and slow line."""
    return points.take(np.sort(np.random.RandomState(0).permutation(len(points))[:most]))
