"""JSON that goes to a link, a file or a browser, and checks for what comes back. Any part of that may be wrong."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from iaa_core.errors import DataError


def json_text(value: object, separators: tuple[str, str] | None = None) -> str:
    """Settings may hold NumPy's numbers and arrays."""
    return json.dumps(value, separators=separators, default=lambda part: part.tolist())


@contextmanager
def damage_refused() -> Iterator[None]:
    """Turn the errors that a missing or misshapen part causes into one message."""
    try:
        yield
    except DataError:
        raise
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise DataError("It is damaged: a part is missing or has the wrong form.") from error


def text(value: Any) -> str:
    str.encode(value)  # fails on anything but text, and on a lone surrogate, which could not be sent to a browser
    return str(value)


def texts(values: Any) -> tuple[str, ...]:
    text("".join(of_type(values, list)))
    return tuple(values)


def of_type(value: Any, *types: type | None) -> Any:
    """None among the types allows None."""
    if (None if value is None else type(value)) not in types:
        raise TypeError(type(value))
    return text(value) if isinstance(value, str) else value


def one_of(value: Any, *allowed: Any) -> Any:
    return allowed[allowed.index(value)]
