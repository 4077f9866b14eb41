"""The variables of a MATLAB file."""

from __future__ import annotations

import io
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from scipy.io import loadmat, whosmat

from .matrices import Arrays, matrix_rows


def rows(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> Iterable[list[Any]]:
    file: Any = io.BytesIO(content)

    @lru_cache(2)
    def load(name: str) -> Any:
        value = loadmat(file, variable_names=[name])[name]
        return value.toarray() if hasattr(value, "toarray") else value

    shapes = {name: shape for name, shape, kind in whosmat(file) if kind != "struct" and shape}
    return matrix_rows(Arrays(shapes, load, first_index=1), request, report)
