"""A tree in words: its tests, its rules, and the whole of it as nested if-then text."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from iaa_core.data.schema import Attribute
from iaa_core.formatting import number, significant
from iaa_core.trees.structure import Split, Tree

_MOST_LISTED = 4  # categories in a brief condition


def gain_name(criterion: str) -> str:
    """“Gain” alone is always the gain in entropy."""
    return {"gini": "Gini gain", "error": "Error gain"}.get(criterion, "Gain")


def threshold_text(value: float, slack: float = 0.0) -> str:
    """A threshold in full or, if that is long, to the fewest digits that move it by less than `slack`."""
    if significant(value, 6) != value:
        roundings = (significant(value, digits) for digits in range(4, 17))
        value = next((rounded for rounded in roundings if abs(rounded - value) < 0.9 * slack), value)
    return number(value, None)


def count_text(weight: float) -> str:
    """A number of rows, which may be fractional."""
    return number(round(float(weight), 2), 2) if weight < 1000 else number(weight, 0, fixed=True)


def outcomes(split: Split, attribute: Attribute, slack: Sequence[float] = (), brief: bool = False) -> list[str]:
    """What leads down each branch, to follow the attribute's name: “≤ 2.5”, “= sunny”, “in {a, b}”."""
    if split.cuts:
        cuts = [threshold_text(cut, slack[i] if slack else 0.0) for i, cut in enumerate(split.cuts)]
        between = [f"in ({low}, {high}]" for low, high in pairwise(cuts)]
        return [f"≤ {cuts[0]}", *between, f"> {cuts[-1]}"]
    return [_membership(group, attribute, brief) for group in split.groups]


def _membership(codes: Sequence[int], attribute: Attribute, brief: bool = False) -> str:
    values = [str((attribute.categories or ())[code]) for code in codes]
    if brief and len(values) > _MOST_LISTED:
        values[_MOST_LISTED - 1 :] = [f"and {len(values) - _MOST_LISTED + 1} more"]
    return f"= {values[0]}" if len(values) == 1 else "in {" + ", ".join(values) + "}"


@dataclass(frozen=True, eq=False)
class Wording:
    """A tree with the names of its attributes and classes."""

    tree: Tree
    attributes: Sequence[Attribute]
    classes: Sequence[str]

    def tested(self, node: int) -> Attribute:
        return self.attributes[int(self.tree.attribute[node])]

    def outcomes(self, node: int, brief: bool = False) -> list[str]:
        """A `brief` threshold may be rounded, but never so far that a training row would change sides."""
        slack = self.tree.slack[self.tree.children(node)].tolist() if brief else []
        return outcomes(self.tree.split(node), self.tested(node), slack, brief)

    def conditions(self, node: int) -> list[str]:
        """What a row must satisfy to reach the node, with all the tests of one attribute put together."""
        tree, path = self.tree, self.tree.path(node)
        ranges: dict[int, tuple[float, float]] = {}
        sets: dict[int, Sequence[int]] = {}
        for parent, child in pairwise(path):
            split, branch = tree.split(parent), child - tree.first[parent]
            if split.cuts:
                low, high = ranges.get(split.attribute, (-math.inf, math.inf))
                edges = (-math.inf, *split.cuts, math.inf)
                ranges[split.attribute] = max(low, edges[branch]), min(high, edges[branch + 1])
            else:
                group = split.groups[branch]
                sets[split.attribute] = sorted(set(group).intersection(sets.get(split.attribute, group)))
        return [
            _within(self.attributes[j].name, *ranges[j])
            if j in ranges
            else f"{self.attributes[j].name} {_membership(sets[j], self.attributes[j])}"
            for j in dict.fromkeys(tree.attribute[path[:-1]].tolist())
        ]

    def rule(self, node: int) -> str:
        """“if … and … then …”, for the rows that end at this node."""
        conditions, answer = self.conditions(node), self.classes[self.tree.majority[node]]
        if self.tree.branches[node]:
            conditions.append(f"{self.tested(node).name} has no branch")
        return f"if {' and '.join(conditions)} then {answer}" if conditions else f"always {answer}"

    def text(self) -> str:
        """Nested if-then rules. Each answer is followed by (training rows) or (training rows/those it gets wrong)."""
        tree, majority, weight = self.tree, self.tree.majority, self.tree.weight
        wrong = weight - tree.totals[majority, np.arange(len(tree))]
        lines, stack = [], [(0, -1, "always")]
        while stack:
            node, depth, condition = stack.pop()
            if tree.branches[node] == 0:
                rows = count_text(weight[node]) + (f"/{count_text(wrong[node])}" if wrong[node] > 1e-6 else "")
                answer = f"{self.classes[majority[node]]} ({rows})"
                lines.append(f"{'    ' * depth}{condition}{' then' if node else ''} {answer}")
                continue
            if node:
                lines.append("    " * depth + condition)
            branches = zip(tree.children(node), self.outcomes(node), strict=True)
            stack += [(child, depth + 1, f"if {self.tested(node).name} {text}") for child, text in branches][::-1]
        return "\n".join(lines)


def _within(name: str, low: float, high: float) -> str:
    if math.isinf(low):
        return f"{name} ≤ {threshold_text(high)}"
    if math.isinf(high):
        return f"{name} > {threshold_text(low)}"
    return f"{threshold_text(low)} < {name} ≤ {threshold_text(high)}"
