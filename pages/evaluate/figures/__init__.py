"""The slides' own figures about data, and about judging a model."""

from pages.evaluate.figures import data_matrix, families, growing, hypothesis, measured, precision, purposes
from pages.lessons.tab import Tab

TABS: list[Tab] = [
    families.TAB,
    purposes.TAB,
    data_matrix.TAB,
    hypothesis.TAB,
    precision.TAB,
    growing.TAB,
    measured.TAB,
]
