"""L-BFGS is like Newton's method, but it estimates the curvature from the last few gradients.

It needs far fewer steps if it starts from a good guess at the curvature, which it then only has to correct.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.jobs import Job
from iaa_core.linear.solvers import HALVINGS, NEGLIGIBLE_FALL, Ending, Guess, fell_enough

_REMEMBERED = 20  # steps
_FIRST_STEPS = 4  # during these, the curvature changes too quickly to be worth remembering


def lbfgs(
    cost_and_gradient: Callable[[Floats], tuple[Floats, float, Floats]],
    guess_for: Callable[[Floats], Guess],
    theta: Floats,
    max_steps: int,
) -> Job[tuple[Floats, Ending]]:
    """The θ with the least cost, and whether it was reached in `max_steps` steps. The cost must be convex.

    `cost_and_gradient` first gives the probabilities, from which `guess_for` guesses the curvature.
    """
    p, cost, gradient = cost_and_gradient(theta)
    past: deque[tuple[Floats, Floats, float]] = deque(maxlen=_REMEMBERED)
    next_guess = 0
    for done in range(max_steps):
        if done == next_guess:  # less and less often, as θ settles
            guess, next_guess = guess_for(p), done + max(1, done // 2)
        step = _corrected(guess, gradient, past)
        expected = float(np.vdot(gradient, step))
        if expected < max(NEGLIGIBLE_FALL, 1e-14 * cost):
            theta = theta - step  # so short a step needs no check
            break
        for _ in range(HALVINGS):
            p, new_cost, new_gradient = cost_and_gradient(theta - step)
            yield 0.0
            if fell_enough(cost, new_cost, expected):
                break
            step, expected = step / 2, expected / 2
        else:
            break
        change = gradient - new_gradient
        if done >= _FIRST_STEPS and (curvature := float(np.vdot(step, change))) > 0:
            past.append((step, change, curvature))
        theta, cost, gradient = theta - step, new_cost, new_gradient
    return theta, "optimum" if np.abs(gradient).max() < 1e-5 * p.shape[1] else "limit"


def _corrected(guess: Guess, gradient: Floats, past: Sequence[tuple[Floats, Floats, float]]) -> Floats:
    """H⁻¹g, for an H that turns each past step into the change of gradient that it caused (Nocedal, 1980)."""
    shares = []
    for step, change, curvature in reversed(past):
        shares.append(np.vdot(step, gradient) / curvature)
        gradient = gradient - shares[-1] * change
    result = guess(gradient)
    if past:  # the latest step says how large the guess should be
        _, change, curvature = past[-1]
        result = result * (curvature / np.vdot(change, guess(change)))
    for (step, change, curvature), share in zip(past, reversed(shares), strict=True):
        result = result + (share - np.vdot(change, result) / curvature) * step
    return result
