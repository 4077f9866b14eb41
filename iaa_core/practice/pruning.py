"""Reduced-error pruning of a tree with three tests."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self, TypeAlias

import numpy as np
from numpy.random import RandomState

from iaa_core.arrays import Floats
from iaa_core.data.schema import Attribute, Schema
from iaa_core.practice.marking import Number, OneOf, Part
from iaa_core.practice.problem import group_sizes, pick
from iaa_core.practice.shared_slips import Slips
from iaa_core.practice.stories import CLASSES
from iaa_core.trees.impurity import mistakes
from iaa_core.trees.node import Node, NodePath, Split
from iaa_core.trees.pruning.cuts import Cut, after_cuts, bottom_up
from iaa_core.trees.pruning.reduced_error import reduced_error
from iaa_core.trees.table import LabelledTable
from iaa_core.views.markup import Html, bold, formula, join, paragraph, table
from iaa_core.views.trees.sketch import sketch

LeafCounts: TypeAlias = tuple[tuple[int, int], ...]
"""For each leaf from left to right, its rows of class no and its rows of class yes."""

_A: NodePath = ()
_B, _C = (0,), (1,)
_LEAVES = ((0, 0), (0, 1), (1, 0), (1, 1))
_NAMES: dict[NodePath, str] = {_A: "A", _B: "B", _C: "C"} | {path: f"L{i}" for i, path in enumerate(_LEAVES, 1)}
_REMAINING = ("A, B and C", "A and B", "A and C", "Only A", "No test")
_SCHEMA = Schema((Attribute("A"), Attribute("B"), Attribute("C")))
_ON_TRAINING = "That counts the errors on the training rows. Count them on the held-out rows."
_BY_HELD_OUT = "That lets the held-out rows choose the class of a leaf. Only its training rows choose it."


@dataclass(frozen=True)
class PruningProblem:
    title: ClassVar[str] = "Pruning a tree"
    training: LeafCounts
    held_out: LeafCounts

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """Each of the five endings is as likely as another. Two thirds of the rows are training rows."""
        held_out_totals = (26, 30, 34) if homework else (24, 28, 32, 36)
        wanted, total = pick(rng, _REMAINING), pick(rng, held_out_totals)
        while True:
            left, right = pick(rng, (0, 1)), pick(rng, (0, 1))
            classes = (left, 1 - left, right, 1 - right)
            training = _leaf_counts(rng, classes, group_sizes(rng, 2 * total, 4, fewest=6), most_wrong=40)
            held_out = _leaf_counts(rng, classes, group_sizes(rng, total, 4, fewest=3), most_wrong=70)
            if all(np.ptp(_counts_at(training, path)) > 0 for path in (_A, _B, _C)):
                problem = cls(training, held_out)
                sets_differ = _total(problem._tree, problem._errors) != sum(map(min, training))
                if sets_differ and _remaining(bottom_up(problem._tree, problem._errors)) == wanted:
                    return problem

    def question(self) -> Html:
        about = "A tree. Test A leads to tests B and C. B leads to leaves L1 and L2, and C leads to leaves L3 and L4."
        rows = [
            [_NAMES[path], *(f"{no} no, {yes} yes" for no, yes in counts)]
            for path, *counts in zip(_LEAVES, self.training, self.held_out, strict=True)
        ]
        return join(
            paragraph(
                "This tree has three tests. B leads to the leaves L1 and L2, and C leads to L3 and L4. Any leaf, old "
                "or new, gives the most common class of its training rows."
            ),
            sketch(self._tree, _NAMES, about),
            table(["Leaf", "Training rows", "Held-out rows"], rows),
            paragraph(
                f"Prune the tree from the bottom up, using the {sum(map(sum, self.held_out))} held-out rows. Replace a "
                "test by a leaf, unless that adds errors on those rows. Give errors as numbers of rows."
            ),
        )

    def parts(self) -> list[Part]:
        as_leaf = replace(self._tree.at(_B), split=None, children=[])
        labelled = (
            ("Held-out errors of the full tree", self._tree),
            ("Held-out errors at B, if B is a leaf", as_leaf),
            ("Held-out errors of the pruned tree", self._pruned),
        )
        full, at_b, pruned = (Number(label, _total(tree, self._errors), self._slips(tree)) for label, tree in labelled)
        return [full, at_b, OneOf("Tests that remain", _REMAINING, [_remaining(self._cuts)], self._endings()), pruned]

    def hints(self) -> list[Html]:
        leaf, test = self._tree.at(_LEAVES[0]), self._tree.at(_C)
        return [
            paragraph(
                "The two sets of rows have different jobs. The training rows choose the class of each leaf, and the "
                "held-out rows count its errors."
            ),
            paragraph(
                "At B, and then at C, compare the errors of the two leaves with the errors of one leaf that holds all "
                "their rows. If the one leaf is no worse, it replaces the test."
            ),
            paragraph("Visit A last. Compare one leaf in its place with the tree as it is after the earlier cuts."),
            paragraph(
                f"Most training rows of L1 are {CLASSES[leaf.majority]}, so its errors are its held-out rows of class "
                f"{CLASSES[1 - leaf.majority]}. A leaf in place of C would have {_in_words(test.counts)} training "
                f"rows, so it would say {CLASSES[test.majority]}."
            ),
        ]

    def solution(self) -> Html:
        leaves = [self._tree.at(path) for path in _LEAVES]
        rows = [[_NAMES[leaf.path], CLASSES[leaf.majority], round(self._errors(leaf))] for leaf in leaves]
        texts = {
            node.path: _NAMES[node.path] if node.split else CLASSES[node.majority] for node in self._pruned.nodes()
        }
        remaining = _remaining(self._cuts)
        return join(
            table(["Leaf", "Its class", "Held-out errors"], rows),
            formula("Errors of the full tree = ", self._error_sum(self._tree)),
            *(self._visit(path) for path in (_B, _C, _A)),
            paragraph("Tests that remain: ", bold(remaining), "."),
            sketch(self._pruned, texts, f"The pruned tree. Tests that remain: {remaining}."),
            formula("Errors of the pruned tree = ", self._error_sum(self._pruned)),
        )

    @cached_property
    def _tree(self) -> Node:
        counts = _counts_at(self.training, _A)
        root = Node(counts, counts / counts.sum())
        for attribute, path in enumerate((_A, _B, _C)):
            root.at(path).split = Split(attribute, (0.5,))
            for branch in (0, 1):
                root.at(path).add_child(_counts_at(self.training, (*path, branch)))
        return root

    @cached_property
    def _cuts(self) -> list[Cut]:
        return reduced_error(self._tree, _rows(self.held_out))

    @cached_property
    def _pruned(self) -> Node:
        return after_cuts(self._tree, self._cuts, _rows(self.training))

    def _errors(self, node: Node) -> float:
        """On the held-out rows, if this node is a leaf."""
        return float(_counts_at(self.held_out, node.path)[1 - node.majority])

    def _errors_by_held_out_class(self, node: Node) -> float:
        return float(mistakes(_counts_at(self.held_out, node.path)))

    def _slips(self, tree: Node) -> Slips:
        errors = _total(tree, self._errors)
        slips = [(_total(tree, lambda node: float(mistakes(node.counts))), _ON_TRAINING)]
        if (fewest := _total(tree, self._errors_by_held_out_class)) < errors:  # if not, both choose the same classes
            slips.append((fewest, _BY_HELD_OUT))
        return slips

    def _endings(self) -> dict[str, str]:
        """What remains after each typical mistake. Where two mistakes end alike, the later hint is given."""
        tree = self._tree
        top_down = self._errors(tree) <= _total(tree, self._errors)
        endings = {
            _REMAINING[0]: "Every test helps on the training rows. Judge each one on the held-out rows.",
            _remaining(bottom_up(tree, self._errors_by_held_out_class)): _BY_HELD_OUT,
            _remaining(bottom_up(tree, self._errors, allowance=-0.5)): (
                "That keeps a test that only ties with a leaf. If the errors are equal, the leaf replaces the test."
            ),
        }
        if top_down:
            endings[_REMAINING[-1]] = (
                "A leaf at A is no worse than the full tree. But prune B and C first, then compare."
            )
        return {ending: hint for ending, hint in endings.items() if ending != _remaining(self._cuts)}

    def _visit(self, path: NodePath) -> Html:
        earlier = [cut for cut in self._cuts if len(cut.path) > len(path)]
        node = after_cuts(self._tree, earlier, _rows(self.training)).at(path)
        with_test, is_cut = _total(node, self._errors), any(cut.path == path for cut in self._cuts)
        return paragraph(
            bold(_NAMES[path]),
            f" has {_in_words(node.counts)} training rows, so a leaf there would say {CLASSES[node.majority]}. ",
            f"Held-out errors: {self._errors(node):.0f} as a leaf, and {with_test:.0f} with the test. ",
            "The leaf is no worse, so it replaces the test." if is_cut else "The leaf is worse, so the test stays.",
        )

    def _error_sum(self, tree: Node) -> Html:
        errors = [round(self._errors(leaf)) for leaf in sorted(_leaves(tree), key=lambda leaf: leaf.path)]
        return join(f"{' + '.join(map(str, errors))} = " if len(errors) > 1 else "", bold(sum(errors)))


def _leaf_counts(rng: RandomState, classes: Sequence[int], sizes: Sequence[int], most_wrong: int) -> LeafCounts:
    """In each leaf, at least one row and at most `most_wrong` percent of them are not of the leaf's class."""
    wrong = [pick(rng, range(1, size * most_wrong // 100 + 1)) for size in sizes]
    return tuple((w, n - w) if c else (n - w, w) for c, n, w in zip(classes, sizes, wrong, strict=True))


def _counts_at(counts: LeafCounts, path: NodePath) -> Floats:
    below = [pair for leaf, pair in zip(_LEAVES, counts, strict=True) if leaf[: len(path)] == path]
    return np.array([sum(no for no, _ in below), sum(yes for _, yes in below)], dtype=float)


def _rows(counts: LeafCounts) -> LabelledTable:
    """Rows that reach the leaves in these numbers. The attribute of each test says which branch a row takes."""
    kinds = [(first, second, second, label) for first, second in _LEAVES for label in (0, 1)]
    rows = np.repeat(kinds, np.ravel(counts), axis=0)
    return LabelledTable(_SCHEMA, rows[:, :-1].astype(float), rows[:, -1], np.ones(2))


def _leaves(tree: Node) -> list[Node]:
    return [node for node in tree.nodes() if not node.split]


def _total(tree: Node, cost: Callable[[Node], float]) -> float:
    return sum(map(cost, _leaves(tree)))


def _remaining(cuts: Sequence[Cut]) -> str:
    paths = {cut.path for cut in cuts}
    return _REMAINING[-1 if _A in paths else 2 * (_B in paths) + (_C in paths)]


def _in_words(counts: Floats) -> str:
    return f"{counts[0]:.0f} no and {counts[1]:.0f} yes"
