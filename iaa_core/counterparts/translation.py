"""One of the app's models, in scikit-learn's terms."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from iaa_core.counterparts.cells import Cell, bracketed, keywords
from iaa_core.counterparts.distances import Likeness


@dataclass(frozen=True)
class Translation:
    """`takes` says what the estimator is given: the table as it is, numbers with gaps, or numbers without."""

    estimator: str
    options: Mapping[str, Any]
    about: str  # how the page's settings became these options
    likeness: Likeness = Likeness.SAME
    differences: Sequence[str] = ()
    takes: Literal["table", "gaps", "numbers"] = "numbers"
    scaled: bool = False
    ordered: bool = False  # the result depends on the order of the inputs
    helpers: Sequence[Cell] = ()  # what must be defined first
    wrapper: str = ""  # an estimator that takes this one as its first argument
    wrapper_options: str = ""  # the code of its other arguments, each after a comma

    def written(self, opening: str = "") -> str:
        outer, end = (f"{self.wrapper}(", f"{self.wrapper_options})") if self.wrapper else ("", "")
        return bracketed(f"{opening}{outer}{self.estimator}(", keywords(self.options), f"){end}")
