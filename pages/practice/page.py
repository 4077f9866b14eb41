"""The page's tabs. Only the open one runs."""

from __future__ import annotations

from collections.abc import Callable

from pages.practice import address, homework, mixed_round, record, solving
from pages.shell import inputs, page

_TABS: dict[str, tuple[str, Callable[[], None]]] = {
    address.SOLVE: ("Solve a problem", lambda: solving.show(*address.choose_problem())),
    "round": ("Mixed round", mixed_round.show),
    "record": ("My record", record.show),
    "homework": ("Set homework", homework.show),
}
_NAMES = {title: name for name, (title, _) in _TABS.items()}


def show() -> None:
    page.show("Practice", _tabs)


@address.followed()
def _tabs() -> None:
    title, body = _TABS[address.open_tab(list(_TABS))]
    bound = inputs.showing("iaa-practice-tab", title, lambda chosen: address.go_to_tab(_NAMES[chosen]))
    with inputs.open_tab(list(_NAMES), bound):
        body()
