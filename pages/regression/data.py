"""The points on the page's boards: an example, a drawing, or two columns of a table. All the tabs share them.

A drawing on a table is named after the points that it started from. So if the table changes, the board shows the new
points, and the drawing stays in My work.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from iaa_core.cache import CACHE, cached
from iaa_core.controls import Choice, Control, Values, resolve
from iaa_core.data.builtin import TABLES
from iaa_core.data.curves import (
    CLASS_AREA,
    CURVE_AREA,
    CURVES,
    generate_curve,
    generate_passes,
    reaching_past,
    without_classes,
)
from iaa_core.data.phrases import counted, quoted
from iaa_core.data.points import MOST_POINTS, SAMPLE_SIZE
from iaa_core.data.readers.roles import is_continuous
from iaa_core.data.sampling import stratified_sample
from iaa_core.errors import DataError
from pages.live.stage import Stage
from pages.workspace.drawings import Drawing, origin_of
from pages.workspace.scene import REGRESSION_AXES, SHAPE, Origin, Scene
from pages.workspace.workspace import Workspace

DATA, (X, Y) = "regression.data", REGRESSION_AXES
BLANK = Origin("regression.blank/", without_classes(np.empty((0, 2)), CURVE_AREA))
_BLANK_FOR_CLASSES = Origin("regression.blank-classes/", without_classes(np.empty((0, 2)), CLASS_AREA))
PASSES = "passes"

_SHAPE = [
    replace(each, default=50 if each.key == "size" else each.default, fold="Size, noise and seed").under("regression")
    for each in SHAPE
]
_ELSEWHERE = "On the Data page, you can use a column that was set aside. The Lab takes any table."
_BUILT_IN = ("iris", "wine", "penguins")
_curve, _passes = cached(generate_curve), cached(generate_passes)

_Columns = Mapping[str, "pd.Series[Any]"]


class Source(NamedTuple):
    """The controls that choose the points, their values, and those points before any edit."""

    controls: list[Control]
    values: Values
    origin: Origin

    @classmethod
    def of(cls, scene: Scene, example: str) -> Source:
        """Until the visitor chooses, it is the table in use, or else this example. With PASSES, y must be 0 or 1."""
        two_valued = example == PASSES
        origin = _BLANK_FOR_CLASSES if two_valued else BLANK
        blank = "Drawing" if len(scene.edited(origin)) else "Blank board"
        examples = ({PASSES: "Pass or fail"} if two_valued else CURVES) | {"blank": blank}
        tables = {key: TABLES[key] for key in _BUILT_IN if not two_valued} | scene.own_tables
        follows = scene.source in tables and not (two_valued and _of_table(scene, scene.source, True)[1].problem)
        data = Choice(DATA, "Data", scene.source if follows else example, scene.told_apart(examples | tables))
        chosen, own = data.value(scene.settings), list[Control]()
        if chosen in tables:
            own, origin = _of_table(scene, chosen, two_valued)
        elif chosen != "blank":
            own, shape = list(_SHAPE), list(resolve(_SHAPE, scene.settings).values())
            key = f"regression.{'_'.join(map(str, [chosen, *shape]))}/{examples[chosen]}"
            origin = Origin(key, _passes(*shape) if two_valued else _curve(chosen, *shape))
        return cls([data, *own], resolve([data, *own], scene.settings), origin)


def _of_table(scene: Scene, key: str, two_valued: bool) -> tuple[list[Control], Origin]:
    table = scene.workspace.tables.get(key)
    try:
        if table and table.problem:
            raise DataError(table.problem)
        name = __name__, table.digest if table else key
        target = table.class_column if table and table.task == "regression" else None
        across, up = CACHE.get((*name, two_valued), lambda: _axis_options(_columns(scene, key), target, two_valued))
        y = Choice(Y, "y, to predict", up[0], dict(zip(up, up, strict=True)))
        across = [column for column in across if column != y.value(scene.settings)]
        x = Choice(X, "x", across[0], dict(zip(across, across, strict=True)))
        axes = x.value(scene.settings), y.value(scene.settings)
        return [x, y], CACHE.get((*name, axes), lambda: _plotted(_columns(scene, key), *axes))
    except DataError as error:
        return [], replace(BLANK, key="regression.none/", problem=str(error))


def _columns(scene: Scene, key: str) -> _Columns:
    """The numeric columns that are not set aside, with the target first. Two classes count as 0 and 1."""
    dataset, table = scene.any_dataset(key), scene.workspace.tables.get(key)
    target = str(dataset.y.name)
    columns = (
        table.reading.values.columns if table else {str(name): each for name, each in dataset.X.join(dataset.y).items()}
    )
    if columns[target].dtype.kind != "f" and len(classes := columns[target].dropna().unique()) == 2:
        is_second = (columns[target] == max(classes)).astype(float).where(columns[target].notna())
        columns, target = {**columns, f"{target} = {max(classes)}": is_second}, f"{target} = {max(classes)}"
    in_order = dict.fromkeys(map(str, [target, *dataset.X]))
    return {name: columns[name] for name in in_order if columns[name].dtype.kind == "f"}


def _axis_options(columns: _Columns, target: str | None, two_valued: bool) -> tuple[list[str], list[str]]:
    """The columns for x and for y, with the likeliest first. `target` is None unless the table predicts a number."""
    if len(columns) < 2:
        count = "only one" if columns else "none"
        raise DataError(f"The board needs two numeric columns, and this table has {count}. {_ELSEWHERE}")
    if not two_valued:
        across = sorted(columns, key=lambda name: not is_continuous(columns[name]))
        return across, list(dict.fromkeys([target, *across] if target else across))
    if not (up := [name for name, column in columns.items() if set(column.dropna().unique()[:3]) == {0, 1}]):
        raise DataError("Logistic regression needs a column of 0 and 1, or two classes. This table has neither.")
    return list(columns), up


def _plotted(columns: _Columns, x: str, y: str) -> Origin:
    every = np.column_stack([columns[x], columns[y]])
    xy, notes = every[~np.isnan(every).any(axis=1)], []
    if len(xy) == 0:
        return replace(
            BLANK, key="regression.none/", problem=f"No row has a value for both {quoted(x)} and {quoted(y)}."
        )
    if len(xy) < len(every):
        notes.append(f"Left out for a missing value: {counted(len(every) - len(xy), 'row')}.")
    if len(xy) > MOST_POINTS:
        notes.append(f"The board shows a random {SAMPLE_SIZE:,} of the {len(xy):,} rows.")
        xy = xy[stratified_sample(np.zeros(len(xy), dtype=np.intp), SAMPLE_SIZE)]
    digest = hashlib.blake2b(xy.astype("<f8").tobytes() + repr((x, y)).encode(), digest_size=8).hexdigest()
    key = f"regression.{digest}/{y[:40].replace('~', '-')}"
    return Origin(key, without_classes(xy, reaching_past(xy), (x, y)), tuple(notes))


def renamed_columns(before: Scene, after: Scene, table: str) -> tuple[dict[str, str], dict[str, str]]:
    """`after` has other names for a table's columns. Gives the axes' new names, and the drawings' new origins."""
    try:
        old, new = _columns(before, table), _columns(after, table)
    except DataError:
        return {}, {}
    names, origins = dict(zip(old, new, strict=True)), {}
    for key, drawing in before.workspace.drawings.items():
        x, y = drawing.points.axes
        if x in old and y in old and _plotted(old, x, y).key == origin_of(key):
            origins[origin_of(key)] = _plotted(new, names[x], names[y]).key
    return names, origins


