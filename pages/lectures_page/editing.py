"""What the editor's fields and buttons do. Each change is kept at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from iaa_core.errors import DataError
from pages.lectures_page import address
from pages.shell import own_lectures, session
from pages.slides import library
from pages.slides.lecture import Lecture, Slide
from pages.slides.showing import Place

NEW_SLIDE = Slide("A new slide")


def change(key: str, changed: Callable[[Lecture], Lecture], then: Place | None = None) -> None:
    """`then` is where the editor goes afterwards."""
    visitor = session.visitor()
    item = visitor.scene.workspace.lectures.get(key)
    with _explained("That change was not made."):
        if item and (lecture := changed(library.lecture_of(item))) != library.lecture_of(item):
            own_lectures.keep(key, lecture, visitor.lectures.place)
            if then:
                address.go(key, then, editing=True)


def change_at(key: str, position: int, changed: Callable[[Lecture], Lecture], then: Place | None = None) -> None:
    """A late click may be about a slide that has been deleted."""
    change(key, lambda lecture: changed(lecture) if position < len(lecture.slides) else lecture, then)


def change_slide(key: str, position: int, changed: Callable[[Slide], Slide], then: Place | None = None) -> None:
    change_at(key, position, lambda lecture: lecture.with_slide(position, changed(lecture.slides[position])), then)


def undo(key: str) -> None:
    if place := own_lectures.undo(key):
        address.go(key, place, editing=True)


def start_from_copy(key: str) -> None:
    visitor = session.visitor()
    with _explained("The lecture was not copied."):
        lecture = library.lecture_of(library.available(visitor.scene.workspace)[key])
        _start(replace(lecture, title=f"{lecture.title[:100]} (my copy)"), visitor.lectures.place)


def start_afresh() -> None:
    _start(Lecture("My lecture", (NEW_SLIDE,)), Place(0))


def _start(lecture: Lecture, place: Place) -> None:
    address.go(own_lectures.keep(None, lecture, place), place, editing=True)


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    state = session.visitor().lectures
    state.problem = ""
    try:
        yield
    except DataError as error:
        state.problem = f"{outcome} {error}"
