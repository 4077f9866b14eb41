"""A tree-augmented belief network: each attribute depends on the class and on at most one other attribute.

P(class, x) = P(class) Π P(xⱼ | class, parent of xⱼ)

The likeliest such tree is the maximum spanning tree under conditional mutual information, so that is what is learnt.
"""

from __future__ import annotations

import math
from itertools import combinations

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.bayes.classifier import BayesClassifier, Priors, log
from iaa_core.bayes.likelihoods.counts import SeenValues, Smoothing
from iaa_core.errors import DataError

MOST_VALUES = 100
_CELLS_AT_ONCE = 2_000_000


class BeliefNetwork(BayesClassifier):
    """For categories. A blank or unseen value is summed out; a record that no class allows gets the priors.

    `smoothing`, `m` and `priors` are as for NaiveBayes. The first attribute is the root of the tree.
    """

    values_: list[SeenValues]
    parents_: dict[int, int | None]
    """Each attribute's parent attribute. A parent comes before its children."""
    tables_: list[Floats]
    """For each attribute, P(value | class, parent's value) as (classes, parent's values, values)."""
    information_: Floats
    """(d, d): I(Xᵢ; Xⱼ | class), in bits."""

    def __init__(self, smoothing: str = "laplace", m: float = 1.0, priors: Priors = None) -> None:
        self.smoothing = smoothing
        self.m = m
        self.priors = priors

    def _fit(self, X: Floats, y: Ints) -> None:
        self._learn_priors(y)
        smoothing, k, d = Smoothing(self.smoothing, self.m), len(self.classes_), X.shape[1]
        self.values_ = [self._values(j, column) for j, column in enumerate(X.T)]
        at = [values.positions(column) for values, column in zip(self.values_, X.T, strict=True)]
        sizes = [max(len(values), 1) for values in self.values_]

        def counts(i: int | None, j: int) -> Floats:
            if i is None:
                return tally((y, at[j]), (k, sizes[j]))[:, None, :]
            return tally((y, at[i], at[j]), (k, sizes[i], sizes[j]))

        self.information_ = np.zeros((d, d))
        for i, j in combinations(range(d), 2):
            self.information_[i, j] = self.information_[j, i] = conditional_information(counts(i, j))
        self.parents_ = maximum_spanning_tree(self.information_)
        self.tables_ = [smoothing.probabilities(counts(self.parents_[j], j)) for j in range(d)]

    def _values(self, j: int, column: Floats) -> SeenValues:
        attribute = self.schema_.attributes[j]
        if attribute.is_numeric and not np.isnan(column).all():
            raise DataError(f"A belief network needs categories, but “{attribute.name}” holds numbers.")
        values = SeenValues.of(column)
        if len(values) > MOST_VALUES:
            raise DataError(f"“{attribute.name}” has {len(values)} values. A belief network takes {MOST_VALUES}.")
        return values

    def _scores(self, X: Floats) -> Floats:
        scores = self._log_joint(X)
        scores[:, scores.max(axis=0) == -np.inf] = self._log_priors(1)
        return scores.T

    def _log_joint(self, X: Floats) -> Floats:
        scores = self._log_priors(len(X))
        step = max(1, _CELLS_AT_ONCE // sum(table[:, 0].size for table in self.tables_))
        for start in range(0, len(X), step):
            scores[:, start : start + step] += self._log_likelihood(X[start : start + step])
        return scores

    def _log_likelihood(self, X: Floats) -> Floats:
        """Sums from the leaves to the root. `below[j]` is ln P(what is known at and under j | class, xⱼ)."""
        below = {None: np.zeros((len(self.classes_), len(X), 1))} | {
            j: np.zeros((len(table), len(X), table.shape[2])) for j, table in enumerate(self.tables_)
        }
        for j, parent in reversed(self.parents_.items()):
            at = self.values_[j].positions(X[:, j])[:, None]
            logs = np.where((at < 0) | (at == np.arange(below[j].shape[2])), below[j], -np.inf)
            largest = np.nan_to_num(logs.max(axis=2, keepdims=True), neginf=0.0)
            below[parent] += largest + log(np.exp(logs - largest) @ self.tables_[j].transpose(0, 2, 1))
        return below[None][:, :, 0]


def tally(positions: tuple[Ints, ...], shape: tuple[int, ...]) -> Floats:
    """How many rows have each combination of positions. A row with a position of −1 is left out."""
    known = np.all([at >= 0 for at in positions], axis=0)
    cells = np.ravel_multi_index([at[known] for at in positions], shape)
    return np.bincount(cells, minlength=math.prod(shape)).reshape(shape).astype(float)


def conditional_information(counts: Floats) -> float:
    """I(A; B | C) = Σ P(c, a, b) log₂ [P(a, b | c) / (P(a | c) P(b | c))],  from counts shaped (c, a, b)."""
    c, a, b = np.nonzero(counts)
    n = counts[c, a, b]
    ratios = n * counts.sum(axis=(1, 2))[c] / (counts.sum(axis=2)[c, a] * counts.sum(axis=1)[c, b])
    return float(n @ np.log2(ratios) / max(n.sum(), 1))


def maximum_spanning_tree(weights: Floats) -> dict[int, int | None]:
    """Prim's algorithm from node 0: each node's parent, in the order of joining. Ties go to the earlier node."""
    weights = weights.round(12)
    parents: dict[int, int | None] = {0: None}
    best, source = weights[0].copy(), np.zeros(len(weights), dtype=np.intp)
    while len(parents) < len(weights):
        best[list(parents)] = -np.inf
        node = int(best.argmax())
        parents[node] = int(source[node])
        source[weights[node] > best] = node
        best = np.maximum(best, weights[node])
    return parents
