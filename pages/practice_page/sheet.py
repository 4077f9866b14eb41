"""One problem: its question, boxes for the answers with their marks, and the worked solution on request."""

from __future__ import annotations

from typing import Any

import streamlit as st

from iaa_core.practice.kinds import make_problem
from iaa_core.practice.marking import Mark, Number, OneOf, Part
from iaa_core.practice.problem import worked_answer
from iaa_core.views.frame import Frame, Panel
from pages.live.stage import Sheet
from pages.practice_page.address import choose_problem
from pages.shell.live_view import live_view
from pages.shell.messages import plain, plain_label


def show() -> None:
    kind, seed = choose_problem()
    problem, name = make_problem(kind, seed), f"practice-{kind}-{seed}"
    parts = problem.parts()
    left, middle, right = st.columns([4, 3, 4.6])
    with left:
        _panel("practice.question", Panel(problem.question(), problem.title, "question"))
    with middle:
        _answers(name, parts)
    with right:
        if st.toggle("Show the worked solution", key=f"{name}-solution"):
            _panel("practice.solution", Panel(worked_answer(problem), name="solution"))


def _panel(key: str, panel: Panel) -> None:
    live_view(key, lambda scene: Sheet(lambda values: Frame(panels=[panel])).stage(scene, key))


def _answers(name: str, parts: list[Part]) -> None:
    with st.form(f"{name}-form"), st.container(gap="xsmall"):
        marks = [_answer(f"{name}-{i}", part) for i, part in enumerate(parts)]
        checked = st.form_submit_button("Check", type="primary")
        if all(mark.verdict == "right" for mark in marks):
            st.success("Every answer is right.", icon=":material/check_circle:")
        elif checked and all(mark.verdict == "blank" for mark in marks):
            st.info("Give at least one answer first.")
        if any(isinstance(part, Number) for part in parts):
            st.caption(
                "Type 0.65 or 0,65 or 13/20 or 65%. For a root, type 2/√5 or 2/sqrt(5). Three digits are enough."
            )


def _answer(key: str, part: Part) -> Mark:
    """A box for one part, and under it the mark for what was last checked."""
    label = plain_label(part.label)
    kept: dict[str, Any] = {"key": key, "persist_state": "session"}  # through a visit to a lesson
    if isinstance(part, Number):
        mark = part.mark(st.text_input(label, autocomplete="off", **kept))
    elif isinstance(part, OneOf):
        mark = part.mark(st.radio(label, part.options, index=None, format_func=plain, horizontal=True, **kept))
    else:
        mark = part.mark(st.pills(label, part.options, selection_mode="multi", **kept))
    openings = {"right": ":green[**✓ Right.**]", "wrong": ":red[**✗ Not yet.**]", "unreadable": "**?**"}
    if mark.verdict in openings:
        st.markdown(f"{openings[mark.verdict]} {plain(mark.hint)}")
    return mark
