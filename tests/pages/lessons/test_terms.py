import re

import pandas as pd
import pytest

from iaa_core.data.dataset import Dataset
from iaa_core.views.markup import Html
from pages.lessons.contents import entries
from pages.lessons.glossary import GLOSSARY
from pages.lessons.terms import mark_terms, names_in, spellings


def marked(*args):
    return {text: meaning for meaning, text in re.findall('data-meaning="(.*?)">(.*?)</span>', mark_terms(*args))}


def test_the_longest_term_is_marked_once():
    assert list(marked("Gain ratio, the gain ratio and the gain. Again, folds; Σ.", "trees")) == [
        "Gain ratio",
        "gain",
        "folds",
    ]


def test_a_symbol_means_what_it_does_in_the_topic():
    assert "pruning" in marked("α", "Trees")["α"]
    assert "support vector" in marked("α", "svm")["α"]
    assert "standard deviation" in marked("σ", "bayes")["σ"]
    assert "sigmoid" in marked("σ", "neural")["σ"]
    assert marked("α, σ and class C") == {}


def test_markup_code_links_and_formulas_are_left_alone():
    html = '<p title="entropy"><code>prior</code> <a href="/fold">recall</a> <math><mi>k</mi></math> &lt;b&gt;</p>'
    assert mark_terms(html) == html


def test_a_name_in_a_table_is_not_a_term():
    table = Dataset(pd.DataFrame({"profit margin": [1.0], "k": ["recall"]}), pd.Series(["prior"], name="y"))
    assert names_in(table) == ["margin", "prior", "recall"]


@pytest.mark.parametrize("entry", list(entries()), ids=lambda entry: entry.tab.key)
def test_marking_keeps_the_words_of_a_tab(entry):
    assert mark_terms(entry.tab.words, entry.page).striptags() == Html.escape(entry.tab.words).striptags()


def test_no_spelling_has_two_meanings_in_one_topic():
    uses = [(text, topic) for term in GLOSSARY for text in spellings(term) for topic in term.topics or [""]]
    assert len(uses) == len(set(uses))
