"""Long work as a run of short, cached steps, so that it can show progress, pause, and later take up where it was."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Sequence
from typing import TypeAlias, TypeVar

from iaa_core.steps import passing_on, to_the_end

T = TypeVar("T")
S = TypeVar("S")

Job: TypeAlias = Generator[float, None, T]
"""Yields the share done after each step, and returns its result."""


def each(items: Sequence[S], job: Callable[[S], Job[T]], weights: Sequence[int] = ()) -> Job[list[T]]:
    """One job for each item, as a single job. `weights` says how long each takes, if they differ."""
    weights = weights or [1] * len(items)
    results, done = [], 0
    for item, weight in zip(items, weights, strict=True):
        results.append((yield from part_of(job(item), done / sum(weights), (done + weight) / sum(weights))))
        done += weight
    return results


def part_of(job: Job[T], start: float, end: float) -> Job[T]:
    """The job as a part of a longer one, which it takes from the share `start` to the share `end`."""
    return passing_on(job, lambda share: end if share >= 1 else start + share * (end - start))


def finished(job: Job[T]) -> T:
    """The result of a job that is known to be short."""
    return to_the_end(job)


def run(job: Job[T], seconds: float = float("inf"), report: Callable[[float], object] = lambda share: None) -> T | None:
    """The job's result, or None if it has used `seconds` of this thread's processor time with steps still to go."""
    deadline = time.thread_time() + seconds
    while True:
        try:
            share = next(job)
        except StopIteration as stopped:
            result: T = stopped.value
            return result
        report(share)
        if share < 1 and time.thread_time() > deadline:
            return None
