"""Work that pauses between its steps is a generator: it yields at each pause, and returns its result."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Any, TypeVar, cast

A = TypeVar("A")
B = TypeVar("B")
T = TypeVar("T")


def to_the_end(steps: Generator[Any, None, T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as stopped:
            return cast("T", stopped.value)


def passing_on(steps: Generator[A, None, T], change: Callable[[A], B]) -> Generator[B, None, T]:
    """The same work, with a change to each thing that it yields."""
    while True:
        try:
            yielded = next(steps)
        except StopIteration as stopped:
            return cast("T", stopped.value)
        yield change(yielded)
