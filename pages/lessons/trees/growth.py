"""The tree that the Grow tab builds and the next tabs use: a method, and the splits that the user overruled.

An overruling is the word "node-attribute-option": the node's key in hexadecimal, a column, and a position among that
column's two-way splits, or "best". The words follow a stamp of the table and the method that they were made for.
"""

from __future__ import annotations

import re
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Picked, Slider, Values, resolve
from iaa_core.trees import DecisionTree
from iaa_core.trees.dot import to_dot
from iaa_core.trees.growing import splittable
from iaa_core.trees.inspection import Inspection
from iaa_core.trees.routing import rows_at
from iaa_core.trees.structure import Split
from pages.lessons.trees.study import Study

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


class Method(NamedTuple):
    """A way to grow a tree: its name on screen, and the parameters of its `DecisionTree`."""

    name: str
    params: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Growth:
    """`steps` lists the nodes that were considered for a split, in the order in which recursion would meet them."""

    model: DecisionTree
    greedy: DecisionTree
    stamp: str
    words: dict[int, str]  # by the key of the node that each overrules
    steps: list[int]

    def inspect(self, node: int) -> Inspection:
        return _inspect(self.model, node)

    def forcing(self, node: int, attribute: int | None = None, option: int | None = None) -> str:
        """The "forced" value that gives this node this split or, without one, its greedy split again.

        What was overruled below the node is dropped, because other rows will reach there.
        """
        tree = self.model.grown_
        keys = tree.keys.tolist()
        words = [word for key, word in self.words.items() if node not in tree.path(keys.index(key))]
        return " ".join([self.stamp, *words]) + ("" if attribute is None else overruling(keys[node], attribute, option))


def overruling(key: int, attribute: int, option: int | None) -> str:
    """What to add to a "forced" value."""
    return f" {key:x}-{attribute}-{'best' if option is None else option}"


def method_of(values: Values) -> Method:
    """`values` may be anything that was stored for the Grow tab."""
    values = resolve(SETTINGS, values)
    name, algorithm, criterion = METHODS[values["method"]]
    params: dict[str, Any] = {"algorithm": algorithm, "criterion": criterion, "pruning": "none"}
    if algorithm != "cart":
        params |= {"category_splits": values["categories"], "intervals": values["intervals"]}
    return Method(name, params)


def growth_of(study: Study, values: Values) -> Growth:
    """`values` may be anything that was stored for the Grow tab."""
    values, params = resolve(SETTINGS, values), method_of(values).params
    stamp = f"{zlib.crc32(f'{study.digest}{params}'.encode()):x}"
    given, *words = values["forced"].split() or [""]
    return _growth(study, DecisionTree(**params), stamp, words[:MOST_OVERRULED] if given == stamp else [])


def grown_dot(study: Study, values: Values, most: int | None) -> str:
    """The finished tree, overruled splits included."""
    model = growth_of(study, values).model
    return to_dot(study.wording(model, model.grown_), model.rules_.criterion, most)


@cached
def _growth(study: Study, blank: DecisionTree, stamp: str, words: list[str]) -> Growth:
    if not words:
        model = blank.unfitted().fit(study.data.X, study.data.y)
        return Growth(model, model, stamp, {}, _steps(model))
    earlier = _growth(study, blank, stamp, words[:-1])
    tree, keys, parts = earlier.model.grown_, earlier.model.grown_.keys.tolist(), _WORD.fullmatch(words[-1])
    key = int(parts[1], 16) if parts else -1
    if not parts or key not in keys or (node := keys.index(key)) not in earlier.steps:
        return earlier
    split = _split(earlier.inspect(node), int(parts[2]), parts[3])
    if split is None:
        return earlier
    kept = {k: word for k, word in earlier.words.items() if node not in tree.path(keys.index(k))}
    model = earlier.greedy.overruled({k: tree.split(keys.index(k)) for k in kept} | {key: split})
    return Growth(model, earlier.greedy, stamp, kept | {key: words[-1]}, _steps(model))


def _split(inspection: Inspection, attribute: int, option: str) -> Split | None:
    if option == "best":
        return next((c.option.split for c in inspection.contenders() if c.option.split.attribute == attribute), None)
    options = inspection.two_way(attribute) if attribute < inspection.data.X.shape[1] else []
    return options[int(option)].split if int(option) < len(options) else None


def _inspect(model: DecisionTree, node: int) -> Inspection:
    return Inspection(model.data_, model.rules_, rows_at(model.grown_, model.data_.X, node))


def _steps(model: DecisionTree) -> list[int]:
    tree = model.grown_
    considered, steps, stack = splittable(model.data_, model.rules_, tree.totals), [], [0]
    while stack:
        if considered[node := stack.pop()]:
            steps.append(node)
            stack += reversed(tree.children(node))
    return steps
