"""Returning freed memory to the system. Allocators keep it for later, and a host counts it against the app."""

from __future__ import annotations

import ctypes
import importlib
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_SMALL_BLOCK, _LARGE_BLOCK = 2**20, 2**23


def use_one_heap() -> None:
    """Each run has a new thread. With a heap for each, and another for Arrow, one could not use what another freed.

    Call it before Arrow is imported, because that starts a thread, whose heap would stay.
    """
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _arrow().set_memory_pool(_arrow().system_memory_pool())
        _reuse_blocks()


def _arrow() -> ModuleType:
    return importlib.import_module("pyarrow")


def _reuse_blocks() -> None:
    """Keep a few freed arrays for the next ones. Asking the system for each would take a fifth of a fit's time."""
    if _GLIBC:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_BLOCK)


@contextmanager
def without_holes() -> Iterator[None]:
    """Meanwhile, blocks of a megabyte or more go back to the system once freed. That is slower, but leaves no holes."""
    give_back()
    if _GLIBC:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _SMALL_BLOCK)
    try:
        yield
    finally:
        _reuse_blocks()
        give_back()


def give_back() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
    else:
        _arrow().default_memory_pool().release_unused()
