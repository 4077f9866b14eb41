"""One cache for the whole process, bounded in bytes. What comes out of it is shared: never change it."""

from __future__ import annotations

import copyreg
import io
import pickle
import threading
from collections.abc import Callable, Hashable, Mapping
from contextvars import ContextVar
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np
from cachetools import LRUCache

from iaa_core.jobs import Job

P = ParamSpec("P")
A = TypeVar("A")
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
    """Forgets the least recently used entries once their total size passes `budget`. Threads may share it.

    An entry belongs to the `owner` that is given, or else to OWNER. One of over `largest` bytes is not kept.
    """

    def __init__(self, budget: int, largest: int = 0) -> None:
        self.budget, self._largest = budget, largest or budget // 2
        self._entries: LRUCache[tuple[str | None, Hashable], _Entry] = LRUCache(budget, lambda entry: entry.size)
        self._lock = threading.RLock()
        self._departed: list[str] = []
        self._annexes: list[ByteCache] = []

    @property
    def size(self) -> int:
        return int(self._entries.currsize)

    def annex(self, budget: int) -> ByteCache:
        """A cache with a budget of its own, which forgets an owner, or everything, when this one does."""
        self._annexes.append(annex := ByteCache(budget, budget))
        return annex

    def get(self, name: Hashable, compute: Callable[[], T], owner: str | None = None) -> T:
        """The value under this name. It is computed outside the lock, so that one visitor does not hold up another."""
        entry = self._entry(name, owner)
        return self.put(name, compute(), owner) if entry is None else cast("T", entry.value)

    def find(self, name: Hashable, owner: str | None = None) -> Any:
        """The value under this name, or None."""
        entry = self._entry(name, owner)
        return entry and entry.value

    def put(self, name: Hashable, value: T, owner: str | None = None) -> T:
        entry = _Entry(value, size_of(value) + _OVERHEAD)
        if entry.size <= self._largest:
            with self._lock:
                self._entries.setdefault((owner or OWNER.get(), name), entry)
        return value

    def of_job(self, name: Hashable, start: Callable[[], Job[T]], owner: str | None = None) -> Job[T]:
        """`get`, for a value that a job works out."""
        entry = self._entry(name, owner)
        return self.put(name, (yield from start()), owner) if entry is None else cast("T", entry.value)

    def _entry(self, name: Hashable, owner: str | None) -> _Entry | None:
        with self._lock:
            self._drop_departed()
            return self._entries.get((owner or OWNER.get(), name))

    def forget(self, owner: str) -> None:
        """Drop an owner's entries at the next use. A finaliser may call this at any moment, so it takes no lock."""
        for cache in (self, *self._annexes):
            cache._departed.append(owner)

    def drop_departed(self) -> None:
        """Drop the entries of forgotten owners now."""
        for cache in (self, *self._annexes):
            with cache._lock:
                cache._drop_departed()

    def _drop_departed(self) -> None:
        while self._departed:
            owner = self._departed.pop()
            for key in [key for key in self._entries if key[0] == owner]:
                del self._entries[key]

    def clear(self) -> None:
        for cache in (self, *self._annexes):
            cache.shrink(0)

    def shrink(self, down_to: int) -> None:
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
        return CACHE.get(_name_of(function, args, kwargs), lambda: function(*args, **kwargs))

    return remembering


def cached_for_owner(function: Callable[Concatenate[A, P], T]) -> Callable[Concatenate[A, P], T]:
    """`cached`, where the result belongs to the first argument's `owner`: a file, which many visitors may hold."""

    @wraps(function)
    def remembering(first: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        name = _name_of(function, (first, *args), kwargs)
        return CACHE.get(name, lambda: function(first, *args, **kwargs), first.owner)

    return remembering


def _name_of(function: Callable[..., object], args: object, kwargs: object) -> Hashable:
    return function.__module__, function.__qualname__, key_of(args), key_of(kwargs)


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
