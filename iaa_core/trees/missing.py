"""Rows that lack a value, as C4.5 treats them (Quinlan, 1993). ID3 and CART do the same here.

Such a row takes every branch of a test, in pieces. An attribute's gain is found from the rows that have it, and is
then multiplied by their share of the node's rows: see `extensions`.
"""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.trees.impurity import first_best
from iaa_core.trees.table import LabelledTable, Subset

LIGHTEST = 5e-4
"""A row is not cut into pieces that are lighter than this on average, or there would be no end to the pieces."""


def shared_out(rows: Subset, branches: list[Subset], sizes: Floats) -> list[Subset]:
    """The branches, each with a piece of every one of these rows. Branch v gets the share nᵥ / n of a row.

    Here nᵥ is `sizes[v]`, and n is their sum. A row that is too light to be cut takes the largest branch whole.
    """
    if len(rows) == 0 or sizes.sum() == 0:
        return branches
    too_light = rows.weight < LIGHTEST * len(sizes)
    heavy = rows.where(~too_light)
    pieces = [Subset(heavy.index, weight) for weight in sizes[:, None] * (heavy.weight / sizes.sum())]
    pieces[first_best(sizes)] += rows.where(too_light)
    return [branch + piece.where(piece.weight > 0) for branch, piece in zip(branches, pieces, strict=True)]


def with_missing_rows(table: LabelledTable, rows: Subset, attribute: int, branches: list[Subset]) -> list[Subset]:
    """The branches of training `rows`, with pieces of those that lack the attribute."""
    if table.complete:
        return branches
    return shared_out(rows.where(np.isnan(table.X[rows.index, attribute])), branches, branch_sizes(table, branches))


def branch_sizes(table: LabelledTable, branches: list[Subset]) -> Floats:
    return np.array([table.weights(rows).sum() for rows in branches])


def with_missing_branch(branches: Floats, total: float) -> Floats:
    """For the split information, any of the node's `total` weight that is in no branch counts as one more branch."""
    sizes = branches.sum(axis=0)
    return np.concatenate([sizes, [np.maximum(total - sizes.sum(axis=0), 0.0)]])[None]
