"""The slides' own figures about linear models."""

from pages.lessons.tab import Tab

TABS: list[Tab] = []
