"""Σ cᵢ xᵢxᵢᵀ over the examples, which are the columns of x. It is the costly part of each of Newton's steps."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.blocks import blocks

_FEW_INPUTS = 16


def products(x: Floats, c: Floats) -> Floats:
    """The sum itself, for c ≥ 0. x is (…, inputs, examples), and c is (…, examples)."""
    *_, inputs, examples = x.shape
    if inputs <= _FEW_INPUTS:
        return (x * c[..., None, :]) @ x.mT
    total = np.zeros((*x.shape[:-1], inputs))
    for block in blocks(examples, inputs, fewest=1_000):
        scaled = x[..., block] * np.sqrt(c[..., None, block])
        total += scaled @ scaled.mT  # NumPy works out only half of a symmetric product
    return total


def sampled_products(x: Floats, c: Floats, sizes: Floats, about: int) -> Floats:
    """An estimate of the sum from about so many examples. Each one's chance is in proportion to its size.

    With c‖x‖² as the size, a rare category is not missed: standardised, its indicator is large.
    """
    chances = np.minimum(sizes * (about / (sizes.sum() or 1.0)), 1.0)
    chosen = np.flatnonzero(np.diff(np.floor(chances.cumsum()), prepend=0.0) > 0)
    return products(x.T[chosen].T, c[chosen] / chances[chosen])
