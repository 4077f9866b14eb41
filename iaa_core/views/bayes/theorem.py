"""Bayes' theorem with its numbers put in, and as a crowd of people."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from iaa_core.bayes.theorem import Theorem
from iaa_core.formatting import number
from iaa_core.views import palette
from iaa_core.views.markup import Html, formula, fraction, join, note, table

_MOST_DOTS = 5_000
_WIDTH, _HEIGHT = 400, 300


class Words(NamedTuple):
    """What the hypothesis and the evidence are called."""

    condition: str
    sign: str


def worked_theorem(theorem: Theorem, words: Words) -> Html:
    condition, sign = words
    return formula(
        f"P({condition} | {sign}) = ",
        fraction(f"P({sign} | {condition}) × P({condition})", f"P({sign})"),
        " = ",
        fraction(f"{_text(theorem.likelihood)} × {_text(theorem.prior)}", _text(theorem.evidence)),
        Html(" =&nbsp;<b>{}</b>").format(number(float(theorem.posterior), 4)),
    )


def worked_evidence(theorem: Theorem, words: Words) -> Html:
    """The denominator by total probability. It needs a prior below 1."""
    (condition, sign), others = words, 1 - theorem.prior
    false_alarms = (theorem.evidence - theorem.both) / others
    return formula(
        f"P({sign}) = P({sign} | {condition}) × P({condition}) + P({sign} | no {condition}) × P(no {condition}) = ",
        f"{_text(theorem.likelihood)} × {_text(theorem.prior)} + {_text(false_alarms)} × {_text(others)}",
        f" = {_text(theorem.evidence)}",
    )


def population(theorem: Theorem) -> int:
    """A round number of people, large enough for at least one in each group that has any, and whole if it can be."""
    smallest = min(share for share in _groups(theorem) if share > 0)
    size = 1_000
    while size * smallest < 1:
        size *= 10
    unit = math.lcm(*(share.denominator for share in _groups(theorem)))  # in a multiple of it, each group is whole
    return next((size * k for k in (1, 10, 100, 1_000) if size * k % unit == 0), size)


def population_table(theorem: Theorem, words: Words, size: int | None = None) -> Html:
    size = size or population(theorem)
    both, sign_only, condition_only, neither = (share * size for share in _groups(theorem))
    rows = [
        (words.sign, both, sign_only),
        (f"no {words.sign}", condition_only, neither),
        ("all", both + condition_only, sign_only + neither),
    ]
    header = ["People", words.condition, f"no {words.condition}", "all"]
    return table(header, [[name, _people(a), _people(b), _people(a + b)] for name, a, b in rows], marked=[0])


def everyone(theorem: Theorem, words: Words) -> Html:
    """The whole population, in which those with the sign stand out."""
    size = population(theorem)
    groups, each = [share * size for share in _groups(theorem)], size // 1_000
    both, with_sign, with_either, _ = _ends(groups, each)
    squares = (
        f"Squares: {words.condition}" if both or with_either > with_sign else f"Too rare to show: {words.condition}"
    )
    return _crowd(groups, each, f"{_people(size)} people", f"Large marks: {words.sign}. {squares}. ")


def those_with_the_sign(theorem: Theorem, words: Words, size: int | None = None, told: bool = True) -> Html:
    """The evidence leaves only these people. The posterior is the share of them who have the condition.

    Until the reader is `told`, they all look alike.
    """
    size, each = size or population(theorem), 1
    while theorem.evidence * size > _MOST_DOTS * each:
        each *= 10
    everybody, ill = theorem.evidence * size, theorem.both * size if told else Fraction(0)
    key = f"With {words.condition}: {_people(ill) if told else '?'} of these {_people(everybody)}. "
    return _crowd([ill, everybody - ill], each, f"People with {words.sign}", key)


def _groups(theorem: Theorem) -> list[Fraction]:
    """The shares with both, with only the sign, with only the condition, and with neither."""
    both = theorem.both
    return [both, theorem.evidence - both, theorem.prior - both, 1 - theorem.evidence - theorem.prior + both]


def _ends(groups: Sequence[Fraction], each: int) -> list[int]:
    """How many marks there are up to the end of each group."""
    return [round(sum(groups[: g + 1]) / each) for g in range(len(groups))]


def _crowd(groups: Sequence[Fraction], each: int, description: str, key: str) -> Html:
    """Rows of marks, one for `each` people. A row is one dashed line whose dashes have no length, only caps."""
    ends = _ends(groups, each)
    columns = 10 * max(1, math.ceil(math.sqrt(ends[-1] * _WIDTH / _HEIGHT) / 10))
    step, marks = _WIDTH / columns, []
    for g, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
        segments = [(max(start, first), min(end, first + columns)) for first in range(0, end, columns)]
        path = "".join(
            f"M{(a % columns + 0.5) * step:.2f} {(a // columns + 0.5) * step:.2f}h{(b - a - 0.5) * step:.2f}"
            for a, b in segments
            if b > a
        )
        colour = (palette.CONTRAST, palette.ACCENT, palette.CONTRAST, palette.NEUTRAL)[g]
        marks.append(
            f'<path d="{path}" stroke="{colour}" stroke-width="{step * (0.8, 0.72, 0.45, 0.3)[g]:.2f}" '
            f'stroke-linecap="{"round" if g % 2 else "square"}" stroke-dasharray="0 {step:.4f}"/>'
        )
    if 0 < ends[0] <= 5 and step < 8:  # too small to find unaided
        ring = f'cx="{ends[0] * step / 2:.1f}" cy="{step / 2:.1f}" r="{ends[0] * step / 2 + 6:.1f}"'
        marks.append(f'<circle {ring} fill="none" stroke="{palette.CONTRAST}" stroke-width="2.5"/>')
    svg = Html('<svg viewBox="-10 -10 {} {}" role="img" aria-label="{}" class="iaa-bayes-crowd">{}</svg>')
    height = math.ceil(ends[-1] / columns) * step
    scale = "Each mark is one person." if each == 1 else f"Each mark is {_people(each)} people."
    return join(svg.format(_WIDTH + 20, round(height) + 20, description, Html("".join(marks))), note(key, scale))


def _people(count: Fraction | int) -> str:
    """A count of people. It may be too large for a float."""
    whole = (2 * count + 1) // 2
    about = "" if count == whole else "about "
    return f"{about}{whole:,}" if count < 1e15 else f"{Decimal(whole):.3g}"


def _text(share: Fraction) -> str:
    return f"1/{share.denominator:,}" if share.numerator == 1 and share.denominator > 100 else number(float(share), 4)
