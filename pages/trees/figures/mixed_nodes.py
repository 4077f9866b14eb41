"""Up to three nodes of two classes, and their impurities, which can be revealed one node at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Choice, Control, Slider, Values, resolve, within
from iaa_core.formatting import number
from iaa_core.practice.marking import Part
from iaa_core.practice.trees import ImpurityProblem
from iaa_core.trees.impurity import IMPURITIES, entropy, error, gini
from iaa_core.trees.wording import count_text
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chip, formula, join, styled, table
from iaa_core.views.trees.fan import rows_box
from iaa_core.views.trees.worked import NAMES, impurity_arithmetic
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.workspace.scene import Scene

_KEY = "figures.mixed-nodes"
_SIZE = Slider("size", "Rows in a node", 6, range(2, 21))
_NODES = ("first", "second", "third")
_ASKED = {"each": "One measure of each node"} | {name: f"All measures of the {name} node" for name in _NODES}


def _controls(stored: Values) -> list[Control]:
    stops = range(_SIZE.value(stored) + 1)
    return [
        *(Slider(name, f"Rows of {palette.glyph(0)} in the {name} node", i, stops) for i, name in enumerate(_NODES)),
        _SIZE,
        Slider("nodes", "Nodes", 3, range(1, 4)),
        Choice("measure", "Measure", "entropy", NAMES),
        Slider("answers", "Answers shown", 3, range(4)),
        Choice("asked", "Ask a live class for", "each", _ASKED),
    ]


def _counts(values: Values) -> dict[str, tuple[int, int]]:
    return {name: (values[name], values["size"] - values[name]) for name in _NODES[: values["nodes"]]}


def nodes_frame(values: Values) -> Frame:
    nodes = [np.array(counts, float) for counts in _counts(values).values()]
    measure, answers = values["measure"], values["answers"]
    worked = [
        join(
            rows_box(counts), impurity_arithmetic(counts, measure) if i < answers else formula(f"{NAMES[measure]} = ?")
        )
        for i, counts in enumerate(nodes)
    ]
    rows = [
        [rows_box(counts), *(number(float(IMPURITIES[each](counts))) if i < answers else "?" for each in NAMES)]
        for i, counts in enumerate(nodes)
    ]
    compared = table(["Node", *NAMES.values()], rows)
    return Frame(
        panels=[
            Panel(_side_by_side(nodes), name="nodes"),
            Panel(styled("iaa-trees-worked", *worked), name="arithmetic"),
            Panel(styled("iaa-trees-roomy", compared), name="measures"),
            Panel(_curve(nodes[0], measure), name="curve"),
        ]
    )


def _side_by_side(nodes: Sequence[Floats]) -> Html:
    node = Html("<div>{}<p>{}</p><p><strong>{}</strong></p></div>")
    parts = [
        node.format(
            rows_box(counts),
            join(*(chip(k, count_text(count)) for k, count in enumerate(counts)), between="\u2003"),
            _how_mixed(counts),
        )
        for counts in nodes
    ]
    return styled("iaa-trees-nodes", *parts)


def _how_mixed(counts: Floats) -> str:
    if counts[0] == counts[1]:
        return "Evenly mixed"
    return "Pure" if not counts.all() else "Nearly pure" if error(counts) <= 0.2 else "Mixed"


def _curve(counts: Floats, measure: str) -> Html:
    """The impurity of every mix of two classes, with this node's marked."""
    p, here, value = np.linspace(0, 1, 201), counts[0] / counts.sum(), float(IMPURITIES[measure](counts))
    series = [
        Series(p, IMPURITIES[measure](np.vstack([p, 1 - p]))),
        Series([here], [value], colour="currentColor", style="dots", marker="diamond", radius=5),
    ]
    axes = Axis(f"share of class {palette.glyph(0)}", (0, 1)), Axis(NAMES[measure], (0, 1))
    node = Html('<div class="iaa-trees-reading">{}<strong>{}</strong></div>')
    return join(
        node.format(rows_box(counts), f"{NAMES[measure]} = {number(value)}"),
        Chart(series, *axes, cursor=here, height=270).html(),
    )


def _asks(scene: Scene) -> list[Part]:
    stored = within(_KEY, scene.settings)
    values = resolve(_controls(stored), stored)
    nodes, asked = _counts(values), values["asked"]
    return [
        replace(part, label=f"{NAMES[measure]} of the {name} node")
        for name, counts in nodes.items()
        for measure, part in zip(("entropy", "gini", "error"), ImpurityProblem(counts).parts(), strict=True)
        if (name == asked if asked in nodes else measure == values["measure"])
    ]


TAB = Tab(
    "Mixed nodes",
    _KEY,
    "Impurity is 0 for a node of one class, and greatest for an even mix. **Change the rows** in a node.",
    Sheet(nodes_frame, _controls),
    code=[entropy, gini, error],
    asks=_asks,
)
