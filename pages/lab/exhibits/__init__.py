"""The panels that differ with the target. classes.py and numbers.py each have the functions of `Exhibits`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

import pandas as pd

from iaa_core.controls import Control, Values
from iaa_core.views.exhibit import Exhibit, Section
from iaa_core.views.markup import Html
from pages.evaluate.answers import Answers
from pages.lab.exhibits import classes, numbers
from pages.lab.fitting import Scored, Tested
from pages.lab.rows import Part, Training
from pages.lab.target import CLASS
from pages.lab.trial import Trial
from pages.live.stage import Sheet


class Exhibits(Protocol):
    def split(self, training: Training, test: Part) -> tuple[Html, pd.DataFrame]:
        """The target in the two parts, for a panel and for a file."""

    def split_notes(self, test: Part) -> list[str]: ...

    def scores(self, scored: Scored) -> Exhibit:
        """The score on the training rows, beside that of cross-validation."""

    def headline(self, tested: Tested) -> Exhibit:
        """The score on the test rows, beside that of the baseline."""

    def test_inputs(self, training: Training) -> list[Control]: ...

    def test_sheet(self, tested: Tested, settings: Values) -> Sheet:
        """What step 4 shows under its headline."""

    def test_section(self, tested: Tested, settings: Values) -> Section:
        """The same for the report."""

    def verdict(self, trial: Trial, answers: Answers) -> Html:
        """The answer for one record."""

    def overview(self, trial: Trial, answers: Answers) -> Html:
        """The answers for a file, taken together."""

    def answer_cells(self, trial: Trial, answers: Answers) -> dict[str, Sequence[object]]:
        """The answers for a few rows, as columns of a panel's table."""

    def answer_columns(self, trial: Trial, answers: Answers) -> dict[str, Any]:
        """The answers as columns of a file."""


def exhibits_for(part: Part) -> Exhibits:
    if part.kind is CLASS:
        return classes
    return numbers
