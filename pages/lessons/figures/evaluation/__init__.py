"""The slides' own figures about data, and about judging a model."""

from pages.lessons.tab import Tab

TABS: list[Tab] = []
