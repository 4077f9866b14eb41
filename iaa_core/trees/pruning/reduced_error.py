"""Reduced-error pruning (Quinlan, 1987): a subtree goes if a leaf does as well on rows that were held out."""

from __future__ import annotations

import numpy as np

from iaa_core.data.copies import without_copies
from iaa_core.data.sampling import stratified_sample
from iaa_core.trees.node import Node
from iaa_core.trees.prediction import descend
from iaa_core.trees.pruning.cuts import Cut, bottom_up
from iaa_core.trees.table import LabelledTable, Subset

ALLOWANCE = 1e-9
"""Sums of fractional rows that differ by less than this are equal."""


def hold_out_a_third(table: LabelledTable, seed: int) -> tuple[LabelledTable, LabelledTable]:
    """The rows to grow on and the rows to prune with. Both have the classes in the same proportions.

    A copy of a row goes where that row goes.
    """
    distinct, which = without_copies(table.originals)
    kept = np.isin(which, stratified_sample(table.y[distinct], len(distinct) - len(distinct) // 3, seed))
    return table.where(kept), table.where(~kept)


def reduced_error(tree: Node, held_out: LabelledTable) -> list[Cut]:
    """The cost is the number of held-out rows that are classed wrongly."""

    def errors(node: Node, rows: Subset) -> float:
        counts = held_out.counts(rows)
        return float(counts.sum() - counts[node.majority])

    as_leaf, as_test = dict.fromkeys(tree.nodes(), 0.0), dict.fromkeys(tree.nodes(), 0.0)
    for node, arrived, stopped in descend(tree, held_out.X, held_out.all_rows):
        as_leaf[node] = errors(node, arrived)
        as_test[node] = errors(node, stopped) if len(stopped) else 0.0  # a test classes the rows that no branch takes
    return bottom_up(tree, lambda node: as_leaf[node], lambda node: as_test[node], ALLOWANCE)
