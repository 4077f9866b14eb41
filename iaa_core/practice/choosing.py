"""Which of the numbered problems the app deals by itself. An address may still name any of them."""

from __future__ import annotations

from iaa_core.cache import cached
from iaa_core.formatting import number
from iaa_core.practice.homework.answer_key import tells_methods_apart
from iaa_core.practice.kinds import LAST_SEED, make_problem
from iaa_core.practice.marking import Number

_MOST_TRIED = 200


@cached
def tells_slips_apart(kind: str, seed: int) -> bool:
    """Whether it could be set as homework, and no slip gives what rounding on the way does."""
    parts = make_problem(kind, seed).parts()
    return tells_methods_apart(parts) and not any(
        part.mark(number(slip, decimals, fixed=True)).verdict == "right"
        for part in parts
        if isinstance(part, Number) and part.on_paper
        for slip, _ in part.slips
        for decimals in (2, 3, 4)
    )


def seed_to_deal(kind: str, start: int) -> int:
    """The first seed from `start` on whose problem tells slips apart, if the kind has any such."""
    seeds = [(start + step) % (LAST_SEED + 1) for step in range(_MOST_TRIED)]
    return next((seed for seed in seeds if tells_slips_apart(kind, seed)), seeds[0])
