"""The Set homework tab: the plan's fields, and beside them the sheets that it gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from iaa_core.practice.homework.class_list import MOST_SHEETS
from iaa_core.practice.homework.dealing import MOST_OF_A_KIND
from iaa_core.practice.kinds import COURSE_KINDS
from iaa_core.workspace.homework_plan import HomeworkPlan, random_phrase
from iaa_core.workspace.workspace import LONGEST_NAME
from pages.practice_page import homework_files
from pages.sharing.settings import HOMEWORK_ON_SHOW
from pages.shell import inputs, session
from pages.shell.fields import Fields
from pages.shell.messages import plain_label

_TITLES = {key: kind.title for key, kind in COURSE_KINDS.items()}


def show() -> None:
    key = _key_on_show()
    plan, fields = session.scene().workspace.homework[key], Fields(key)
    problems, students, sheets = st.columns([3.2, 3, 5])
    with problems, st.container(gap="xsmall", key="iaa-homework-problems"):
        fields.line("Title", plan.name, partial(_rename, key), LONGEST_NAME)
        fields.several("Kinds of problem", _TITLES, list(dict(plan.counts)), partial(_choose_kinds, key))
        _counts(fields, key, plan)
    with students, st.container(gap="xsmall", key="iaa-homework-students"):
        _students(fields, key, plan)
        _other_homework(key)
    with sheets:
        homework_files.show(plan)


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
    fields.count(label, plan.versions, MOST_SHEETS, _setter(key, "versions"), disabled=has_list)
    fields.line("Secret phrase", plan.phrase, lambda typed: _change(key, phrase=typed or random_phrase()))
    st.caption(
        "The same phrase and list always give the same sheets. Keep the phrase from your students. "
        "Add late students at the end of the list, and the other sheets stay as they are."
    )


def _other_homework(key: str) -> None:
    plans = session.scene().workspace.homework
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if len(plans) > 1:
            names = {other: plan.name for other, plan in plans.items()}
            Fields(None).menu("Your homework", names, key, partial(inputs.remember, HOMEWORK_ON_SHOW))
        tip = "It has the same class list and a new phrase. This one stays under My work."
        st.button("New homework", icon=":material/add:", on_click=_add, args=[plans[key]], help=tip)


def _key_on_show() -> str:
    """A plan is kept from the start, because its phrase is needed to make the same sheets again."""
    plans, asked = session.scene().workspace.homework, inputs.recall(HOMEWORK_ON_SHOW)
    if not plans:
        _add(HomeworkPlan("", ""))
        return _key_on_show()
    return next(key for key in (asked, *reversed(list(plans))) if isinstance(key, str) and key in plans)


def _add(like: HomeworkPlan) -> None:
    scene = session.scene()
    taken = {item.name for item in scene.workspace.items.values()}
    name = next(
        name for number in count(len(scene.workspace.homework) + 1) if (name := f"Homework {number}") not in taken
    )
    workspace, key = scene.workspace.with_new_homework(like._replace(name=name, phrase=random_phrase()))
    session.set_scene(replace(scene, workspace=workspace).with_settings({HOMEWORK_ON_SHOW: key}))


def _change(key: str, **changes: Any) -> None:
    scene = session.scene()
    if plan := scene.workspace.homework.get(key):
        session.set_scene(replace(scene, workspace=scene.workspace.with_item(key, plan._replace(**changes))))


def _setter(key: str, field: str) -> Callable[[object], None]:
    return lambda value: _change(key, **{field: value})


def _rename(key: str, name: str) -> None:
    if name:
        _change(key, name=name)


def _present_counts(key: str) -> dict[str, int]:
    plan = session.scene().workspace.homework.get(key)
    return dict(plan.counts) if plan else {}


def _choose_kinds(key: str, kinds: list[str]) -> None:
    _change(key, counts=tuple((kind, _present_counts(key).get(kind, 1)) for kind in kinds))


def _set_count(key: str, kind: str, each: int) -> None:
    _change(key, counts=tuple((other, each if other == kind else n) for other, n in _present_counts(key).items()))
