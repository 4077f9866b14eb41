"""L-BFGS: like Newton's method, but with the curvature estimated from the last few gradients. SciPy provides it."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from iaa_core.arrays import Floats


def lbfgs(
    cost_and_gradient: Callable[[Floats], tuple[float, Floats]], start: Floats, examples: int, max_steps: int
) -> tuple[Floats, bool]:
    """The θ that minimises a cost summed over so many examples, and whether it was reached in `max_steps` gradients."""
    from scipy.optimize import minimize  # slow to import

    def flattened(theta: Floats) -> tuple[float, Floats]:
        cost, gradient = cost_and_gradient(theta.reshape(start.shape))
        return cost, gradient.ravel()

    result = minimize(
        flattened,
        start.ravel(),
        jac=True,
        method="L-BFGS-B",
        options={"maxfun": max_steps, "maxiter": max_steps + 1, "ftol": 1e-14, "gtol": 1e-7},
    )
    return result.x.reshape(start.shape), bool(np.abs(result.jac).max() < 1e-5 * examples)
