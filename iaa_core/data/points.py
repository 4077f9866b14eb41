"""Labelled points on a plane: what the board shows and edits."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.data.copies import find_originals
from iaa_core.data.dataset import Dataset
from iaa_core.data.schema import LARGEST
from iaa_core.errors import DataError

MOST_CLASSES = 20
MOST_POINTS = 6_000
SAMPLE_SIZE = 5_000
"""A table of more than MOST_POINTS rows reaches the board as a stratified sample, which leaves room to draw."""
NO_CLASSES = ("",)
"""The `classes` of points whose y is a number to predict. Their board is square, and offers no class to choose."""


class Box(NamedTuple):
    """A rectangle in the data's own units."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, xy: Floats) -> Box:
        """The smallest box that holds the points, with some room around them."""
        if len(xy) == 0:
            return DRAWING_AREA
        low, high = xy.min(axis=0), xy.max(axis=0)
        size = np.maximum(np.abs(low), np.abs(high))
        padding = np.where(high > low, np.maximum(0.07 * (high - low), 1e-12 * size), np.maximum(0.1 * size, 1.0))
        (left, bottom), (right, top) = (low - padding).tolist(), (high + padding).tolist()
        return cls(left, right, bottom, top)


DRAWING_AREA = Box(-5.0, 5.0, -5.0, 5.0)


@dataclass(frozen=True, eq=False)
class Points:
    """`xy` is (n, 2) and finite; `labels[i]` is a position in `classes`, and a class may have no points.

    That position picks the class's colour and marker. A square `view` is drawn with one scale on both axes.
    """

    xy: Floats
    labels: Ints
    classes: tuple[str, ...] = ("A", "B")
    axes: tuple[str, str] = ("x", "y")
    view: Box = DRAWING_AREA

    @classmethod
    def empty(cls) -> Points:
        return cls(np.empty((0, 2)), np.empty(0, dtype=np.intp))

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def digest(self) -> str:
        """Equal for equal points, so it can key a cache."""
        described = repr((self.classes, self.axes, [float(edge) for edge in self.view])).encode()
        content = self.xy.astype("<f8").tobytes() + self.labels.astype("u1").tobytes() + described
        return hashlib.blake2b(content, digest_size=12).hexdigest()

    @cached_property
    def present(self) -> Ints:
        """The labels of the classes that have points."""
        return np.bincount(self.labels).nonzero()[0]

    @cached_property
    def originals(self) -> Ints:
        mixed = np.sort(self.xy[:, 0] + np.pi * self.xy[:, 1])  # a quick way to see that no two points are equal
        return find_originals(self.xy, self.labels) if (mixed[1:] == mixed[:-1]).any() else np.arange(len(self))

    def take(self, rows: Ints | Bools) -> Points:
        return replace(self, xy=self.xy[rows], labels=self.labels[rows])

    def as_dataset(self) -> Dataset:
        """The points as a table of their two coordinates, and of their class if they have one."""
        if self.classes == NO_CLASSES:
            x, y = pd.DataFrame(self.xy[:, :1], columns=[self.axes[0]]), pd.Series(self.xy[:, 1], name=self.axes[1])
            return Dataset(x, y, name="My points", task="regression")
        names = np.array(self.classes, dtype=object)[self.labels]
        X = pd.DataFrame(self.xy, columns=list(self.axes))
        return Dataset(X, pd.Series(names, name="class"), name="My points")


def checked_points(xy: Floats, labels: ArrayLike, classes: list[str], axes: list[str], view: list[float]) -> Points:
    """Points from outside (a browser, a link, a file), refused with the cause unless they are sound."""
    box, labels = Box(*view), np.asarray(labels)
    problems = {
        f"There are more than {MOST_POINTS:,} points.": len(xy) > MOST_POINTS,
        f"There must be 1 to {MOST_CLASSES} classes.": not 1 <= len(classes) <= MOST_CLASSES,
        "There must be two axes.": len(axes) != 2,
        "A point has no valid class.": labels.shape != (len(xy),) or not np.isin(labels, range(len(classes))).all(),
        "A coordinate is not a usable number.": not (np.abs(xy) <= LARGEST).all(),
        "The view is not a rectangle.": not (
            -2 * LARGEST <= box.left < box.right <= 2 * LARGEST and -2 * LARGEST <= box.bottom < box.top <= 2 * LARGEST
        ),
    }
    for problem, found in problems.items():
        if found:
            raise DataError(problem)
    return Points(np.array(xy, dtype=float), labels.astype(np.intp), tuple(classes), (axes[0], axes[1]), box)
