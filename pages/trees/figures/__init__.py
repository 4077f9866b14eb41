"""The slides' own figures about trees."""

from pages.lessons.tab import Tab
from pages.trees.figures import (
    bottom_up,
    candidate_tests,
    cases,
    category_splits,
    description_length,
    early_or_late,
    mixed_nodes,
    node_by_node,
    number_splits,
    parts,
    rules_and_regions,
    stopping,
    table_and_tree,
    two_trees,
    worked_gain,
)

TABS: list[Tab] = [
    table_and_tree.TAB,
    two_trees.TAB,
    parts.TAB,
    cases.TAB,
    node_by_node.TAB,
    stopping.TAB,
    category_splits.TAB,
    number_splits.TAB,
    candidate_tests.TAB,
    mixed_nodes.TAB,
    worked_gain.TAB,
    rules_and_regions.TAB,
    bottom_up.TAB,
    description_length.TAB,
    early_or_late.TAB,
]