def as_drawing(scene: Scene, stage_of: Callable[[Scene], Stage]) -> Scene:
    """The same board without the visitor's table behind it, so that other people get only the points on show."""
    (table,), points = scene.workspace.tables.values(), stage_of(scene).points
    if table.problem:
        raise DataError(table.problem)
    settings = {key: value for key, value in scene.settings.items() if key not in ("source", X, Y)} | {DATA: "blank"}
    blank = stage_of(Scene(settings)).origin
    return Scene(settings, Workspace(drawings={blank.key: Drawing(table.name, points)} if blank and points else {}))


def with_drawing_on_board(scene: Scene, key: str) -> tuple[Scene, bool]:
    """Choose the data that a drawing was made on, or else the blank board. Also whether it is of two classes."""
    origin = origin_of(key)
    for settings, example in product(_candidates(scene, key), (PASSES, "line")):
        found = scene.with_settings(settings)
        if Source.of(found, example).origin.key == origin:
            return found.showing(origin, key), example == PASSES
    return scene.with_settings({DATA: "blank"}).showing(BLANK.key, key), False


def _candidates(scene: Scene, key: str) -> Iterator[Values]:
    name, *shape = key.partition("/")[0].removeprefix("regression.").split("_")
    if not shape:
        x, y = scene.workspace.drawings[key].points.axes
        yield from ({DATA: table, X: x, Y: y} for table in ("blank", *scene.own_tables, *_BUILT_IN))
    with suppress(ValueError):
        yield {DATA: name} | {control.key: float(value) for control, value in zip(_SHAPE, shape, strict=True)}
