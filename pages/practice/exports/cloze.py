"""The parts of a problem as the answer fields of a Moodle cloze question: {1:TYPE:=right~%0%wrong#feedback}."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal

from iaa_core.practice.homework.answer_key import Accepted, also_right
from iaa_core.practice.marking import OR, AllOf, Number, OneOf, Part
from pages.practice.exports.portable import inert

_RIGHT, _WRONG, _CANCELS_THE_MARK = "=", "%0%", "%-100%"
_NUDGE = Decimal("1e-9")
"""A number that ends in 5 may be rounded either way."""
_WIDENER = "%0%-999999999:0"
"""Moodle makes a box as wide as its longest answer. This one makes all boxes alike, so none hints at its number."""


def cloze_field(part: Part) -> str:
    """A field that is worth one mark."""
    if isinstance(part, Number):
        return _field("NUMERICAL", _numbers(part))
    if isinstance(part, OneOf):
        return _field("MULTICHOICE_V", _radio_buttons(part))
    return _field("MULTIRESPONSE", _tick_boxes(part))


def _field(kind: str, answers: Iterator[str]) -> str:
    return f"{{1:{kind}:{'~'.join(answers)}}}"


def _numbers(part: Number) -> Iterator[str]:
    """Moodle takes the first answer that matches, so the right ones lead."""
    for accepted in (Accepted.around(part.value), *also_right(part)):
        yield _answer(_RIGHT, _range(accepted))
    for accepted, hint in _slip_ranges(part.slips):
        yield _answer(_WRONG, _range(accepted), hint)
    yield _WIDENER


def _radio_buttons(part: OneOf) -> Iterator[str]:
    for option in part.options:
        yield _answer(_RIGHT if option in part.right else _WRONG, _escaped(option), part.mark(option).hint)


def _tick_boxes(part: AllOf) -> Iterator[str]:
    """Moodle shares the mark among the right options, and shows an option's feedback when it is ticked."""
    for option in part.options:
        if option in part.right:
            yield _answer(_RIGHT, _escaped(option))
        else:
            yield _answer(_CANCELS_THE_MARK, _escaped(option), part.too_many)


def _slip_ranges(slips: Sequence[tuple[float, str]]) -> Iterator[tuple[Accepted, str]]:
    """Each range takes in its slip rounded to three decimals, and stops halfway to the next slip.

    Slips that give the same number share a range, and their hints are offered as alternatives.
    """
    hints: dict[Decimal, list[str]] = {}
    reaches: dict[Decimal, Decimal] = {}
    for value, hint in slips:
        centre, reach = Accepted.around(value)
        reaches[centre] = reach
        hints.setdefault(centre, []).append(hint)
    values = sorted(hints)
    for i, centre in enumerate(values):
        rounded = round(centre - _NUDGE, 3), round(centre + _NUDGE, 3)
        low, high = min(centre - reaches[centre], *rounded), max(centre + reaches[centre], *rounded)
        if i > 0:
            low = max(low, (values[i - 1] + centre) / 2)
        if i + 1 < len(values):
            high = min(high, (centre + values[i + 1]) / 2)
        accepted = Accepted(((low + high) / 2).normalize(), ((high - low) / 2).normalize())
        yield accepted, OR.join(dict.fromkeys(hints[centre]))


def _range(accepted: Accepted) -> str:
    return f"{accepted.value:f}:{accepted.tolerance:f}"


def _answer(grade: str, answer: str, hint: str = "") -> str:
    return f"{grade}{answer}#{_escaped(hint)}" if hint else f"{grade}{answer}"


def _escaped(text: str) -> str:
    """Moodle decodes a field's entities once and then shows the result as HTML, so text is escaped twice.

    It has no escape for ~ or for a backslash. `inert` writes those and the braces as references, which leaves only #.
    A line break at the end of a field would be read as one more answer.
    """
    return inert(text).replace("\n", "&#10;").replace("&", "&amp;").replace("#", r"\#")
