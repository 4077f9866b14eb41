"""AdaBoost (Freund and Schapire, 1997): small trees vote, and each one attends to the mistakes of those before it.

This is SAMME (Zhu and others, 2009), which takes any number of classes K. Each row has a weight w, and Σ w = 1. A round

    grows a tree on the weighted rows,
    finds its error         ε = Σ w over the rows that it gets wrong,
    gives it a say          α = ln((1 − ε) / ε) + ln(K − 1),
    multiplies the weight of each of those rows by exp(α), and scales all the weights to add up to 1 again.

A new row gets the class whose trees have the most say in all. For two classes, some books halve every α. The answers
are the same.
"""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from iaa_core.arrays import Bools, Floats, Ints, Rows, RowWeights, Targets
from iaa_core.base import FittedInSteps, WeightedClassifier, check_lengths, check_number
from iaa_core.data.labels import match_labels
from iaa_core.data.weights import weighted
from iaa_core.errors import FitError
from iaa_core.jobs import Job
from iaa_core.probabilities import softmax, with_exact_ties
from iaa_core.trees.bagging import ballot
from iaa_core.trees.extensions import grow
from iaa_core.trees.fast.conversion import as_nodes, side_by_side
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.fast.levels import with_round_thresholds
from iaa_core.trees.fast.reweighted import ballots_in_blocks, quick_learner
from iaa_core.trees.impurity import TOLERANCE, gini, winners
from iaa_core.trees.node import Node
from iaa_core.trees.rules import Rules, check_sizes, depth_limit
from iaa_core.trees.table import LabelledTable, own_copy

Learner: TypeAlias = Callable[[Floats], tuple[Node, Ints]]
"""From the rows' weights to a tree, and the class that it gives each row."""

_LIGHTEST = float(np.finfo(float).eps)  # no weight falls below this, so a row can always become heavy again
_AT_CHANCE = (
    "The first tree is no better than chance, so boosting cannot start. "
    "Try deeper trees, or give them other features to test."
)


class Round(NamedTuple):
    tree: Node
    error: float
    alpha: float


def boost(learn: Learner, y: Ints, n_classes: int, weights: Floats) -> Iterator[Round]:
    """One round after another, until a tree makes no mistake or is no better than chance."""
    while True:
        tree, answers = learn(weights)
        wrong = answers != y
        error = float(weights @ wrong)
        if error == 0:
            yield Round(tree, error, 1.0)  # the formula would give ∞; scikit-learn also takes 1
            return
        if error >= 1 - 1 / n_classes - TOLERANCE:
            return
        alpha = math.log((1 - error) / error) + math.log(n_classes - 1)
        yield Round(tree, error, alpha)
        weights = reweighted(weights, wrong, alpha)


def reweighted(weights: Floats, wrong: Bools, alpha: float) -> Floats:
    """The weights for the next round."""
    return normalised(np.where(wrong, weights * math.exp(alpha), weights))


def normalised(weights: Floats) -> Floats:
    scaled: Floats = np.maximum(weights / weights.sum(), _LIGHTEST)
    return scaled


def weighted_tree(table: LabelledTable, rules: Rules, weights: Floats) -> tuple[Node, Ints]:
    """The `Learner`: a CART tree in which each row counts by its weight."""
    tree = grow(replace(table, row_weights=weights), table.all_rows, rules)
    return tree, ballot(tree, table.X)


def weighted_vote(ballots: Ints, alphas: Floats, n_classes: int) -> Floats:
    """(classes, rows): the sum of α over the trees that give each row each class. `ballots` is (trees, rows)."""
    return np.array([alphas @ (ballots == c) for c in range(n_classes)])


