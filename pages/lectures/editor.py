"""The editor: the fields of the slide and the step on show, and those of the whole lecture."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from iaa_core.data.phrases import counted
from iaa_core.practice.kinds import KINDS
from pages.lectures import address, editing
from pages.lectures.question_fields import question_fields
from pages.lectures.slides import capture, library, pictures
from pages.lectures.slides.file import LARGEST_FILE, LONGEST_NOTES, MOST_STEPS
from pages.lectures.slides.lecture import LAYOUTS, Lecture, Slide, Step
from pages.lectures.slides.playback import Place, Playback
from pages.lectures.slides.views import VIEWS
from pages.lectures.slides.words import faults_in
from pages.shell import downloads, own_lectures, session, upload
from pages.shell.fields import Fields
from pages.shell.messages import explaining, plain

_HOW_TO_WRITE = r"Write `**bold**`, `- a list`, `> a question`, `$\theta^T x$` or `[a link](https://…)`."
_PICTURES = f"PNG, JPEG or SVG, up to {pictures.LARGEST_UPLOAD >> 20} MB"
_ABOUT_NOTES = "For you alone. The presenter's window shows them, and students do not get them."
_MOST_FAULTS = 3
_VIEWS = {"": "None: words alone"} | {name: name.replace("/", ": ") for name in VIEWS}
_KINDS = {"": "None"} | {kind: problem.title for kind, problem in KINDS.items()}
_MOVES = "iaa-moves"
"""Starts the key of each button that leads to another slide or step: see web/fields.js."""


@dataclass(frozen=True)
class _Target:
    """The step that the fields were drawn for, so that a late report never changes the next one."""

    key: str
    place: Place

    def change(self, changed: Callable[[Slide], Slide], then_step: int | None = None) -> None:
        then = None if then_step is None else Place(self.place.slide, then_step)
        editing.change_slide(self.key, self.place.slide, changed, then)

    def of_slide(self, name: str) -> Callable[[Any], None]:
        return lambda new: self.change(lambda slide: replace(slide, **{name: new}))

    def of_step(self, name: str) -> Callable[[list[str]], None]:
        return lambda new: self.change(lambda slide: editing.with_field(slide, self.place.step, name, tuple(new)))


def slide_fields(playback: Playback) -> None:
    place = session.visitor().lectures.place
    slide, target = playback.lecture.slides[place.slide], _Target(playback.key, place)
    fields = Fields(target)
    with st.container(gap="xsmall", key="iaa-slide-fields"):
        fields.line("Title", slide.title, target.of_slide("title"))
        _steps(fields, target, len(slide.steps))
        label = "Words that this press adds" if place.step else "Words"
        fields.lines(label, slide.steps[place.step].text, partial(editing.write_words, playback.key, place))
        st.caption(_HOW_TO_WRITE)
        _faults(slide, playback.lecture)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            add, words = partial(editing.add_picture, playback.key, place), "Add a picture"
            upload.file_button("iaa-add-picture", words, add, most=pictures.LARGEST_UPLOAD, words=words)
            st.caption(_PICTURES, width="content")
        fields.menu("View", _VIEWS, slide.view, lambda view: target.change(partial(capture.with_view, view=view)))
        with st.container(gap="xsmall"), explaining():
            if slide.view:
                _parts(fields, target, playback)
        notes = partial(editing.write_notes, playback.key, place)
        with st.container(key="iaa-slide-notes", gap="xsmall"):
            fields.lines("Notes", slide.notes, notes, height=100, max_chars=LONGEST_NOTES, placeholder=_ABOUT_NOTES)
            st.caption("Notes are blurred until you point at them, in case this screen is projected.")
        question_fields(playback, place)
        with st.expander("Layout, section and practice"):
            fields.menu("Layout", LAYOUTS, slide.layout, target.of_slide("layout"))
            fields.line("A section starts here, called", slide.section, target.of_slide("section"))
            fields.menu("Practice problem to link to", _KINDS, slide.practice, target.of_slide("practice"))


def _faults(slide: Slide, lecture: Lecture) -> None:
    faults = [fault for text in slide.texts for fault in faults_in(text, lecture.pictures)]
    with st.container(gap="xsmall", key="iaa-slide-faults"):  # always there, so that the fields under it stay
        for fault in faults[:_MOST_FAULTS]:
            st.warning(plain(fault), icon=":material/warning:")


def _steps(fields: Fields, target: _Target, count: int) -> None:
    """A slide hides an answer by having it in a later step."""
    position, step = target.place
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if count > 1:
            names = {at: f"Press {at}" if at else "At first" for at in range(count)}
            fields.buttons("Step", names, step, lambda at: address.go(target.key, Place(position, at), editing=True))
        st.button(
            "Add a step",
            f"{_MOVES}-add-step",
            "What it adds, such as the answer to a question, stays hidden until the next press.",
            on_click=target.change,
            args=[lambda slide: slide.with_step(len(slide.steps), Step()), count],
            icon=":material/add:",
            disabled=count >= MOST_STEPS,
        )
        if step:
            removal = [lambda slide: slide.without_step(step), step - 1]
            st.button("Remove this step", f"{_MOVES}-remove-step", on_click=target.change, args=removal)


def _parts(fields: Fields, target: _Target, playback: Playback) -> None:
    place = target.place
    slide = playback.lecture.slides[place.slide]
    panels, controls = capture.parts(slide.view, playback.scene(place))
    shown = slide.panels_at(place.step)
    fields.several("Panels", panels, list(panels) if shown is None else shown, target.of_step("panels"))
    fields.several("Controls", controls, slide.controls_at(place.step), target.of_step("controls"))
    st.button(
        "Keep the view as it is now",
        icon=":material/push_pin:",
        help="Move the slide's controls or draw on its board. Then press this, and its steps will start that way.",
        on_click=editing.keep_view,
        args=[playback, place.slide],
    )


def lecture_fields(key: str, lecture: Lecture) -> None:
    position, count = session.visitor().lectures.place.slide, len(lecture.slides)

    def button(label: str, icon: str, changed: Callable[[Lecture], Lecture], then: int, able: bool = True) -> None:
        more: dict[str, Any] = {"icon": f":material/{icon}:", "disabled": not able}
        arguments = key, position, changed, Place(then)
        st.button(label, f"{_MOVES}-{icon}", on_click=editing.change_at, args=arguments, **more)

    def move(to: int) -> None:
        editing.change_at(key, position, lambda now: now.moved(position, to), Place(to))

    def rename(title: str) -> None:
        editing.change(key, lambda now: replace(now, title=" ".join(title.split()) or now.title))

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        positions = {at: str(at + 1) for at in range(count)}
        Fields((key, position)).menu("Move to position", positions, position, move, width=130)
        button("New slide", "add", lambda now: now.inserted(position + 1, editing.NEW_SLIDE), position + 1)
        button("Duplicate", "content_copy", lambda now: now.duplicated(position), position + 1)
        button("Delete", "delete", lambda now: now.deleted(position), max(0, min(position, count - 2)), count > 1)
        more: dict[str, Any] = {"icon": ":material/undo:", "disabled": not own_lectures.can_undo(key)}
        st.button("Undo the last edit", f"{_MOVES}-undo", on_click=editing.undo, args=[key], **more)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        Fields(key).line("Title of the lecture", lecture.title, rename)
        item = session.scene().workspace.lectures[key]
        downloads.button(
            "Save as a file", partial(library.file_text, item), library.file_name(item), icon=":material/save:"
        )
        st.button("New lecture", f"{_MOVES}-new", on_click=editing.start_afresh)
    _state_of_lecture(key, lecture, len(item.text))


def _state_of_lecture(key: str, lecture: Lecture, size: int) -> None:
    words = "This browser keeps each change. A saved file has your notes. For students, use **Share**."
    if lecture.pictures:
        words += f" The lecture takes {size / 2**20:.1f} of the {LARGEST_FILE >> 20} MB that it may have."
    st.caption(words)
    if unused := len(lecture.pictures) - len(library.used_pictures(lecture)):
        st.button(f"Remove {counted(unused, 'unused picture')}", on_click=editing.remove_unused_pictures, args=[key])
    if faulty := library.slides_with_faults(lecture):
        numbers = ", ".join(str(position + 1) for position in faulty)
        st.caption(f"Slides with a formula, picture or link that is shown as it was typed: {numbers}.")
