"""A frame: everything on screen for one setting. The browser paints a frame whole, or not at all.

Positions are in the data's own units. A `colour` is a CSS colour; None means the theme's text colour.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.data.points import Box
from iaa_core.views.markup import Html


@dataclass(frozen=True)
class Tiles:
    """Decision regions that are rectangles, as a tree's are. An edge may be infinite; ties go left and down."""

    boxes: Floats  # (n, 4): left, right, bottom, top
    labels: Ints
    confidence: Floats  # (n,), from 0 to 1


@dataclass(frozen=True)
class Areas:
    """Decision regions of any shape: see `regions.areas`."""

    outlines: Mapping[int, Sequence[Floats]]  # for each label, closed (m, 2) rings, filled by the even-odd rule
    confidence: Floats | None = None  # the winner's probability on a grid over the view; row 0 is the bottom


Paths: TypeAlias = Sequence[Floats] | Floats
"""Polylines, each (m, 2). Those of one length may be one array."""


@dataclass(frozen=True)
class Lines:
    """With `fill`, an opacity, they are closed and filled too."""

    paths: Paths
    colour: str | None = None
    width: float = 1.5
    dash: Literal["solid", "dashed", "dotted"] = "solid"
    opacity: float = 1.0
    fill: float = 0.0


@dataclass(frozen=True)
class Rings:
    """A ring around each of the (n, 2) positions. `radius` is in pixels. `veil` fades the points there instead."""

    xy: Floats
    shape: Literal["circle", "square", "diamond", "veil"] = "circle"
    colour: str | None = None
    radius: float = 9.0
    width: float = 1.5


@dataclass(frozen=True)
class Label:
    """Text on the board."""

    x: float
    y: float
    text: str
    colour: str | None = None


Mark: TypeAlias = Lines | Rings | Label


@dataclass(frozen=True)
class Panel:
    """HTML or SVG beside the board. `name` is its test hook. With `zoom` it is one SVG, to zoom and pan."""

    content: Html
    title: str = ""
    name: str = "diagram"
    zoom: bool = False


@dataclass(frozen=True)
class Frame:
    """`spots` links the board and the panels: hovering a panel element whose `data-spot` is a key lights that box,
    and hovering the board lights every element whose box holds the pointer.
    """

    regions: Tiles | Areas | None = None
    marks: Sequence[Mark] = ()
    wrong: Floats | None = None  # (n, 2): the misclassified points, which get a cross
    spots: Mapping[str, Box] = field(default_factory=dict)
    panels: Sequence[Panel] = ()
    legend: str = ""  # one short line under the board on what the marks mean
    notes: Sequence[str] = ()  # plain sentences that the user should read
    hint: str = ""  # shown across the board when there is no model: what to draw next, or why training failed
    on_hover: Callable[[float, float], Sequence[Mark]] | None = None  # extra marks for the pointer's position
    hollow: Bools | None = None  # (n,): whether each point is held out, and so is drawn hollow
    sizes: Floats | None = None  # (n,): how many times the usual radius each point has
