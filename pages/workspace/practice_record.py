"""A student's own record of the Practice problems that they have tried."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, NamedTuple, TypeAlias

from msgspec import Meta

MOST_ATTEMPTS = 1_000

Outcome: TypeAlias = Literal["alone", "helped", "unsolved"]
"""Right at the first check; right after a wrong answer, a hint or the solution; or not right yet."""


class Attempt(NamedTuple):
    """The work on one problem. `began` is in seconds since 1970."""

    began: Annotated[float, Meta(gt=-1e300, lt=1e300)]
    kind: str
    seed: Annotated[int, Meta(ge=0, lt=2**32)]
    outcome: Outcome


@dataclass(frozen=True)
class PracticeRecord:
    """Each problem is here once, and the oldest is first."""

    name: ClassVar[str] = "Practice record"
    attempts: tuple[Attempt, ...] = ()

    def outcome(self, kind: str, seed: int) -> Outcome | None:
        return next((each.outcome for each in self.attempts if (each.kind, each.seed) == (kind, seed)), None)

    def after(self, kind: str, seed: int, *, solved: bool, now: float) -> PracticeRecord:
        """The student has solved a problem, or else has needed help with it. Once solved, it stays as it is."""
        if self.outcome(kind, seed) in ("alone", "helped"):
            return self
        return self.merged([Attempt(now, kind, seed, "alone" if solved else "unsolved")])

    def merged(self, others: Iterable[Attempt]) -> PracticeRecord:
        """Where two outcomes of one problem differ, it has been solved, and help has been needed."""
        by_problem: dict[tuple[str, int], Attempt] = {}
        for attempt in sorted([*self.attempts, *others]):
            first = by_problem.setdefault((attempt.kind, attempt.seed), attempt)
            if first.outcome != attempt.outcome:
                by_problem[attempt.kind, attempt.seed] = first._replace(outcome="helped")
        return PracticeRecord(tuple(by_problem.values())[-MOST_ATTEMPTS:])
