"""What a linear model or an SVM draws on the board."""

from __future__ import annotations

from typing import Literal

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.encoding import Scaler
from iaa_core.data.points import Box
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.linear.voting import vote
from iaa_core.probabilities import softmax
from iaa_core.terms import PLAIN, Terms
from iaa_core.views import regions
from iaa_core.views.frame import Areas, Lines, Rings

MARGIN_LEGEND = "Dashed lines: the margins. Rings: the support vectors."
_KERNEL_VALUES = 2e7  # for one grid


def in_data_units(w: Floats, b: float, scaler: Scaler) -> tuple[Floats, float]:
    """The same line, for columns that have not been standardised."""
    return w / scaler.scale, b - float(w / scaler.scale @ scaler.mean)


def street_marks(view: Box, w: Floats, b: float, colour: str | None = None) -> list[Lines]:
    """The street of the line w·x + b = 0: shaded, with the line down its middle and a dashed margin on each side."""
    shade = clipped(clipped(_corners(view), w, b + 1), -w, 1 - b)
    margins = regions.straight_line(view, w, b - 1) + regions.straight_line(view, w, b + 1)
    return [
        Lines([shade] if len(shade) > 2 else [], colour, width=0, fill=0.07),
        Lines(margins, colour, dash="dashed"),
        Lines(regions.straight_line(view, w, b), colour, width=2.5),
    ]


def logistic_areas(model: LogisticRegression, view: Box) -> Areas:
    """Shaded regions. Scores are linear, so a class's region is the view cut down by one line for each rival."""
    square = _corners(view)
    outlines = {}
    # The scores ride along with the corners as further coordinates, and each cut interpolates them too.
    corners, axes = np.hstack([square, model.class_scores(square)]), np.eye(2 + len(model.classes_))[2:]
    for k, label in enumerate(model.classes_.tolist()):
        polygon = corners
        for rival in range(len(axes)):
            tied = np.array_equal(corners[:, 2 + k], corners[:, 2 + rival])  # a tie goes to the first class
            polygon = clipped(polygon, axes[k] - axes[rival], -1.0 if tied and rival < k else 0.0)
        if len(polygon) > 2:
            outlines[label] = [np.vstack([polygon, polygon[:1]])[:, :2]]
    origin, right, _, top = corners[:, 2:, None, None].astype(np.float32)  # ample for shading, and twice as quick
    shares = np.linspace(0, 1, regions.GRID, dtype=np.float32)
    scores = origin + (right - origin) * shares + (top - origin) * shares[:, None]  # (classes, rows, columns)
    return Areas(outlines, softmax(scores.transpose(1, 2, 0)).max(axis=2).astype(float))


def svm_drawing(model: SVM, view: Box, pair: int = 0, terms: Terms = PLAIN) -> tuple[Areas, list[Lines]]:
    """The regions of an SVM fitted on labels, and the boundary and margins of its machine at position `pair`."""
    machine = model.machines_[pair]
    if machine.w is not None and terms.is_plain:
        # Interpolation finds a straight edge exactly, so only the corners at which edges meet need a fine grid.
        size = {2: 2, 3: 100}.get(len(model.classes_), regions.GRID)
        line = in_data_units(machine.w, machine.b, model.scaler_)
        return regions.model_areas(model, view, size=size), street_marks(view, *line)
    count = len(model.machines_)
    centres = len(model.centres_) if machine.w is None else 0
    work = centres * (1 + (count + len(terms) - 2) / 40) + 10 * count  # for one position
    size = int(np.clip((_KERNEL_VALUES / work) ** 0.5, 70, regions.GRID if terms.is_plain else regions.BENT_GRID))
    f = model.pair_scores(terms.of(regions.grid(view, size))).T
    scores = vote(model.machines_, f, len(model.classes_)).T
    return regions.areas(view, scores, model.classes_), margin_contours(view, f[pair])


def margin_contours(view: Box, f: Floats) -> list[Lines]:
    """The margins, f = ±1, and then the boundary, f = 0. `f` has a value for each position of a grid."""
    margins = regions.contour(view, f, -1.0) + regions.contour(view, f, 1.0)
    return [Lines(margins, dash="dashed", width=1.2), Lines(regions.contour(view, f, 0.0), width=2.5)]


def support_rings(xy: Floats, shape: Literal["circle", "square", "diamond"] = "circle", among: int = 0) -> Rings:
    """Rings that get finer as they, or the ones they are `among`, get many, so that they do not bury the points."""
    count = max(len(xy), among)
    return Rings(xy, shape) if count <= 60 else Rings(xy, shape, radius=8.0 if count <= 400 else 7.0, width=0.8)


def clipped(polygon: Floats, w: Floats, b: float) -> Floats:
    """The part of a convex polygon in which w·x + b ≥ 0."""
    heights, corners = (polygon @ w + b).tolist(), []
    if min(heights, default=0) >= 0:
        return polygon
    for i in range(len(polygon)):
        if (heights[i - 1] < 0) != (heights[i] < 0):
            share = heights[i - 1] / (heights[i - 1] - heights[i])
            corners.append(polygon[i - 1] + share * (polygon[i] - polygon[i - 1]))
        if heights[i] >= 0:
            corners.append(polygon[i])
    return np.reshape(corners, (-1, len(w)))


def _corners(view: Box) -> Floats:
    left, right, bottom, top = view
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)], dtype=float)
