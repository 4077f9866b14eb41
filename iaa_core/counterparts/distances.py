"""How far a notebook's accuracy may be from the page's.

The distances are measured, not derived: tests/pages/lab/notebook/notebook_distances.py measures them again.
"""

from __future__ import annotations

import math
from enum import Enum

from iaa_core.formatting import number


class Likeness(Enum):
    """How alike two methods are. The distance on n rows is a + b/√n: on few rows, one answer weighs more."""

    SAME = (0.0, 0.0)
    ROUNDING = (0.005, 0.2)  # the same optimum or rule, but for a solver's tolerance or a rare tie
    TIES = (0.005, 0.6)  # the same method, with other choices among equals or other random numbers
    RELATED = (0.02, 0.8)  # the same criterion, but categories, gaps or batches are treated in another way
    REPLACED = (0.05, 1.2)  # another criterion or another kind of pruning stands in for the page's
    UNSETTLED = (0.15, 1.5)  # chance, or the step at which a solver stops, decides much of the result

    def distance(self, n_rows: int) -> float:
        """Rounded up to half a percentage point."""
        a, b = self.value
        return min(1.0, math.ceil(200 * (a + b / math.sqrt(n_rows)) - 1e-9) / 200)


def should_be_within(distance: float) -> str:
    return f"should be within **{number(100 * distance, 1)} percentage points** of the page's."
