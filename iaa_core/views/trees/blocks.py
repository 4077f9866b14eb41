"""The votes of trees over a grid, where the features bend a node's region so that it is no rectangle.

The grid is cut into blocks of 8 × 8 positions, and a whole block goes down a tree at once. It carries one bit for each
position that is still with it. Only a block that a test's curve crosses is looked at position by position.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Floats, Ints
from iaa_core.data.points import Box
from iaa_core.terms import Terms
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.fast.segments import Segments, tally

_SIDE = 8
_WHOLE = np.uint64(2**64 - 1)


class Blocks:
    """The features on `regions.grid`. Each is a function of x times a function of y, so only those are kept."""

    def __init__(self, view: Box, size: int, terms: Terms) -> None:
        self.size, self.side = size, -(-size // _SIDE)
        padded = np.minimum(np.arange(self.side * _SIDE), size - 1)
        xs, ys = np.linspace(view.left, view.right, size)[padded], np.linspace(view.bottom, view.top, size)[padded]
        across, up = terms.of(np.c_[xs, np.ones(len(xs))]), terms.of(np.c_[np.ones(len(ys)), ys]) / terms.of([[1, 1]])
        self._across, self._up = (each.T.reshape(-1, self.side, _SIDE) for each in (across, up))
        x_ends, y_ends = ((each.min(axis=2), each.max(axis=2)) for each in (self._across, self._up))
        corners = np.array([y[:, :, None] * x[:, None] for x in x_ends for y in y_ends])
        self._lowest, self._highest = corners.min(axis=0).ravel(), corners.max(axis=0).ravel()

    def votes(self, batch: FlatTree, voters: int, say: Floats) -> Floats:
        """(classes, size, size): at each position, the first trees give the `say` of its leaf to that leaf's class.

        Every test must have two branches.
        """
        block, node, bits = self._leaves(batch, voters)
        shape = len(batch.counts), self.side, self.side, _SIDE, _SIDE
        cell, weight, whole = batch.majority[node] * self.side**2 + block, say[node], bits == _WHOLE
        votes = tally(cell[whole], weight[whole], shape[0] * self.side**2).repeat(_SIDE**2).reshape(-1, _SIDE**2)
        if len(parts := (~whole).nonzero()[0]):
            parts = parts[cell[parts].argsort()]
            cells, inside = Segments.equal(cell[parts]), np.unpackbits(bits[parts].view(np.uint8)).reshape(-1, _SIDE**2)
            votes[cell[parts[cells.starts]]] += cells.sum(inside.T * weight[parts]).T
        layers = votes.reshape(shape).swapaxes(2, 3).reshape(shape[0], self.side * _SIDE, -1)
        return layers[:, : self.size, : self.size]

    def _leaves(self, batch: FlatTree, voters: int) -> tuple[Ints, Ints, NDArray[np.uint64]]:
        """Each block and leaf that meet, and the bits of the positions that they share."""
        count, is_leaf, resting = self.side**2, batch.is_leaf, []
        block, node = np.tile(np.arange(count), voters), np.arange(voters).repeat(count)
        bits = np.full(len(node), _WHOLE)
        while len(node):
            rests, is_empty = is_leaf.take(node), bits == 0
            done, going = (rests & ~is_empty).nonzero()[0], (~(rests | is_empty)).nonzero()[0]
            resting.append((block.take(done), node.take(done), bits.take(done)))
            block, node, bits = block.take(going), node.take(going), bits.take(going)
            feature, threshold = batch.attribute.take(node), batch.thresholds[0].take(node)
            at = feature * count + block
            all_above = self._lowest.take(at) > threshold
            crossed = ((self._highest.take(at) > threshold) & ~all_above).nonzero()[0]
            above = self._above(feature[crossed], block[crossed], threshold[crossed]) & bits[crossed]
            bits[crossed] ^= above
            node = batch.first.take(node) + all_above
            block, node = np.concatenate([block, block[crossed]]), np.concatenate([node, node[crossed] + 1])
            bits = np.concatenate([bits, above])
        blocks, nodes, masks = zip(*resting, strict=True)
        return np.concatenate(blocks), np.concatenate(nodes), np.concatenate(masks)

    def _above(self, feature: Ints, block: Ints, threshold: Floats) -> NDArray[np.uint64]:
        """The bits of the positions in each block where the feature is above the threshold."""
        row, column = np.divmod(block, self.side)
        values = np.einsum("bi,bj->bij", self._up[feature, row], self._across[feature, column])
        return np.packbits(values.reshape(-1, _SIDE**2) > threshold[:, None]).view(np.uint64)
