"""Plain gradient descent: again and again, take a step against the slope of the cost J.

    step                  θ ← θ − α ∇J                    α is the learning rate
    linear regression     h = Xθ,     J = Σ (h − y)² / 2m
    logistic regression   h = σ(Xθ),  J = −Σ (y ln h + (1 − y) ln(1 − h)) / m
    both                  ∇J = Xᵀ(h − y) / m

X has a row for each of the m examples, and its first column is all ones. Batch descent finds ∇J from every example.
Stochastic descent finds it from one example at a time, in a random order that is new for each pass.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import repeat
from typing import TypeAlias

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.probabilities import sigmoid

Cost: TypeAlias = Callable[[Floats, Floats, Floats], tuple[float, Floats]]
"""From θ, X and y, it gives J and ∇J."""

_ENDLESS = 1e150  # a weight that is larger could overflow


def squared_cost(theta: Floats, X: Floats, y: Floats) -> tuple[float, Floats]:
    errors = X @ theta - y
    return float(errors @ errors) / (2 * len(y)), errors @ X / len(y)


def logistic_cost(theta: Floats, X: Floats, y: Floats) -> tuple[float, Floats]:
    """y is 0 or 1. With z = Xθ, an example costs ln(1 + eᶻ) − yz, which is the formula above without its ln 0."""
    z = X @ theta
    return float(np.logaddexp(0, z).sum() - y @ z) / len(y), (sigmoid(z) - y) @ X / len(y)


def descend(cost: Cost, start: Floats, X: Floats, y: Floats, rate: float, stochastic: bool = False) -> Iterator[Floats]:
    """θ at the start and after each step. It ends only if θ grows without limit."""
    theta = start
    for rows in examples_of_each_step(len(y), stochastic):
        yield theta
        _, gradient = cost(theta, X[rows], y[rows])
        theta = theta - rate * gradient
        if not np.abs(theta).max() < _ENDLESS:
            return


def examples_of_each_step(m: int, stochastic: bool) -> Iterator[slice]:
    if not stochastic:
        yield from repeat(slice(None))
    random = np.random.RandomState(0)
    while True:
        yield from (slice(i, i + 1) for i in random.permutation(m).tolist())


def highest_rate(X: Floats) -> float:
    """Above this learning rate, batch descent on the squared cost diverges: 2 over the cost's greatest curvature."""
    return 2 / float(np.linalg.eigvalsh(X.T @ X / len(X))[-1])
