"""The edits that the editor can make to a question. Each leaves it sound, though it may be only half written.

A field may report late, about a step, a part or an option that has gone. That changes nothing.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from iaa_core.data.points import Box
from iaa_core.errors import DataError
from iaa_core.formatting import rounded
from pages.lectures.slides.lecture import Question, QuestionKind, Slide
from pages.lectures.slides.questions import questions_at


def with_kind(slide: Slide, step: int, position: int, kind: QuestionKind | None) -> Slide:
    """The part starts afresh, but for its label. None removes it, and a position after the last one adds a part."""
    if step >= len(slide.steps):
        return slide
    parts = list(questions_at(slide, step))
    label = parts[position].label if position < len(parts) and kind != "view" else ""
    parts[position : position + 1] = [Question(kind=kind, label=label)] if kind else []
    return slide.with_step(step, replace(slide.steps[step], questions=tuple(parts)))


def with_part(slide: Slide, step: int, position: int, kind: str, changed: Callable[[Question], Question]) -> Slide:
    parts = list(slide.steps[step].questions) if step < len(slide.steps) else []
    if position >= len(parts) or parts[position].kind != kind:
        return slide
    parts[position] = changed(parts[position])
    return slide.with_step(step, replace(slide.steps[step], questions=tuple(parts)))


def with_option(question: Question, position: int, text: str) -> Question:
    """A reworded option stays right, or keeps its slip. An emptied one is removed."""
    now = _reworded(question.options, position, text)
    return replace(
        question,
        options=tuple(now.values()),
        right=tuple(now[option] for option in question.right if option in now),
        slips={now[option]: slip for option, slip in question.slips.items() if option in now},
    )


def with_wrong_number(question: Question, position: int, text: str) -> Question:
    now = _reworded(list(question.slips), position, text)
    return replace(question, slips={new: question.slips.get(old, "") for old, new in now.items()})


def _reworded(answers: Sequence[str], position: int, text: str) -> dict[str, str]:
    """The new text of each answer that stays, by its old text. That of an added answer is empty."""
    old = answers[position] if position < len(answers) else ""
    if text != old and text in answers:
        raise DataError(f"The question already has the answer “{text}”.")
    now = {answer: answer for answer in answers} | {old: text}
    return {old: new for old, new in now.items() if new}


def with_right(question: Question, chosen: Sequence[str]) -> Question:
    right = tuple(option for option in question.options if option in chosen)
    return replace(question, right=right, slips={key: slip for key, slip in question.slips.items() if key not in right})


def with_slip(question: Question, answer: str, slip: str) -> Question:
    """A wrong number is kept without its slip, because only the slips list it."""
    if answer in question.right or answer not in (*question.options, *question.slips):
        return question
    slips = {**question.slips, answer: slip}
    return replace(question, slips={key: text for key, text in slips.items() if text or question.kind == "number"})


def with_box(question: Question, view: Box, wanted: bool) -> Question:
    """A new box is the middle of the board's `view`."""
    return replace(question, box=Box(*_middle(*view[:2]), *_middle(*view[2:])) if wanted else None)


def _middle(low: float, high: float) -> tuple[float, float]:
    third = (high - low) / 3
    decimals = 1 - math.floor(math.log10(third)) if third else 0
    return rounded(low + third, decimals), rounded(high - third, decimals)


def with_edges(question: Question, names: Sequence[str], edges: Sequence[float]) -> Question:
    return replace(question, box=question.box and question.box._replace(**dict(zip(names, sorted(edges), strict=True))))
