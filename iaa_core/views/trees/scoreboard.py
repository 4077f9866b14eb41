"""The scores of the splits at one node, and the rule that picks one of them.

The rule is worded from the columns that decide, and they have enough digits for a reader to pick the same split.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from iaa_core.formatting import number, rounded
from iaa_core.trees.c45 import BELOW_AVERAGE
from iaa_core.trees.impurity import TOLERANCE
from iaa_core.trees.inspection import Average, Contender
from iaa_core.trees.rules import GINI_TRACE
from iaa_core.trees.wording import gain_name
from iaa_core.views.markup import Html


class Column(NamedTuple):
    heading: str
    score: Callable[[Contender], float]


_KNOWN = Column("Known", lambda each: each.option.scores.known)
_GAIN = Column(gain_name("entropy"), lambda each: each.option.scores.gain)
_NET_GAIN = Column("Net gain", lambda each: each.net_gain)
_RATIO = Column("Gain ratio", lambda each: each.ratio)
_GINI = Column("Mean Gini", lambda each: each.option.scores.gini)
_GINI_GAIN = Column(gain_name("gini"), lambda each: each.option.scores.gini_gain)
_ERROR = Column("Mean error", lambda each: each.option.scores.error)
_ERROR_GAIN = Column(gain_name("error"), lambda each: each.option.scores.error_gain)

_SHOWN = {
    "entropy": [_GAIN, _RATIO, _GINI],
    "gain-ratio": [_GAIN, _RATIO, _GINI],
    "gini": [_GINI, _GINI_GAIN],
    "error": [_ERROR, _ERROR_GAIN, _GINI_GAIN],
}
_SHOWN_WITH_BLANKS = {  # there is room for three
    "entropy": [_KNOWN, _GAIN, _RATIO],
    "gain-ratio": [_KNOWN, _GAIN, _RATIO],
    "gini": [_KNOWN, _GINI, _GINI_GAIN],
    "error": [_KNOWN, _ERROR_GAIN, _GINI_GAIN],
}
_DECIDING = {  # the highest in the first column wins, and the second settles a tie
    "entropy": [_GAIN],
    "gain-ratio": [_RATIO],
    "gini": [_GINI_GAIN],
    "error": [_ERROR_GAIN, _GINI_GAIN],
}
_DIGITS = range(3, 11)
_GINI_TIE = round(TOLERANCE / GINI_TRACE, 12)  # under the criterion "error"


@dataclass(frozen=True, eq=False)
class Scoreboard:
    """The contenders at a node of a tree that is grown by this `criterion` and, if it is C4.5's, this `average`."""

    contenders: Sequence[Contender]
    criterion: str
    average: Average | None = None

    @cached_property
    def leaders(self) -> list[Contender]:
        """The contenders that tie for first place, the winner first."""
        best = max((each.merit for each in self.contenders), default=-math.inf)
        return [each for each in self.contenders if each.merit >= best - TOLERANCE > -math.inf]

    def headings(self) -> list[object]:
        """The column that decides is marked."""
        mark = Html('<span class="iaa-trees-decides">{}</span>')
        first = _DECIDING[self.criterion][0]
        return [mark.format(column.heading) if column is first else column.heading for column in self._columns]

    def cells(self, contender: Contender) -> list[str]:
        return [self._text(column.score(contender)) for column in self._columns]

    def remark(self, contender: Contender) -> str:
        """How it fared, in a few words."""
        remarks = [
            contender.objection or (("tie" if len(self.leaders) > 1 else "best") if self._leads(contender) else "")
        ]
        if self.average and contender.option.split.attribute in self.average.left_out:
            remarks.append("many values, so not in the average")
        return "; ".join(filter(None, remarks))

    def ties(self, other: Contender) -> bool:
        """Whether a split that does not compete scores the same as the winner."""
        return bool(self.leaders) and all(
            abs(column.score(other) - column.score(self.leaders[0])) <= TOLERANCE
            for column in _DECIDING[self.criterion]
        )

    def rule(self) -> str:
        if not self.leaders:
            return "None of these splits may be used."
        first, *then = (_in_a_sentence(column) for column in _DECIDING[self.criterion])
        sentences = [f"The highest {first} wins.", *(f"If that is equal, the highest {name} wins." for name in then)]
        if self.average:
            gain = _in_a_sentence(_NET_GAIN if _NET_GAIN in self._columns else _GAIN)
            sentences = [
                f"The average {gain} is {self._text(self.average.gain)}.",
                f"A split more than {number(BELOW_AVERAGE)} below it cannot be chosen.",
                f"Of the rest, the highest {first} wins.",
            ]
        if self._is_near_tie(self._digits):
            sentences.append(f"Gini gains less than {number(_GINI_TIE)} apart count as equal.")
        if len(self.leaders) > 1:
            sentences.append("A tie goes to the first listed.")
        return " ".join(sentences)

    def blanks(self) -> str:
        """What missing values do to the scores, if there are any."""
        if not self._has_blanks:
            return ""
        column = ", which is the column “Known”" if _KNOWN in self._columns else ""
        return (
            "Some values are missing here. Each split is scored on the rows that have a value, "
            f"and its gain is multiplied by their share of the rows{column}."
        )

    @cached_property
    def _columns(self) -> list[Column]:
        if any(each.charge for each in self.contenders):
            return [_GAIN, _NET_GAIN, _RATIO]
        return (_SHOWN_WITH_BLANKS if self._has_blanks else _SHOWN)[self.criterion]

    @property
    def _has_blanks(self) -> bool:
        return any(each.option.scores.known < 1 - 1e-9 for each in self.contenders)

    @cached_property
    def _digits(self) -> int:
        return next((digits for digits in _DIGITS if self._is_clear(digits)), _DIGITS[-1])

    def _is_clear(self, digits: int) -> bool:
        """Whether the scores, rounded to so many digits, still show who is out and who leads."""
        running = [each for each in self.contenders if each.merit > -math.inf]
        if self.average:
            least = _rounded(_rounded(self.average.gain, digits) - BELOW_AVERAGE, digits)
            below = [each for each in self.contenders if each.objection == "below the average"]
            if any((_rounded(each.net_gain, digits) < least) != bool(each.objection) for each in running + below):
                return False
        standings = [self._standing(each, digits) for each in running]
        best, near = max(standings, default=()), _GINI_TIE if self._is_near_tie(digits) else 0.0
        ahead = [s == best or (s[:-1] == best[:-1] and _rounded(best[-1] - s[-1], digits) < near) for s in standings]
        return ahead == [self._leads(each) for each in running]

    def _is_near_tie(self, digits: int) -> bool:
        """Whether splits that tie on their error gain count as a tie, although their Gini gains read differently."""
        return self.criterion == "error" and len({self._standing(leader, digits) for leader in self.leaders}) > 1

    def _leads(self, contender: Contender) -> bool:
        return any(contender is leader for leader in self.leaders)

    def _standing(self, contender: Contender, digits: int) -> tuple[float, ...]:
        return tuple(_rounded(column.score(contender), digits) for column in _DECIDING[self.criterion])

    def _text(self, score: float) -> str:
        return number(_rounded(score, self._digits), self._digits, fixed=True)


def _rounded(score: float, digits: int) -> float:
    """Scores that tie round alike, and none rounds to −0."""
    return rounded(round(score, 11), digits)


def _in_a_sentence(column: Column) -> str:
    return column.heading if column.heading.startswith("Gini") else column.heading.lower()
