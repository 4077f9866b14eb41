"""A question as a table of a lecture file. One that is only half written is sound, though it cannot be asked yet."""

from __future__ import annotations

import math
from typing import Any

from msgspec import Struct

from iaa_core.data.points import Box
from iaa_core.errors import DataError
from pages.lectures.slides.lecture import QUESTION_KINDS, Question

MOST_PARTS, MOST_OPTIONS = 8, 10
LONGEST_OPTION, LONGEST_SLIP = 120, 200

_FIELDS_OF = {
    "choice": ("label", "options", "right", "slips"),
    "number": ("label", "value", "within", "slips"),
    "tap": ("label", "box"),
    "view": (),
}


class QuestionFields(Struct, forbid_unknown_fields=True):
    kind: str
    label: str = ""
    options: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    value: float | None = None
    within: float | None = None
    box: tuple[float, ...] | None = None
    slips: dict[str, str] = {}


def question_of(fields: QuestionFields) -> Question:
    """Raises DataError if the question is not sound."""
    kind = next((each for each in QUESTION_KINDS if each == fields.kind), None)
    if kind is None:
        raise DataError(f"There is no kind called “{fields.kind[:40]}”. The kinds are {', '.join(QUESTION_KINDS)}.")
    if others := [name for name in _filled(fields) if name not in _FIELDS_OF[kind]]:
        raise DataError(f"A question of the kind “{kind}” cannot have “{others[0]}”.")
    _check_sizes(fields)
    if kind == "choice":
        _check_options(fields)
    if not all(map(math.isfinite, [fields.value or 0, fields.within or 0, *(fields.box or ())])):
        raise DataError("Its numbers must be finite.")
    if (fields.within or 0) < 0:
        raise DataError("“within” cannot be negative.")
    return Question(
        kind=kind,
        label=fields.label,
        options=fields.options,
        right=fields.right,
        value=fields.value,
        within=fields.within,
        box=None if fields.box is None else _box(fields.box),
        slips=fields.slips,
    )


def table_of(question: Question) -> dict[str, Any]:
    fields = {name: list(value) if isinstance(value, tuple) else value for name, value in _filled(question).items()}
    return {"kind": question.kind, **fields}


def _filled(question: Question | QuestionFields) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    blank = QuestionFields(question.kind)
    fields = {name: getattr(question, name) for name in QuestionFields.__struct_fields__}
    return {name: value for name, value in fields.items() if value != getattr(blank, name)}


def _check_sizes(fields: QuestionFields) -> None:
    if max(len(fields.options), len(fields.right), len(fields.slips)) > MOST_OPTIONS:
        raise DataError(f"It can have {MOST_OPTIONS} options, and {MOST_OPTIONS} slips.")
    if any(len(text) > LONGEST_OPTION for text in [fields.label, *fields.options, *fields.slips]):
        raise DataError(f"A label or an option can have {LONGEST_OPTION} characters.")
    if any(len(slip) > LONGEST_SLIP for slip in fields.slips.values()):
        raise DataError(f"A slip can have {LONGEST_SLIP} characters.")


def _check_options(fields: QuestionFields) -> None:
    if not all(option.strip() for option in fields.options):
        raise DataError("An option cannot be empty.")
    if len(set(fields.options)) < len(fields.options):
        raise DataError("Two of its options are the same.")
    for name, answers in {"right": fields.right, "slips": fields.slips}.items():
        if unknown := [answer for answer in answers if answer not in fields.options]:
            raise DataError(f"“{name}” names “{unknown[0][:60]}”, which is not one of the options.")
    if both := [answer for answer in fields.right if answer in fields.slips]:
        raise DataError(f"“{both[0]}” is right, so it cannot have a slip.")


def _box(edges: tuple[float, ...]) -> Box:
    if len(edges) != 4 or edges[0] > edges[1] or edges[2] > edges[3]:
        raise DataError("“box” must be four numbers: the lowest and highest x, then the lowest and highest y.")
    return Box(*edges)
