"""Ending the sessions of visitors who have left, and freeing their memory.

Streamlit keeps a lost session until it stores another, and only a full collection then frees it. A visitor who comes
back later gets a new session, to which their browser sends their work.
"""

from __future__ import annotations

import gc
import time
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from iaa_core.cache import CACHE
from pages.live import allocator
from pages.shell import session, streamlit_internals
from pages.shell.session import Visitor
from pages.workspace.formats.storage import SMALL_FILE

LONG_WAIT = 110.0
"""Seconds for which a lost session waits for its visitor. After Streamlit's own 120, nothing could end it."""
SHORT_WAIT = 10.0
"""The same for a session with a large file, if the browser holds all that the session does."""
_BETWEEN_SWEEPS = 3.0


@dataclass
class _Stay:
    session_id: str
    seen: float


class Departures:
    def __init__(self) -> None:
        self._stays: WeakKeyDictionary[Visitor, _Stay] = WeakKeyDictionary()
        self._ended = False  # whether the last sweep ended a session

    def watch(self, visitor: Visitor, session_id: str, now: float) -> None:
        self._stays[visitor] = _Stay(session_id, now)

    def sweep(self, now: float) -> None:
        if self._ended:  # by now their last runs have stopped too
            gc.collect()
            CACHE.drop_departed()
            allocator.give_back()
        self._ended = False
        for visitor, stay in self._stays.copy().items():
            if streamlit_internals.is_connected(stay.session_id):
                stay.seen = now
            elif now - stay.seen >= SHORT_WAIT:
                self._let_go(visitor, stay, now - stay.seen)

    def _let_go(self, visitor: Visitor, stay: _Stay, away: float) -> None:
        workspace = visitor.workspace
        large = [table for table in workspace.tables.values() if len(table.source.content or b"") > SMALL_FILE]
        safe = visitor.storage.has_all(workspace) and not (visitor.arriving or visitor.refused)
        if away >= LONG_WAIT or (large and safe):
            streamlit_internals.end_session(stay.session_id)
            del self._stays[visitor]
            self._ended = True
        elif sum(table.drop_derived() for table in large):
            allocator.give_back()


_BY_SERVER: WeakKeyDictionary[object, Departures] = WeakKeyDictionary()


def watch() -> None:
    """Call it in every run of a page."""
    new = Departures()
    departures = _BY_SERVER.setdefault(streamlit_internals.server(), new)
    departures.watch(session.visitor(), streamlit_internals.session_id(), time.monotonic())
    if departures is new:
        streamlit_internals.repeat(lambda: departures.sweep(time.monotonic()), _BETWEEN_SWEEPS)
