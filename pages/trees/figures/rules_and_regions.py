"""One tree in three forms: nested rules, a diagram, and regions on the board."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from iaa_core.controls import Control, Slider, Values
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.data.schema import Attribute
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.induction import grow
from iaa_core.trees.node import Node
from iaa_core.trees.wording import Wording, outcomes
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chip, join, styled
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.regions import box_in_view, tiles
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.playground.stage import need_two_classes
from pages.trees.chosen_tree import captioned
from pages.trees.common import FOLDED

_SHAPES = {"Blobs": generate("blobs", 90, 0.15), "Moons": generate("moons", 120, 0.15)}
EXAMPLES = {name: replace(points, xy=points.xy.round(1)) for name, points in _SHAPES.items()}  # for short thresholds
CONTROLS: list[Control] = [Slider("depth", "Max depth", 2, range(1, 4)), FOLDED]


def rules_frame(points: Points, values: Values) -> Frame:
    need_two_classes(points)
    model = PlainTree(max_depth=values["depth"]).fit(points.xy, points.labels)
    tree, labels = model.tree_, model.classes_.tolist()
    wording = Wording(tree, [Attribute(axis) for axis in points.axes], [points.classes[label] for label in labels])
    diagram = Diagram(wording, "", labels, values["folded"])
    rules = _nested(diagram, tree, labels) if tree.split else wording.rule(tree)
    both = Html('<div class="iaa-trees-forms"><div>{}</div><div>{}</div></div>').format(
        captioned(diagram.svg(), ""), rules
    )
    return Frame(
        tiles(tree, model.classes_),
        spots={spot: box_in_view(tree, node.path, points.view) for node, spot in diagram.ids.items()},
        panels=[Panel(diagram.svg(), zoom=True), Panel(both, name="rules")],
    )


def _nested(diagram: Diagram, node: Node, labels: Sequence[int]) -> Html:
    """The rules below a test. Each lights up with its node and its region."""
    wording, lines = diagram.wording, []
    for child, outcome in zip(node.children, wording.outcomes(node, brief=True), strict=True):
        then = (
            "" if child.split else Html(" <b>then</b> {}").format(chip(labels[child.majority], wording.answer(child)))
        )
        line = Html('<div data-spot="{}"><b>if</b> {} {}{}</div>')
        lines.append(line.format(diagram.ids.get(child, ""), wording.tested(node).name, outcome, then))
        if child.split:
            lines.append(styled("iaa-trees-nested", _nested(diagram, child, labels)))
    return join(*lines)


TAB = Tab(
    "Rules, diagram and regions",
    "figures.rules-regions",
    "Each leaf of the tree is one rule and one rectangle. **Tap a leaf** to see them, or **move the points**.",
    Board(rules_frame, CONTROLS, EXAMPLES),
    code=[grow, outcomes],
)
