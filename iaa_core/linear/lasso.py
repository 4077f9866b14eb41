"""Solving the lasso exactly, by searching for the signs of its weights (Osborne, Presnell and Turlach, 2000).

The penalty |θⱼ| has a corner at 0, and holds a weight there until the errors pull on it hard enough. Once it is known
which weights are 0, and what signs the others have, the rest is a normal equation.
"""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats

_ROUNDING = 1e-12


def lasso(gram: Floats, moments: Floats, price: float) -> Floats:
    """The θ that minimises ½ θᵀ gram θ − momentsᵀθ + price · Σ |θⱼ|. Here gram is XᵀX, and moments is Xᵀy."""
    lengths = np.sqrt(gram.diagonal())  # with columns of length 1, one tolerance suits them all
    gram, moments, prices = gram / np.outer(lengths, lengths), moments / lengths, price / lengths
    gram += 0.1 * _ROUNDING * np.eye(len(gram))  # columns that repeat each other would make it singular
    theta, signs, cost = np.zeros(len(gram)), np.zeros(len(gram)), 0.0
    negligible = _ROUNDING * np.abs(moments).max(initial=0)
    while True:
        pull = moments - gram @ theta
        excess = np.where(signs == 0, np.abs(pull) - prices, 0.0)
        freed = np.argsort(-excess, kind="stable")[: 1 + np.count_nonzero(signs) // 2]  # a few at a time is quicker
        freed = freed[excess[freed] > negligible]
        if len(freed) == 0:
            break
        signs[freed] = np.sign(pull[freed])
        _settle(theta, signs, gram, moments - prices * signs)
        before, cost = cost, float(0.5 * theta @ gram @ theta - moments @ theta + prices @ np.abs(theta))
        if cost >= before:  # only rounding is left
            break
    return theta / lengths


def _settle(theta: Floats, signs: Floats, gram: Floats, pulls: Floats) -> None:
    """Move θ to the best weights that have these signs. A weight that would pass 0 stops there, and loses its sign."""
    while len(free := signs.nonzero()[0]):
        now, best = theta[free], np.linalg.solve(gram[np.ix_(free, free)], pulls[free])
        passes = best * signs[free] < 0
        if not passes.any():
            theta[free], signs[free] = best, np.sign(best)
            return
        shares = now[passes] / (now[passes] - best[passes])  # of the way to `best`, at which each reaches 0
        theta[free] = now + shares.min() * (best - now)
        stopped = free[passes][shares == shares.min()]
        theta[stopped] = signs[stopped] = 0.0
