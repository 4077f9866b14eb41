"""What a student has typed, checked and been told for their latest problems. It outlives a reload.

It is stored beside their round, in a setting that is never shared.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from iaa_core.practice.marking import Number, OneOf, Part
from pages.shell import inputs
from pages.workspace.formats.settings import ROUND

MOST_DRAFTS = 50
_DRAFTS = "drafts"
_LONGEST_ANSWER = 100  # characters


class Draft(NamedTuple):
    """`answers` has what is in each part's box, and `checked` what was there at the last check."""

    answers: list[Any]
    checked: list[Any]
    hints: int


def draft_of(kind: str, seed: int, parts: Sequence[Part]) -> Draft:
    stored = _table(_table(stored_round().get(_DRAFTS)).get(f"{kind} {seed}"))
    answers, checked = (_answers(parts, stored.get(name)) for name in ("answers", "checked"))
    hints = stored.get("hints")
    return Draft(answers, checked, max(hints, 0) if isinstance(hints, int) else 0)


def change_draft(kind: str, seed: int, **changes: object) -> None:
    drafts, key = _table(stored_round().get(_DRAFTS)), f"{kind} {seed}"
    drafts[key] = _table(drafts.pop(key, None)) | changes
    inputs.remember(ROUND, stored_round() | {_DRAFTS: dict(list(drafts.items())[-MOST_DRAFTS:])})


def stored_round() -> dict[str, Any]:
    return _table(inputs.recall(ROUND))


def as_answer(part: Part, given: object) -> Any:
    """What this part's box can hold of any value."""
    if isinstance(part, Number):
        return given[:_LONGEST_ANSWER] if isinstance(given, str) else ""
    if isinstance(part, OneOf):
        return given if given in part.options else None
    return [option for option in part.options if isinstance(given, list) and option in given]


def _answers(parts: Sequence[Part], stored: object) -> list[Any]:
    given = stored if isinstance(stored, list) and len(stored) == len(parts) else [None] * len(parts)
    return [as_answer(part, each) for part, each in zip(parts, given, strict=True)]


def _table(stored: object) -> dict[str, Any]:
    return dict(stored) if isinstance(stored, dict) else {}
