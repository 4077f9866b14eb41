"""Whose work goes first. Each visitor has a thread, but Python runs one thread at a time."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Scheduler:
    """Real requests take turns, and work that is done ahead gives way to them all.

    Threads that make many small NumPy calls at once spend most of their time handing the interpreter to each other.
    A request keeps the next one waiting for `turn_seconds` at most. After that they run side by side.
    """

    def __init__(self, turn_seconds: float = 0.1) -> None:
        self._turn_seconds = turn_seconds
        self._serving: set[threading.Event] = set()
        self._next_in_line, self._ahead = threading.Lock(), threading.Lock()
        self._turn_done, self._turn_ends = threading.Event(), 0.0

    @property
    def busy(self) -> bool:
        return bool(self._serving)

    @contextmanager
    def serving(self) -> Iterator[None]:
        self._serving.add(done := threading.Event())
        try:
            with self._next_in_line:
                self._turn_done.wait(self._turn_ends - time.monotonic())
                self._turn_done, self._turn_ends = done, time.monotonic() + self._turn_seconds
            yield
        finally:
            self._serving.discard(done)
            done.set()

    @contextmanager
    def spare_time(self) -> Iterator[bool]:
        """Yields whether the caller may work ahead: one caller at a time, and only on an idle server."""
        granted = not self.busy and self._ahead.acquire(blocking=False)
        try:
            yield granted
        finally:
            if granted:
                self._ahead.release()


SCHEDULER = Scheduler()
