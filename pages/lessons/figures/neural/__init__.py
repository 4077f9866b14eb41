"""The slides' own figures about neural networks."""

from pages.lessons.tab import Tab

TABS: list[Tab] = []
