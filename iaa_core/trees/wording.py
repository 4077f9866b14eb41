"""A tree in words: its tests, its rules, and the whole of it as nested if-then text."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from iaa_core.data.schema import Attribute
from iaa_core.formatting import digits, number, rounded, significant
from iaa_core.trees.impurity import IMPURITIES, variance
from iaa_core.trees.node import Node, Split
from iaa_core.trees.number_table import MEAN

_MOST_LISTED = 4  # categories in a brief condition


def gain_name(criterion: str) -> str:
    """“Gain” alone is always the gain in entropy."""
    return {"gini": "Gini gain", "error": "Error gain"}.get(criterion, "Gain")


def impurity_name(criterion: str) -> str:
    return "entropy" if criterion == "gain-ratio" else criterion


def threshold_text(value: float, leeway: float = 0.0) -> str:
    """A threshold in full or, if that is long, to the fewest digits that move it by less than `leeway`."""
    if significant(value, 6) != value:
        roundings = (significant(value, digits) for digits in range(4, 17))
        value = next((rounded for rounded in roundings if abs(rounded - value) < 0.9 * leeway), value)
    return number(value, None)


def count_text(weight: float) -> str:
    """A number of rows, which may be fractional."""
    return number(rounded(weight, 2), 2) if weight < 1000 and weight % 1 else number(weight, 0, fixed=True)


def outcomes(split: Split, attribute: Attribute, brief: bool = False) -> list[str]:
    """What leads down each branch, to follow the attribute's name: “≤ 2.5”, “= sunny”, “in {a, b}”.

    A `brief` threshold may be rounded, but never so far that a training row would change sides.
    """
    if split.thresholds:
        leeway = split.leeway if brief and split.leeway else [0.0] * len(split.thresholds)
        texts = list(map(threshold_text, split.thresholds, leeway))
        between = [f"in ({low}, {high}]" for low, high in pairwise(texts)]
        return [f"≤ {texts[0]}", *between, f"> {texts[-1]}"]
    return [_membership(group, attribute, brief) for group in split.groups]


def _membership(codes: Sequence[int], attribute: Attribute, brief: bool = False) -> str:
    values = [str((attribute.categories or ())[code]) for code in codes]
    if brief and len(values) > _MOST_LISTED:
        values[_MOST_LISTED - 1 :] = [f"and {len(values) - _MOST_LISTED + 1} more"]
    return f"= {values[0]}" if len(values) == 1 else "in {" + ", ".join(values) + "}"


@dataclass(frozen=True, eq=False)
class Wording:
    """A tree with the names of its attributes and classes."""

    tree: Node
    attributes: Sequence[Attribute]
    classes: Sequence[str]

    def tested(self, node: Node) -> Attribute:
        assert node.split is not None
        return self.attributes[node.split.attribute]

    def outcomes(self, node: Node, brief: bool = False) -> list[str]:
        return outcomes(node.split, self.tested(node), brief) if node.split else []

    def answer(self, node: Node) -> str:
        return self.classes[node.majority]

    def impurity(self, node: Node, criterion: str) -> float:
        return float(IMPURITIES[criterion](node.counts))

    def contents(self, node: Node) -> str:
        """The training rows at the node."""
        counts = zip(self.classes, node.counts, strict=True)
        return ", ".join(f"{kind}: {count_text(count)}" for kind, count in counts if count > 0) or "no rows"

    def support(self, node: Node) -> str:
        """The number of training rows at the node and, after a slash, of any that its answer gets wrong."""
        wrong = node.weight - node.counts[node.majority]
        return count_text(node.weight) + (f"/{count_text(wrong)}" if wrong > 1e-6 else "")

    def conditions(self, node: Node) -> list[str]:
        """What a row must satisfy to reach the node, with all the tests of one attribute put together."""
        splits = [above.split for above in self.tree.along(node.path)[:-1] if above.split]
        ranges: dict[int, tuple[float, float]] = {}
        sets: dict[int, Sequence[int]] = {}
        for split, branch in zip(splits, node.path, strict=True):
            if split.thresholds:
                low, high = ranges.get(split.attribute, (-math.inf, math.inf))
                edges = (-math.inf, *split.thresholds, math.inf)
                ranges[split.attribute] = max(low, edges[branch]), min(high, edges[branch + 1])
            else:
                group = split.groups[branch]
                sets[split.attribute] = sorted(set(group).intersection(sets.get(split.attribute, group)))
        return [
            _within(self.attributes[j].name, *ranges[j])
            if j in ranges
            else f"{self.attributes[j].name} {_membership(sets[j], self.attributes[j])}"
            for j in dict.fromkeys(split.attribute for split in splits)
        ]

    def rule(self, node: Node) -> str:
        """“if … and … then …”, for the rows that end at this node."""
        conditions = self.conditions(node)
        if node.split:
            conditions.append(f"{self.tested(node).name} has no branch")
        return (
            f"if {' and '.join(conditions)} then {self.answer(node)}" if conditions else f"always {self.answer(node)}"
        )

    def text(self) -> str:
        """Nested if-then rules. Each answer is followed by its `support`, in brackets."""
        lines, waiting = [], [(self.tree, "always")]
        while waiting:
            node, condition = waiting.pop()
            indented = "    " * (node.depth - 1) + condition
            if node.split is None:
                lines.append(f"{indented}{' then' if node.path else ''} {self.answer(node)} ({self.support(node)})")
                continue
            if node.path:
                lines.append(indented)
            branches = zip(node.children, self.outcomes(node), strict=True)
            waiting += [(child, f"if {self.tested(node).name} {text}") for child, text in branches][::-1]
        return "\n".join(lines)


@dataclass(frozen=True, eq=False)
class NumberWording(Wording):
    """A regression tree has no classes. Its nodes hold the target divided by `unit`: see `NumberTable`."""

    unit: float

    def mean(self, node: Node) -> float:
        return self.unit * float(node.shares[MEAN])

    def answer(self, node: Node) -> str:
        return digits(self.mean(node))

    def impurity(self, node: Node, criterion: str) -> float:
        return self.unit**2 * float(variance(node.counts))

    def contents(self, node: Node) -> str:
        return f"rows: {self.support(node)}"

    def support(self, node: Node) -> str:
        return count_text(round(sum(node.counts.tolist()), 6))


def _within(name: str, low: float, high: float) -> str:
    if math.isinf(low):
        return f"{name} ≤ {threshold_text(high)}"
    if math.isinf(high):
        return f"{name} > {threshold_text(low)}"
    return f"{threshold_text(low)} < {name} ≤ {threshold_text(high)}"
