"""Whose work goes first. Each request has a thread, but Python runs one thread at a time."""

from __future__ import annotations

import math
import threading
import time
from bisect import insort
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

LIGHT, HEAVY, LONG, LATER = 0.0, 2.0, 3.0, 5.0
"""For how many seconds work lets newer work go first: a cheap frame, a costly boundary, a long job, and folds."""
_CROWD, _MOMENT = 20, 0.25  # so many real requests in so many seconds leave no spare time: sending frames is work too


class Turn:
    """A request's place in the line. The one that is due first goes first, so nobody waits for ever."""

    def __init__(self, scheduler: Scheduler, due: float) -> None:
        self.due, self._scheduler = due, scheduler
        self.called = threading.Condition(scheduler.lock)  # its own, so that one call does not wake a whole hall

    def wait(self, seconds: float = math.inf) -> bool:
        """Call this between steps of work, to let those who are due earlier go first. False if that takes too long."""
        return self._scheduler.wait_for(self, time.monotonic() + seconds)


class Scheduler:
    """Real requests take turns, light ones first, and work that is done ahead gives way to them all.

    Threads that make many small NumPy calls at once spend most of their time handing the interpreter to each other.
    One step of work keeps the others waiting for `turn_seconds` at most. After that they run side by side.
    """

    def __init__(self, turn_seconds: float = 0.1) -> None:
        self._turn_seconds = turn_seconds
        self.lock, self._ahead = threading.Lock(), threading.Lock()
        self._present: set[Turn] = set()
        self._waiting: list[Turn] = []
        self._working: Turn | None = None
        self._turn_ends = 0.0
        self._arrivals = deque[float](maxlen=_CROWD)

    @property
    def busy(self) -> bool:
        return bool(self._present)

    def expecting(self, real: bool) -> AbstractContextManager[object]:
        """A real request has arrived, though it may wait for its visitor's last one. Work that is done ahead stops."""
        if not real:
            return nullcontext()
        self._arrivals.append(time.monotonic())
        return self.in_line(math.inf)

    @contextmanager
    def in_line(self, due: float) -> Iterator[Turn]:
        """`due` is a time on the clock of `time.monotonic`. The work must `wait` before its first step."""
        self._present.add(turn := Turn(self, due))
        try:
            yield turn
        finally:
            with self.lock:
                self._present.discard(turn)
                self._working = None if self._working is turn else self._working
                self._call_next()

    @contextmanager
    def serving(self, delay: float = LIGHT) -> Iterator[Turn]:
        """The block starts when its turn has come."""
        with self.in_line(time.monotonic() + delay) as turn:
            turn.wait()
            yield turn

    @contextmanager
    def spare_time(self) -> Iterator[bool]:
        """Yields whether the caller may work ahead: one caller at a time, and only on an idle server."""
        is_crowded = len(self._arrivals) == _CROWD and self._arrivals[0] > time.monotonic() - _MOMENT
        granted = not (self.busy or is_crowded) and self._ahead.acquire(blocking=False)
        try:
            yield granted
        finally:
            if granted:
                self._ahead.release()

    def wait_for(self, turn: Turn, deadline: float) -> bool:
        with self.lock:
            insort(self._waiting, turn, key=lambda each: each.due)
            if self._working is turn and self._waiting[0] is not turn:
                self._working = None
                self._call_next()
            while not (granted := self._is_next(turn)) and (now := time.monotonic()) < deadline:
                until = min(self._turn_ends, deadline) if self._waiting[0] is turn else deadline
                turn.called.wait(min(until - now, threading.TIMEOUT_MAX))
            self._waiting.remove(turn)
            if granted:
                self._working, self._turn_ends = turn, time.monotonic() + self._turn_seconds
            self._call_next()
            return granted

    def _call_next(self) -> None:
        if self._waiting:
            self._waiting[0].called.notify()

    def _is_next(self, turn: Turn) -> bool:
        return self._waiting[0] is turn and (self._working in (None, turn) or time.monotonic() >= self._turn_ends)


SCHEDULER = Scheduler()
