"""The source of functions that are running, for “Show the code”."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Sequence
from itertools import groupby
from typing import Any


def listing(code: Sequence[Any]) -> list[tuple[str, str]]:
    """Pairs of a file's path and some source. `code` holds functions, methods and properties."""
    functions = [part.fget if isinstance(part, property) else part for part in code]
    return [
        (f"{module.replace('.', '/')}.py", "\n\n".join(map(_source, group)))
        for module, group in groupby(functions, lambda function: function.__module__)
    ]


def _source(function: Any) -> str:
    owner, _, _ = function.__qualname__.rpartition(".")
    return (f"# In class {owner}\n" if owner else "") + textwrap.dedent(inspect.getsource(function))
