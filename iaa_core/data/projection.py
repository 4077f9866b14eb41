"""A table as points on the board: two of its numeric columns, or its first two principal components."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats, Ints
from iaa_core.data.dataset import Dataset
from iaa_core.data.pca import PCA
from iaa_core.data.points import DRAWING_AREA, MOST_CLASSES, MOST_POINTS, SAMPLE_SIZE, Box, Points
from iaa_core.data.sampling import stratified_sample
from iaa_core.data.schema import encode_labels
from iaa_core.errors import DataError
from iaa_core.formatting import percent
from iaa_core.probabilities import softmax

__all__ = [
    "PCA",
    "Projection",
    "axis_options",
    "default_axes",
    "is_drawing",
    "obstacle",
    "project",
    "projected_rows",
    "stratified_sample",
]

_MOST_COMPARED = 12  # columns whose pairs are tried for the default axes
_ROWS_COMPARED = 1_000


class Projection(NamedTuple):
    points: Points
    notes: list[str]


def obstacle(dataset: Dataset) -> str:
    """Why the table cannot go on the board, or "" if it can."""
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
    """The two columns that tell the classes apart best: those on which a linear discriminant is surest of the truth.

    A pair counts for less the more rows lack its values.
    """
    if reason := obstacle(dataset):
        raise DataError(reason)
    names = _numeric(dataset)
    if len(names) == 2:
        return names[0], names[1]
    labels = encode_labels(dataset.y)[1]
    rows = stratified_sample(labels, _ROWS_COMPARED)
    values = dataset.X[names].iloc[rows]
    Z = ((values - values.mean()) / values.std().where(values.std() > 0)).fillna(0.0)
    centres = Z.groupby(labels[rows]).mean().to_numpy()
    means, standard = centres[labels[rows]], Z.to_numpy()
    residuals = standard - means
    # A column of a few values stacks the points on top of each other, so it is the last resort.
    worth = values.notna().mean().to_numpy() ** 4 * np.where(values.nunique() > min(7, len(rows) // 3), 1.0, 1e-6)
    best = np.sort(np.argsort(-worth * (means**2).sum(axis=0), kind="stable")[:_MOST_COMPARED]).tolist()

    def separation(pair: list[int]) -> float:
        within = residuals[:, pair].T @ residuals[:, pair] / len(rows) + 1e-2 * np.eye(2)
        whiten = np.linalg.cholesky(np.linalg.inv(within))
        squares = (((standard[:, None, pair] - centres[:, pair]) @ whiten) ** 2).sum(axis=2)  # Mahalanobis distances
        return float(np.mean(softmax(-squares / 2)[np.arange(len(rows)), labels[rows]]) * worth[pair].prod())

    first, second = max(([i, j] for i in best for j in best if i < j), key=separation)
    return names[first], names[second]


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
    used = names if {x, y} & set(components) else [x, y]
    rows = _usable_rows(dataset, x, y)
    if len(rows) == 0:
        raise DataError(f"No row has a value for both “{x}” and “{y}”.")
    notes = []
    if used is names:
        notes.append(f"The model sees just these two axes; the components blend {len(names)} standardised columns.")
    elif dataset.X.shape[1] > 2:
        notes.append(f"The model sees just these two of the {dataset.X.shape[1]} columns.")
    if lost := len(labels) - len(rows):
        notes.append(f"{lost:,} {'row lacks a value and is' if lost == 1 else 'rows lack a value and are'} left out.")
    if len(rows) > MOST_POINTS:
        notes.append(f"The board shows a stratified sample of {SAMPLE_SIZE:,} of the {len(rows):,} rows.")
    rows = _sampled(rows, labels)
    axes = {axis: (axis, dataset.X[axis].to_numpy(dtype=float)[rows]) for axis in (x, y) if axis in names}
    if used is names:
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
