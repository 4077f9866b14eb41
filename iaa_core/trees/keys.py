"""A number for each node, which depends only on its path and looks random.

Links name a node by its key, so these numbers must never change. A forest also draws its random choices from keys,
so that a node makes the same choice whenever, and in whatever order, it is grown.
"""

from __future__ import annotations

from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from iaa_core.arrays import Ints, RowWeights
from iaa_core.trees.node import NodePath

Keys: TypeAlias = NDArray[np.uint64]


def key_of(path: NodePath, root: int = 0) -> int:
    """The key of the node at this path, in a tree whose root has the key `root`."""
    return reduce(_scrambled, path, root)


def child_keys(keys: Keys, branch: Ints) -> Keys:
    children: Keys = _scrambled(keys, branch.astype(np.uint64))
    return children


def root_keys(seed: int, n_trees: int) -> Keys:
    """A key for the root of each tree of a forest."""
    return child_keys(np.array([key_of((0,), int(seed))], dtype=np.uint64), np.arange(n_trees))


def random_rows(keys: Keys, n: int, row_weights: RowWeights = None) -> Ints:
    """(keys, n): for each key, n random whole numbers from 0 to n − 1, with chances in proportion to any weights."""
    dice = child_keys(keys[:, None] ^ np.uint64(1), np.arange(n)) >> 32
    if row_weights is None:
        return (dice * n >> 32).astype(np.intp)
    ends = row_weights.cumsum()
    rows: Ints = ends.searchsorted(dice / 2**32 * ends[-1], side="right")
    return rows


def random_orders(keys: Keys, n: int) -> Ints:
    """(n, keys): for each key, the numbers from 0 to n − 1 in a random order."""
    return child_keys(~keys, np.arange(n)[:, None]).argsort(axis=0)


def _scrambled(key: Any, branch: Any) -> Any:
    """One step of the SplitMix64 generator, for whole numbers or for arrays of them."""
    z = _wrapped(key + (branch + 1) * 0x9E3779B97F4A7C15)
    z = _wrapped((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9)
    z = _wrapped((z ^ (z >> 27)) * 0x94D049BB133111EB)
    return z ^ (z >> 31)


def _wrapped(z: Any) -> Any:
    """The lowest 64 bits, which are all that an array keeps."""
    return z % 2**64 if isinstance(z, int) else z
