"""The slides' own figures about trees."""

from pages.lessons.tab import Tab

TABS: list[Tab] = []
