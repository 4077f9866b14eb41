"""Words that must hold whatever the example, and whatever the visitor points with."""

import ast
import re

import pytest

from pages.lessons.contents import LESSONS
from tests.conftest import ROOT

TABS = {tab.key: tab for tab in (*LESSONS["SVM"], *LESSONS["Neural"])}
OF_ONE_EXAMPLE = r"\b(AND|OR|XOR|[Mm]ajority|outlier|ring|circles|moons|spirals|empty|it rises|until it settles)\b"


@pytest.mark.parametrize("tab", TABS.values(), ids=TABS)
def test_the_words_over_a_live_view_are_not_about_one_of_its_examples(tab):
    assert re.findall(OF_ONE_EXAMPLE, tab.words) == []


def sentences(path):
    """The text in a module, other than its docstrings and single words."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [text for text in texts if isinstance(text, str) and " " in text]


@pytest.mark.parametrize("folder", ["svm", "linear", "neural", "evaluate", "evaluation", "practice"])
def test_no_screen_asks_for_what_a_finger_cannot_do(folder):
    paths = [path for package in ("iaa_core", "pages") for path in (ROOT / package).glob(f"**/{folder}/*.py")]
    texts = [text for path in paths for text in sentences(path)]
    assert texts
    assert [text for text in texts if re.search(r"\b(hover\w*|mouse|right-click|tooltip)\b", text, re.I)] == []
