"""The length of the message that describes a tree and its mistakes, for trees of each depth."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.controls import Slider, Values
from iaa_core.data.generators import generate
from iaa_core.formatting import number
from iaa_core.trees import DecisionTree
from iaa_core.trees.node import Node
from iaa_core.trees.pruning.description_length import bits_of_leaf, bits_of_test
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, stats
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_POINTS, _DEPTHS = generate("moons", 200, 0.35, 1), range(9)
CONTROLS = [Slider("depth", "Depth of the tree", 0, _DEPTHS)]


def length_frame(values: Values) -> Frame:
    tree, mistakes = _bits_by_depth().round(1).T  # so that the figures on show add up
    total, depth = tree + mistakes, values["depth"]
    series = [
        Series(_DEPTHS, tree, "Tree", palette.TRAINING, "dashed"),
        Series(_DEPTHS, mistakes, "Mistakes", palette.CONTRAST, "dashed"),
        Series(_DEPTHS, total, "Total", "currentColor"),
        Series([total.argmin()], [total.min()], "Shortest message", "currentColor", "dots", "star", 6),
    ]
    axes = Axis("depth of the tree", whole=True), Axis("bits", (0, 1.05 * total.max()))
    parts = {"Bits for the tree": tree, "Bits for its mistakes": mistakes, "Total": total}
    figures = stats(*((name, number(bits[depth], 1, fixed=True)) for name, bits in parts.items()))
    return Frame(panels=[Panel(join(figures, Chart(series, *axes, cursor=depth, height=260).html()))])


@cached
def _bits_by_depth() -> Floats:
    """(depths, 2): the bits for the tree, and those for its mistakes."""
    return np.array([_bits(DecisionTree(max_depth=depth).fit(_POINTS.xy, _POINTS.labels).tree_) for depth in _DEPTHS])


def _bits(tree: Node) -> tuple[float, float]:
    """A leaf without rows has no mistakes to describe, so its bits are those of the leaf itself."""
    tests = sum(bits_of_test(node, _POINTS.xy.shape[1]) for node in tree.nodes() if node.split)
    leaves = np.array([node.counts for node in tree.nodes() if not node.split]).T
    bare = float(bits_of_leaf(np.zeros_like(leaves)).sum())
    return tests + bare, float(bits_of_leaf(leaves).sum()) - bare


TAB = Tab(
    "Description length",
    "figures.description-length",
    "A deeper tree takes more bits to describe, and leaves fewer mistakes to list. **Change the depth.**",
    Sheet(length_frame, CONTROLS),
    code=[bits_of_test, bits_of_leaf],
)
