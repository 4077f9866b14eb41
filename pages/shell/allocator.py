"""Returning freed memory to the system. Allocators keep it for later, and a host counts it against the app."""

from __future__ import annotations

import ctypes
import platform

import pyarrow as pa

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8  # from malloc.h


def use_one_heap() -> None:
    """Each run has a new thread. With a heap for each, and another for Arrow, one could not use what another freed."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        pa.set_memory_pool(pa.system_memory_pool())


def give_back() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
    else:
        pa.default_memory_pool().release_unused()
