"""A regression tree as a diagram."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from iaa_core.arrays import Floats
from iaa_core.formatting import digits
from iaa_core.trees.impurity import variance
from iaa_core.trees.node import Node
from iaa_core.trees.wording import NumberWording
from iaa_core.views import palette
from iaa_core.views.markup import shortened
from iaa_core.views.trees.diagram import LONGEST_NAME, Diagram


@dataclass(frozen=True, eq=False)
class NumberDiagram(Diagram):
    """Each node gives the mean of its rows, their sd and their number. A higher mean has a stronger colour."""

    wording: NumberWording
    criterion: str = "variance"
    in_full: bool = False  # whether a leaf's mean is written as in its rule

    def _lines(self, node: Node) -> list[str]:
        mean, rows = digits(self.wording.mean(node), self._digits), self.wording.support(node)
        if self.in_full and not node.split:
            mean = self.wording.answer(node)
        sd = digits(self.wording.unit * self._impurities[node] ** 0.5, 3)
        lines = [shortened(self.wording.tested(node).name, LONGEST_NAME), f"mean {mean}"] if node.split else [mean]
        lines += [f"sd {sd}", f"{rows} {'row' if rows == '1' else 'rows'}"]
        if node.split and node not in self.opened:
            lines.append(f"+ {node.n_leaves:,} leaves")
        return [*lines, self.lit[node.path]] if self.lit.get(node.path) else lines

    @cached_property
    def _digits(self) -> int:
        """Three, or more if the means on show share their first ones."""
        low, high = self._ends
        shared = len(f"{max(-low, high) / (high - low):.0f}") - 1 if high > low else 3
        return min(3 + shared, 15)

    def _tint(self, node: Node) -> tuple[str, float]:
        low, high = self._ends
        return palette.ACCENT, 0.03 + 0.33 * (self.wording.mean(node) - low) / ((high - low) or 1.0)

    def _impurity(self, counts: Floats) -> Floats:
        return variance(counts)

    @cached_property
    def _ends(self) -> tuple[float, float]:
        means = [self.wording.mean(node) for node in self.ids]
        return min(means), max(means)
