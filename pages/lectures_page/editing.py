"""Changing one of the visitor's lectures. Each change is kept at once, and Undo takes it back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from iaa_core.errors import DataError
from iaa_core.scene import Scene
from pages.lectures_page import address
from pages.shell import session
from pages.slides import capture, library
from pages.slides.lecture import Lecture, Slide, Step
from pages.slides.showing import Place

_MOST_UNDONE = 20
NEW_SLIDE = Slide("A new slide")


def change(key: str, changed: Callable[[Lecture], Lecture], then: Place | None = None) -> None:
    """`then` is where the editor goes afterwards."""
    visitor = session.visitor()
    state, item = visitor.lectures, visitor.scene.workspace.lectures.get(key)
    with _explained("That change was not made."):
        if item and (lecture := changed(library.lecture_of(item))) != library.lecture_of(item):
            _keep(key, lecture)
            state.earlier = [*state.earlier[1 - _MOST_UNDONE :], (key, item, state.place)]
            if then:
                address.go(key, then, editing=True)


def change_slide(key: str, position: int, changed: Callable[[Slide], Slide], then: Place | None = None) -> None:
    def with_slide(lecture: Lecture) -> Lecture:
        if position >= len(lecture.slides):  # a late click on a slide that has been deleted
            return lecture
        return lecture.with_slide(position, changed(lecture.slides[position]))

    change(key, with_slide, then)


def can_undo(key: str) -> bool:
    return any(changed == key for changed, _, _ in session.visitor().lectures.earlier)


def undo(key: str) -> None:
    visitor = session.visitor()
    earlier = visitor.lectures.earlier
    if can_undo(key):
        _, item, place = earlier.pop(max(i for i, (changed, _, _) in enumerate(earlier) if changed == key))
        visitor.scene = replace(visitor.scene, workspace=visitor.scene.workspace.with_item(key, item))
        address.go(key, place, editing=True)


def start_from_copy(key: str) -> None:
    visitor = session.visitor()
    with _explained("The lecture was not copied."):
        lecture = library.lecture_of(library.available(visitor.scene.workspace)[key])
        copy = _keep(None, replace(lecture, title=f"{lecture.title[:100]} (my copy)"))
        address.go(copy, visitor.lectures.place, editing=True)


def start_afresh() -> None:
    address.go(_keep(None, Lecture("My lecture", (NEW_SLIDE,))), Place(0), editing=True)


def with_view(slide: Slide, view: str) -> Slide:
    """The words stay. The settings, the panels and the data were the old view's."""
    fresh = capture.new_slide(view, Scene(), slide.title) if view else Slide(slide.title)
    first, *later = (step.text for step in slide.steps)
    steps = replace(fresh.steps[0], text=first), *map(Step, later)
    return replace(slide, view=view, steps=steps, data={})


def _keep(key: str | None, lecture: Lecture) -> str:
    workspace, key = library.with_lecture(session.scene().workspace, key, lecture)
    session.set_scene(replace(session.scene(), workspace=workspace))
    return key


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    state = session.visitor().lectures
    state.problem = ""
    try:
        yield
    except DataError as error:
        state.problem = f"{outcome} {error}"
