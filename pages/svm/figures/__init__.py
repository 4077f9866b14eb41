"""The slides' own figures about linear models."""

from pages.lessons.tab import Tab
from pages.svm.figures import (
    constraints,
    cost_curves,
    deleting,
    dimensions,
    several_lines,
    sigmoid_curve,
    total_cost,
    two_values_of_c,
)

TABS: list[Tab] = [
    several_lines.TAB,
    deleting.TAB,
    dimensions.TAB,
    sigmoid_curve.TAB,
    cost_curves.TAB,
    total_cost.TAB,
    two_values_of_c.TAB,
    constraints.TAB,
]
