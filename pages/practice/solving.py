"""One problem: its question and hints, boxes for the answers with their marks, and the worked solution on request."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from iaa_core.practice.choosing import tells_slips_apart
from iaa_core.practice.homework.answer_key import HOW_TO_ROUND
from iaa_core.practice.kinds import make_problem
from iaa_core.practice.marking import Mark, Number, OneOf, Part
from iaa_core.practice.problem import CourseProblem, worked_answer
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, join
from pages.practice.drafts import Draft, as_answer, change_draft, draft_of
from pages.practice.teaching import teaching_slides
from pages.shell import inputs, session
from pages.shell.live_view import still_view
from pages.shell.messages import plain, plain_label
from pages.shell.navigation import page_of


def show(kind: str, seed: int, when_solved: Callable[[], object] = lambda: None) -> None:
    """`when_solved` draws what to do next, under the answers."""
    problem = make_problem(kind, seed)
    parts = problem.parts()
    draft = draft_of(kind, seed, parts)
    left, middle, right = st.columns([4, 3, 4.6])
    with left:
        still_view("practice.question", Panel(problem.question(), problem.title, "question"))
    with middle:
        _answers(kind, seed, parts, draft, when_solved)
    with right, st.container(key="iaa-help", gap="xsmall"):
        _help(kind, seed, problem, draft)


def _note(kind: str, seed: int, *, solved: bool) -> None:
    workspace = session.scene().workspace
    record = workspace.record.after(kind, seed, solved=solved, now=round(time.time(), 1))
    session.set_workspace(replace(workspace, record=record))


def _help(kind: str, seed: int, problem: CourseProblem, draft: Draft) -> None:
    hints = problem.hints()
    shown = min(draft.hints, len(hints))
    with st.container(key="iaa-teaching", gap=None):
        for i, (title, address) in enumerate(teaching_slides(kind)):
            label = f"{'See also' if i else 'The slide that teaches this'}: {plain(title)}"
            st.page_link(page_of("Lectures"), label=label, icon=":material/slideshow:", query_params=address)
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
        still_view("practice.solution", Panel(worked_answer(problem), name="solution"))
    elif shown:
        steps = (Html("<li><b>Hint {} of {}</b>{}</li>").format(i + 1, len(hints), hints[i]) for i in range(shown))
        inputs.html(Html('<ol class="iaa-practice-hints" data-testid="hints">{}</ol>').format(join(*steps)))


def _show_hints(kind: str, seed: int, count: int) -> None:
    change_draft(kind, seed, hints=count)
    _note(kind, seed, solved=False)
    st.session_state[f"practice-{kind}-{seed}-solution"] = False  # it stands where the hints do


def _answers(kind: str, seed: int, parts: list[Part], draft: Draft, when_solved: Callable[[], object]) -> None:
    """A box starts from the draft. The session's name changes when the browser's drafts arrive, and so do the boxes."""
    keys = [f"practice-{kind}-{seed}-{i}-{session.visitor().session}" for i in range(len(parts))]
    marks = [
        part.mark(answer) if answer == checked else Mark("blank")
        for part, answer, checked in zip(parts, draft.answers, draft.checked, strict=True)
    ]
    with st.container(key="iaa-answers", border=True, gap="xsmall"):
        for key, part, answer, mark in zip(keys, parts, draft.answers, marks, strict=True):
            _answer(key, part, answer, mark, partial(_keep_answers, kind, seed, keys, parts))
        checked = st.button("Check", "iaa-check", type="primary", on_click=_check, args=[kind, seed, keys, parts])
        if all(mark.verdict == "right" for mark in marks):
            st.success("Every answer is right.", icon=":material/check_circle:")
            if not tells_slips_apart(kind, seed):
                st.caption("In this problem a typical slip may pass too, so compare your working with the solution.")
            when_solved()
        elif checked and all(mark.verdict == "blank" for mark in marks):
            st.info("Give at least one answer first.")
        if any(isinstance(part, Number) for part in parts):
            st.caption(f"Type 0.65 or 0,65 or 13/20 or 65%. For a root, type 2/√5 or 2/sqrt(5). {HOW_TO_ROUND}")


def _keep_answers(kind: str, seed: int, keys: list[str], parts: list[Part]) -> list[Any]:
    boxes = zip(parts, keys, draft_of(kind, seed, parts).answers, strict=True)
    answers = [as_answer(part, session.widget_values().get(key, kept)) for part, key, kept in boxes]
    change_draft(kind, seed, answers=answers)
    return answers


def _check(kind: str, seed: int, keys: list[str], parts: list[Part]) -> None:
    """A part that is empty or unreadable is no mistake, so a student may check one part at a time."""
    answers = _keep_answers(kind, seed, keys, parts)
    change_draft(kind, seed, checked=answers)
    verdicts = {part.mark(answer).verdict for part, answer in zip(parts, answers, strict=True)}
    if "wrong" in verdicts or verdicts == {"right"}:
        _note(kind, seed, solved="wrong" not in verdicts)


def _answer(key: str, part: Part, answer: Any, mark: Mark, on_change: Callable[[], object]) -> None:
    """A box for one part, and under it the mark, for as long as the box holds what was checked."""
    label = plain_label(part.label)
    kept: dict[str, Any] = {"key": key, "on_change": on_change}
    if isinstance(part, Number):
        st.text_input(label, answer, autocomplete="off", live=True, **kept)
    elif isinstance(part, OneOf):
        index = None if answer is None else part.options.index(answer)
        st.radio(label, part.options, index, format_func=plain, horizontal=True, **kept)
    else:
        st.pills(label, part.options, selection_mode="multi", default=answer, **kept)
    openings = {"right": ":green[**✓ Right.**]", "wrong": ":red[**✗ Not yet.**]", "unreadable": "**?**"}
    place = st.empty()  # it is always there, so that the next box keeps its place and the focus
    if mark.verdict in openings:
        place.markdown(f"{openings[mark.verdict]} {plain(mark.hint)}")
