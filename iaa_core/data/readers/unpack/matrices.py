"""A table from named arrays: a matrix of features, with its labels beside it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from .request import Refusal, fits

_LABELS = re.compile(r"(?:^|_|(?<=[a-z])(?=[A-Z]))(?i:y|t$|gnd|label|target|class)")
_COLUMN_NAMES = re.compile(r"(feature|column|attribute|variable)_?names|columns", re.IGNORECASE)


@dataclass(frozen=True)
class Arrays:
    """A file's arrays. Their shapes are known at no cost, and only those that are needed get loaded."""

    shapes: dict[str, tuple[int, ...]]
    load: Callable[[str], Any]
    first_index: int  # MATLAB counts from 1 and NumPy from 0

    def size(self, name: str) -> int:
        return math.prod(self.shapes[name])

    def is_vector(self, name: str) -> bool:
        return self.size(name) == max(self.shapes[name])


def matrix_rows(arrays: Arrays, request: dict[str, Any], report: dict[str, Any]) -> Iterable[list[Any]]:
    features = _features(arrays, request["cells"])
    if not _labels(arrays, features, request["cells"]):  # X may be without labels where Xval has yval
        features = next(iter(_pairs(arrays).values()), features)
    rows, columns = arrays.shapes[features]
    report["shape"] = [rows, columns]
    if not (fits([rows, columns], request) or fits([columns, rows], request)):
        return []
    labels = _labels(arrays, features, request["cells"])
    y, sideways = _classes(arrays, features, labels, request["cells"], report) if labels else ([], False)
    rows, columns = (columns, rows) if sideways else (rows, columns)
    report["shape"] = [rows, columns + bool(labels)]
    if not fits(report["shape"], request):
        return []
    X = arrays.load(features)
    if X.dtype.kind not in "fiubUS":
        raise Refusal(f"The variable “{features}” is not a matrix of real numbers or of text.")
    X = X.astype(np.uint8) if X.dtype.kind == "b" else X
    header = next((n for n in arrays.shapes if _COLUMN_NAMES.fullmatch(n) and arrays.size(n) == columns), "")
    names = (header and _column_names(arrays, header)) or [f"x{j + 1}" for j in range(columns)]
    unused = [name for name in arrays.shapes if name not in (features, labels, header)]
    report.update(names=names + [labels] * bool(labels), features=features, labels=labels, unused=unused)
    report["sideways"] = sideways
    return ([*row.tolist(), *y[i : i + 1]] for i, row in enumerate(X.T if sideways else X))


def _features(arrays: Arrays, most_cells: int) -> str:
    """X, or else the largest matrix. With more classes than features, one-hot labels are larger still."""
    matrices = [name for name, shape in arrays.shapes.items() if len(shape) == 2 and max(shape) > 1]
    if any(len(shape) > 2 for shape in arrays.shapes.values()):  # images, say, whose labels are no features
        matrices = [name for name in matrices if not (arrays.is_vector(name) or _class_axes(arrays, name, most_cells))]
    if not matrices:
        found = [f"{name} ({' × '.join(map(str, shape))})" for name, shape in arrays.shapes.items()]
        raise Refusal(
            "The file should hold a matrix X with two dimensions, and labels y; "
            f"it has {', '.join(found[:8]) or 'neither'}."
        )
    best, *others = sorted(matrices, key=lambda name: (name.lower() != "x", name.lower() == "y", -arrays.size(name)))
    others = [name for name in others if not arrays.is_vector(name) and max(arrays.shapes[best]) in arrays.shapes[name]]
    return others[0] if others and best.lower() != "x" and _class_axes(arrays, best, most_cells) else best


def _labels(arrays: Arrays, features: str, most_cells: int) -> str:
    """y, or else the likeliest vector or one-hot matrix that is as long as the features; or else none."""
    shape = arrays.shapes[features]
    others = [name for name in arrays.shapes if name != features and not _COLUMN_NAMES.fullmatch(name)]
    owners = _pairs(arrays)
    others = [name for name in others if name not in owners or _part(name) == _part(features)]

    def likelihood(name: str) -> tuple[bool, bool, float]:
        likeness = SequenceMatcher(None, features.lower(), name.lower()).ratio()  # Xtrain goes with ytrain
        return bool(_LABELS.search(name)), shape[0] in arrays.shapes[name], likeness

    def suits(name: str) -> bool:
        if arrays.is_vector(name):
            return arrays.size(name) > 1 and arrays.size(name) in shape
        return any(arrays.shapes[name][1 - axis] in shape for axis in _class_axes(arrays, name, most_cells))

    named = [name for name in others if name.lower() == "y"]
    alike = [name for name in others if set(arrays.shapes[name]) & set(shape)]
    return named[0] if named else next(filter(suits, sorted(alike, key=likelihood, reverse=True)), "")


def _pairs(arrays: Arrays) -> dict[str, str]:
    """For each variable of labels whose name says which part of the data it is for, that part's features."""
    labels = [name for name in arrays.shapes if _LABELS.search(name) and _part(name)]
    matrices = [name for name, shape in arrays.shapes.items() if len(shape) == 2 and name not in labels]
    return {name: matrix for name in labels for matrix in matrices if _part(matrix) == _part(name)}


def _part(name: str) -> str:
    """Such as "val" for Xval, y_val and valLabels."""
    return re.sub(r"labels?|targets?|class(es)?|features?|fea|gnd|data|^[xy]|[xy]$|_", "", name.lower())


def _classes(
    arrays: Arrays, features: str, labels: str, most_cells: int, report: dict[str, Any]
) -> tuple[list[Any], bool]:
    """Each example's label, and whether the examples are the columns of the features' matrix."""
    shape, own = arrays.shapes[features], arrays.shapes[labels]
    if arrays.is_vector(labels) and arrays.size(labels) in shape:
        return _items(arrays.load(labels)), arrays.size(labels) != shape[0]
    for axis in _class_axes(arrays, labels, most_cells):
        if (count := own[1 - axis]) in shape:
            report["first_class"] = arrays.first_index
            sideways = axis == 0 if shape[0] == shape[1] else count != shape[0]
            return (arrays.load(labels).argmax(axis=axis) + arrays.first_index).tolist(), sideways
    raise Refusal(
        f"“{features}” has {shape[0]:,} rows, but “{labels}” has {arrays.size(labels):,} values, not one for each."
        + " One-hot labels need exactly one 1 for each row." * (not arrays.is_vector(labels))
    )


def _class_axes(arrays: Arrays, name: str, most_cells: int) -> list[int]:
    """The axes along which a matrix is one-hot: a single 1 among zeros, or among −1s."""
    if len(arrays.shapes[name]) != 2 or arrays.is_vector(name) or arrays.size(name) > most_cells:
        return []
    matrix = arrays.load(name)
    if matrix.dtype.kind not in "fiub" or not ((matrix == 1) | (matrix == min(matrix.min(), 0))).all():
        return []
    return [axis for axis in (1, 0) if ((matrix == 1).sum(axis=axis) == 1).all()]


def _column_names(arrays: Arrays, name: str) -> list[str]:
    try:
        return list(map(str, np.array(_items(arrays.load(name))).astype(str)))
    except Refusal:  # the table can do without them
        return []


def _items(vector: Any) -> list[Any]:
    """In MATLAB's cell arrays, each item is an array of its own."""
    return [next(iter(np.ravel(item).tolist()), "") for item in vector.ravel()]
