"""Trees: ID3, C4.5 and CART, grown and pruned one step at a time."""

from pages.shell import page
from pages.shell.trees import limits, tabs

page.lesson(
    "Trees",
    {
        "Impurity": tabs.impurity,
        "Grow": tabs.grow,
        "Classify": tabs.classify,
        "Prune": tabs.prune,
        "Limits": limits.show,
    },
)
