"""The trees of a large forest in a fraction of the memory. They are unpacked, a batch at a time, for each use.

Every test has two branches, so the attributes alone give the trees' shape. A test's counts follow from its children's.
Most of the other numbers are 0, or small.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Floats
from iaa_core.trees.fast.flat_tree import CODES, LEAF, FlatTree


class _Sparse(NamedTuple):
    """One bit for each number of an array, and those that are not 0, in the narrowest type that holds them exactly."""

    shape: tuple[int, ...]
    bits: NDArray[np.uint8]
    values: NDArray[Any]

    @classmethod
    def of(cls, array: NDArray[Any]) -> _Sparse:
        is_set = array.ravel() != 0
        return cls(array.shape, np.packbits(is_set), _narrowed(array.compress(is_set)))

    def dense(self, dtype: type = float) -> NDArray[Any]:
        array: NDArray[Any] = np.zeros(math.prod(self.shape), dtype)
        array[np.unpackbits(self.bits).view(bool).nonzero()[0]] = self.values.astype(dtype)
        return array.reshape(self.shape)


def _narrowed(values: NDArray[Any]) -> NDArray[Any]:
    with np.errstate(invalid="ignore", over="ignore"):
        tries = (values.astype(dtype) for dtype in (np.int8, np.int16, np.float32))
        return next((narrow for narrow in tries if (narrow == values).all()), values)


@dataclass(frozen=True, eq=False)
class PackedTree:
    """The fields are as in `FlatTree`."""

    attribute: NDArray[Any]
    thresholds: _Sparse  # 0 for a test of categories
    leeway: _Sparse
    n_members: _Sparse  # for each node, how many categories its test knows
    codes: NDArray[Any]  # of those members
    member_branch: _Sparse
    counts: _Sparse  # of the leaves
    together: Callable[[Floats, Floats], Floats]  # the counts of a test, from those of its two children
    levels: list[slice]  # those that are in use

    @classmethod
    def of(cls, tree: FlatTree, together: Callable[[Floats, Floats], Floats]) -> PackedTree:
        n_members = np.bincount(tree.parent.take(tree.members // CODES), minlength=len(tree))
        return cls(
            _narrowed(tree.attribute),
            _Sparse.of(np.where(tree.is_leaf | (n_members > 0), 0.0, tree.thresholds)),
            _Sparse.of(tree.leeway),
            _Sparse.of(n_members),
            _narrowed(tree.members % CODES),
            _Sparse.of(tree.member_branch),
            _Sparse.of(tree.counts * tree.is_leaf),
            together,
            tree.levels,
        )

    def __len__(self) -> int:
        return int(self.levels[-1].stop)

    @property
    def roots(self) -> int:
        return int(self.levels[0].stop)

    def to_depth(self, depth: int) -> PackedTree:
        return replace(self, levels=self.levels[: depth + 1])

    def unpacked(self) -> FlatTree:
        attribute, n_members = self.attribute.astype(np.intp), self.n_members.dense(int)
        branches, thresholds = 2 * (attribute != LEAF), self.thresholds.dense()
        first, of_categories = self.roots + branches.cumsum() - branches, n_members.nonzero()[0]
        thresholds[0, of_categories] = np.nan
        members = (first.take(of_categories) * CODES).repeat(n_members.take(of_categories)) + self.codes.astype(np.intp)
        tests = attribute, first, branches, thresholds, members, self.member_branch.dense(int)
        tree = FlatTree(*tests, self.leeway.dense(), self.counts.dense(), self.roots)
        for level in tree.levels[:0:-1]:
            children, parents = tree.counts[:, level], tree.parent[level][::2]
            tree.counts[:, parents] = self.together(children[:, ::2], children[:, 1::2])
        return tree.to_depth(len(self.levels) - 1)
