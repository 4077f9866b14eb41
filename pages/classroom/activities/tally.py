"""Counting the answers to one part of a question. Two votes get the same rows, so that they can stand side by side."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from iaa_core.data.typed import typed_answer
from iaa_core.formatting import digits, number, significant
from iaa_core.practice.marking import OR_ROUNDING, AllOf, Number, OneOf
from pages.lessons.questions import Asked, Estimate, Tap
from pages.workspace.class_results import CountedAnswer, CountedPart
from pages.workspace.formats.points import Json

_MOST_RANGES = 6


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
    rows = {
        option: _Row(option, option in part.right if part.right else None, part.slips.get(option, ""))
        for option in part.options
    }
    rows = rows or {"": _Row("Taps on the picture", None)}
    return _Rows(list(rows.values()), rows.__getitem__)


def _by_slip(part: Number | Estimate | AllOf, everything: list[Any]) -> _Rows:
    """The right answer, then the slips that were made, the commonest first, and then all other answers."""
    groups: dict[tuple[bool, str, str], list[Any]] = {(True, "", ""): []}
    for given in everything:
        mark = part.mark(given)
        slip, right = mark.hint.removesuffix(OR_ROUNDING).strip(), mark.verdict == "right"
        group = (True, "", "") if right else (False, slip, "" if slip else _side(part, given))
        groups.setdefault(group, []).append(given)
    order = sorted(groups, key=lambda group: (not group[0], group[2], -len(groups[group]), group[1]))
    rows = {
        _Row(part.answer if right else side or _shared(groups[right, slip, side]), right, slip): (right, slip, side)
        for right, slip, side in order
    }
    found = {given: row for row, group in rows.items() for given in groups[group]}
    return _Rows(list(rows), found.__getitem__)


def _side(part: Number | Estimate | AllOf, given: Any) -> str:
    if isinstance(part, AllOf) or part.value is None:
        return "Others"
    return "Others, too high" if typed_answer(given) > part.value else "Others, too low"


def _shared(answers: list[Any]) -> str:
    """What the answers of one slip have in common."""
    if not isinstance(answers[0], str):
        return ", ".join(answers[0]) if len(set(answers)) == 1 else "Various"
    values = sorted(map(typed_answer, answers))
    return f"{'≈ ' * (values[0] != values[-1])}{number(values[len(values) // 2])}"


def _ranges(values: list[float]) -> _Rows:
    """Each number if there are few. Otherwise equal ranges, with two open ones for the outliers."""
    if len(distinct := sorted({significant(value, 6) for value in values})) <= _MOST_RANGES:
        listed = [_Row(digits(value), None) for value in distinct]
        return _Rows(listed, lambda given: listed[distinct.index(significant(typed_answer(given), 6))])
    low, high = np.quantile(distinct, [0.1, 0.9], method="nearest")
    step = significant((high - low) / (_MOST_RANGES - 2), 1)
    edges = sorted({significant(step * (np.ceil(low / step) + i), 6) for i in range(_MOST_RANGES - 1)})
    between = (f"{digits(start)} to under {digits(end)}" for start, end in pairwise(edges))
    listed = [_Row(name, None) for name in (f"Under {digits(edges[0])}", *between, f"{digits(edges[-1])} or more")]
    return _Rows(listed, lambda given: listed[bisect_right(edges, typed_answer(given))])
