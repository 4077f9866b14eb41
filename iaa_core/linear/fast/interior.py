"""Mehrotra's interior-point method, which takes a dozen or two steps whatever C and the units are.

It solves a `Programme`. With sᵢ = Aᵢ·v + ξᵢ − targetᵢ, the optimum has s ≥ 0, Pv = Σ αᵢAᵢ
and αᵢsᵢ = (1 − αᵢ)ξᵢ = 0. Each step is Newton's on these equations, with the zero replaced by a μ that shrinks.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.jobs import Job
from iaa_core.linear.curvature import products

MOST_STEPS = 120
_BATCH = 20_000  # rows solved together: enough to hide NumPy's overhead, few enough to stay in the processor's cache


class Programme(NamedTuple):
    """A quadratic programme: minimise ½ Σ Pⱼvⱼ² + Σ ξᵢ, where Aᵢ·v + ξᵢ ≥ targetᵢ and ξᵢ ≥ 0."""

    A: Floats  # (unknowns, points)
    P: Floats
    target: Floats


class Optimum(NamedTuple):
    v: Floats
    alpha: Floats
    gap: float  # how far the cost may be above the least there is, as a share of it


def minimise(programmes: Sequence[Programme], most_steps: int = MOST_STEPS, gap: float = 1e-11) -> Job[list[Optimum]]:
    """Each programme's optimum, to within `gap` unless the steps run out."""
    found: dict[int, Optimum] = {}
    shapes = [programme.A.shape for programme in programmes]
    for batch in _batches(shapes):
        optima = yield from _follow_path(*_stacked([programmes[i] for i in batch]), gap, most_steps)
        for i, v, alpha, reached in zip(batch, *optima, strict=True):
            found[i] = Optimum(v[: shapes[i][0]], alpha[: shapes[i][1]], float(reached))
    return [found[i] for i in range(len(programmes))]


def _stacked(programmes: Sequence[Programme]) -> Programme:
    """With one more axis in front. Padding asks nothing: its rows read 0 ≥ −1, and its unknowns touch no row."""
    if (count := len(programmes)) == 1:
        return Programme(*(array[None] for array in programmes[0]))
    width, n = np.max([programme.A.shape for programme in programmes], axis=0)
    A, P, target = np.zeros((count, width, n)), np.ones((count, width)), np.full((count, n), -1.0)
    for slot, programme in enumerate(programmes):
        d, m = programme.A.shape
        A[slot, :d, :m], P[slot, :d], target[slot, :m] = programme
    return Programme(A, P, target)


def _batches(shapes: Sequence[tuple[int, ...]]) -> Iterator[list[int]]:
    """The positions of (columns, rows) shapes, in groups that are cheap to pad to their largest."""
    batch: list[int] = []
    for i in sorted(range(len(shapes)), key=lambda i: -shapes[i][1]):
        if batch:
            columns, rows = shapes[batch[0]]
            if (len(batch) + 1) * max(rows, columns) * max(1, columns / 50) > _BATCH or rows > 2 * shapes[i][1] + 50:
                yield batch
                batch = []
        batch.append(i)
    if batch:
        yield batch


def _follow_path(
    A: Floats, P: Floats, target: Floats, goal: float, most_steps: int
) -> Job[tuple[Floats, Floats, Floats]]:
    """Several problems at once: A is (problems, d + 1, n). Returns each one's v, α and relative gap."""
    count, width, n = A.shape
    v = np.zeros((count, width))
    primal = np.stack([2 * np.abs(target) - target, 2 * np.abs(target)])  # s and ξ
    dual = np.full((2, count, n), 0.5)  # α and 1 − α
    found = np.zeros((count, width)), np.zeros((count, n)), np.zeros(count)
    active, diagonal = np.arange(count), np.arange(width)
    gap, wary = np.full(count, np.inf), np.zeros(count, dtype=bool)
    for step in range(most_steps + 1):
        gap, before = np.vecdot(primal, dual).sum(axis=0), gap
        wary |= (gap > before) & (step > 10)  # bold steps can go round in circles; plain, short ones do not
        relative = gap / (0.5 * (P * v * v).sum(axis=1) + primal[1].sum(axis=1) + 1e-60)
        done = (relative < goal) | (step == most_steps)
        if done.any():
            for result, value in zip(found, (v, dual[0], relative), strict=True):
                result[active[done]] = value[done]
            if done.all():
                break
            active, A, P, target, v, gap, wary = (array[~done] for array in (active, A, P, target, v, gap, wary))
            primal, dual = primal[:, ~done], dual[:, ~done]
        inverse = 1 / dual
        ratio = primal * inverse
        D = 1 / (ratio[0] + ratio[1])
        H = products(A, D)
        H[:, diagonal, diagonal] = H[:, diagonal, diagonal] * (1 + 1e-15 * width) + P
        system = A, H, D, ratio, target - np.vecmat(v, A), np.matvec(A, dual[0]) - P * v

        # Predict with μ = 0; the further that gets, the smaller the μ that the corrected step aims for.
        _, d_primal, d_dual = _direction(*system, None)
        d_primal -= primal
        length = _longest(primal, d_primal, inverse, d_dual)
        second_order = d_primal * d_dual
        left = np.maximum(1 - length + length**2 * second_order.sum(axis=(0, 2)) / gap, 0.0)
        mu = left**3 * gap / (2 * n)
        if wary.any():
            mu[wary], second_order[:, wary] = 0.2 * gap[wary] / (2 * n), 0.0
        d_v, d_primal, d_dual = _direction(*system, (mu[:, None] - second_order) * inverse)
        d_primal -= primal
        length = (np.where(wary, 0.9, 0.995) * _longest(primal, d_primal, inverse, d_dual))[:, None]
        v = v + length * d_v
        primal += length * d_primal
        dual += length * d_dual
        yield 0.0
    return found


def _direction(
    A: Floats, H: Floats, D: Floats, ratio: Floats, short: Floats, pull: Floats, aim: Floats | None
) -> tuple[Floats, Floats, Floats]:
    """Newton's step: the change in v, the new (s, ξ) and the change in (α, 1 − α). `aim` is μ over (α, 1 − α).

    Eliminating everything else leaves (P + AᵀDA) Δv = …, which has only d + 1 unknowns however many rows there are.
    """
    wanted = short if aim is None else short + aim[0] - aim[1]
    d_v = np.linalg.solve(H, (pull + np.matvec(A, D * wanted))[..., None])[..., 0]
    d_dual = np.empty_like(ratio)
    np.multiply(D, wanted - np.vecmat(d_v, A), out=d_dual[0])
    np.negative(d_dual[0], out=d_dual[1])
    change = ratio * d_dual
    return d_v, -change if aim is None else aim - change, d_dual


def _longest(primal: Floats, d_primal: Floats, inverse_dual: Floats, d_dual: Floats) -> Floats:
    """The share of a step, up to all of it, that leaves every variable positive."""
    steepest = np.minimum((d_primal / primal).min(axis=(0, 2)), (d_dual * inverse_dual).min(axis=(0, 2)))
    return np.asarray(1 / np.maximum(-steepest, 1.0))
