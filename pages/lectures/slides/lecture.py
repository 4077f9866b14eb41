"""A lecture as a value: slides, each with one step for every press of the forward key."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias, get_args

from iaa_core.controls import Values
from iaa_core.data.points import Box

BOARD, LEGEND = "board", "legend"
"""A slide lists these among its panels, though they are parts of the board."""
LAYOUTS = {"auto": "Automatic", "beside": "Words beside the view", "above": "Words above the view"}

QuestionKind: TypeAlias = Literal["choice", "number", "tap", "view"]
QUESTION_KINDS: tuple[QuestionKind, ...] = get_args(QuestionKind)


@dataclass(frozen=True, kw_only=True)
class Question:
    """One part of a question to a live class. The kind "view" stands for all the parts that the view works out.

    A choice has `options`, of which some may be `right`. A number may have a `value`, and a tap a `box` of the board.
    `slips` names the mistake behind a wrong answer, which is an option or a number as it is typed.
    """

    kind: QuestionKind
    label: str = ""
    options: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    value: float | None = None
    within: float | None = None  # without it, the tolerance suits the size of `value`
    box: Box | None = None
    slips: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    """What one press adds. `panels` and `controls` name those on show; None keeps the ones of the step before.

    `data` holds the lecturer's own tables and drawings, each packed (see data.py), by its key in a workspace.
    """

    text: str = ""
    settings: Values = field(default_factory=dict)
    panels: tuple[str, ...] | None = None
    controls: tuple[str, ...] | None = None
    data: Mapping[str, str] = field(default_factory=dict)
    questions: tuple[Question, ...] = ()


@dataclass(frozen=True)
class Slide:
    """`view` is a key of `views.VIEWS`, or "" for words alone."""

    title: str
    view: str = ""
    steps: tuple[Step, ...] = (Step(),)
    layout: str = "auto"
    section: str = ""  # a heading in the overview, over this slide and the next ones
    practice: str = ""  # the kind of Practice problem that goes with it
    notes: str = ""  # for the lecturer alone

    @property
    def data(self) -> list[tuple[str, str]]:
        """That of all its steps."""
        return [item for step in self.steps for item in step.data.items()]

    @property
    def texts(self) -> list[str]:
        return [*(step.text for step in self.steps), self.notes]

    def panels_at(self, step: int) -> tuple[str, ...] | None:
        """None stands for all that the view has."""
        return next((each.panels for each in self.steps[step::-1] if each.panels is not None), None)

    def controls_at(self, step: int) -> tuple[str, ...]:
        return next((each.controls for each in self.steps[step::-1] if each.controls is not None), ())

    def with_step(self, position: int, step: Step) -> Slide:
        return replace(self, steps=(*self.steps[:position], step, *self.steps[position + 1 :]))

    def without_step(self, position: int) -> Slide:
        return replace(self, steps=self.steps[:position] + self.steps[position + 1 :])


@dataclass(frozen=True)
class Lecture:
    """All versions of a lecture have the same `id`. `changed` is the time of this one's last edit, in UTC."""

    title: str
    slides: tuple[Slide, ...] = ()
    pictures: Mapping[str, str] = field(default_factory=dict, repr=False)  # data URLs, by the names in the words
    id: str = field(default="", compare=False)
    changed: str = field(default="", compare=False)

    def with_slide(self, position: int, slide: Slide) -> Lecture:
        """In place of the slide at this position."""
        return self._without(position).inserted(position, slide)

    def inserted(self, position: int, slide: Slide) -> Lecture:
        return replace(self, slides=(*self.slides[:position], slide, *self.slides[position:]))

    def duplicated(self, position: int) -> Lecture:
        return self.inserted(position + 1, replace(self.slides[position], section=""))

    def moved(self, position: int, to: int) -> Lecture:
        """Headings stay: the slide joins the section of the one whose place it takes.

        A section of one slide moves as a whole instead, if it lands between two sections.
        """
        slide, rest = self.slides[position], self.deleted(position)
        if to == position:
            return self
        if slide.section and self._ends_section(position) and rest._ends_section(to - 1):
            return rest.inserted(to, slide)
        if to > position:
            return rest.inserted(to, replace(slide, section=""))
        displaced = rest.slides[to]
        rest = rest.with_slide(to, replace(displaced, section=""))
        return rest.inserted(to, replace(slide, section=displaced.section))

    def deleted(self, position: int) -> Lecture:
        """A section that began here begins with the next slide."""
        rest, section = self._without(position), self.slides[position].section
        if self._ends_section(position):
            return rest
        return rest.with_slide(position, replace(rest.slides[position], section=section))

    def _ends_section(self, position: int) -> bool:
        return position + 1 == len(self.slides) or bool(self.slides[position + 1].section)

    def _without(self, position: int) -> Lecture:
        return replace(self, slides=self.slides[:position] + self.slides[position + 1 :])
