"""NumPy's arrays: a ZIP archive of .npy files, or a single one. Pickled objects are never loaded."""

from __future__ import annotations

import io
import math
import zipfile
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from posixpath import commonpath, dirname
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from .matrices import Arrays, matrix_rows
from .request import Refusal, fits


def rows(content: bytes, request: dict[str, Any], report: dict[str, Any]) -> Iterable[list[Any]]:
    files = _files(content)
    headers = {name: _header(open_file()) for name, open_file in files.items()}
    if {"indptr", "indices", "format"} <= set(files) or {"row", "col", "format"} <= set(files):
        raise Refusal("This is a sparse matrix from SciPy. Save it again with np.savez(file, X=X.toarray(), y=y).")

    @lru_cache(2)
    def load(name: str) -> Any:
        shape, dtype = headers[name]
        if dtype.hasobject:
            raise Refusal(
                f"The array “{name}” holds Python objects, which are not safe to load. "
                "Save it as numbers or as text, for example with .astype(str)."
            )
        if math.prod(shape) * dtype.itemsize > request["bytes"]:
            raise MemoryError
        return npy.read_array(files[name](), allow_pickle=False)

    arrays = Arrays({name: shape for name, (shape, _) in headers.items() if shape}, load, first_index=0)
    if not arrays.shapes or any(len(shape) > 1 for shape in arrays.shapes.values()):
        return matrix_rows(arrays, request, report)
    return _column_rows(arrays, {name: dtype for name, (_, dtype) in headers.items()}, request, report)


def _column_rows(
    arrays: Arrays, dtypes: dict[str, np.dtype[Any]], request: dict[str, Any], report: dict[str, Any]
) -> Iterable[list[Any]]:
    """Without a matrix, each of the longest vectors is a column, and so is each field of a vector of records."""
    length = max(map(arrays.size, arrays.shapes))
    used = [name for name in arrays.shapes if arrays.size(name) == length]
    report["names"] = [field for name in used for field in dtypes[name].names or [name]]
    report["unused"] = [name for name in arrays.shapes if name not in used]
    report["shape"] = [length, len(report["names"])]
    if not fits(report["shape"], request):
        return []
    if length * sum(dtypes[name].itemsize for name in used) > request["bytes"]:
        raise MemoryError
    columns = []
    for array in map(arrays.load, used):
        columns += [array[field] for field in array.dtype.names] if array.dtype.names else [array]
    if any(column.ndim > 1 for column in columns):
        raise Refusal("A field of the records holds several values. A table needs one value in each cell.")
    columns = [column.astype("datetime64[s]") if column.dtype.kind == "M" else column for column in columns]
    return ([column.item(i) for column in columns] for i in range(length))


def _files(content: bytes) -> dict[str, Callable[[], IO[bytes]]]:
    """How to open each array, by its name."""
    if not content.startswith(b"PK"):
        return {"X": partial(io.BytesIO, content)}
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = [name for name in archive.namelist() if name.endswith(".npy") and "/._" not in f"/{name}"]
    folder = commonpath(list(map(dirname, members))) + "/"
    return {member.removeprefix(folder)[:-4]: partial(archive.open, member) for member in members}


def _header(file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    read = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read(file)
    return shape, dtype
