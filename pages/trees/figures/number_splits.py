"""Splitting a number: one threshold, or intervals."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.controls import Choice, Control, Slider, Values
from iaa_core.trees.extensions import scored, tidied
from iaa_core.trees.node import Split
from iaa_core.trees.thresholds import halfway, split_number
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join
from iaa_core.views.trees.fan import fan
from iaa_core.views.trees.number_line import number_line
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.figures.examples import Root, root_of

_COLUMNS = {"income": ("tax", 2), "petal": ("iris", 2)}
_ATTRIBUTE = Choice("attribute", "Attribute", "income", {"income": "Taxable Income", "petal": "Petal length"})


def _controls(stored: Values) -> list[Control]:
    example, j = _COLUMNS[_ATTRIBUTE.value(stored)]
    options = root_of(example).look.two_way(j)
    best = max(options, key=lambda option: option.scores.gain).split.thresholds[0]
    return [
        _ATTRIBUTE,
        Slider("threshold", "Threshold", best, [option.split.thresholds[0] for option in options]),
        Slider("intervals", "Most intervals", 3, range(2, 5)),
    ]


def number_frame(values: Values) -> Frame:
    example, j = _COLUMNS[values["attribute"]]
    root = root_of(example)
    table, rules = root.look.table, replace(root.look.rules, intervals=values["intervals"])
    intervals = scored(table, table.all_rows, rules, j).split
    assert intervals is not None
    return Frame(
        panels=[
            Panel(_picture(root, Split(j, (values["threshold"],))), "Binary: one threshold", "binary"),
            Panel(_picture(root, tidied(intervals, table, rules)), "Multi-way: intervals", "multiway"),
        ]
    )


def _picture(root: Root, split: Split) -> Html:
    table = root.look.table
    line = number_line(table.X[:, split.attribute], table.y, split.thresholds)
    branches = fan(root.look.option(split), table.schema.attributes[split.attribute])
    return join(line, branches, root.key)


TAB = Tab(
    "Splitting a number",
    "figures.number-splits",
    "A number can be compared with one threshold, or be cut into intervals. **Move the threshold.**",
    Sheet(number_frame, _controls),
    code=[split_number, halfway, Split.branch_of],
)
