"""The Mixed round tab: a few problems, chosen from the student's record."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import streamlit as st
from numpy.random import RandomState

from iaa_core.errors import DataError
from iaa_core.practice.kinds import TOPICS, checked_kind, checked_seed
from iaa_core.stored import damage_refused
from pages.practice import address, solving
from pages.practice.drafts import stored_round
from pages.practice.rounds import SIZE, mixed_round
from pages.shell import inputs, session
from pages.shell.fields import Fields
from pages.workspace.formats.settings import ROUND

_SIGNS = {"alone": " ✓", "helped": " ✓", "unsolved": " …", None: ""}


class Round(NamedTuple):
    """As it is stored in the settings. `at` is the position of the problem on show."""

    topics: list[str]
    problems: list[tuple[str, int]]
    at: int = 0


def show() -> None:
    now = _stored()
    if not now.problems:
        _invitation(now)
        return
    record = session.scene().workspace.record
    outcomes = [record.outcome(*problem) for problem in now.problems]
    left = [i for i, outcome in enumerate(outcomes) if outcome not in ("alone", "helped")]
    others = [i for i in left if i != now.at]
    following = now._replace(at=next((i for i in others if i > now.at), others[0])) if others else None
    score = f"You have solved {len(outcomes) - len(left)} of {len(outcomes)}"
    score = f"{score}." if left else f"**{score}, and {outcomes.count('alone')} of them at the first try.**"
    with st.container(horizontal=True, vertical_alignment="center"):
        places = {i: f"{i + 1}{_SIGNS[outcome]}" for i, outcome in enumerate(outcomes)}
        Fields(now.problems).buttons("Problem of the round", places, now.at, lambda at: _keep(now._replace(at=at)))
        if following:
            st.button("Next problem", icon=":material/arrow_forward:", on_click=_keep, args=[following])
        st.button("New round", on_click=_keep, args=[Round(now.topics, [])], type="secondary" if left else "primary")
        st.markdown(score, width="content")

    def go_on() -> None:
        """On a phone, the row above is far from the answers."""
        if following:
            st.button("Go on", icon=":material/arrow_forward:", on_click=_keep, args=[following])
        else:
            st.markdown("The round is finished.")

    address.remember_problem(*now.problems[now.at])
    solving.show(*now.problems[now.at], go_on)


def start(topics: Sequence[str]) -> None:
    kinds = [kind for topic in topics for kind in TOPICS[topic]]
    _keep(Round(list(topics), mixed_round(session.scene().workspace.record, kinds, RandomState())))
    address.go_to_tab("round")


def _invitation(now: Round) -> None:
    st.markdown(
        f"A round has {SIZE} new problems. Up to four of them are of kinds that you got wrong or needed "
        "help with. The others are of kinds that you have tried least."
    )
    topics = st.pills("Topics that you have studied", list(TOPICS), selection_mode="multi", default=now.topics)
    st.button("Start a round", type="primary", on_click=start, args=[topics], disabled=not topics)


def _keep(changed: Round) -> None:
    inputs.remember(ROUND, stored_round() | changed._asdict())


def _stored() -> Round:
    with suppress(DataError), damage_refused():
        stored = Round(**{name: value for name, value in stored_round().items() if name in Round._fields})
        problems = [(checked_kind(kind), checked_seed(seed)) for kind, seed in stored.problems]
        at = stored.at if stored.at in range(len(problems)) else 0
        return Round([topic for topic in TOPICS if topic in stored.topics], problems, int(at))
    return Round(list(TOPICS), [])
