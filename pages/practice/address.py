"""Which tab and problem are on show. The page's address says, so that a class can share it; the scene keeps a copy."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from iaa_core.errors import DataError
from iaa_core.practice.choosing import seed_to_deal
from iaa_core.practice.kinds import KINDS, LAST_SEED, checked_kind, checked_seed
from pages.practice.figure import KIND, SEED
from pages.shell import inputs, session
from pages.shell.messages import plain
from pages.workspace.formats.settings import PRACTICE_TAB

T = TypeVar("T")

SOLVE = "solve"
"""The first tab. Its address names a problem instead of the tab."""


def open_tab(names: Sequence[str]) -> str:
    about_a_problem = any(name in _address() for name in ("kind", "seed", "start"))
    asked = SOLVE if about_a_problem else _address().get("tab", inputs.recall(PRACTICE_TAB))
    go_to_tab(name := asked if asked in names else SOLVE)
    return str(name)


def go_to_tab(name: str) -> None:
    inputs.remember(PRACTICE_TAB, name)
    if name == SOLVE:
        _go(tab=None)
    else:
        _go(tab=name, kind=None, seed=None, start=None)


def go_to_problem(kind: str, seed: int) -> None:
    _go(tab=None, kind=kind, seed=seed, start=None)


def _deal(kind: str, start: int) -> None:
    go_to_problem(kind, seed_to_deal(kind, start))


def remember_problem(kind: str, seed: int) -> None:
    """A slide that is made of this screen gets this problem."""
    inputs.remember(KIND, kind)
    inputs.remember(SEED, seed)


def choose_problem() -> tuple[str, int]:
    """A problem that is named, or was on show, stays. Otherwise one is dealt, from the address's "start" on."""
    kind = _setting("kind", checked_kind, next(iter(KINDS)))
    was_on_show = kind == inputs.recall(KIND) and "start" not in _address()
    seed = _setting("start" if "start" in _address() else "seed", checked_seed, None)
    if seed is None or not ("seed" in _address() or was_on_show):
        seed = seed_to_deal(kind, 1 if seed is None else seed)
    remember_problem(kind, seed)
    # An address with a start always deals the same problem. Rewriting it would leave the Back button on this page.
    if "start" not in _address() or _address().get("kind") != kind:
        go_to_problem(kind, seed)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        of_kind = inputs.showing(KIND, kind, lambda chosen: _deal(chosen, seed))
        inputs.menu("Kind of problem", {key: each.title for key, each in KINDS.items()}, of_kind, width=280)
        numbered = inputs.showing(SEED, seed, lambda chosen: go_to_problem(kind, chosen))
        st.number_input("Problem number", 0, LAST_SEED, seed, width=170, **numbered)
        st.button("Next problem", icon=":material/arrow_forward:", on_click=_deal, args=[kind, seed + 1])
        st.caption("The page's address opens this same problem for everyone.", width="content")
    return kind, seed


def _setting(name: str, checked: Callable[[object], T], default: T) -> T:
    """The address wins over what was remembered."""
    given = _address().get(name, inputs.recall(f"practice.problem.{name}"))
    try:
        return default if given is None else checked(given)
    except DataError as error:
        st.warning(plain(f"{error} Here is another problem instead."), icon=":material/link_off:")
        return default


def _go(**changes: object) -> None:
    """None takes a name out of the address."""
    state = session.visitor().practice
    wanted = {name: str(value) for name, value in (state.address | changes).items() if value is not None}
    state.address, state.address_changed = wanted, state.address_changed or wanted != state.address


def _address() -> dict[str, str]:
    return session.visitor().practice.address


@contextmanager
def followed() -> Iterator[None]:
    """Read the browser's address, unless a click has just changed ours, and write all changes to it in one step."""
    state = session.visitor().practice
    if not state.address_changed:
        state.address = st.query_params.to_dict()
    yield
    if state.address != st.query_params.to_dict():
        st.query_params.from_dict(state.address)
    state.address_changed = False
