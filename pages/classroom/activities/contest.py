"""Beat the model: every student draws a line through the same points, and unseen points judge the lines and the SVM."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.data.points import DRAWING_AREA, Points
from iaa_core.errors import DataError
from iaa_core.formatting import percent
from iaa_core.linear import SVM
from iaa_core.stored import checked, damage_refused
from iaa_core.views import palette, regions
from iaa_core.views.frame import Frame, Lines
from iaa_core.views.linear.marks import svm_drawing
from pages.classroom.activities.activity import Outcome, Votes, board_json
from pages.classroom.protocol import ContestSetting, Share
from pages.workspace.class_results import CountedAnswer, CountedPart, CountedQuestion
from pages.workspace.formats.points import Json

TRAINING, UNSEEN = 20, 500
_SHORTEST = 0.01
_GRID, _AT_ONCE = 70, 100_000  # positions along a side, and distances
_EDGE = DRAWING_AREA.right


class _Line(NamedTuple):
    """Two points on it. Seen from `start` towards `end`, class B is on the left."""

    start: tuple[Share, Share]
    end: tuple[Share, Share]


class Contest:
    def __init__(self, setting: ContestSetting) -> None:
        points = two_clouds(np.random.RandomState(setting.seed), TRAINING + UNSEEN)
        self.training, self.unseen = (points.take(rows) for rows in np.split(np.arange(len(points)), [TRAINING]))
        board = board_json(self.training, Frame(sizes=np.full(TRAINING, 1.4)))
        self.for_phones = self.for_projector = {"type": "contest", "board": board}

    def checked(self, value: Any) -> Any:
        with damage_refused():
            line = checked(value, _Line)
        if np.hypot(*np.subtract(*line)) < _SHORTEST:
            raise DataError("The two ends of the line are too close together.")
        return line

    def outcome(self, votes: Votes) -> Outcome:
        lines = {phone: _equation(line) for phone, line in votes[-1].items()}
        svm = SVM(C=1.0, kernel="linear").fit(self.training.xy, self.training.labels)
        to_beat = self._score(svm.predict(self.unseen.xy))
        scores = {phone: self._score(self.unseen.xy @ w + b > 0) for phone, (w, b) in lines.items()}
        majority = percent(self._score(_lead_of_b(list(lines.values()), self.unseen.xy) > 0)) if lines else ""
        ranked = np.sort(list(scores.values()))
        sides = [int(side.sum()) for side in (ranked > to_beat, ranked == to_beat, ranked < to_beat)]

        shared: Json = {"svm": percent(to_beat), "majority": majority, "lines": len(lines)}
        shared |= {"unseen": UNSEEN, "better": sides[0]}
        own = {
            phone: {"score": percent(score), "place": 1 + int((ranked > score).sum()), "lead": np.sign(score - to_beat)}
            for phone, score in scores.items()
        }
        areas, street = svm_drawing(svm, DRAWING_AREA)
        projector: Json = {
            "room": self._board(_room_frame(list(lines.values()))),
            "model": self._board(Frame(areas, street)),
        }
        if lines:
            projector |= {"best": percent(ranked[-1]), "median": percent(float(np.median(ranked)))}
        on_a_phone = self._board(Frame(marks=[replace(street[-1], dash="dashed")]))
        return Outcome(_counted(shared, sides), shared | projector, shared | {"board": on_a_phone}, own)

    def _score(self, predicted: Ints | Bools) -> float:
        return float(np.mean(predicted == self.unseen.labels))

    def _board(self, frame: Frame) -> Json:
        """The unseen points are small, and lie under the training points."""
        both = [self.unseen, self.training]
        points = Points(np.vstack([each.xy for each in both]), np.concatenate([each.labels for each in both]))
        return board_json(points, replace(frame, sizes=np.repeat([0.62, 2.1], [UNSEEN, TRAINING])))


def two_clouds(rng: np.random.RandomState, size: int) -> Points:
    """Two long clouds that overlap a little. They lean, so their centres alone do not give the best line."""
    labels = np.arange(size) % 2
    apart = rng.uniform(0, 2 * np.pi)
    lean = apart + np.pi / 2 + rng.choice([-1, 1]) * rng.uniform(0.45, 0.75)
    along, across = _direction(lean), _direction(lean + np.pi / 2)
    centres = np.outer(2 * labels - 1, 1.35 * _direction(apart)) + rng.uniform(-0.5, 0.5, 2)
    xy, outside = np.zeros((size, 2)), np.ones(size, dtype=bool)
    while outside.any():
        xy[outside] = centres[outside] + rng.normal(size=(outside.sum(), 2)) @ [1.7 * along, 0.8 * across]
        outside = np.abs(xy).max(axis=1) > _EDGE - 0.2
    return Points(xy, labels)


def _direction(angle: float) -> Floats:
    return np.array([np.cos(angle), np.sin(angle)])


def _equation(line: _Line) -> tuple[Floats, float]:
    """w and b, so that w·x + b is the distance from the line, and is positive on the side of class B."""
    start, end = _EDGE * (2 * np.array(line) - 1)
    w = np.array([start[1] - end[1], end[0] - start[0]]) / np.hypot(*(end - start))
    return w, float(-w @ start)


def _lead_of_b(lines: list[tuple[Floats, float]], xy: Floats) -> Floats:
    """The median of each position's signed distances from the lines. It is positive where most lines vote for B.

    A tie goes to A. Unlike a count of votes, the median has no steps, so the boundary is drawn smooth.
    """
    w, b = (np.array(part) for part in zip(*lines, strict=True))
    middle, batches = (len(lines) - 1) // 2, np.array_split(xy, 1 + len(xy) * len(lines) // _AT_ONCE)
    return np.concatenate([np.partition(batch @ w.T + b, middle)[:, middle].copy() for batch in batches])


def _room_frame(lines: list[tuple[Floats, float]]) -> Frame:
    """The more lines there are, the fainter each is."""
    if not lines:
        return Frame()
    lead = _lead_of_b(lines, regions.grid(DRAWING_AREA, _GRID))
    paths = [path for w, b in lines for path in regions.straight_line(DRAWING_AREA, w, b)]
    opacity = float(np.clip(3 / len(lines) ** 0.5, 0.1, 0.9))
    thin = [Lines([path], palette.ACCENT, 1.2, opacity=opacity) for path in paths]
    majority = Lines(regions.contour(DRAWING_AREA, lead, 0), width=2.5)
    return Frame(regions.areas(DRAWING_AREA, np.column_stack([-lead, lead]), np.arange(2)), [*thin, majority])


def _counted(shared: Json, sides: list[int]) -> CountedQuestion:
    text = f"Beat the model. The SVM scored {shared['svm']}, and the majority vote {shared['majority']}."
    names = "Better than the SVM", "As good as the SVM", "Worse than the SVM"
    rows = tuple(CountedAnswer(name, None, "", (count,)) for name, count in zip(names, sides, strict=True))
    return CountedQuestion(text, (CountedPart("The students' lines", (sum(sides),), rows),))
