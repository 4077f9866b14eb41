"""The animals, sorted into a box for each combination of values, and then by each attribute alone."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.bayes.network import tally
from iaa_core.controls import Slider, Values
from iaa_core.data.builtin import load_table
from iaa_core.data.schema import encode_labels
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, stats, styled
from iaa_core.views.trees.fan import class_key, rows_box
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_WORDS = {  # in the order in which the attributes are added: across, down, across, down
    "Give Birth": {"yes": "gives birth", "no": "lays eggs"},
    "Live in Water": {"yes": "in water", "sometimes": "sometimes in water", "no": "not in water"},
    "Can Fly": {"yes": "flies", "no": "cannot fly"},
    "Have Legs": {"yes": "legs", "no": "no legs"},
}
_USED = Slider("attributes", "Attributes", 4, range(1, len(_WORDS) + 1))


def combinations_frame(values: Values) -> Frame:
    used, key = list(_WORDS)[: values["attributes"]], class_key(encode_labels(load_table("animals").y)[0].tolist())
    return Frame(
        panels=[Panel(join(_together(used), key), name="together"), Panel(join(_alone(used), key), name="alone")]
    )


def _together(used: Sequence[str]) -> Html:
    across, down = used[::2], used[1::2]
    columns, rows = (list(product(*(_WORDS[name].values() for name in side))) for side in (across, down))
    counts = _counts([*down, *across])
    label = Html("<span>{}</span>")
    parts = [label.format(join(*words, between=Html("<br>"))) for words in [(), *columns]]
    for words, cells in zip(rows, np.split(counts, len(rows)), strict=True):
        parts.append(label.format(", ".join(words)))
        parts += [rows_box(cell) if cell.any() else styled("iaa-bayes-empty", "empty") for cell in cells]
    grid = Html('<div class="iaa-bayes-cells" style="--columns:{};--rows:{}">{}</div>')
    return join(_summary(counts), grid.format(len(columns), len(rows), join(*parts)))


def _alone(used: Sequence[str]) -> Html:
    counts, cell = [_counts([name]) for name in used], Html("<div><small>{}</small>{}</div>")
    lines = [
        styled(
            "iaa-bayes-alone",
            *(cell.format(word, rows_box(each)) for word, each in zip(_WORDS[name].values(), own, strict=True)),
        )
        for name, own in zip(used, counts, strict=True)
    ]
    return join(_summary(np.vstack(counts)), *lines)


def _counts(names: Sequence[str]) -> Floats:
    """(combinations, classes): how many animals have each combination of these attributes' values."""
    animals = load_table("animals")
    classes, labels = encode_labels(animals.y)
    positions = [np.array([list(_WORDS[name]).index(value) for value in animals.X[name]]) for name in names]
    return tally((*positions, labels), (*(len(_WORDS[name]) for name in names), len(classes))).reshape(-1, len(classes))


def _summary(counts: Floats) -> Html:
    return stats(("Boxes to count", len(counts)), ("Empty boxes", np.count_nonzero(counts.sum(axis=1) == 0)))


TAB = Tab(
    "Every combination of values",
    "figures.combinations",
    "Each box is a combination of values. Each marker is an animal. **Add attributes**, and more boxes are empty.",
    Sheet(combinations_frame, [_USED]),
    code=[tally],
)
