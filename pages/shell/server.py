"""What the server does apart from answering: starting up, and freeing the memory of visitors who have left."""

from __future__ import annotations

import asyncio
import gc
import importlib
import pkgutil
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from threadpoolctl import threadpool_limits

import pages
from iaa_core.cache import CACHE
from pages.classroom.rooms import ROOMS
from pages.lectures.slides import library
from pages.live import allocator
from pages.shell.session import SEATS
from pages.workspace.formats.storage import SMALL_FILE
from pages.workspace.memory import LEDGER, size

LONG_WAIT = 120.0
"""Seconds for which a lost session waits for its visitor. One who comes later is sent their work by their browser."""
SHORT_WAIT = 10.0
"""The same for a session with a large file, if the browser holds all that the session does."""
BETWEEN_SWEEPS = 3.0
_BETWEEN_RETURNS, _LARGE_TABLES = 0.25, 2**25  # seconds, bytes


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    start_up()
    chores = [asyncio.create_task(chore()) for chore in (_keep_sweeping, keep_giving_back)]
    yield
    for chore in chores:
        chore.cancel()


def start_up() -> None:
    """Everything is loaded now, because threads can deadlock in imports, and a host may replace the files later."""
    for module in pkgutil.walk_packages(pages.__path__, "pages."):
        importlib.import_module(module.name)
    library.supplied()
    threadpool_limits(1)  # our matrices are small, and each request has a thread of its own
    hide_tracebacks()
    gc.collect()
    gc.freeze()  # a full collection stops every visitor, and now has far less to look at
    gc.set_threshold(2_000)


def hide_tracebacks() -> None:
    if str(st.get_option("client.showErrorDetails")).lower() == "false":  # a host forces this, and it shows tracebacks
        st.set_option("client.showErrorDetails", "none")


async def _keep_sweeping() -> None:
    while True:
        await asyncio.sleep(BETWEEN_SWEEPS)
        ROOMS.sweep(time.monotonic())
        if sweep(time.monotonic()):
            gc.collect()
            CACHE.drop_departed()
            allocator.give_back()


async def keep_giving_back() -> None:
    """Large tables leave holes in the heap. Frames wander through them, and a host counts each page touched."""
    while True:
        await asyncio.sleep(_BETWEEN_RETURNS)
        if size(LEDGER.held) > _LARGE_TABLES:
            allocator.give_back()


def sweep(now: float) -> bool:
    """Whether any memory was let go."""
    freed = False
    for seat in filter(None, (reference() for reference in SEATS.valuerefs())):
        visitor = seat.visitor
        if not visitor or visitor.left is None or (away := now - visitor.left) < SHORT_WAIT:
            continue
        tables = visitor.workspace.tables.values()
        large = [table for table in tables if table.source.file and table.source.size > SMALL_FILE]
        safe = visitor.storage.has_all(visitor.workspace) and not (visitor.arriving or visitor.refused)
        if away >= LONG_WAIT or (large and safe):
            SEATS.pop(visitor.secret, None)
            seat.visitor, freed = None, True
        elif sum(table.drop_derived() for table in large):
            freed = True
    return freed
