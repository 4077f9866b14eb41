"""JSON that goes to a link, a file or a browser, and checks for what comes back. Any part of that may be wrong."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from iaa_core.errors import DataError

T = TypeVar("T")
_IN_WORDS = {
    "str": "text in quotes", "int": "a whole number", "float": "a number", "bool": "true or false",
    "array": "a list", "object": "a table of values",
}  # fmt: skip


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
    except msgspec.ValidationError as error:
        raise DataError(f"It is damaged. {cause_of(error)}") from error
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise DataError("It is damaged: a part is missing or has the wrong form.") from error


def checked(stored: Any, schema: type[T]) -> T:
    """Parsed JSON or TOML as its declared type. A named tuple may be stored as a list, or by its fields' names."""
    if isinstance(stored, dict) and hasattr(schema, "_fields"):
        stored = [stored[name] for name in schema._fields]  # type: ignore[attr-defined]
    value = msgspec.convert(stored, schema, str_keys=True)
    msgspec.json.encode(value)  # fails on a lone surrogate in any key, which could not be sent to a browser
    return value


def cause_of(error: msgspec.ValidationError) -> str:
    """msgspec's message, for someone who does not know Python's types."""
    cause, _, path = str(error).partition(" - at `")
    fields = re.findall(r"\.(\w+)", path)
    part = f"{'Each item of ' * path.endswith(']`')}“{fields[-1]}”" if fields else "One part"
    if expected := re.match(r"Expected `(\w+)[^`]*`, got", cause):
        return f"{part} must be {_IN_WORDS.get(expected[1], expected[1])}."
    if field := re.match(r"Object (contains unknown|missing required) field `(.{0,40})", cause[:-1]):
        return f"“{field[2]}” is missing." if "missing" in field[1] else f"There is no field called “{field[2]}”."
    return f"{part} has a value that it cannot have."
