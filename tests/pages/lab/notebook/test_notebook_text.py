"""The names and values in a visitor's table stay text, in a notebook's code and in its Markdown."""

import csv
import html
import io
import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from iaa_core.linear import LogisticRegression
from pages.lab.notebook import notebook
from pages.workspace.table import OwnTable
from tests.pages.lab.notebook.notebook_plans import page_scores, plan_of
from tests.pages.lab.notebook.notebook_runner import run_here, sources

TEXTS = [
    'it\'s "quoted" """ too',
    "C:\\new\\(x\\) \\",
    "{0} {name} %s {",
    "two\n\n# lines",
    "from $5 to $10",
    "<b>bold <img src=x> &amp;",
    "*a* _b_ `c` [d](e) ~~f~~ |",
]


def plan_with(text):
    """The text is in the names of the file, the columns and a class, in a category, in a note and in a setting."""
    file = io.StringIO()
    rows = [
        (i * 7 % 11 + i % 2 * 4.5, f"c {text}" if i % 3 else "z", f"k {text}" if i % 2 else "no") for i in range(40)
    ]
    csv.writer(file).writerows([(f"n {text}", f"v {text}", f"class {text}"), *rows])
    own = OwnTable.of_file(f"f {text}.csv", file.getvalue().encode()).with_layout(separator=",", header=True)
    plan = plan_of(own, LogisticRegression(), tried=[LogisticRegression(l2=l2) for l2 in (1, 100)])
    search = plan.search._replace(tried=[setting._replace(words=text) for setting in plan.search.tried])
    return replace(plan, search=search, notes=[text], roc_areas=dict.fromkeys(plan.classes, 0.5))


@pytest.mark.parametrize("from_file", [True, False])
@pytest.mark.parametrize("text", TEXTS)
def test_text_stays_text_in_code(text, from_file, tmp_path, monkeypatch):
    plan = plan_with(text)
    monkeypatch.chdir(tmp_path)
    (tmp_path / plan.table.name).write_bytes(plan.table.own.source.content)
    run = run_here(notebook(plan if from_file else replace(plan, table=replace(plan.table, own=None))))
    run.assert_repeats(**page_scores(plan))
    assert run.values.get("FILE") == (f"f {text}.csv" if from_file else None)
    assert run.values["table"] == plan.table.frame.to_dict("list")
    assert [run.values[name] for name in ("TARGET", "CLASSES", "COLUMNS")] == [plan.target, plan.classes, plan.columns]
    assert run.values["settings"] == [text, text]


def rendered(text):
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return "".join(map(markdown.render, sources(notebook(plan_with(text)), "markdown")))


def tags(page):
    return [tag for tag in re.findall(r"<(\w+)", page) if tag != "span"]


@pytest.mark.parametrize("text", [*TEXTS, "1. first", "- item", "# title"])
def test_text_stays_text_in_markdown(text):
    page, on_one_line = rendered(text), " ".join(text.split())
    assert tags(page) == tags(rendered("ordinary words"))
    assert html.unescape(re.sub(r"<[^>]*>", "", page)).count(on_one_line) == 3  # the title, the note and the file
    assert not re.search(r"\$[^<]*\$|\\[(\[]", page)  # Jupyter would take these for a formula
