"""The table of contents: each lesson page and its tabs, in order. A new tab needs its own file and a line here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from iaa_core.controls import Values
from pages.lessons.bayes import classify as classify_by_bayes
from pages.lessons.bayes import count, theorem, zero
from pages.lessons.bayes.failures import copies, marginals, network
from pages.lessons.evaluate import compare, cross_validation, learning_curve, metrics, overfitting, roc
from pages.lessons.figures import bayes, evaluation, linear, neural, practice, trees
from pages.lessons.lab import predicting, split, take_away, testing, training, tuning
from pages.lessons.neural import backpropagation, hidden, learning, neuron, train
from pages.lessons.svm import beyond, choosing_c, hinge, support, which_line
from pages.lessons.tab import Tab, TabGroup
from pages.lessons.trees import classify, grow, impurity, prune
from pages.lessons.trees.limits import diagonal, extrapolation, identifier, instability, noise, parity, unbalanced

_LIMITS = {
    "identifier": identifier.TAB,
    "parity": parity.TAB,
    "diagonal": diagonal.TAB,
    "instability": instability.TAB,
    "unbalanced": unbalanced.TAB,
    "noise": noise.TAB,
    "regression": extrapolation.TAB,
}
_FAILURES = {"board": marginals.TAB, "table": copies.TAB, "network": network.TAB}

LESSONS: Mapping[str, Sequence[Tab | TabGroup]] = {
    "Trees": [impurity.TAB, grow.TAB, classify.TAB, prune.TAB, TabGroup("Limits", "trees.limits.example", _LIMITS)],
    "Bayes": [
        theorem.TAB,
        count.TAB,
        classify_by_bayes.TAB,
        zero.TAB,
        TabGroup("When “naive” fails", "bayes.fails.view", _FAILURES),
    ],
    "SVM": [which_line.TAB, support.TAB, choosing_c.TAB, hinge.TAB, beyond.TAB],
    "Neural": [neuron.TAB, learning.TAB, hidden.TAB, backpropagation.TAB, train.TAB],
    "Evaluate": [cross_validation.TAB, metrics.TAB, roc.TAB, overfitting.TAB, learning_curve.TAB, compare.TAB],
    "Lab": [split.TAB, training.TAB, tuning.TAB, testing.TAB, predicting.TAB, take_away.TAB],
}
FIGURES: Mapping[str, Sequence[Tab]] = {
    "Trees": trees.TABS,
    "Bayes": bayes.TABS,
    "SVM": linear.TABS,
    "Neural": neural.TABS,
    "Evaluate": evaluation.TABS,
    "Practice": [practice.TAB],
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
