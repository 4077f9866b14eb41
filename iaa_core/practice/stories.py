"""Small made-up tables with categorical attributes and two classes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Self

import pandas as pd
from numpy.random import RandomState

from iaa_core.practice.problem import pick
from iaa_core.views.markup import Html, table

CLASSES = ("no", "yes")

_STORIES = (
    ("Cycles", {"Sky": ("clear", "cloudy", "wet"), "Wind": ("calm", "strong"), "Trip": ("short", "long")}),
    ("Passes", {"Attends": ("often", "seldom"), "Study": ("daily", "weekly", "never"), "Sleep": ("good", "poor")}),
    ("Repays", {"Home": ("owns", "rents"), "Debt": ("small", "large"), "Job": ("fixed", "casual", "none")}),
    ("Edible", {"Cap": ("brown", "red", "white"), "Smell": ("mild", "sharp"), "Stem": ("thick", "thin")}),
)


@dataclass(frozen=True)
class Table:
    """Each row ends with its class."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @classmethod
    def make(cls, rng: RandomState, size: int) -> Self:
        """It has three attributes. Every value occurs, and one class has more rows than the other."""
        target, attributes = pick(rng, _STORIES)
        domains = [*attributes.values(), CLASSES]
        while True:
            columns = [[pick(rng, values) for _ in range(size)] for values in domains]
            common = all(min(map(c.count, values)) >= 2 for c, values in zip(columns, domains, strict=True))
            if common and 3 <= min(map(columns[-1].count, CLASSES)) < size / 2:
                return cls((*attributes, target), tuple(zip(*columns, strict=True)))

    @property
    def X(self) -> pd.DataFrame:
        return pd.DataFrame([row[:-1] for row in self.rows], columns=list(self.header[:-1]))

    @property
    def y(self) -> list[str]:
        return [row[-1] for row in self.rows]

    def html(self) -> Html:
        return table(self.header, self.rows)
