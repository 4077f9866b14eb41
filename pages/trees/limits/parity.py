"""Parity: no single split gains anything, so pre-pruning stops at the root."""

from __future__ import annotations

import itertools

import numpy as np
import pandas as pd

from iaa_core.controls import Control, Slider, Values
from iaa_core.formatting import percent
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.impurity import gain
from iaa_core.trees.induction import best_split, grow, merits
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note, stats
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.common import FOLDED
from pages.trees.limits.common import root_table, tree_panel

CONTROLS: list[Control] = [
    Slider("bits", "Bits", 3, range(2, 7)),
    Slider("min_gain", "Minimum gain", 0.0, (0.0, 0.001, 0.01, 0.1), help="A split must gain at least this much."),
    FOLDED,
]


def parity_frame(values: Values) -> Frame:
    bits = np.array(list(itertools.product([0, 1], repeat=values["bits"])))
    X = pd.DataFrame(bits, columns=[f"bit {j + 1}" for j in range(values["bits"])]).astype("category")
    y = np.where(bits.sum(axis=1) % 2, "odd", "even")
    model = PlainTree("id3", min_gain=values["min_gain"]).fit(X, y)
    figures = stats(("Rows", len(y)), ("Leaves", model.n_leaves_), ("Rows right", percent(model.score(X, y), 0)))
    remark = note(
        "One bit tells nothing about the class until all the others are known. So only the last test on a path has a "
        "gain."
    )
    content = join(figures, root_table(model), remark)
    return Frame(panels=[tree_panel(model, values), Panel(content, "The choice at the root", "candidates")])


TAB = Tab(
    "Parity",
    "trees.parity",
    "Is the number of 1s odd? Only a complete tree can answer this, and its first split has a gain of 0. **Set any "
    "minimum gain above 0**: pre-pruning then stops the tree at its root.",
    Sheet(parity_frame, CONTROLS),
    code=[grow, best_split, merits, gain],
)
