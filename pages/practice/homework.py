"""The Set homework tab: the plan's fields, and beside them the sheets that it gives."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from iaa_core.practice.homework.dealing import MOST_OF_A_KIND
from iaa_core.practice.homework.plan import HomeworkPlan, random_phrase
from iaa_core.practice.kinds import KINDS
from pages.lectures.slides.file import LONGEST_TITLE
from pages.practice import homework_files
from pages.shell import inputs, session
from pages.shell.fields import Fields
from pages.shell.messages import plain_label
from pages.workspace.drawings import another_key
from pages.workspace.formats.settings import HOMEWORK_ON_SHOW
from pages.workspace.workspace import HOMEWORK_KEY, LONGEST_NAME

_TITLES = {key: kind.title for key, kind in KINDS.items()}
_MOST_TYPED = 1_000_000  # past the real limit, the sheets' place says what that is


def show() -> None:
    key = _key_on_show()
    plan, fields = _plans()[key], Fields(key)
    problems, students, sheets = st.columns([3.2, 3, 5])
    with problems, st.container(gap="xsmall", key="iaa-homework-problems"):
        fields.line("Title", plan.name, partial(_rename, key), LONGEST_NAME)
        fields.several("Kinds of problem", _TITLES, list(dict(plan.counts)), partial(_choose_kinds, key))
        _counts(fields, key, plan)
    with students, st.container(gap="xsmall", key="iaa-homework-students"):
        _students(fields, key, plan)
        _other_homework(key)
    with sheets:
        homework_files.show(plan, on_use=partial(_keep_first_plan, key))


def _counts(fields: Fields, key: str, plan: HomeworkPlan) -> None:
    if plan.counts:
        st.caption("How many of each on one sheet")
    with st.container(key="iaa-homework-counts", gap="xxsmall"):
        for kind, each in dict(plan.counts).items():
            if kind in _TITLES:
                fields.count(plain_label(_TITLES[kind]), each, MOST_OF_A_KIND, partial(_set_count, key, kind))


def _students(fields: Fields, key: str, plan: HomeworkPlan) -> None:
    fields.lines(
        "Class list", plan.class_list, _setter(key, "class_list"), max_chars=None, height=170,
        placeholder="One student on each line. You can paste from a spreadsheet.",
    )  # fmt: skip
    label, has_list = "Number of versions, if there is no list", bool(plan.class_list.strip())
    fields.count(label, plan.versions, _MOST_TYPED, _setter(key, "versions"), disabled=has_list)
    tied = inputs.showing(f"iaa-phrase-{key}", plan.phrase, partial(_set_phrase, key))
    st.text_input("Secret phrase", plan.phrase, LONGEST_TITLE, type="password", **tied)
    if session.visitor().practice.earlier_phrases.get(key):
        st.button("Go back to the phrase before", icon=":material/undo:", on_click=_undo_phrase, args=[key])
    st.caption(
        "The same phrase and list always give the same sheets. Keep the phrase from your students. "
        "Add late students at the end of the list, and the other sheets stay as they are."
    )


def _other_homework(key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if len(plans := _plans()) > 1:
            Fields(None).menu("Your homework", {other: plan.name for other, plan in plans.items()}, key, _open)
        tip = "It has the same class list and a new phrase. This one stays under My work."
        st.button("New homework", icon=":material/add:", on_click=_add_after, args=[key], help=tip)


def _plans() -> Mapping[str, HomeworkPlan]:
    """A visitor who has no plan is shown a new one. It is kept once they change it or take a file of it."""
    state = session.visitor().practice
    if plans := session.scene().workspace.homework:
        state.first_plan = None
        return plans
    state.first_plan = state.first_plan or (another_key(HOMEWORK_KEY), _new_plan(HomeworkPlan("", "")))
    return dict([state.first_plan])


def _key_on_show() -> str:
    plans, asked = _plans(), inputs.recall(HOMEWORK_ON_SHOW)
    return next(key for key in (asked, *reversed(list(plans))) if isinstance(key, str) and key in plans)


def _keep_first_plan(key: str) -> None:
    if key not in session.scene().workspace.homework:
        _change(key)


def _new_plan(like: HomeworkPlan) -> HomeworkPlan:
    workspace = session.scene().workspace
    taken = {item.name for item in workspace.items.values()}
    names = (f"Homework {number}" for number in count(len(workspace.homework) + 1))
    return like._replace(name=next(name for name in names if name not in taken), phrase=random_phrase())


def _add_after(key: str) -> None:
    _change(key)
    if plan := _plans().get(key):
        workspace, new = session.scene().workspace.with_new(_new_plan(plan))
        session.set_workspace(workspace)
        _open(new)


def _open(key: str) -> None:
    inputs.remember(HOMEWORK_ON_SHOW, key)


def _change(key: str, **changes: Any) -> None:
    if plan := _plans().get(key):
        session.set_workspace(session.scene().workspace.with_item(key, plan._replace(**changes)))


def _set_phrase(key: str, typed: str) -> None:
    if (phrase := typed.strip()) and (plan := _plans().get(key)) and phrase != plan.phrase:
        session.visitor().practice.earlier_phrases.setdefault(key, []).append(plan.phrase)
        _change(key, phrase=phrase)


def _undo_phrase(key: str) -> None:
    if earlier := session.visitor().practice.earlier_phrases.get(key):
        _change(key, phrase=earlier.pop())


def _setter(key: str, field: str) -> Callable[[object], None]:
    return lambda value: _change(key, **{field: value})


def _rename(key: str, name: str) -> None:
    if name:
        _change(key, name=name)


def _present_counts(key: str) -> dict[str, int]:
    plan = _plans().get(key)
    return dict(plan.counts) if plan else {}


def _choose_kinds(key: str, kinds: list[str]) -> None:
    _change(key, counts=tuple((kind, _present_counts(key).get(kind, 1)) for kind in kinds))


def _set_count(key: str, kind: str, each: int) -> None:
    _change(key, counts=tuple((other, each if other == kind else n) for other, n in _present_counts(key).items()))
