"""The random forest (Breiman, 2001): many different trees, each with one vote.

Two things make the trees differ. Each learns from a bootstrap sample, which is n rows drawn with replacement. And each
node may use only a few attributes, drawn at random. The rows that a tree never drew are “out of bag”, and can test it.
If the rows have weights, a row's chance of being drawn is in proportion to its weight.

Each tree has a key (see `keys`), which is the seed of all its random choices.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, RowWeights
from iaa_core.data.copies import without_copies
from iaa_core.trees.extensions import best_split
from iaa_core.trees.impurity import winners
from iaa_core.trees.induction import grow
from iaa_core.trees.keys import Keys, key_of, random_orders, random_rows
from iaa_core.trees.node import Node, NodePath, Split
from iaa_core.trees.prediction import class_shares
from iaa_core.trees.rules import Rules
from iaa_core.trees.table import LabelledTable, Subset

NOT_ASKED = -1
"""On a ballot, in place of a class."""


class Urn(NamedTuple):
    """What is drawn from: each different row once. A copy is drawn with its original, or it would never be unseen."""

    which: Ints  # for each training row, its position among the different rows
    chances: RowWeights  # of the different rows; None if they are equal

    @classmethod
    def of(cls, table: LabelledTable, row_weights: RowWeights = None) -> Urn:
        _, which = without_copies(table.originals)
        return cls(which, None if row_weights is None else np.bincount(which, row_weights) / np.bincount(which))

    def draw(self, keys: Keys, n: int) -> Ints:
        """(keys, n): for each key, the different rows that n draws give."""
        return random_rows(keys, n, self.chances)


def bootstrap(keys: Keys, urn: Urn) -> Ints:
    """(trees, rows): how often each tree draws each row, in n draws with replacement."""
    n = int(urn.which.max()) + 1
    return np.array([np.bincount(drawn, minlength=n)[urn.which] for drawn in urn.draw(keys, n)])


def grow_forest(table: LabelledTable, rules: Rules, keys: Keys, urn: Urn) -> list[Node]:
    """A tree for each key, grown on its own bootstrap sample."""
    trees = []
    for key, times_drawn in zip(keys.tolist(), bootstrap(keys, urn), strict=True):
        sample = Subset(np.arange(len(table.y)), times_drawn.astype(float)).where(times_drawn > 0)
        trees.append(grow_random_tree(table, sample, rules, key))
    return trees


def grow_random_tree(table: LabelledTable, sample: Subset, rules: Rules, key: int) -> Node:
    """Each node takes the best split of a few random attributes. If none of them can split it, it draws a few more."""
    n_attributes = table.X.shape[1]
    few = rules.features or n_attributes

    def choose(path: NodePath, rows: Subset) -> Split | None:
        shuffled = random_orders(np.array([key_of(path, key)], dtype=np.uint64), n_attributes)[:, 0].tolist()
        for start in range(0, n_attributes, few):
            if split := best_split(table, rows, rules, shuffled[start : start + few]):
                return split
        return None

    return grow(table, sample, rules, choose)


def ballot(tree: Node, X: Floats) -> Ints:
    """The class that one tree gives each row."""
    return winners(class_shares(tree, X))


def vote(trees: Sequence[Node], X: Floats) -> Floats:
    """(rows, classes): how many trees give each row each class."""
    votes = np.zeros((len(X), len(trees[0].counts)))
    for tree in trees:
        votes[np.arange(len(X)), ballot(tree, X)] += 1
    return votes


def running_scores(ballots: Iterable[Ints], y: Ints, n_classes: int, row_weights: RowWeights = None) -> list[float]:
    """After each ballot, the share of rows that the vote so far gets right, among those that have had a vote."""
    votes, verdict, scores = np.zeros((len(y), n_classes), dtype=np.intp), np.full(len(y), NOT_ASKED), []
    for classes in ballots:
        asked = (classes != NOT_ASKED).nonzero()[0]
        votes[asked, classes[asked]] += 1
        verdict[asked] = votes[asked].argmax(axis=1)
        right, judged = _weight_of(verdict == y, row_weights), _weight_of(verdict != NOT_ASKED, row_weights)
        scores.append(right / judged if judged else math.nan)
    return scores


def _weight_of(rows: Bools, row_weights: RowWeights) -> float:
    return float(np.count_nonzero(rows) if row_weights is None else row_weights @ rows)
