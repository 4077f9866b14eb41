"""A scene as a JSON document, which both links and files carry. Every version that was ever written must open."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Choice, Control, resolve
from iaa_core.data.dataset import Dataset
from iaa_core.data.points import Points, checked_points
from iaa_core.data.readers.limits import MOST_COLUMNS, MOST_ROWS
from iaa_core.data.schema import Schema
from iaa_core.errors import DataError
from iaa_core.scene import ALGORITHM, FOLDS, SHAPE, SOURCES, Scene

FORMAT, VERSION = "iaa-scene", 1
PAGES = ("Playground", "Data", "Trees", "Bayes", "SVM", "Neural", "Evaluate", "Practice")
LARGE_TEXT = "large"
"""This setting belongs to a screen, not to a scene, so it is never shared."""

MOST_SETTINGS = 1_000


class Opened(NamedTuple):
    scene: Scene
    page: str


def to_json(scene: Scene, page: str) -> bytes:
    """The data and model on show are spelt out in full, so that a later change of defaults cannot alter them."""
    algorithm = scene.algorithm
    shown = [*scene.data_controls, ALGORITHM, *(control.under(algorithm.key) for control in algorithm.controls)]
    settings = {**scene.settings, **resolve(shown, scene.settings)}
    settings.pop(LARGE_TEXT, None)
    own = _own_prefix(scene.upload)
    sketches = {
        key.replace(own, "upload/", 1): _points_json(points)
        for key, points in scene.sketches.items()
        if key.startswith(own) or not key.startswith("upload/")
    }
    document = {"format": FORMAT, "version": VERSION, "page": page, "settings": settings, "sketches": sketches}
    if scene.upload:
        document["table"] = _table_json(scene.upload)
    return json.dumps(document, separators=(",", ":"), default=_plain).encode()


def from_json(text: bytes) -> Opened:
    """Raises DataError, with the cause, for anything but a sound document."""
    try:
        document = json.loads(text)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise DataError("It does not hold a scene.")
        if document["version"] != VERSION:
            raise DataError(f"It has format version {document['version']!r:.20}; this app reads version {VERSION}.")
        if document["page"] not in PAGES:
            raise DataError(f"There is no page called {document['page']!r:.40}.")
        upload = _table(document["table"]) if "table" in document else None
        scene = Scene(checked_settings(document["settings"]), upload)
        if scene.settings.get("source") == "upload" and not upload:
            raise DataError("It names a table that it does not hold.")
        for key, points in document["sketches"].items():
            own = key.replace("upload/", _own_prefix(upload), 1) if key.startswith("upload/") else key
            scene = scene.with_sketch(own, _points(points))
        return Opened(scene, document["page"])
    except DataError:
        raise
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise DataError("It is damaged: a part is missing or has the wrong form.") from error


def checked_settings(settings: Any) -> dict[str, Any]:
    """Refuse values that the Playground's controls do not offer. Lessons check theirs as they read them."""
    if not isinstance(settings, dict) or len(settings) > MOST_SETTINGS:
        raise DataError(f"Its settings must be a table of at most {MOST_SETTINGS:,} values.")
    try:
        json.dumps(settings, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise DataError("Its settings hold text that is not valid Unicode.") from error
    for control in _fixed_controls():
        if control.key in settings and not control.allows(settings[control.key]):
            raise DataError(f"“{control.label}” cannot be {settings[control.key]!r:.40}.")
    return settings


def _fixed_controls() -> Iterable[Control]:
    yield from (Choice("source", "Data", "", dict.fromkeys(SOURCES, "")), *SHAPE, ALGORITHM, FOLDS)
    yield Scene().standardise_switch
    for algorithm in ALGORITHMS.values():
        yield from (control.under(algorithm.key) for control in algorithm.controls)


def _own_prefix(upload: Dataset | None) -> str:
    """In a scene, edits to an upload are keyed by its digest. That may differ elsewhere, so documents leave it out."""
    return f"upload/{upload.digest if upload else ''}/"


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)


def _points_json(points: Points) -> dict[str, Any]:
    x, y = points.xy.T
    return {
        "x": x, "y": y, "labels": points.labels, "classes": points.classes, "axes": points.axes, "view": points.view,
    }  # fmt: skip


def _points(stored: Any) -> Points:
    xy = np.array(list(zip(stored["x"], stored["y"], strict=True)), dtype=float).reshape(len(stored["x"]), 2)
    return checked_points(xy, stored["labels"], stored["classes"], stored["axes"], stored["view"])


def _table_json(table: Dataset) -> dict[str, Any]:
    return {
        "name": table.name,
        "notes": table.notes,
        "features": [_column_json(column) for _, column in table.X.items()],
        "class": _column_json(table.y),
        "aside": [_column_json(column) for _, column in table.aside.items()],
    }


def _column_json(column: pd.Series[Any]) -> dict[str, Any]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return {"name": column.name, "categories": column.cat.categories.tolist(), "codes": column.cat.codes.tolist()}
    return {"name": column.name, "values": column.astype(object).where(column.notna(), None).tolist()}


def _table(stored: Any) -> Dataset:
    if len(stored["features"]) + len(stored["aside"]) >= MOST_COLUMNS:
        raise DataError(f"Its table has more than {MOST_COLUMNS} columns.")
    y, features, aside = _column(stored["class"]), map(_column, stored["features"]), map(_column, stored["aside"])
    typed = [c if isinstance(c.dtype, pd.CategoricalDtype) else c.astype(float) for c in features]
    columns = [*typed, *aside]
    if not typed or not 0 < len(y) <= MOST_ROWS or any(len(column) != len(y) for column in columns):
        raise DataError(f"Its table needs a feature, and columns of one length from 1 to {MOST_ROWS:,}.")
    if y.isna().any() or len({column.name for column in columns}) < len(columns):
        raise DataError("Its table has a row without a class, or two columns of one name.")
    X, rest = (pd.DataFrame({c.name: c for c in part}, index=y.index) for part in (typed, columns[len(typed) :]))
    Schema.of(X).encode(X)  # refuses numbers that are too large
    return Dataset(X, y, [_text(note) for note in stored["notes"]], _text(stored["name"]), rest)


def _column(stored: Any) -> pd.Series[Any]:
    cells = stored["categories"] if "categories" in stored else stored["values"]
    if not isinstance(cells, list) or not set(map(type, cells)) <= {str, int, float, bool, type(None)}:
        raise DataError("A cell of its table is neither a number nor text.")
    values = pd.Categorical.from_codes(stored["codes"], stored["categories"]) if "categories" in stored else cells
    return pd.Series(values, name=_text(stored["name"]))


def _text(value: object) -> str:
    return str(value).encode().decode()  # fails on a lone surrogate, which could not be sent to a browser
