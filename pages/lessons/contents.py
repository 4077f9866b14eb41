"""The table of contents: the tabs and the figures of every lesson page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import pages.bayes.figures
import pages.bayes.tabs
import pages.evaluate.figures
import pages.evaluate.tabs
import pages.lab.tabs
import pages.neural.figures
import pages.neural.tabs
import pages.practice.figure
import pages.regression.tabs
import pages.svm.figures
import pages.svm.tabs
import pages.trees.figures
import pages.trees.tabs
from iaa_core.controls import Values
from pages.lessons.tab import Tab, TabGroup

LESSONS: Mapping[str, Sequence[Tab | TabGroup]] = {
    "Trees": pages.trees.tabs.TABS,
    "Bayes": pages.bayes.tabs.TABS,
    "SVM": pages.svm.tabs.TABS,
    "Neural": pages.neural.tabs.TABS,
    "Regression": pages.regression.tabs.TABS,
    "Evaluate": pages.evaluate.tabs.TABS,
    "Lab": pages.lab.tabs.TABS,
}
FIGURES: Mapping[str, Sequence[Tab]] = {
    "Trees": pages.trees.figures.TABS,
    "Bayes": pages.bayes.figures.TABS,
    "SVM": pages.svm.figures.TABS,
    "Neural": pages.neural.figures.TABS,
    "Evaluate": pages.evaluate.figures.TABS,
    "Practice": [pages.practice.figure.TAB],
}
"""Tabs that only slides show, by the page whose topic they are about."""


class Entry(NamedTuple):
    """A tab, its page, and the settings that open it there."""

    tab: Tab
    page: str
    settings: Values


def open_tab_key(page: str) -> str:
    """The setting that holds the title of a page's open tab."""
    return f"{page.lower()}.tab"


def open_tab(page: str, settings: Values) -> Tab:
    """The tab that a lesson page shows with these settings."""
    tabs = LESSONS[page]
    tab = next((each for each in tabs if each.title == settings.get(open_tab_key(page))), tabs[0])
    return tab if isinstance(tab, Tab) else tab.tabs.get(str(settings.get(tab.key)), next(iter(tab.tabs.values())))


def entries() -> Iterator[Entry]:
    """Every tab of every page, those inside groups too."""
    for page, tabs in LESSONS.items():
        for tab in tabs:
            settings = {open_tab_key(page): tab.title}
            if isinstance(tab, Tab):
                yield Entry(tab, page, settings)
            else:
                yield from (Entry(inner, page, settings | {tab.key: name}) for name, inner in tab.tabs.items())
