"""One of the app's models, in scikit-learn's terms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from iaa_core.counterparts.cells import Cell, bracketed, keywords
from iaa_core.counterparts.distances import Likeness


@dataclass(frozen=True)
class Translation:
    """`takes` says what the classifier is given: the table as it is, numbers with gaps, or numbers without."""

    classifier: str
    options: Mapping[str, Any]
    about: str  # how the page's settings became these options
    likeness: Likeness = Likeness.SAME
    differences: Sequence[str] = ()
    takes: Literal["table", "gaps", "numbers"] = "numbers"
    scaled: bool = False
    ordered: bool = False  # the result depends on the order of the inputs
    helpers: Sequence[Cell] = ()  # what must be defined first
    wrapper: str = ""  # a classifier that takes this one as its `estimator`

    def written(self, opening: str = "") -> str:
        outer, end = (f"{self.wrapper}(", ")") if self.wrapper else ("", "")
        return bracketed(f"{opening}{outer}{self.classifier}(", keywords(self.options), f"){end}")
