"""One cache for the whole process, bounded in bytes. What comes out of it is shared: never change it."""

from __future__ import annotations

import copyreg
import io
import pickle
import threading
from collections.abc import Callable, Hashable, Mapping
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np
from cachetools import LRUCache

P = ParamSpec("P")
T = TypeVar("T")

BUDGET = 64 * 2**20
_OVERHEAD = 2_000  # a rough charge for an entry's key and Python objects
_ARRAY = 100  # and for an array without its numbers

OWNER: ContextVar[str | None] = ContextVar("owner", default=None)
"""While this names a visitor, what is cached is for them alone, and goes when they do."""


class _Entry(NamedTuple):
    value: Any
    size: int


class ByteCache:
    """Forgets the least recently used entries once their total size passes `budget`. Threads may share it."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._entries: LRUCache[tuple[str | None, Hashable], _Entry] = LRUCache(budget, lambda entry: entry.size)
        self._lock = threading.RLock()
        self._departed: list[str] = []

    @property
    def size(self) -> int:
        return int(self._entries.currsize)

    def get(self, name: Hashable, compute: Callable[[], T]) -> T:
        """The value under this name. A value that would take over half of the budget is computed each time."""
        key = OWNER.get(), name
        with self._lock:
            self.drop_departed()
            entry = self._entries.get(key)
        if entry is None:
            value = compute()  # outside the lock, so that one visitor's fit does not hold up another's
            entry = _Entry(value, size_of(value) + _OVERHEAD)
            if entry.size <= self.budget // 2:
                with self._lock:
                    self._entries.setdefault(key, entry)
        return cast("T", entry.value)

    def find(self, name: Hashable) -> Any:
        """The value under this name, or None."""
        with self._lock:
            entry = self._entries.get((OWNER.get(), name))
        return entry and entry.value

    def forget(self, owner: str) -> None:
        """Drop an owner's entries at the next use. A finaliser may call this at any moment, so it takes no lock."""
        self._departed.append(owner)

    def drop_departed(self) -> None:
        """Drop the entries of forgotten owners now."""
        with self._lock:
            while self._departed:
                owner = self._departed.pop()
                for key in [key for key in self._entries if key[0] == owner]:
                    del self._entries[key]

    def clear(self, down_to: int = 0) -> None:
        """Drop the least recently used entries, until so many bytes are left."""
        with self._lock:
            while self._entries and self._entries.currsize > down_to:
                self._entries.popitem()


CACHE = ByteCache(BUDGET)


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Remember a pure function's results, which must be picklable. A failure is not remembered.

    Arguments may be hashable values, Points, Datasets, unfitted models, arrays, and lists or dicts of these.
    """

    @wraps(function)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
        key = function.__module__, function.__qualname__, key_of(args), key_of(kwargs)
        return CACHE.get(key, lambda: function(*args, **kwargs))

    return remembering


def size_of(value: object) -> int:
    """The bytes that a value holds, measured without copying its arrays."""
    rest, sizes = io.BytesIO(), []

    def without_numbers(array: np.ndarray[Any, Any]) -> tuple[Any, ...]:
        sizes.append(array.nbytes + _ARRAY)
        return list, (array.tolist() if array.dtype.hasobject else (),)

    pickler = pickle.Pickler(rest, protocol=5, buffer_callback=lambda buffer: sizes.append(memoryview(buffer).nbytes))
    pickler.dispatch_table = copyreg.dispatch_table | {np.ndarray: without_numbers}
    pickler.dump(value)
    return 2 * rest.tell() + sum(sizes)


def key_of(value: Any) -> Hashable:
    if isinstance(value, Mapping):
        return tuple((name, key_of(item)) for name, item in sorted(value.items()))
    if isinstance(value, list | tuple):
        return tuple(map(key_of, value))
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, hash(value.tobytes())
    if hasattr(value, "get_params") and not isinstance(value, type):
        return type(value).__qualname__, key_of(value.get_params())
    return cast("Hashable", getattr(value, "digest", value))
