"""What a widget's label shows, and what a screen reader is given for it."""

import os
import sys

from playwright.sync_api import expect

from pages.workspace.formats.links import link_token
from pages.workspace.scene import Scene
from tests.browser.driving import ROOT, serving

UNTOUCHED = ["P(yes | record), Laplace", "sepal_length", "capital-gain", "Price ($)", "OD280/OD315", "% done: [a]"]
SYNTAX = [
    "*a*", "**a**", "_a_", "__a__", "~~a~~", "[a](b)", "![a](b)", "[a]: b", "<b>a</b>", "&amp;", "a\\(b", "# a", "> a",
    "- a", "1. a", "---", ":red[a]", "t:[s]", ":smile:", ":material/home:", "www.a.test", "http://a.test", "a@b.test",
    "a -> b", "a <= b", "a -- b", "a ~= b",
]  # fmt: skip
PAIRED = ["$a$", "`a`"]
SCRIPT = """
import streamlit as st
from pages.shell.messages import plain_label
for text in {!r}:
    st.text_input(plain_label(text))
"""


def seen(texts):
    return [text.replace("\ufeff", "") for text in texts]


def test_a_label_is_shown_and_spoken_as_it_is_written(browser, tmp_path):
    texts, script = UNTOUCHED + SYNTAX + PAIRED, tmp_path / "labels.py"
    script.write_text(SCRIPT.format(texts), "utf-8")
    command, env = (sys.executable, "-m", "streamlit", "run", str(script)), os.environ | {"PYTHONPATH": str(ROOT)}
    with serving(tmp_path / "log.txt", command=command, env=env) as (address, _), browser.new_page() as page:
        page.goto(address)
        labels = page.locator("label p")
        expect(labels).to_have_count(len(texts))
        assert seen(labels.all_text_contents()) == texts
        assert labels.locator("*").count() == 0
        tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
        names = [node["name"]["value"] for node in tree if node.get("role", {}).get("value") == "textbox"]
    assert set(UNTOUCHED) <= set(names)
    assert set(SYNTAX) <= set(seen(names))


def test_the_boxes_of_a_problem_and_of_a_record_have_plain_names(visit, app):
    page = visit("/practice?kind=bayes&seed=7")
    expect(page.get_by_role("textbox", name="P(yes | record), Laplace", exact=True)).to_be_visible()
    page.goto(f"{app}/bayes?scene={link_token(Scene({'bayes.tab': 'Classify', 'bayes.data.table': 'tax'}), 'Bayes')}")
    expect(page.get_by_role("textbox", name="Taxable Income (thousands)", exact=True)).to_be_visible()
