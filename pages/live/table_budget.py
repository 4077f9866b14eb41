"""Keeping all visitors' tables within one budget, and reading large files one at a time."""

from __future__ import annotations

import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from iaa_core.cache import CACHE
from pages.live import allocator
from pages.live.admission import MODELS
from pages.live.budget import FILE_BYTES, TABLE_BYTES
from pages.workspace.memory import LEDGER, Derived, Held, Ledger, size

_ALWAYS_FITS = 2**18  # bytes: large tables must not keep a class from its small ones
_HEAD_START = 60.0  # seconds by which a value that every frame needs counts as newer than it is
_BETWEEN_COLLECTIONS = 5.0
_BETWEEN_REPORTS = 0.25


class TableBudget:
    """Files can only be refused, before they arrive. What is derived from them is dropped to make room."""

    def __init__(self, ledger: Ledger, table_bytes: int, file_bytes: int) -> None:
        self._ledger, self.table_bytes, self.file_bytes = ledger, table_bytes, file_bytes
        self._line: list[threading.Thread] = []  # the first one has the turn
        self._moved, self._reserving = threading.Condition(), threading.Lock()
        self._collected = -_BETWEEN_COLLECTIONS

    def reserve(self, count: int) -> Held | None:
        """Room for a file of so many bytes, for as long as the result is kept. None if there is no room."""
        if count < _ALWAYS_FITS:
            return Held({})
        with self._reserving:
            if not self._has_room(count) and time.monotonic() > self._collected + _BETWEEN_COLLECTIONS:
                self._collected = time.monotonic()
                gc.collect()  # a table that nobody uses may still be in a reference cycle
            if not self._has_room(count):
                return None
            reserved = Held({})
            reserved.parts = {id(reserved): count}
            self._ledger.add(reserved)
        self._make_room(0)
        return reserved

    @property
    def is_overfull(self) -> bool:
        return not self._has_room(0)

    def _has_room(self, count: int) -> bool:
        return size(held for held in self._ledger.held if not isinstance(held, Derived)) + count <= self.file_bytes

    @contextmanager
    def turn(self, work: int, waiting: Callable[[int], None] = lambda ahead: None) -> Iterator[None]:
        """Wait for the earlier reads, and make room for `work` bytes. `waiting` is told how many are ahead.

        A read of no `work` does not wait, and nor does one inside a turn.
        """
        me = threading.current_thread()
        if work == 0 or me in self._line:
            yield
            self._make_room(0)
            return
        self._line.append(me)
        try:
            self._wait(me, waiting)
            self._make_room(work)
            with allocator.without_holes():
                yield
            self._make_room(0)
        finally:
            with self._moved:
                self._line.remove(me)
                self._moved.notify_all()

    def _wait(self, me: threading.Thread, waiting: Callable[[int], None]) -> None:
        while True:
            with self._moved:
                if self._moved.wait_for(lambda: self._line[0] is me, _BETWEEN_REPORTS):
                    return
                ahead = self._line.index(me)
            waiting(ahead)

    def _make_room(self, count: int) -> None:
        """Drop what was used longest ago.

        What this run has used stays, and so does what another run needs in every frame. Two runs would otherwise
        take turns to drop and derive each other's tables.
        """
        held, me = self._ledger.held, threading.get_native_id()
        if size(held) + count <= self.table_bytes:
            return
        running = {thread.native_id for thread in threading.enumerate()}
        others = [each for each in held if isinstance(each, Derived) and each.parts and each.used_by != me]
        others = [each for each in others if not (each.in_every_frame and each.used_by in running)]
        for derived in sorted(others, key=lambda each: each.used + _HEAD_START * each.in_every_frame):
            derived.drop()
            if size(held) + count <= self.table_bytes:
                break
        if count:  # what is still lacking during a read is borrowed from the caches
            for cache in (CACHE, MODELS):
                cache.shrink(cache.budget + self.table_bytes - size(held) - count)
        allocator.give_back()


TABLE_BUDGET = TableBudget(LEDGER, TABLE_BYTES, FILE_BYTES)
LEDGER.turn = TABLE_BUDGET.turn
