"""The slides' own figures about data, and about judging a model."""

from pages.lessons.figures.evaluation import data_matrix
from pages.lessons.tab import Tab

TABS: list[Tab] = [data_matrix.TAB]
