"""Migrations from version 1, which held one table, as models saw it, and one drawing for each origin."""

from __future__ import annotations

import base64
import json
import re
from contextlib import suppress
from typing import Any

import pandas as pd

from iaa_core.data.dataset import Dataset
from iaa_core.data.points import Points
from iaa_core.data.projection import axis_options, is_drawing
from iaa_core.data.schema import Schema
from iaa_core.errors import DataError
from iaa_core.stored import checked, damage_refused
from pages.workspace.drawings import TablePlane
from pages.workspace.formats.packing import parsed, unpacked_file
from pages.workspace.formats.points import points_from_json
from pages.workspace.formats.settings import storable
from pages.workspace.memory import LIMITS
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from pages.workspace.workspace import TABLE_KEY, Workspace


def migrated(settings: dict[str, Any], table: Dataset | None, sketches: dict[str, Points]) -> Scene:
    """Sketches on the table are keyed "upload/<x>/<y>"."""
    workspace, origins = Workspace(), {}
    if table:
        own = OwnTable.of_dataset(table)
        workspace = workspace.with_item(TABLE_KEY, own)
        options = axis_options(own.dataset)
        for key in sketches:
            axes = key.removeprefix(f"{TABLE_KEY}/")
            for x in options:
                if axes.startswith(f"{x}/") and (y := axes.removeprefix(f"{x}/")) in options:
                    origins[key] = TablePlane.of(TABLE_KEY, own, x, y).origin
        if settings.get("source") == TABLE_KEY and is_drawing(table):
            settings = {"standardise": True, **settings}  # the default for every table in version 1
    for key, points in sketches.items():
        workspace = workspace.with_points(origins.get(key, key), points)
    return Scene(settings, workspace)


def table_in(document: bytes) -> bytes:
    """The part of a document of version 1 that lists its table's cells. It is empty for any other document."""
    start = document.find(b'"table":') if re.search(rb'"version": ?1\b', document[:100]) else -1
    end = document.find(b'"sketches":', start)
    return b"" if start < 0 else document[start : None if end < 0 else end]


def dataset(stored: Any) -> Dataset:
    """The `table` of a document."""
    if len(stored["features"]) + len(stored["aside"]) >= LIMITS.max_columns:
        raise DataError(f"Its table has more than {LIMITS.max_columns} columns.")
    y, features, aside = _column(stored["class"]), map(_column, stored["features"]), map(_column, stored["aside"])
    typed = [c if isinstance(c.dtype, pd.CategoricalDtype) else c.astype(float) for c in features]
    columns = [*typed, *aside]
    if not typed or not 0 < len(y) <= LIMITS.max_rows or any(len(column) != len(y) for column in columns):
        raise DataError(f"Its table needs a feature, and columns of one length from 1 to {LIMITS.max_rows:,}.")
    if y.isna().any() or len({column.name for column in columns}) < len(columns):
        raise DataError("Its table has a row without a class, or two columns of one name.")
    X, rest = (pd.DataFrame({c.name: c for c in part}, index=y.index) for part in (typed, columns[len(typed) :]))
    Schema.of(X).encode(X)  # refuses numbers that are too large
    return Dataset(X, y, checked(stored["notes"], list[str]), checked(stored["name"], str), rest)


def _column(stored: Any) -> pd.Series[Any]:
    cells = checked(
        stored["categories"] if "categories" in stored else stored["values"], list[str | int | float | bool | None]
    )
    values = pd.Categorical.from_codes(stored["codes"], pd.Index(cells)) if "categories" in stored else cells
    return pd.Series(values, name=checked(str(stored["name"]), str))


def left_in_tab(stored: str) -> Scene:
    """What version 1 kept in a tab's sessionStorage. A part that cannot be read is left out."""
    settings, table, sketches = {}, None, {}
    with suppress(DataError), damage_refused():
        kept = json.loads(stored)
        with suppress(DataError), damage_refused():
            settings = storable(json.loads(kept["settings"]))
        with suppress(DataError), damage_refused():
            document = unpacked_file(base64.b64decode(kept["table"]))
            table = dataset(parsed(document, table_in(document))["table"])
        for key, sent in kept["sketches"].items():
            with suppress(DataError):
                # Here a key also holds the table's digest. With another digest, the drawing's table is gone.
                own = f"{TABLE_KEY}/{table.digest}/" if table else None
                sketches[key.replace(own, f"{TABLE_KEY}/", 1) if own else key] = points_from_json(sent)
    scene = migrated(settings, table, sketches)
    orphans = [key for key in scene.workspace.drawings if key.startswith(f"{TABLE_KEY}/")]
    if settings.get("source") == TABLE_KEY and not table and orphans:  # the table was too large for the tab
        return scene.with_settings({"source": "blank"}).showing("blank", orphans[-1])
    return scene
