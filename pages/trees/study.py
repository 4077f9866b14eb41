"""A table made ready for the lessons. It is small enough to step through. If it has just two numbers, it is a plane."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from iaa_core.cache import cached
from iaa_core.data.dataset import Dataset
from iaa_core.data.points import MOST_CLASSES, Box, Points
from iaa_core.data.sampling import stratified_sample
from iaa_core.data.schema import Schema, encode_labels
from iaa_core.data.text import free_text_notes
from iaa_core.errors import DataError
from iaa_core.trees import DecisionTree
from iaa_core.trees.node import Node, NodePath
from iaa_core.views import palette
from iaa_core.views.frame import Lines
from iaa_core.views.markup import Html, chip, join
from iaa_core.views.thumbnails import thumbnail
from iaa_core.views.trees.regions import box_in_view, tiles
from pages.live import budget

MOST_LESSON_CLASSES = 100


@dataclass(frozen=True, eq=False)
class Study:
    """`labels` gives each class, in sorted order, its place in the palette."""

    data: Dataset
    labels: Sequence[int]
    plane: Points | None = None
    notes: Sequence[str] = ()

    @property
    def digest(self) -> str:
        return self.data.digest

    def chips(self, model: DecisionTree) -> list[Html]:
        return [chip(label, name) for label, name in zip(self.labels, model.classes_, strict=True)]

    def key(self, model: DecisionTree) -> Html:
        """Which marker in a diagram is which class."""
        return join(*self.chips(model)[:MOST_CLASSES], between="  ")

    def beside(self, tree: Node, path: NodePath | None, content: Html) -> Html:
        """The content and, if the table is a plane, the tree's regions beside it with one node's outlined."""
        if self.plane is None:
            return content
        marks = []
        if path is not None:
            corners = np.array(box_in_view(tree, path, self.plane.view))[[0, 2, 1, 2, 1, 3, 0, 3, 0, 2, 1, 2]]
            marks.append(Lines([corners.reshape(-1, 2)], palette.ACCENT, width=5))
        regions = thumbnail(self.plane, tiles(tree, np.array(self.labels)), marks)
        return Html('<div class="iaa-trees-beside">{}<div>{}</div></div>').format(regions, content)


@cached
def study_of(data: Dataset, drawn: Points | None = None) -> Study:
    """If `data` is the `drawn` points as a table, its classes keep their colours."""
    classes = data.y.nunique()
    if classes > MOST_LESSON_CLASSES:
        raise DataError(f"This page shows at most {MOST_LESSON_CLASSES} classes, and “{data.y.name}” has {classes:,}.")
    is_drawn = drawn is not None and len(drawn) == len(data.y) and drawn.as_dataset().digest == data.digest
    size, notes = budget.tree_lesson_rows(data.X.shape[1]), []
    if len(data.y) > size:
        notes.append(f"These trees learn from a stratified sample of {size:,} of the {len(data.y):,} rows.")
        rows = stratified_sample(data.y, size)
        data = Dataset(data.X.iloc[rows], data.y.iloc[rows], name=data.name)
    names, codes = encode_labels(data.y)
    labels = [drawn.classes.index(name) for name in names] if drawn and is_drawn else list(range(len(names)))
    schema = Schema.of(data.X)
    if not schema.all_numeric:
        notes += free_text_notes(schema, schema.encode(data.X))
    if len(schema.attributes) != 2 or not schema.all_numeric:
        return Study(data, labels, None, notes)
    xy = schema.encode(data.X)
    known = ~np.isnan(xy).any(axis=1)
    view = drawn.view if drawn and is_drawn else Box.around(xy[known])
    return Study(data, labels, Points(xy[known], np.array(labels)[codes[known]], view=view), notes)
