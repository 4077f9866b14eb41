"""How large a forest a shared server can afford. Noisy rows and many classes make every tree deep and dear."""

from __future__ import annotations

from iaa_core.arrays import Floats, Ints
from iaa_core.cache import BUDGET, cached, size_of
from iaa_core.trees.forest import RandomForest

MOST_WORK = 3e9
"""In units of about a nanosecond. The work is counted, not timed, so that every server gives the same forest."""

_ALWAYS_AFFORDABLE = 400  # rows


@cached
def affordable_trees(X: Floats, y: Ints, max_features: int | str | None, forests: int) -> int:
    """The most trees that each of so many `forests` may have, if all are to grow in a few seconds and be cached."""
    if len(y) <= _ALWAYS_AFFORDABLE:
        return 100
    probe = RandomForest(1, max_features=max_features).fit(X, y)
    tree = probe.tree(0)
    visits = tree.weight[~tree.is_leaf].sum()  # of a row to a test
    work = visits * (50 + 20 * len(probe.classes_)) * (1 if max_features == "sqrt" else 1.5)
    return max(1, int(min(MOST_WORK / max(work, 1), 0.45 * BUDGET / size_of(tree)) / forests))
