"""Splitting a category: a branch for each value, or two subsets."""

from __future__ import annotations

from iaa_core.controls import Choice, Control, Values
from iaa_core.trees.categories import branch_for_each, split_in_two
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join
from iaa_core.views.trees.fan import fan
from iaa_core.views.trees.tables import branch_names
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.figures.examples import root_of

_COLUMNS = {"status": ("tax", 1), "temperature": ("weather", 1), "outlook": ("weather", 0)}  # each has three values
_ATTRIBUTE = Choice(
    "attribute", "Attribute", "status", {"status": "Marital Status", "temperature": "Temperature", "outlook": "Outlook"}
)


def _controls(stored: Values) -> list[Control]:
    example, j = _COLUMNS[_ATTRIBUTE.value(stored)]
    look = root_of(example).look
    subsets = [branch_names(option.split, look.table.schema.attributes[j]) for option in look.two_way(j)]
    alone = {str(i): min(names, key=lambda name: name.count(",")) for i, names in enumerate(subsets)}
    return [_ATTRIBUTE, Choice("alone", "The value that goes alone", "0", alone)]


def category_frame(values: Values) -> Frame:
    example, j = _COLUMNS[values["attribute"]]
    look, _, key = root_of(example)
    attribute = look.table.schema.attributes[j]
    each, two = look.option(branch_for_each(look.table, j, ())), look.two_way(j)[int(values["alone"])]
    return Frame(
        panels=[
            Panel(join(fan(each, attribute), key), "Multi-way: a branch for each value", "multiway"),
            Panel(join(fan(two, attribute), key), "Binary: two subsets", "binary"),
        ]
    )


TAB = Tab(
    "Splitting a category",
    "figures.category-splits",
    "A category can have a branch for each value, or be divided into two subsets. **Choose the subsets.**",
    Sheet(category_frame, _controls),
    code=[branch_for_each, split_in_two],
)
