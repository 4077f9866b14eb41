"""Σ cᵢ xᵢxᵢᵀ over the examples, which are the columns of x. It is the costly part of each of Newton's steps."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.data.blocks import blocks

_FEW_INPUTS = 16
_EXAMPLES_FOR_AN_INPUT = 15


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


def sampled_products(x: Floats, c: Floats, squares: Floats) -> Floats:
    """An estimate of the sum from some of the examples. `squares` holds each one's ‖x‖²."""
    chosen, counts = telling_examples(c * squares, _EXAMPLES_FOR_AN_INPUT * len(x))
    return products(x.T[chosen].T, c[chosen] * counts)


def telling_examples(sizes: Floats, about: int) -> tuple[Ints, Floats]:
    """About so many examples, and how many each stands for. The chance of being chosen is in proportion to size.

    So an example of a rare category is always chosen: standardised, its indicator is large.
    """
    chances = np.minimum(sizes * (about / (sizes.sum() or 1.0)), 1.0)
    chosen = np.flatnonzero(np.diff(np.floor(chances.cumsum()), prepend=0.0))
    return chosen, 1 / chances[chosen]
