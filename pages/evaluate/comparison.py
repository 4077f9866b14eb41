"""Models side by side on the same folds, with the spread of their scores. Evaluate's Compare and the Lab use it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from iaa_core.errors import DataError, FitError
from iaa_core.jobs import Job, each
from iaa_core.views.evaluation.measures import Measure
from iaa_core.views.evaluation.scores import spread_strip, unbroken
from iaa_core.views.markup import Html, wide_table
from pages.evaluate.scoring import Validation

T = TypeVar("T")


class Entrant(NamedTuple, Generic[T]):
    """`job` gives its scores, and whatever else the page shows of it."""

    name: str
    title: Html  # its cell in the table
    job: Callable[[], Job[tuple[Validation, T]]]
    is_costly: bool = False


@dataclass
class Comparison(Generic[T]):
    """`found` fills as the work goes on. It holds each entrant's result, or the reason why it has none."""

    entrants: Sequence[Entrant[T]]
    measure: Measure
    found: dict[int, tuple[Validation, T] | str] = field(default_factory=dict)

    def job(self) -> Job[Comparison[T]]:
        """The quick ones go first."""

        def one(i: int) -> Job[None]:
            try:
                self.found[i] = yield from self.entrants[i].job()
            except (DataError, FitError) as error:
                self.found[i] = str(error)

        yield from each(sorted(range(len(self.entrants)), key=lambda i: self.entrants[i].is_costly), one)
        return self

    @property
    def results(self) -> dict[int, tuple[Validation, T]]:
        return {i: result for i, result in sorted(self.found.items()) if not isinstance(result, str)}

    @property
    def leaders(self) -> list[int]:
        """Those with the best mean score, once all are known."""
        errors = {i: self.measure.of_error(validation.mean) for i, (validation, _) in self.results.items()}
        least = min(errors.values(), default=0.0)
        is_whole = len(self.found) == len(self.entrants)
        return [i for i, error in errors.items() if is_whole and error <= least * (1 + 1e-9) + 1e-15]

    @property
    def notes(self) -> list[str]:
        remarks = {i: [result] if isinstance(result, str) else result[0].notes for i, result in self.found.items()}
        return [f"{self.entrants[i].name}: {remark}" for i in sorted(remarks) for remark in remarks[i]]

    def table(self, first: str, more: Sequence[str], cells: Callable[[int, T | None], Sequence[object]]) -> Html:
        """`cells` gives an entrant's part of the columns in `more`, which follow the scores."""
        results, lines = self.results, []
        every = np.concatenate([[], *(validation.scores for validation, _ in results.values())])
        for i, entrant in enumerate(self.entrants):
            if i in results:
                validation, rest = results[i]
                score = unbroken(self.measure.with_sd(validation.mean, validation.sd))
                strip = spread_strip(validation.scores, every.min(), every.max(), self.measure.text)
                lines.append([entrant.title, score, strip, *cells(i, rest)])
            else:
                lines.append([entrant.title, unbroken("no model" if i in self.found else "…"), "", *cells(i, None)])
        return wide_table([first, f"{self.measure.heading('Score')} ± sd", "Each fold", *more], lines, self.leaders)

    def numbers(self) -> pd.DataFrame:
        """A row for each entrant that has scores."""
        lines = [
            {"Model": self.entrants[i].name, self.measure.heading("Score"): validation.mean, "sd": validation.sd}
            | {f"Fold {fold}": score for fold, score in enumerate(validation.scores, 1)}
            for i, (validation, _) in self.results.items()
        ]
        return pd.DataFrame(lines)
