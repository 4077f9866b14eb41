"""The rows that are on their way down some trees, and the node that each has reached."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Floats, Ints
from iaa_core.trees.table import LabelledTable, Subset


class Flow(NamedTuple):
    """`weight[i]` of row `row[i]` is at node `node[i]`."""

    row: Ints
    node: Ints
    weight: NDArray[Any]  # integers, until a missing value cuts a row into pieces

    @classmethod
    def at_root(cls, n_rows: int) -> Flow:
        return cls(np.arange(n_rows), np.zeros(n_rows, dtype=np.intp), np.ones(n_rows, dtype=np.intp))

    @classmethod
    def joined(cls, flows: Sequence[Flow]) -> Flow:
        rows, nodes, weights = zip(*flows, strict=True)
        return cls(np.concatenate(rows), np.concatenate(nodes), np.concatenate(weights))

    def where(self, wanted: Bools) -> Flow:
        kept = wanted.nonzero()[0]
        return self if len(kept) == len(wanted) else self.take(kept)

    def take(self, chosen: Ints) -> Flow:
        return Flow(self.row.take(chosen), self.node.take(chosen), self.weight.take(chosen))

    def at(self, nodes: Ints, n_nodes: int) -> Flow:
        """The rows at these of the nodes, which are numbered afresh from 0."""
        if len(nodes) == n_nodes:
            return self
        renumbered = np.empty(n_nodes, dtype=np.intp)
        renumbered.fill(-1)
        renumbered[nodes] = np.arange(len(nodes))
        node = renumbered.take(self.node)
        kept = (node >= 0).nonzero()[0]
        return Flow(self.row.take(kept), node.take(kept), self.weight.take(kept))

    def moved(self, node: Ints) -> Flow:
        return Flow(self.row, node, self.weight)

    def counts(self, table: LabelledTable, n_nodes: int) -> Floats:
        """(classes, nodes): the class counts of the rows at each node."""
        return table.counts_by_group(Subset(self.row, self.weight), self.node, n_nodes)

    def sizes(self, table: LabelledTable, n_nodes: int) -> Floats:
        """How many rows those at each node stand for."""
        return table.sizes_by_group(Subset(self.row, self.weight), self.node, n_nodes)


NOTHING = Flow.at_root(0)
