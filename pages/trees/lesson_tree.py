"""The tree that the Grow tab builds and the next tabs use: a method, and the splits that the user overruled.

The setting "forced" stores the overruled splits. It begins with a stamp of the table and the method that they were
made for. Then each split is one word, "node-attribute-option": the node's key in hexadecimal (see `trees.keys`), the
position of a column, and either "best" or a position among that column's two-way splits.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Picked, Slider, Values, resolve
from iaa_core.trees import DecisionTree
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.dot_file import to_dot
from iaa_core.trees.induction import may_split
from iaa_core.trees.inspection import Inspection
from iaa_core.trees.keys import key_of
from iaa_core.trees.node import Node, NodePath, Split
from iaa_core.trees.overruling import overrule
from iaa_core.trees.prediction import rows_at
from iaa_core.trees.wording import Wording
from pages.trees.study import Study

METHODS: dict[str, tuple[str, str, str]] = {
    "id3": ("ID3: gain", "id3", "entropy"),
    "id3-ratio": ("ID3: gain ratio", "id3", "gain-ratio"),
    "c45": ("C4.5", "c45", "gain-ratio"),
    "cart": ("CART: Gini", "cart", "gini"),
    "cart-entropy": ("CART: entropy", "cart", "entropy"),
    "cart-error": ("CART: error", "cart", "error"),
}
SETTINGS: list[Control] = [
    Choice("method", "Method", "id3", {key: method[0] for key, method in METHODS.items()}),
    Choice(
        "categories", "Categories split", "multiway", {"multiway": "Multi-way", "binary": "In two"},
        when={"method": ("id3", "id3-ratio", "c45")}, help="A branch for each value, or the best two subsets.",
    ),
    Slider(
        "intervals", "Numbers split", 2, range(2, 6), names={2: "in two"} | {n: f"up to {n} ways" for n in (3, 4, 5)},
        when={"method": ("id3", "id3-ratio", "c45")}, help="A multi-way split of a number cuts it into intervals.",
    ),
    Picked("forced", "Overruled splits", ""),
]  # fmt: skip
MOST_OVERRULED = 20
_WORD = re.compile(r"([0-9a-f]{1,16})-([0-9]{1,4})-(best|[0-9]{1,5})")


class GivenSplit(NamedTuple):
    """A split that the user chose, or else a test on the way to one."""

    path: NodePath
    split: Split
    is_own: bool


class Method(NamedTuple):
    """A way to grow a tree: its name on screen, the parameters of its `DecisionTree`, and the splits that are given."""

    name: str
    params: dict[str, Any]
    given: tuple[GivenSplit, ...] = ()  # a parent comes before its children


@dataclass(frozen=True, eq=False)
class LessonTree:
    """`root` is the tree with the user's splits, and `model` holds the greedy tree, its rows and its rules."""

    model: DecisionTree
    root: Node
    stamp: str
    overruled: dict[NodePath, str]  # the word of "forced" for each overruled node
    steps: list[NodePath]  # the nodes that were considered for a split, in the order in which recursion meets them

    def wording(self, root: Node | None = None) -> Wording:
        """This tree in words, or another `root` that was grown from the same rows."""
        return self.model.wording_of(root or self.root)

    def dot(self, most: int | None) -> str:
        """With at most so many nodes."""
        return to_dot(self.wording(), self.model.rules_.criterion, most)

    def cut_back(self, is_leaf: Callable[[Node], bool]) -> LessonTree:
        """A copy in which these nodes are leaves."""
        root = self.root.copy()
        for node in filter(is_leaf, root.nodes()):
            node.make_leaf()
        return replace(self, root=root)

    def inspect(self, path: NodePath) -> Inspection:
        table = self.model.table_
        return Inspection(table, rows_at(self.root, table, path), self.model.rules_)

    def overruled_outside(self, path: NodePath) -> dict[NodePath, str]:
        """When a node gets another split, other rows reach the nodes below it, so what was overruled there is lost."""
        return {other: word for other, word in self.overruled.items() if other[: len(path)] != path}

    def forced_without(self, path: NodePath) -> str:
        """The value of "forced" that gives this node its greedy split again."""
        return " ".join([self.stamp, *self.overruled_outside(path).values()])


