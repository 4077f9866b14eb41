"""What a point is called. Its name depends on no other point, so editing the others never changes it."""

from __future__ import annotations

import math

from iaa_core.data.points import Points
from iaa_core.formatting import number, rounded


def example_numbers(points: Points, rows: list[int], example: Points | None) -> dict[int, int]:
    """For each of these rows that is still where the unedited example has it, its number in that example."""
    if example is None:
        return {}
    numbers = {point: i for i, point in enumerate(_listed(example, list(range(len(example)))), 1)}
    return {row: numbers[point] for row, point in zip(rows, _listed(points, rows), strict=True) if point in numbers}


def position(points: Points, row: int) -> str:
    """Such as (1.25, −0.4): precise to a thousandth of the board or better, in any units."""
    left, right, bottom, top = points.view
    decimals = (3 - math.floor(math.log10(span)) for span in (right - left, top - bottom))
    x, y = (rounded(value, places) for value, places in zip(points.xy[row].tolist(), decimals, strict=True))
    return f"({number(x, None)}, {number(y, None)})"


def _listed(points: Points, rows: list[int]) -> list[tuple[float, float, int]]:
    return [(x, y, label) for (x, y), label in zip(points.xy[rows].tolist(), points.labels[rows].tolist(), strict=True)]
