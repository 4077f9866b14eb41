"""The slides' own figures about Bayes classifiers."""

from pages.lessons.tab import Tab

TABS: list[Tab] = []
