"""One problem: its question and hints, boxes for the answers with their marks, and the worked solution on request."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from iaa_core.practice.homework.answer_key import HOW_TO_ROUND
from iaa_core.practice.kinds import make_problem
from iaa_core.practice.marking import Mark, Number, OneOf, Part
from iaa_core.practice.problem import CourseProblem, Problem, worked_answer
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join
from pages.live.stage import Sheet
from pages.practice_page.teaching import teaching_slides
from pages.shell import inputs, session, share
from pages.shell.live_view import live_view
from pages.shell.messages import plain, plain_label


def show(kind: str, seed: int, when_solved: Callable[[], object] = lambda: None) -> None:
    """`when_solved` draws what to do next, under the answers."""
    problem = make_problem(kind, seed)
    left, middle, right = st.columns([4, 3, 4.6])
    with left:
        _panel("practice.question", Panel(problem.question(), problem.title, "question"))
    with middle:
        _answers(kind, seed, problem.parts(), when_solved)
    with right, st.container(key="iaa-help", gap="xsmall"):
        _help(kind, seed, problem)


def _panel(key: str, panel: Panel) -> None:
    live_view(key, lambda scene: Sheet(lambda values: Frame(panels=[panel])).stage(scene, key))


def _note(kind: str, seed: int, *, solved: bool) -> None:
    scene = session.scene()
    record = scene.workspace.record.after(kind, seed, solved=solved, now=round(time.time(), 1))
    session.set_scene(replace(scene, workspace=replace(scene.workspace, record=record)))


def _help(kind: str, seed: int, problem: Problem) -> None:
    hints = problem.hints() if isinstance(problem, CourseProblem) else []
    shown = session.visitor().practice.hints_shown.get((kind, seed), 0)
    with st.container(key="iaa-teaching", gap=None):
        for i, (title, address) in enumerate(teaching_slides(kind)):
            label = f"{'See also' if i else 'The slide that teaches this'}: {plain(title)}"
            st.page_link(share.script_of("Lectures"), label=label, icon=":material/slideshow:", query_params=address)
    with st.container(horizontal=True, vertical_alignment="center"):
        label = "Show a hint" if not shown else "Next hint" if shown < len(hints) else "No more hints"
        st.button(
            label, "iaa-hint", icon=":material/lightbulb:", on_click=_show_hints, args=[kind, seed, shown + 1],
            disabled=shown >= len(hints),
        )  # fmt: skip
        solution = st.toggle(
            "Show the worked solution", key=f"practice-{kind}-{seed}-solution", on_change=_note, args=[kind, seed],
            kwargs={"solved": False},
        )  # fmt: skip
    if solution:
        _panel("practice.solution", Panel(worked_answer(problem), name="solution"))
    elif shown:
        steps = (Html("<li><b>Hint {} of {}</b>{}</li>").format(i + 1, len(hints), hints[i]) for i in range(shown))
        inputs.html(Html('<ol class="iaa-practice-hints" data-testid="hints">{}</ol>').format(join(*steps)))


def _show_hints(kind: str, seed: int, count: int) -> None:
    session.visitor().practice.hints_shown[kind, seed] = count
    st.session_state[f"practice-{kind}-{seed}-solution"] = False  # it stands where the hints do
    _note(kind, seed, solved=False)


def _answers(kind: str, seed: int, parts: list[Part], when_solved: Callable[[], object]) -> None:
    keys = [f"practice-{kind}-{seed}-{i}" for i in range(len(parts))]
    answers = session.visitor().practice.checked.get((kind, seed))
    marks = _marks(parts, answers) if answers else [Mark("blank")] * len(parts)
    with st.container(key="iaa-answers", border=True, gap="xsmall"):
        for key, part, mark in zip(keys, parts, marks, strict=True):
            _answer(key, part, mark)
        checked = st.button("Check", "iaa-check", type="primary", on_click=_check, args=[kind, seed, keys, parts])
        if all(mark.verdict == "right" for mark in marks):
            st.success("Every answer is right.", icon=":material/check_circle:")
            when_solved()
        elif checked and all(mark.verdict == "blank" for mark in marks):
            st.info("Give at least one answer first.")
        if any(isinstance(part, Number) for part in parts):
            st.caption(f"Type 0.65 or 0,65 or 13/20 or 65%. For a root, type 2/√5 or 2/sqrt(5). {HOW_TO_ROUND}")


def _marks(parts: list[Part], answers: list[Any]) -> list[Mark]:
    return [part.mark(answer) for part, answer in zip(parts, answers, strict=True)]


def _check(kind: str, seed: int, keys: list[str], parts: list[Part]) -> None:
    """A part that is empty or unreadable is no mistake, so a student may check one part at a time."""
    answers = session.visitor().practice.checked[kind, seed] = [st.session_state[key] for key in keys]
    verdicts = {mark.verdict for mark in _marks(parts, answers)}
    if "wrong" in verdicts or verdicts == {"right"}:
        _note(kind, seed, solved="wrong" not in verdicts)


def _answer(key: str, part: Part, mark: Mark) -> None:
    """A box for one part, and under it the mark for what was last checked."""
    label = plain_label(part.label)
    kept: dict[str, Any] = {"key": key, "persist_state": "session"}  # through a visit to a lesson
    if isinstance(part, Number):
        st.text_input(label, autocomplete="off", **kept)
    elif isinstance(part, OneOf):
        st.radio(label, part.options, index=None, format_func=plain, horizontal=True, **kept)
    else:
        st.pills(label, part.options, selection_mode="multi", **kept)
    openings = {"right": ":green[**✓ Right.**]", "wrong": ":red[**✗ Not yet.**]", "unreadable": "**?**"}
    place = st.empty()  # it is always there, so that the next box keeps its place and the focus
    if mark.verdict in openings:
        place.markdown(f"{openings[mark.verdict]} {plain(mark.hint)}")
