"""A mixed round: a few problems of different kinds, most of them from the kinds that the student got wrong."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState

from iaa_core.practice.choosing import seed_to_deal
from pages.workspace.practice_record import PracticeRecord

SIZE = 6
_FOR_WEAK_KINDS = 4  # of a round's places
_RECENT = 5  # problems of a kind
_WEAK = 0.1  # one mistake is above this until three problems have been right at once
_SEEDS = 100_000


def weakness(record: PracticeRecord, kind: str) -> float:
    """The share of the latest problems of this kind that were not right at once. A later one counts twice as much."""
    missed = [attempt.outcome != "alone" for attempt in record.attempts if attempt.kind == kind][-_RECENT:]
    return float(np.average(missed, weights=2.0 ** np.arange(len(missed)))) if missed else 0.0


def needs_work(record: PracticeRecord, kind: str) -> bool:
    return weakness(record, kind) > _WEAK


def mixed_round(record: PracticeRecord, kinds: Sequence[str], rng: RandomState) -> list[tuple[str, int]]:
    """The kind and the seed of each problem. Each tells slips apart, and none of them is in the record."""
    weak = {kind: weakness(record, kind) for kind in rng.permutation(kinds).tolist()}
    # A weak kind can have a second place, which it wants less than its first.
    wishes = [(share / place, kind) for kind, share in weak.items() for place in (1, 2) if share / place > _WEAK]
    chosen = [kind for _, kind in sorted(wishes, key=lambda wish: -wish[0])[:_FOR_WEAK_KINDS]]
    tried = [attempt.kind for attempt in record.attempts]
    while len(chosen) < SIZE:
        chosen.append(min(weak, key=lambda kind: (chosen.count(kind), tried.count(kind))))
    problems: list[tuple[str, int]] = []
    for kind in rng.permutation(chosen).tolist():
        seed = seed_to_deal(kind, int(rng.randint(_SEEDS)))
        while record.outcome(kind, seed) or (kind, seed) in problems:
            seed = seed_to_deal(kind, seed + 1)
        problems.append((kind, seed))
    return problems
