"""Admitting long fits by their memory. Visitors who ask for the same work share it, and its result is kept."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar, cast
from weakref import WeakValueDictionary

from iaa_core.cache import CACHE
from iaa_core.jobs import WAITING, Job, Run
from pages.live import budget
from pages.workspace.memory import LEDGER, size

T = TypeVar("T")

RESULTS = CACHE.annex(budget.RESULT_BYTES)
"""What took long to find, and is small. No table or model pushes it out."""
MODELS = CACHE.annex(budget.MODEL_BYTES)

_LIGHT = 2**21  # bytes: work that needs less never waits
_SILENCE = 5.0  # seconds after which work that no browser asks for gives up its place and its memory


class _Task(Generic[T]):
    def __init__(self, need: int, start: Callable[[], Job[T]]) -> None:
        self.need, self.start, self.run = need, start, Run(start)
        self.asked, self.stepping, self.is_admitted = time.monotonic(), 0, False


class Admission:
    """Work starts in the order in which it came, as soon as `room()` bytes hold it beside the work under way.

    The first in line starts in any case. A task lives only as long as some visitor's job refers to it.
    """

    def __init__(self, room: Callable[[], int], silence: float = _SILENCE) -> None:
        self._room, self._silence = room, silence
        self._line: WeakValueDictionary[Hashable, _Task[Any]] = WeakValueDictionary()
        self._lock = threading.Lock()

    def admitted(self, name: Hashable, need: int, start: Callable[[], Job[T]]) -> Job[T]:
        """The job that `start` makes, which yields WAITING until it has `need` bytes. Equal names share one job."""
        if need < _LIGHT:
            return (yield from start())
        task = _Task(need, start)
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
        line = list(self._line.values())
        taken = sum(other.need for other in line if other.is_admitted)
        is_next = task is next(other for other in line if not other.is_admitted)
        task.is_admitted = is_next and (not taken or taken + task.need <= self._room())
        return task.is_admitted


ADMISSION = Admission(lambda: budget.WORK_BYTES - size(LEDGER.held))
