"""What one point costs, as a function of its margin m = y·f(x), with y = ±1. It is classed rightly when m > 0."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats


def log_loss(margins: Floats) -> Floats:
    """−ln σ(m) = ln(1 + e⁻ᵐ): never quite zero, so every point has a say."""
    return np.logaddexp(0.0, -margins)


def hinge_loss(margins: Floats) -> Floats:
    """max(0, 1 − m): the log loss straightened, and exactly zero from m = 1 on."""
    return np.maximum(0.0, 1.0 - margins)
