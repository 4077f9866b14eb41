"""Counting the answers to one part of a question. Two votes get the same rows, so that they can stand side by side."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from iaa_core.data.typed import typed_answer
from iaa_core.formatting import number, significant
from iaa_core.practice.marking import OR_ROUNDING, AllOf, Number, OneOf
from pages.lessons.questions import Asked, Estimate, Tap
from pages.workspace.class_results import CountedAnswer, CountedPart
from pages.workspace.formats.points import Json

_MOST_RANGES, _MOST_SLIPS = 6, 4  # more rows cannot be read from the back of a hall
_ALIKE = 0.1  # of a number: answers that differ by less are written as one


class _Row(NamedTuple):
    answer: str
    right: bool | None
    slip: str = ""


class _Rows(NamedTuple):
    listed: list[_Row]
    row_of: Callable[[Any], _Row]


def verdict(part: Asked, given: Any) -> Json | None:
    """For the phone that has given this answer."""
    if given is None:
        return None
    text = ", ".join(given) if isinstance(part, AllOf) else given
    if not part.answer:
        return {"given": text, "right": None, "slip": ""}
    mark = part.mark(given)
    return {"given": text, "right": mark.verdict == "right", "slip": mark.hint}


def counted_part(part: Asked, votes: Sequence[Sequence[Any]]) -> CountedPart:
    """`votes` has, for each vote, all the answers that were given to this part."""
    everything = [given for vote in votes for given in vote]
    if isinstance(part, OneOf | Tap):
        rows = _options(part)
    elif part.answer:
        rows = _by_slip(part, everything)
    else:
        rows = _ranges([typed_answer(given) for given in everything])
    counts = [Counter(map(rows.row_of, vote)) for vote in votes]
    counted = tuple(CountedAnswer(*row, tuple(count[row] for count in counts)) for row in rows.listed)
    return CountedPart(part.label, tuple(map(len, votes)), counted)


def _options(part: OneOf | Tap) -> _Rows:
    slips = {option: slip for option, slip in part.slips.items() if option not in part.right}
    rows = {
        option: _Row(option, option in part.right if part.right else None, slips.get(option, ""))
        for option in part.options
    }
    rows = rows or {"": _Row("Taps on the picture", None)}
    return _Rows(list(rows.values()), rows.__getitem__)


def _by_slip(part: Number | Estimate | AllOf, everything: list[Any]) -> _Rows:
    """The right answer, then the commonest slips, and then all other answers."""
    marks = {given: part.mark(given) for given in everything}
    right = _Row(part.answer, True)
    found = {given: right for given, mark in marks.items() if mark.verdict == "right"}
    by_slip: dict[str, list[Any]] = {}
    for given in everything:
        if given not in found and (slip := marks[given].hint.removesuffix(OR_ROUNDING).strip()):
            by_slip.setdefault(slip, []).append(given)
    commonest = sorted(by_slip, key=lambda slip: (-len(by_slip[slip]), slip))[:_MOST_SLIPS]
    slips = [_Row(_shared(part, by_slip[slip]), False, slip) for slip in commonest]
    found |= {given: row for row in slips for given in by_slip[row.slip]}
    others = {given: _Row(_side(part, given), False) for given in marks if given not in found}
    return _Rows([right, *slips, *sorted(set(others.values()))], (found | others).__getitem__)


def _value(part: Number | Estimate, given: str) -> float:
    """As it was marked: a comma can be read in two ways."""
    return part.read(given) if isinstance(part, Number) else typed_answer(given)


def _side(part: Number | Estimate | AllOf, given: Any) -> str:
    if isinstance(part, AllOf) or part.value is None:
        return "Others"
    return "Others, too high" if _value(part, given) > part.value else "Others, too low"


def _shared(part: Number | Estimate | AllOf, answers: list[Any]) -> str:
    """What the answers of one slip have in common."""
    if isinstance(part, AllOf):
        return ", ".join(answers[0]) if len(set(answers)) == 1 else "Various"
    values = sorted(_value(part, given) for given in answers)
    low, middle, high = values[0], values[len(values) // 2], values[-1]
    if high - low > _ALIKE * abs(middle):
        return f"{number(low)} to {number(high)}"
    return f"{'' if low == high == typed_answer(number(middle)) else '≈ '}{number(middle)}"


def _ranges(values: list[float]) -> _Rows:
    """Each number if there are few. Otherwise equal ranges, with two open ones for the outliers."""
    values = [*map(_shortened, values)]
    if len(distinct := sorted(set(values))) <= _MOST_RANGES:
        rows = {value: _Row(number(value, None), None) for value in distinct}
        return _Rows(list(rows.values()), lambda given: rows[_shortened(typed_answer(given))])
    edges = _edges(values, distinct)
    ends = [number(edge, None) for edge in edges]
    between = (f"{start} to under {end}" for start, end in pairwise(ends))
    listed = [_Row(name, None) for name in (f"Under {ends[0]}", *between, f"{ends[-1]} or more")]
    first, last = bisect_right(edges, distinct[0]), bisect_right(edges, distinct[-1])
    return _Rows(listed[first : last + 1], lambda given: listed[bisect_right(edges, _shortened(typed_answer(given)))])


def _shortened(value: float) -> float:
    """A number that does not stop, such as 1/3, gets six digits."""
    return significant(value, 12 if value == significant(value, 12) else 6)


def _edges(values: list[float], distinct: list[float]) -> list[float]:
    """Round numbers, around the middle half of the answers."""
    low, high = np.quantile(values, [0.25, 0.75], method="nearest")
    if low == high:
        low, high = np.quantile(distinct, [0.25, 0.75], method="nearest")
    width = (high - low) / 2.5
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(width))
    step = steps[np.abs(np.log(steps / width)).argmin()]
    first = round((low + high) / 2 / step) - (_MOST_RANGES - 2) // 2
    return [significant(step * (first + i), 14) for i in range(_MOST_RANGES - 1)]
