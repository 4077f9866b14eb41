"""Admitting long fits by their memory. Visitors who ask for the same work share it, and its result is kept."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar, cast
from weakref import WeakValueDictionary

from iaa_core.cache import CACHE
from iaa_core.jobs import WAITING, Job, Run, finished, passing_on
from pages.live import allocator, budget
from pages.workspace.memory import LEDGER, Derived, size

T = TypeVar("T")

RESULTS = CACHE.annex(budget.RESULT_BYTES)
"""What took long to find, and is small. No table or model pushes it out."""
MODELS = CACHE.annex(budget.MODEL_BYTES)

PAUSE = 0.2  # seconds between two tries of work that waits
_LIGHT = 2**21  # bytes: work that needs less never waits
_SMALL = 24 * 2**20  # work up to this has a line and this much room of its own, so no tree waits for a forest
_SILENCE = 5.0  # seconds after which work that no browser asks for gives up its place and its memory


class _Task(Generic[T]):
    def __init__(self, need: int, start: Callable[[], Job[T]], delay: float) -> None:
        self.need, self.start, self.run, self.due = need, start, Run(start), time.monotonic() + delay
        self.asked, self.stepping, self.is_admitted = time.monotonic(), 0, False


class Admission:
    """Work starts in the order in which it came, as soon as `room()` bytes hold it beside the work under way.

    The first in line starts in any case, and `make_room` is told the bytes of all that is then under way. A task lives
    only as long as some visitor's job refers to it.
    """

    def __init__(
        self, room: Callable[[], int], make_room: Callable[[int], None] = lambda taken: None, silence: float = _SILENCE
    ) -> None:
        self._room, self._make_room, self._silence = room, make_room, silence
        self._line: WeakValueDictionary[Hashable, _Task[Any]] = WeakValueDictionary()
        self._lock = threading.Lock()

    def admitted(self, name: Hashable, need: int, start: Callable[[], Job[T]], delay: float = 0.0) -> Job[T]:
        """The job that `start` makes, which yields WAITING until it has `need` bytes. Equal names share one job.

        For `delay` seconds it lets newer work go first.
        """
        if need < _LIGHT:
            return (yield from start())
        task = _Task(need, start, delay)
        while not task.run.is_done:
            with self._lock:
                task = self._line.setdefault(name, task)
                task.asked, may_go = time.monotonic(), self._may_go(task)
                task.stepping += may_go
            if may_go:
                self._step(name, task)
            yield (task.run.so_far or 0.0) if may_go else WAITING
        return cast("T", task.run.result)

    def _step(self, name: Hashable, task: _Task[Any]) -> None:
        is_over = True  # if it fails
        try:
            task.run.step()
            is_over = task.run.is_done
        finally:
            with self._lock:
                task.stepping, task.asked = task.stepping - 1, time.monotonic()
                if is_over and self._line.get(name) is task:
                    del self._line[name]
                    task.is_admitted = False

    def _may_go(self, task: _Task[Any]) -> bool:
        if task.is_admitted:
            return True
        for name, other in list(self._line.items()):
            if other is not task and not other.stepping and other.asked < time.monotonic() - self._silence:
                other.run, other.is_admitted = Run(other.start), False  # if it is asked for again, it starts afresh
                del self._line[name]
        lane = [other for other in self._line.values() if (other.need <= _SMALL) == (task.need <= _SMALL)]
        taken, room = (
            sum(other.need for other in lane if other.is_admitted),
            self._room() if task.need > _SMALL else _SMALL,
        )
        is_next = task is min((other for other in lane if not other.is_admitted), key=lambda other: other.due)
        task.is_admitted = is_next and (not taken or taken + task.need <= room)
        if task.is_admitted:
            self._make_room(sum(other.need for other in self._line.values() if other.is_admitted))
        return task.is_admitted


def waited_for(job: Job[T]) -> T:
    """The result, for a caller that cannot show progress."""
    return finished(passing_on(job, lambda share: time.sleep(PAUSE) if math.isnan(share) else None))


def _spare() -> int:
    return budget.LAB_BYTES - size(LEDGER.held) - CACHE.size


def make_room(taken: int) -> None:
    """The cells of tables go first, because no frame needs them. Then the models go, from the one longest unused."""
    if _spare() < taken + MODELS.size:
        for held in LEDGER.held:
            if isinstance(held, Derived) and not held.in_every_frame:
                held.drop()
        MODELS.shrink(_spare() - taken)
    allocator.give_back()


ADMISSION = Admission(lambda: min(budget.FIT_BYTES, _spare()), make_room)
