"""The slides' own figures about Bayes classifiers."""

from pages.bayes.figures import (
    changes,
    combinations,
    conditional,
    counting,
    factors,
    imaginary_rows,
    income,
    most_probable,
    word_counts,
)
from pages.lessons.tab import Tab

TABS: list[Tab] = [
    conditional.TAB,
    most_probable.TAB,
    counting.TAB,
    combinations.TAB,
    factors.TAB,
    imaginary_rows.TAB,
    income.TAB,
    word_counts.TAB,
    changes.TAB,
]
