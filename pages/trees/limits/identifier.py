"""Identifier trap: a column that names each row fools the gain, but not the gain ratio."""

from __future__ import annotations

import pandas as pd

from iaa_core.controls import Choice, Control, Switch, Values
from iaa_core.data.builtin import CLASS_MEANINGS, load_table
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.impurity import gain, gain_ratio, split_information
from iaa_core.trees.induction import best_split, merits
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note
from iaa_core.views.trees.worked import trace_steps
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet
from pages.trees.common import FOLDED
from pages.trees.limits.common import root_table, tree_panel

CONTROLS: list[Control] = [
    Choice("criterion", "Choose by", "entropy", {"entropy": "Gain", "gain-ratio": "Gain ratio"}),
    Switch("tid", "Offer Tid as a category", True),
    FOLDED,
]


def identifier_frame(values: Values) -> Frame:
    tax = load_table("tax")
    X = tax.X.assign(Tid=pd.Categorical(tax.aside["Tid"], tax.aside["Tid"])) if values["tid"] else tax.X
    model = PlainTree("id3", values["criterion"]).fit(X, tax.y)
    twin = model.schema_.encode(X.iloc[[7]].assign(Tid="11"))[0]
    content = join(
        root_table(model),
        note(f"A new taxpayer, just like number 8, whose class is {tax.y.iloc[7]}:"),
        trace_steps(model.wording_, twin),
    )
    panels = [tree_panel(model, values), Panel(content, "The choice at the root", "candidates")]
    return Frame(panels=panels, legend=CLASS_MEANINGS["tax"])


TAB = Tab(
    "Identifier trap",
    "trees.identifier",
    "A column that names each row gives perfectly pure branches, so it has the highest gain. But it tells nothing "
    "about a new row. **Choose by gain ratio**, which is lower for a split with many branches.",
    Sheet(identifier_frame, CONTROLS),
    code=[best_split, merits, gain, split_information, gain_ratio],
    focus=Focus(controls=(".tid", ".criterion")),
)
