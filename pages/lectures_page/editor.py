"""The editor's fields: those of the slide and the step on show, and those of the whole lecture."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from iaa_core.practice.kinds import KINDS
from pages.lectures_page import address, editing
from pages.shell import inputs, session
from pages.shell.messages import explaining
from pages.shell.my_work import lecture_download
from pages.slides import capture
from pages.slides.file import LONGEST_TEXT, LONGEST_TITLE, MOST_STEPS
from pages.slides.lecture import LAYOUTS, Lecture, Slide, Step
from pages.slides.showing import Place, Showing
from pages.slides.views import VIEWS

_HOW_TO_WRITE = r"`**bold**`, `- a list`, `> a question`, `$\frac{1}{2} \theta^T x$`. Ctrl+Enter shows the change."


@dataclass(frozen=True)
class _Fields:
    """Ties widgets to one step of one slide, so that a late report never changes the next one."""

    key: str
    place: Place
    slide: Slide

    def change(self, changed: Callable[[Slide], Slide], step: int | None = None) -> None:
        then = None if step is None else Place(self.place.slide, step)
        editing.change_slide(self.key, self.place.slide, changed, then)

    def showing(self, name: str, value: Any, changed: Callable[[Slide, Any], Slide]) -> dict[str, Any]:
        widget = f"iaa-slide-{name}-{self.key}-{self.place.slide}-{self.place.step}"
        return inputs.showing(widget, value, lambda new: self.change(lambda slide: changed(slide, new)))

    def of_slide(self, name: str) -> dict[str, Any]:
        return self.showing(name, getattr(self.slide, name), lambda slide, new: replace(slide, **{name: new.strip()}))

    def of_step(self, name: str, value: Any, kept: Callable[[Any], Any], version: int = 0) -> dict[str, Any]:
        def changed(slide: Slide, new: Any) -> Slide:
            at = min(self.place.step, len(slide.steps) - 1)
            return slide.with_step(at, replace(slide.steps[at], **{name: kept(new)}))

        return self.showing(f"{name}-{version}", value, changed)


def slide_fields(showing: Showing) -> None:
    place = session.visitor().lectures.place
    fields = _Fields(showing.key, place, showing.lecture.slides[place.slide])
    with st.container(gap="xsmall", key="iaa-slide-fields"):
        st.text_input("Title", max_chars=LONGEST_TITLE, **fields.of_slide("title"))
        _steps(fields)
        label = "Words that this press adds" if place.step else "Words"
        bound = fields.of_step("text", fields.slide.steps[place.step].text, str.strip)
        st.text_area(label, max_chars=LONGEST_TEXT, height=150, **bound)
        st.caption(_HOW_TO_WRITE)
        views = {"": "None: words alone"} | {name: name.replace("/", ": ") for name in VIEWS}
        _menu("View", views, fields.showing("view", fields.slide.view, editing.with_view))
        if fields.slide.view:
            with explaining():
                _parts(fields, showing)
        with st.expander("Layout, section and practice"):
            _menu("Layout", LAYOUTS, fields.of_slide("layout"))
            st.text_input("A section starts here, called", max_chars=LONGEST_TITLE, **fields.of_slide("section"))
            kinds = {"": "None"} | {kind: problem.title for kind, problem in KINDS.items()}
            _menu("Practice problem to link to", kinds, fields.of_slide("practice"))


def _steps(fields: _Fields) -> None:
    """A slide hides an answer by having it in a later step."""
    count, (position, step) = len(fields.slide.steps), fields.place
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if count > 1:
            names = {at: f"Press {at}" if at else "At first" for at in range(count)}
            bound = inputs.showing(
                f"iaa-slide-step-{count}", step, lambda at: address.go(fields.key, Place(position, at), editing=True)
            )
            st.segmented_control(
                "Step", names, format_func=names.__getitem__, required=True, label_visibility="collapsed", **bound
            )
        st.button(
            "Add a step",
            icon=":material/add:",
            help="What it adds, such as an answer, stays hidden until the next press.",
            disabled=count >= MOST_STEPS,
            on_click=fields.change,
            args=[lambda slide: slide.with_step(len(slide.steps), Step()), count],
        )
        if step:
            st.button("Remove this step", on_click=fields.change, args=[lambda s: s.without_step(step), step - 1])


def _parts(fields: _Fields, showing: Showing) -> None:
    slide, place = fields.slide, fields.place
    panels, controls = capture.parts(slide.view, showing.scene(place))
    shown = slide.panels_at(place.step)
    _checklist("Panels", "panels", panels, list(panels) if shown is None else shown, fields)
    _checklist("Controls", "controls", controls, slide.controls_at(place.step), fields)
    st.button(
        "Keep the view as it is now",
        icon=":material/push_pin:",
        help="Move the slide's controls or draw on its board. Then press this, and the step will start that way.",
        on_click=fields.change,
        args=[partial(showing.as_changed, place=place)],
    )


def _checklist(label: str, name: str, options: Mapping[str, str], chosen: Sequence[str], fields: _Fields) -> None:
    """A chosen part that the view lacks just now stays chosen: another setting may bring it back."""
    texts = {**options, **{each: each for each in chosen if each not in options}}
    shared = [text for text in texts.values() if list(texts.values()).count(text) > 1]
    texts = {each: f"{text} ({each})" if text in shared else text for each, text in texts.items()}
    # Streamlit tells options apart by their text, and a panel's title changes with its model.
    bound = fields.of_step(name, list(dict.fromkeys(chosen)), tuple, zlib.crc32(repr(texts).encode()))
    st.multiselect(label, texts, format_func=texts.__getitem__, **bound)


def _menu(label: str, options: Mapping[str, str], bound: dict[str, Any]) -> None:
    st.selectbox(label, options, format_func=options.__getitem__, **bound)


def lecture_fields(key: str, lecture: Lecture) -> None:
    position, count = session.visitor().lectures.place.slide, len(lecture.slides)

    def button(label: str, icon: str, changed: Callable[[Lecture], Lecture], then: int, able: bool = True) -> None:
        arguments = key, changed, Place(then)
        st.button(label, icon=f":material/{icon}:", on_click=editing.change, args=arguments, disabled=not able)

    def move(to: int) -> None:
        editing.change(key, lambda now: now.moved(position, to - 1), Place(to - 1))

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        bound = inputs.showing(f"iaa-slide-position-{key}-{position}-{count}", position + 1, move)
        st.selectbox("Move to position", range(1, count + 1), width=130, **bound)
        button("New slide", "add", lambda now: now.inserted(position + 1, editing.NEW_SLIDE), position + 1)
        button("Duplicate", "content_copy", lambda now: now.inserted(position, lecture.slides[position]), position + 1)
        button("Delete", "delete", lambda now: now.without(position), max(0, min(position, count - 2)), count > 1)
        st.button("Undo", icon=":material/undo:", on_click=editing.undo, args=[key], disabled=not editing.can_undo(key))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        bound = inputs.showing(f"iaa-lecture-title-{key}", lecture.title, partial(_rename, key))
        st.text_input("Title of the lecture", max_chars=LONGEST_TITLE, **bound)
        lecture_download(key, "Save as a file", icon=":material/save:")
        st.button("New lecture", on_click=editing.start_afresh)
    st.caption("Every change is kept in this browser. Save a file to use the lecture on another computer.")


def _rename(key: str, title: str) -> None:
    editing.change(key, lambda lecture: replace(lecture, title=" ".join(title.split()) or lecture.title))