def forced_word(key: int, attribute: int, option: int | None) -> str:
    """The word of "forced" that gives the node with this key one of an attribute's splits; None is its best."""
    return f"{key:x}-{attribute}-{'best' if option is None else option}"


def method_of(values: Values) -> Method:
    """`values` may be anything that was stored for the Grow tab."""
    values = resolve(SETTINGS, values)
    name, algorithm, criterion = METHODS[values["method"]]
    params: dict[str, Any] = {"algorithm": algorithm, "criterion": criterion, "pruning": "none"}
    if algorithm != "cart":
        params |= {"category_splits": values["categories"], "intervals": values["intervals"]}
    return Method(name, params)


def lesson_tree(study: Study, values: Values) -> LessonTree:
    """`values` may be anything that was stored for the Grow tab."""
    values, params = resolve(SETTINGS, values), method_of(values).params
    stamp = f"{zlib.crc32(f'{study.digest}{params}'.encode()):x}"
    given, *words = values["forced"].split() or [""]
    return _lesson_tree(study, PlainTree(**params), stamp, words[:MOST_OVERRULED] if given == stamp else [])


def method_in_grow(study: Study, values: Values) -> Method:
    """The Grow tab's method, with the splits that the user chose there."""
    method = method_of(values)
    if not resolve(SETTINGS, values)["forced"]:
        return method
    lesson = lesson_tree(study, values)
    paths = sorted({path[:depth] for path in lesson.overruled for depth in range(len(path) + 1)})
    given = (
        GivenSplit(path, split, path in lesson.overruled) for path in paths if (split := lesson.root.at(path).split)
    )
    return method._replace(given=tuple(given))


def with_given_splits(model: DecisionTree, given: Sequence[GivenSplit]) -> tuple[Node, list[NodePath]]:
    """The model's unpruned tree with these splits, and where they are. A split that no row reaches is left out."""
    tree = model.grown_
    placed: list[NodePath] = []
    for path, split, _ in given:
        if (not path or path[:-1] in placed) and tree.at(path).weight:
            changed = overrule(tree, model.table_, model.rules_, path, split)
            if changed.at(path).split == split and any(child.weight for child in changed.at(path).children):
                tree = changed
                placed.append(path)
    return tree, placed


@cached
def _lesson_tree(study: Study, blank: DecisionTree, stamp: str, words: list[str]) -> LessonTree:
    """Each word changes the tree that the earlier words made. A word that does not fit that tree is ignored."""
    if not words:
        model = blank.unfitted().fit(study.data.X, study.data.y)
        root = model.grown_
        return LessonTree(model, root, stamp, {}, _steps(model, root))
    earlier, parts = _lesson_tree(study, blank, stamp, words[:-1]), _WORD.fullmatch(words[-1])
    if not parts or (path := _step_with_key(earlier.steps, int(parts[1], 16))) is None:
        return earlier
    split = _split(earlier.inspect(path), int(parts[2]), parts[3])
    if split is None:
        return earlier
    model = earlier.model
    root = overrule(earlier.root, model.table_, model.rules_, path, split)
    return LessonTree(model, root, stamp, earlier.overruled_outside(path) | {path: words[-1]}, _steps(model, root))


def _step_with_key(steps: list[NodePath], key: int) -> NodePath | None:
    keys: dict[NodePath, int] = {}
    for path in steps:  # a parent comes before its children
        keys[path] = key_of(path[-1:], keys.get(path[:-1], 0))
        if keys[path] == key:
            return path
    return None


def _split(inspection: Inspection, attribute: int, option: str) -> Split | None:
    if option == "best":
        return next((c.option.split for c in inspection.contenders() if c.option.split.attribute == attribute), None)
    options = inspection.two_way(attribute) if attribute < inspection.table.X.shape[1] else []
    return options[int(option)].split if int(option) < len(options) else None


def _steps(model: DecisionTree, root: Node) -> list[NodePath]:
    nodes = root.nodes()
    counts = np.array([node.counts for node in nodes]).T
    considered = may_split(model.table_, counts, counts.sum(axis=0), model.rules_)
    return sorted(node.path for node, is_step in zip(nodes, considered, strict=True) if is_step)