class AdaBoost(FittedInSteps, WeightedClassifier):
    """Up to `n_trees` CART trees of `max_depth`, one for each round. A tree of depth 1 is called a stump.

    Boosting stops early after a tree that makes no mistake, or before one that is no better than chance. If that is
    the first tree, `fit` raises FitError. Nothing is random: a tie between two tests goes to the first column.
    """

    errors_: Floats
    """ε for each round that was played."""
    alphas_: Floats
    """α for each round that was played."""
    flat_: FlatTree
    """The trees side by side. In a replayed model, those beyond `alphas_` have no vote."""

    def __init__(self, n_trees: int = 50, max_depth: int | None = 1) -> None:
        self.n_trees = n_trees
        self.max_depth = max_depth

    def _fit_steps(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> Job[None]:
        rules, n_classes = self._checked_rules(), len(self.learnt_classes_)
        self.table_ = LabelledTable(self.schema_, own_copy(self.schema_, X), y, np.ones(n_classes))
        self._row_weights = row_weights
        weights, rounds = self._first_weights, []
        for played in islice(boost(self._learner(rules), y, n_classes, weights), self.n_trees):
            rounds.append(played)
            yield len(rounds) / self.n_trees
        if not rounds:
            if any(boost(self._learner(Rules(max_depth=depth_limit(None))), y, n_classes, weights)):
                raise FitError(_AT_CHANCE)
            leaf, answers = weighted_tree(self.table_, Rules(max_depth=0), weights)  # no tree at all can beat chance
            rounds = [Round(leaf, float(weights @ (answers != y)), 1.0)]
        trees, errors, alphas = zip(*rounds, strict=True)
        self.flat_ = with_round_thresholds(side_by_side(trees))
        self._keep(np.array(errors), np.array(alphas))

    def _checked_rules(self) -> Rules:
        check_number("n_trees", self.n_trees, 1, whole=True)
        if self.max_depth is not None:
            check_number("max_depth", self.max_depth, 1, whole=True)
        return Rules(max_depth=depth_limit(self.max_depth))

    def _learner(self, rules: Rules) -> Learner:
        return quick_learner(self.table_, rules)

    @property
    def _first_weights(self) -> Floats:
        return normalised(weighted(np.ones(len(self.table_.y)), self._row_weights))

    def _keep(self, errors: Floats, alphas: Floats) -> None:
        """Keep the first `n_trees` rounds. If there are fewer, a note says why."""
        self.errors_, self.alphas_ = errors[: self.n_trees], alphas[: self.n_trees]
        self.notes_, last = list(self._label_notes), len(self.alphas_)
        if last < self.n_trees and len(self.learnt_classes_) > 1:
            why = "its tree makes no mistake" if self.errors_[-1] == 0 else "the next tree is no better than chance"
            self.notes_.append(f"Boosting stopped after round {last}, because {why}.")

    def _ballots(self, X: Floats) -> Iterator[Ints]:
        """(trees, rows), for one block of the rows after another."""
        return ballots_in_blocks(self.flat_, len(self.alphas_), X)

    def _scores(self, X: Floats) -> Floats:
        """Each class's share of all the say."""
        return self._shares_of_say(X, [self.n_trees])[0]

    def _shares_of_say(self, X: Floats, sizes: Sequence[int]) -> list[Floats]:
        """`_scores` after each of these numbers of rounds."""
        K = len(self.learnt_classes_)
        votes = [[weighted_vote(ballots[:n], self.alphas_[:n], K) for n in sizes] for ballots in self._ballots(X)]
        return [
            with_exact_ties(np.hstack(blocks) / self.alphas_[:n].sum(), TOLERANCE).T
            for n, *blocks in zip(sizes, *votes, strict=True)
        ]

    def _score_of_unlearnt(self, scores: Floats) -> Floats:
        return np.zeros(len(scores))

    def predict_proba(self, X: Rows) -> Floats:
        """softmax(K s / (K − 1)²) of the classes' shares s of the say, as in scikit-learn.

        These put rows in the right order, but they stay near 1 / K even where every tree agrees.
        """
        return self._probabilities(self._scores(self._encode(X)))

    def predict_proba_for(self, X: Rows, sizes: Sequence[int]) -> list[Floats]:
        """What `predict_proba` would give with each of these values of `n_trees`. Each tree is asked only once."""
        check_sizes(sizes, self.n_trees)
        return list(map(self._probabilities, self._shares_of_say(self._encode(X), sizes)))

    def _probabilities(self, shares: Floats) -> Floats:
        K = shares.shape[1]
        return self._for_every_class(softmax(K * shares / max(K - 1, 1) ** 2))

    def tree(self, i: int) -> FlatTree:
        """The tree of round i, counting from 0. Its counts are sums of weights."""
        return self.flat_.single(range(len(self.alphas_))[i])

    def ballots(self, X: Rows) -> Ints:
        """(rounds, rows): the position in `learnt_classes_` of the class that each tree gives each row."""
        return np.hstack([*self._ballots(self._encode(X))])

    def round_weights(self, i: int) -> Floats:
        """The weight that each training row has while the tree of round i grows, counting from 0."""
        weights, earlier = self._first_weights, self.alphas_[: range(len(self.alphas_))[i]]
        for answers, alpha in zip(self._training_ballots, earlier.tolist(), strict=False):
            weights = reweighted(weights, answers != self.table_.y, alpha)
        return weights

    @property
    def error_curve_(self) -> Floats:
        """The share of the training rows that the vote gets wrong after each round, by their `sample_weight`."""
        return self._running_errors(self._training_ballots, self.table_.y, self._first_weights)

    def error_curve(self, X: Rows, y: Targets) -> Floats:
        """The share of these rows that the vote gets wrong after each round."""
        ballots, labels = self.ballots(X), match_labels(y, self.learnt_classes_)
        check_lengths(ballots.shape[1], len(labels))
        return self._running_errors(ballots, labels, normalised(np.ones(len(labels))))

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the impurity that a tree removes, averaged over the trees by their say."""
        trees = self.flat_.separate()[: len(self.alphas_)]
        total: Floats = self.alphas_ @ np.array([tree.importances(gini, self.n_features_in_) for tree in trees])
        return total / (total.sum() or 1.0)

    def replayed(self, **params: Any) -> Self:
        """What fitting with these parameters gives. Fewer rounds need no new growth."""
        self._check_fitted()
        model = copy.copy(self).set_params(**params)
        model._checked_rules()
        if model.max_depth == self.max_depth and model.n_trees <= self.n_trees:
            model._keep(self.errors_, self.alphas_)
        else:
            model._fit(self.table_.X, self.table_.y, self._row_weights)
        return model

    @property
    def _training_ballots(self) -> Ints:
        return np.hstack([*self._ballots(self.table_.X)])

    def _running_errors(self, ballots: Ints, y: Ints, weights: Floats) -> Floats:
        classes, errors = np.arange(len(self.learnt_classes_))[:, None], []
        votes = np.zeros((len(classes), len(y)))
        for answers, alpha, total in zip(ballots, self.alphas_, self.alphas_.cumsum(), strict=True):
            votes += alpha * (answers == classes)
            errors.append(weights @ (winners(votes / total) != y))
        return np.array(errors)


class PlainBoost(AdaBoost):
    """The same model, whose trees grow and answer node by node, with the code that the lessons show."""

    def _learner(self, rules: Rules) -> Learner:
        return partial(weighted_tree, self.table_, rules)

    def _ballots(self, X: Floats) -> Iterator[Ints]:
        yield np.array([ballot(as_nodes(tree), X) for tree in self.flat_.separate()[: len(self.alphas_)]])
