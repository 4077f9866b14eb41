"""The three cases of the recursion, in the branches of one test on the tax table."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.controls import Slider, Values
from iaa_core.trees.categories import branch_for_each
from iaa_core.trees.induction import grow, may_split
from iaa_core.trees.node import Node
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join
from iaa_core.views.trees.fan import fan, rows_box
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.figures.examples import root_of

_STATUS, _INCOME = 1, 2  # columns
_LIMITS = (85_000, 90_000, 95_000, 100_000, 125_000, 220_000)
CONTROLS = [Slider("limit", "Rows with an income up to", 90_000, _LIMITS)]


def cases_frame(values: Values) -> Frame:
    look, model, key = root_of("tax")
    look = replace(look, rows=look.rows.where(look.table.X[:, _INCOME] <= values["limit"]))
    option = look.option(branch_for_each(look.table, _STATUS, ()))
    parent = Node(look.counts, look.counts / look.counts.sum())
    remarks = [_case(counts, str(model.classes_[parent.add_child(counts).majority])) for counts in option.children.T]
    above = Html('<div class="iaa-trees-parent">The rows at the parent{}</div>').format(rows_box(look.counts))
    return Frame(panels=[Panel(join(above, fan(option, look.table.schema.attributes[_STATUS], remarks), key))])


def _case(counts: Floats, answer: str) -> Html:
    case = ("Empty", "Pure", "Mixed")[np.count_nonzero(counts)]
    return Html("<strong>{}</strong>{}").format(case, "Split it again" if case == "Mixed" else f"A leaf: {answer}")


TAB = Tab(
    "Pure, empty or mixed",
    "figures.three-cases",
    "Each branch of a test is pure, empty or mixed. **Change the rows** that reach the test.",
    Sheet(cases_frame, CONTROLS),
    code=[grow, may_split, Node.add_child],
)
