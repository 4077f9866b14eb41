"""Long work is a job: a generator that yields after each short step, and returns its result.

A job can therefore show its progress, give way to other work, and be left unfinished at no cost.
"""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Generator, Sequence
from typing import Any, Generic, TypeAlias, TypeVar, cast

A = TypeVar("A")
B = TypeVar("B")
T = TypeVar("T")

Job: TypeAlias = Generator[float, None, T]
"""Most jobs yield the share that is done. One that trains a model may yield that model as it is so far."""
WAITING = math.nan
"""What a job yields in place of a share while it waits for its turn. `part_of` passes it on unchanged."""


class Run(Generic[A, T]):
    """A job that is under way, or one whose `result` is known already. Several threads may take its steps."""

    def __init__(self, start: Callable[[], Generator[A, None, T]], result: T | None = None) -> None:
        self.so_far: A | None = None
        self.result, self.is_done = result, result is not None
        self._start, self._job, self._lock = start, start(), threading.Lock()

    def step(self) -> None:
        with self._lock:
            try:
                if not self.is_done:
                    self.so_far = next(self._job)
            except StopIteration as stopped:
                self.result, self.is_done = stopped.value, True
            except BaseException:  # a generator is over once it has failed, and others may be waiting
                self._job = self._start()
                raise


def finished(job: Generator[Any, None, T]) -> T:
    """The job's result, with no pause."""
    run = Run(lambda: job)
    while not run.is_done:
        run.step()
    return cast("T", run.result)


def passing_on(job: Generator[A, None, T], change: Callable[[A], B]) -> Generator[B, None, T]:
    """The same job, with a change to each thing that it yields."""
    while True:
        try:
            yielded = next(job)
        except StopIteration as stopped:
            return cast("T", stopped.value)
        yield change(yielded)


def part_of(job: Job[T], start: float, end: float) -> Job[T]:
    """The job as a part of a longer one, which it takes from the share `start` to the share `end`."""
    return passing_on(job, lambda share: end if share >= 1 else start + share * (end - start))


def each(items: Sequence[A], job: Callable[[A], Job[T]], weights: Sequence[int] = ()) -> Job[list[T]]:
    """One job for each item, as a single job. `weights` says how long each takes, if they differ."""
    weights = weights or [1] * len(items)
    results, done = [], 0
    for item, weight in zip(items, weights, strict=True):
        results.append((yield from part_of(job(item), done / sum(weights), (done + weight) / sum(weights))))
        done += weight
    return results
