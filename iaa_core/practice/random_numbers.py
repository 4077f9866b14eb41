"""Whole numbers for problems to draw, so that a problem can be accepted or refused by exact arithmetic."""

from __future__ import annotations

from numpy.random import RandomState


def with_both_signs(*sizes: int) -> tuple[int, ...]:
    return (*sizes, *(-size for size in sizes))


def group_sizes(rng: RandomState, total: int, groups: int, fewest: int) -> list[int]:
    """So many rows, shared out at random. Each group gets at least `fewest` of them."""
    chosen = rng.randint(groups, size=total - groups * fewest, dtype="int64").tolist()
    return [fewest + chosen.count(group) for group in range(groups)]
