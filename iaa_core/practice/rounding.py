"""What the right method gives when a student rounds to three decimals on the way."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import TypeAlias

from iaa_core.formatting import rounded

Step: TypeAlias = Callable[[float], float]
"""What a student does with an intermediate result: keep it whole, or round it."""


def on_paper(calculate: Callable[..., float], steps: int) -> list[float]:
    """Every result of `calculate`, which takes so many `Step`s. Each of them is rounded or not."""
    return sorted({calculate(*chosen) for chosen in product((float, _three_decimals), repeat=steps)})


def _three_decimals(value: float) -> float:
    """Nobody takes a small number for zero."""
    return rounded(value, 3) or value
