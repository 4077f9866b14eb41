"""What the tables of this process hold in memory, so that a server can keep them within a budget.

A table holds its file, which it needs, and what it has derived from the file, which it can derive again.
That part may be dropped at any time, so never keep a table's cells or its dataset in a `cached_property`.
"""

from __future__ import annotations

import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import Any, Generic, TypeAlias, TypeVar
from weakref import WeakSet, WeakValueDictionary, finalize

from iaa_core.cache import CACHE
from iaa_core.data.readers.formats import may_expand
from iaa_core.data.readers.limits import MB, Limits

LIMITS = Limits(max_bytes=20 * MB, max_rows=100_000, max_columns=500, process_bytes=230 * MB)
"""The largest table that the app takes. Beside the server and a full budget of files, its reading fits in 600 MB."""
STORED_LIMITS = replace(LIMITS, process_bytes=600 * MB)
"""A stored workbook must open, and the release that accepted it may have given it this much memory."""
PIECE = 2**20  # bytes of a file. Stored files depend on it
T = TypeVar("T")
Parts: TypeAlias = dict[int, int]
"""The bytes of each large object, by its `id`, so that one which two tables share is counted once."""


class Held:
    """Memory that the ledger counts for as long as something refers to this."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts


class File(Held):
    """It rests in the compressed pieces in which a browser stores it. It counts at full size, which a reading needs."""

    def __init__(self, content: bytes) -> None:
        super().__init__({id(self): len(content)})
        self.pieces = [zlib.compress(content[start : start + PIECE], 1) for start in range(0, len(content), PIECE)]
        self.may_expand = may_expand(content)

    def unpacked(self) -> bytes:
        return b"".join(map(zlib.decompress, self.pieces))


class Derived(Held, Generic[T]):
    """A value that is worked out when it is needed. Any thread may drop it at any time."""

    def __init__(self, *, in_every_frame: bool = False) -> None:
        super().__init__({})
        self.in_every_frame = in_every_frame
        self.used, self.used_by = 0.0, 0  # when, and by which thread
        self.value: T | None = None

    def get(self, derive: Callable[[], T], parts: Callable[[T], Parts], work: int) -> T:
        """`work` is about the bytes that deriving it takes, or 0 if that is too little to wait for."""
        self.used, self.used_by = time.monotonic(), threading.get_native_id()
        if (value := self.value) is None:
            with LEDGER.turn(work):
                if (value := self.value) is None:  # another thread may have had the turn before
                    value = derive()
                    self.value, self.parts, self.used = value, parts(value), time.monotonic()
                    LEDGER.add(self)
        return value

    def drop(self) -> None:
        self.value, self.parts = None, {}


class Ledger:
    """On its own it limits nothing. A server replaces `turn`, which surrounds all deriving."""

    def __init__(self) -> None:
        self.turn: Callable[[int], AbstractContextManager[Any]] = nullcontext
        self._held: WeakSet[Held] = WeakSet()
        self._files: WeakValueDictionary[str, File] = WeakValueDictionary()
        self._lock = threading.RLock()

    def add(self, held: Held) -> None:
        with self._lock:
            self._held.add(held)

    @contextmanager
    def set_aside(self, count: int) -> Iterator[None]:
        """Meanwhile, count so many bytes that another process takes. The end of a turn makes room for them."""
        held = Held({})
        with self.turn(0):
            held.parts = {id(held): count}
            self.add(held)
        yield

    def file(self, digest: str, content: bytes) -> File:
        """A class that opens the same file holds it once. What is cached for the file goes when they all have."""
        new = File(content)  # outside the lock, because it takes a moment
        with self._lock:
            if (file := self._files.get(digest)) is None or file.pieces != new.pieces:
                self.add(file := new)
                self._files[digest] = file
                finalize(file, CACHE.forget, digest)
            return file

    @property
    def held(self) -> list[Held]:
        with self._lock:
            return list(self._held)


LEDGER = Ledger()


def size(held: Iterable[Held]) -> int:
    return sum({name: count for each in held for name, count in each.parts.items()}.values())
