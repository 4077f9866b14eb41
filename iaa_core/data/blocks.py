"""Going through a long table a block of rows at a time.

NumPy makes a new array for each step of a formula. For a block, those arrays are small and stay in the processor's
cache. For the whole table, each would be one more copy of it.
"""

from __future__ import annotations

_CELLS = 50_000


def blocks(n_rows: int, width: int, fewest: int = 256) -> list[slice]:
    """The rows of a table that has `width` columns. A small table is one block.

    A block has at least the `fewest` rows, so that each piece of a column is long enough to be read quickly.
    """
    step = max(fewest, _CELLS // max(width, 1))
    return [slice(start, start + step) for start in range(0, max(n_rows, 1), step)]
