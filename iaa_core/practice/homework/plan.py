"""What a lecturer has chosen for one piece of homework. The sheets are made from it again each time."""

from __future__ import annotations

import secrets
from typing import NamedTuple

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily taken for another


class HomeworkPlan(NamedTuple):
    """`counts` says how many problems of each kind a sheet has. `versions` is used if `class_list` names nobody."""

    name: str
    phrase: str
    counts: tuple[tuple[str, int], ...] = (("impurity", 1), ("split", 1), ("theorem", 1))
    class_list: str = ""
    versions: int = 30


def random_phrase() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
