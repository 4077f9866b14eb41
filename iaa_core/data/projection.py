"""A table as points on the board: two of its numeric columns, or its first two principal components."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints
from iaa_core.data.builtin import USUAL_AXES
from iaa_core.data.dataset import Dataset
from iaa_core.data.pca import PCA
from iaa_core.data.points import DRAWING_AREA, MOST_CLASSES, MOST_POINTS, SAMPLE_SIZE, Box, Points
from iaa_core.data.sampling import stratified_sample
from iaa_core.data.schema import encode_labels
from iaa_core.errors import DataError
from iaa_core.formatting import percent

_ROWS_COMPARED = 1_000


class Projection(NamedTuple):
    points: Points
    notes: list[str]


def no_classes(dataset: Dataset) -> str:
    """What to say where classes are needed and the target is a number."""
    elsewhere = "The Regression page and the Lab predict numbers."
    return f"“{dataset.y.name}” is a number, and this page predicts classes. {elsewhere}"


def obstacle(dataset: Dataset) -> str:
    """Why the table cannot go on the board, or "" if it can."""
    if dataset.task == "regression":
        return no_classes(dataset)
    count = len(_numeric(dataset))
    if count < 2:
        return f"The board needs two numeric columns, and this table has {'only one' if count else 'none'}."
    if (classes := dataset.y.nunique()) > MOST_CLASSES:
        return f"The board shows at most {MOST_CLASSES} classes, and “{dataset.y.name}” has {classes:,}."
    return ""


def is_drawing(dataset: Dataset) -> bool:
    """Whether this is what a drawing's CSV file holds: the columns x and y, within the drawing area."""
    named = list(dataset.X.columns) == _numeric(dataset) == list(Points.empty().axes)
    return named and bool((dataset.X.abs() <= DRAWING_AREA.right).all(axis=None))


def axis_options(dataset: Dataset) -> list[str]:
    """The numeric columns and, where there are more than two, the principal components. Empty if there is no board."""
    names = _numeric(dataset)
    return [] if obstacle(dataset) else names + _components(names)


def default_axes(dataset: Dataset) -> tuple[str, str]:
    """The column that says most about all the others, and then the one that says most about what is left.

    The classes have no say. Among many columns some pair separates them by luck, and its scores would be too high.
    """
    if reason := obstacle(dataset):
        raise DataError(reason)
    names = _numeric(dataset)
    if len(names) == 2:
        return names[0], names[1]
    if usual := [pair for pair in USUAL_AXES if set(pair) <= set(names)]:
        return usual[0]
    values = dataset.X[names].iloc[:: -(-len(dataset.X) // _ROWS_COMPARED)]
    Z = ((values - values.mean()) / values.std().where(values.std() > 0)).fillna(0.0).to_numpy()
    # A column counts for less the more rows lack it. One of a few values stacks the points, so it is the last resort.
    worth = values.notna().mean().to_numpy() ** 4 * np.where(values.nunique() > min(7, len(Z) // 3), 1.0, 1e-6)
    left, chosen = Z.T @ Z / len(Z), list[int]()  # the covariances that no chosen column accounts for
    for _ in range(2):
        variances = left.diagonal() + 1e-9
        explained = worth * ((left**2).sum(axis=0) / variances).round(6)
        explained[chosen] = -1
        chosen.append(best := int(explained.argmax()))
        left = left - np.outer(left[best], left[best]) / variances[best]
    return names[min(chosen)], names[max(chosen)]


def project(dataset: Dataset, x: str, y: str) -> Projection:
    """The rows as points, with a sentence for each thing that was left out. x and y are among `axis_options`."""
    if reason := obstacle(dataset):
        raise DataError(reason)
    names = _numeric(dataset)
    components = _components(names)
    for axis in (x, y):
        if axis not in names + components:
            raise DataError(f"This table has no numeric column “{axis}”.")
    classes, labels = encode_labels(dataset.y)
    is_blended = x in components or y in components
    rows = _usable_rows(dataset, x, y)
    if len(rows) == 0:
        raise DataError(f"No row has a value for both “{x}” and “{y}”.")
    notes = []
    if is_blended:
        notes.append(f"The model sees just these two axes; the components blend {len(names)} standardised columns.")
    elif dataset.X.shape[1] > 2:
        notes.append(f"The model sees just these two of the {dataset.X.shape[1]} columns.")
    if lost := len(labels) - len(rows):
        notes.append(f"{lost:,} {'row lacks a value and is' if lost == 1 else 'rows lack a value and are'} left out.")
    if len(rows) > MOST_POINTS:
        notes.append(f"The board shows a stratified sample of {SAMPLE_SIZE:,} of the {len(rows):,} rows.")
    rows = _sampled(rows, labels)
    axes = {axis: (axis, dataset.X[axis].to_numpy(dtype=float)[rows]) for axis in (x, y) if axis in names}
    if is_blended:
        axes |= dict(zip(components, _principal_axes(dataset.X[names], rows), strict=True))
        if dataset.X[names].iloc[rows].isna().any(axis=None):
            notes.append("For the components, a missing value counts as its column's mean.")
    xy = np.column_stack([axes[x][1], axes[y][1]])
    titles = axes[x][0], axes[y][0]
    view = DRAWING_AREA if is_drawing(dataset) else Box.around(xy)
    return Projection(Points(xy, labels[rows], tuple(map(str, classes)), titles, view), notes)


def projected_rows(dataset: Dataset, x: str, y: str) -> Ints:
    """The row of each point that `project` gives."""
    return _sampled(_usable_rows(dataset, x, y), encode_labels(dataset.y)[1])


def _usable_rows(dataset: Dataset, x: str, y: str) -> Ints:
    """A column needs its own value; a component needs a value in any numeric column."""
    known = dataset.X[_numeric(dataset)].notna()
    return np.flatnonzero(known.any(axis=1) & known[[axis for axis in (x, y) if axis in known]].all(axis=1))


def _sampled(rows: Ints, labels: Ints) -> Ints:
    return rows[stratified_sample(labels[rows], SAMPLE_SIZE)] if len(rows) > MOST_POINTS else rows


def _principal_axes(table: pd.DataFrame, rows: Ints) -> list[tuple[str, Floats]]:
    """The title and the coordinates of each of the first two components of these rows."""
    shown = table.iloc[rows]
    values = shown.fillna(shown.mean()).fillna(0.0).to_numpy(dtype=float)
    pca = PCA.of(values)
    scores = pca.transform(values).round(6)
    return [(f"PC{k + 1} ({percent(pca.explained[k], 0)} of variance)", scores[:, k]) for k in range(2)]


def _numeric(dataset: Dataset) -> list[str]:
    return [str(name) for name, dtype in dataset.X.dtypes.items() if dtype.kind in "fiu"]


def _components(names: list[str]) -> list[str]:
    """What the components are called in a list of axes: never the name of a column."""
    if len(names) <= 2:
        return []
    components = ["Principal component 1", "Principal component 2"]
    while set(components) & set(names):
        components = [f"{name}′" for name in components]
    return components
