"""What the editor's fields and buttons do. Each change is kept at once."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from iaa_core.errors import DataError
from pages.lectures import address
from pages.lectures.slides import library, pictures
from pages.lectures.slides.lecture import Lecture, Slide
from pages.lectures.slides.playback import Place, Playback
from pages.shell import own_lectures, session
from pages.shell.visitor import File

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


def with_field(slide: Slide, step: int, name: str, value: Any) -> Slide:
    """A late report may be about a step that has been removed."""
    step = min(step, len(slide.steps) - 1)
    return slide.with_step(step, replace(slide.steps[step], **{name: value}))


def write_words(key: str, place: Place, text: str) -> None:
    _write(key, place, text, lambda slide, words: with_field(slide, place.step, "text", words))


def write_notes(key: str, place: Place, text: str) -> None:
    _write(key, place, text, lambda slide, notes: replace(slide, notes=notes))


def _write(key: str, place: Place, text: str, with_text: Callable[[Slide, str], Slide]) -> None:
    """Text is reported at each pause in typing. For Undo, all those reports are one edit."""

    def without_text(lecture: Lecture) -> Lecture:
        position = min(place.slide, len(lecture.slides) - 1)
        return lecture.with_slide(position, with_text(lecture.slides[position], ""))

    state = session.visitor().lectures
    last = state.earlier[-1] if state.earlier else None
    change_slide(key, place.slide, lambda slide: with_text(slide, text))
    if last and state.earlier[-1] is not last and (last[0], last[2]) == (key, place):
        before, between = (library.lecture_of(item) for _, item, _ in state.earlier[-2:])
        if without_text(before) == without_text(between):
            state.earlier.pop()


def add_picture(key: str, place: Place, file: File) -> None:
    """Its line goes at the end of the step's words. The file's name is its first description."""
    with _explained(f"{file.name} was not added."):
        name, url = pictures.from_file(*file)
        about = " ".join(re.findall(r"[^\W_]+", PurePath(file.name).stem))[:60]

        def with_picture(lecture: Lecture) -> Lecture:
            slide = lecture.slides[place.slide]
            words = slide.steps[min(place.step, len(slide.steps) - 1)].text
            gap = "\n" if words.rpartition("\n")[2].startswith("![") else "\n\n"  # pictures stand side by side
            slide = with_field(slide, place.step, "text", f"{words}{gap}![{about}]({name})".strip())
            return replace(lecture.with_slide(place.slide, slide), pictures={**lecture.pictures, name: url})

        change_at(key, place.slide, with_picture)


def remove_unused_pictures(key: str) -> None:
    change(key, lambda lecture: replace(lecture, pictures=library.used_pictures(lecture)))


def keep_view(playback: Playback, position: int) -> None:
    """A change on one step shows on the later ones too, so all the slide's steps are kept."""
    if position not in playback.changed_slides:
        session.visitor().toasts.append("There is nothing new to keep. The slide already starts this way.")
        return
    change_slide(playback.key, position, partial(playback.as_left, position=position))
    if not session.visitor().lectures.problem:
        session.visitor().toasts.append("The view is kept. The slide now starts as you left it.")


def undo(key: str) -> None:
    if place := own_lectures.undo(key):
        address.go(key, place, editing=True)


def start_from_copy(key: str) -> None:
    visitor = session.visitor()
    with _explained("The lecture was not copied."):
        lecture = library.lecture_of(library.available(visitor.scene.workspace)[key])
        _start(replace(lecture, title=f"{lecture.title[:100]} (my copy)", id=""), visitor.lectures.place)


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
