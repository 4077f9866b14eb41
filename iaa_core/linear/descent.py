"""Plain gradient descent: again and again, take a step against the slope of the cost J.

    step                  θ ← θ − α ∇J                    α is the learning rate
    linear regression     h = Xθ,     J = Σ (h − y)² / 2m
    logistic regression   h = σ(Xθ),  J = −Σ (y ln h + (1 − y) ln(1 − h)) / m
    both                  ∇J = Xᵀ(h − y) / m

X has a row for each of the m examples, and its first column is all ones. Batch descent finds ∇J from every example.
Stochastic descent finds it from one example at a time, in a random order that is new for each pass.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import repeat

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.probabilities import sigmoid, softplus

_ENDLESS = 1e150  # a weight that is larger could overflow


def gradient(theta: Floats, X: Floats, y: Floats, logistic: bool = False) -> Floats:
    h = sigmoid(X @ theta) if logistic else X @ theta
    return (h - y) @ X / len(y)


def cost(theta: Floats, X: Floats, y: Floats, logistic: bool = False) -> float:
    """J. With z = Xθ, an example's logistic cost is ln(1 + eᶻ) − yz, which is the formula above without its ln 0."""
    z = X @ theta
    return float(np.mean(softplus(z) - y * z if logistic else (z - y) ** 2 / 2))


def descend(
    start: Floats, X: Floats, y: Floats, rate: float, logistic: bool = False, stochastic: bool = False
) -> Iterator[Floats]:
    """θ at the start and after each step. It ends only if θ grows without limit."""
    theta = start
    for rows in examples_of_each_step(len(y), stochastic):
        yield theta
        theta = theta - rate * gradient(theta, X[rows], y[rows], logistic)
        if not math.hypot(*theta.tolist()) < _ENDLESS:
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
