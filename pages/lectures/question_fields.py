"""The editor's fields for the question that a step asks a live class."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, TypeAlias

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from iaa_core.data.points import Box
from iaa_core.errors import DataError
from pages.lectures import editing
from pages.lectures.slides import question_edits, questions
from pages.lectures.slides.lecture import Question, QuestionKind, Slide
from pages.lectures.slides.playback import Place, Playback
from pages.lectures.slides.question_tables import LONGEST_OPTION, LONGEST_SLIP, MOST_OPTIONS, MOST_PARTS
from pages.lectures.slides.views import VIEWS
from pages.shell.fields import Fields
from pages.shell.messages import plain
from pages.workspace.scene import Scene

Kind: TypeAlias = QuestionKind | Literal[""]
_KINDS: dict[Kind, str] = {
    "": "None",
    "choice": "A choice",
    "number": "A number",
    "tap": "A tap on the picture",
    "view": "The view's own question",
}
_PLACES = {False: "None: only show the taps", True: "A box on the board"}
_SLIPS = "A slip names the mistake behind a wrong answer, in one sentence."


@dataclass(frozen=True)
class _Part:
    """The part of a question that the fields were drawn for."""

    key: str
    place: Place
    position: int
    kind: Kind

    def change(self, changed: Callable[[Question], Question]) -> None:
        self._edit(partial(question_edits.with_part, kind=self.kind, changed=changed))

    def setter(self, name: str) -> Callable[[Any], None]:
        return lambda new: self.change(lambda question: replace(question, **{name: new}))

    def edits(self, edit: Callable[..., Question], *which: object) -> Callable[[Any], None]:
        return lambda new: self.change(lambda question: edit(question, *which, new))

    def choose_kind(self, kind: Kind) -> None:
        self._edit(partial(question_edits.with_kind, kind=kind or None))

    def _edit(self, edit: Callable[[Slide, int, int], Slide]) -> None:
        editing.change_slide(self.key, self.place.slide, lambda slide: edit(slide, self.place.step, self.position))


class _Fields(Fields):
    def number(self, label: str, value: float | None, on_change: Callable[[Any], None], **more: Any) -> None:
        st.number_input(label, value=value, format="%.10g", **more, **self._tied(label, value, on_change))

    def span(
        self, label: str, value: tuple[float, float], ends: tuple[float, float], on_change: Callable[[Any], None]
    ) -> None:
        step = 10.0 ** math.floor(math.log10((ends[1] - ends[0]) / 50))
        low, high = math.floor(min(ends[0], value[0]) / step) * step, math.ceil(max(ends[1], value[1]) / step) * step
        tied = self._tied(label, value, on_change, ends)
        st.slider(label, low, high, value, step, "%.6g", **tied)


def question_fields(playback: Playback, place: Place) -> None:
    slide = playback.lecture.slides[place.slide]
    parts = questions.questions_at(slide, place.step)
    try:
        scene = playback.scene(place) if slide.view else Scene()
    except DataError:  # the slide itself says that its data is damaged
        scene = Scene()
    with st.expander("Question for a live class"), st.container(gap="xsmall"):
        for position, question in enumerate(parts or [None]):
            part = _Part(playback.key, place, position, question.kind if question else "")
            label = f"Kind of part {position + 1}" if len(parts) > 1 else "Kind of question"
            with _row():
                Fields((playback.key, place, position)).menu(label, _kinds(slide, part), part.kind, part.choose_kind)
                if question and question.kind != "view":
                    Fields(part).line("Label (optional)", question.label, part.setter("label"), LONGEST_OPTION)
            if question:
                _own_fields(part, question, slide, scene)
        if parts:
            _say_what_is_asked(slide, place.step, scene)
            another = _Part(playback.key, place, len(parts), "").choose_kind
            more: dict[str, Any] = {"icon": ":material/add:", "disabled": len(parts) >= MOST_PARTS}
            st.button("Add a part", "iaa-add-part", on_click=another, args=["choice"], **more)


def _row() -> DeltaGenerator:
    return st.container(horizontal=True, gap="xsmall")


def _kinds(slide: Slide, part: _Part) -> Mapping[Kind, str]:
    """A Practice problem always asks something."""
    view, step = VIEWS.get(slide.view), part.place.step
    is_offered: dict[Kind, bool] = {
        "": bool(slide.steps[step].questions) or not questions.asks(slide, step),
        "tap": view is not None,
        "view": view is not None and view.asks is not None,
    }
    return {kind: text for kind, text in _KINDS.items() if kind == part.kind or is_offered.get(kind, True)}


def _own_fields(part: _Part, question: Question, slide: Slide, scene: Scene) -> None:
    fields = _Fields(part)
    if question.kind == "choice":
        _choice(fields, part, question)
    elif question.kind == "number":
        _number(fields, part, question)
    elif question.kind == "tap":
        _tap(fields, part, question, questions.board_on_show(slide, part.place.step, scene))


def _choice(fields: _Fields, part: _Part, question: Question) -> None:
    """There is always an empty field for one more option."""
    options = question.options
    for at, option in enumerate([*options, "", ""][: max(2, min(len(options) + 1, MOST_OPTIONS))]):
        with _row():
            fields.line(f"Option {at + 1}", option, part.edits(question_edits.with_option, at), LONGEST_OPTION)
            if option in question.slips or (option and question.right and option not in question.right):
                slip, write = question.slips.get(option, ""), part.edits(question_edits.with_slip, option)
                fields.line(f"Slip behind option {at + 1}", slip, write, LONGEST_SLIP)
    names = {option: option for option in options}
    fields.several("Right options (none for a poll)", names, question.right, part.edits(question_edits.with_right))
    if question.right:
        st.caption(_SLIPS)


def _number(fields: _Fields, part: _Part, question: Question) -> None:
    with _row():
        fields.number("Right answer", question.value, part.setter("value"), placeholder="None")
        fields.number("Tolerance (±)", question.within, part.setter("within"), min_value=0.0, placeholder="Automatic")
    for at, (answer, slip) in enumerate([*question.slips.items(), ("", "")][:MOST_OPTIONS]):
        with _row():
            reword, write = (
                part.edits(question_edits.with_wrong_number, at),
                part.edits(question_edits.with_slip, answer),
            )
            fields.line(f"Wrong answer {at + 1}", answer, reword, LONGEST_OPTION)
            if answer:
                fields.line(f"Slip behind wrong answer {at + 1}", slip, write, LONGEST_SLIP)
    st.caption(_SLIPS)


def _tap(fields: _Fields, part: _Part, question: Question, board: Box | None) -> None:
    box = question.box
    if not (view := board or box):
        st.caption("The class sees where everybody tapped. A right place needs a slide that shows a board.")
        return
    fields.menu("Right place", _PLACES, box is not None, part.edits(question_edits.with_box, view))
    if box and board:
        fields.span("Across the board", box[:2], board[:2], part.edits(question_edits.with_edges, ("left", "right")))
        fields.span("Up the board", box[2:], board[2:], part.edits(question_edits.with_edges, ("bottom", "top")))


def _say_what_is_asked(slide: Slide, step: int, scene: Scene) -> None:
    try:
        parts = questions.asked(slide, step, scene)
    except DataError as error:
        st.caption(plain(f"This cannot be asked yet. {error}"))
        return
    if any(question.kind == "view" for question in questions.questions_at(slide, step)):
        st.caption(plain(f"The phones ask: {' · '.join(part.label for part in parts if part.label)}"))
