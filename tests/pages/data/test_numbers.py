"""A table whose target is a number, on the Data page and on the pages that need classes."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.views.data import summary
from pages.lectures.slides.capture import slide_of_page
from pages.lectures.slides.data import workspace_of
from pages.lessons.contents import entries
from pages.lessons.excerpt import excerpt
from pages.workspace.formats.links import link_token, open_token
from pages.workspace.scene import LESSON_DATA, Scene
from pages.workspace.table import OwnTable
from tests.pages.apps import app_at, replies, visitor_of
from tests.pages.data.test_page import data_page, menu

TEXT = "size,age,price\n" + "".join(f"{50 + i}.5,{i * 7 % 31},{1000 + 10 * i}\n" for i in range(150))
SCENE = Scene().with_table(OwnTable.of_file("houses.csv", TEXT.encode()))
CUT = "Cut it into 3 classes"


def histogram(values):
    rows = re.findall(r"<tr><td>(.*?)</td><td>(.*?)</td>", str(summary.histogram(pd.Series(values, name="v"))))
    return [(name, int(count)) for name, count in rows]


def test_the_histogram_has_round_ranges_or_single_values():
    assert histogram([k / 10 for k in range(-3, 9)])[2:4] == [("0 to under 0.2", 2), ("0.2 to under 0.4", 2)]
    assert histogram([k / 10 for k in range(-3, 9)])[-2:] == [("0.6 to under 0.8", 2), ("0.8 to under 1", 1)]
    assert histogram([5.0, 3.0, 5.0]) == [("3", 1), ("5", 2)]


@given(st.lists(st.floats(-1e100, 1e100), min_size=2, max_size=30))
def test_the_histogram_counts_every_row(values):
    counts = [count for _, count in histogram(values)]
    assert (sum(counts), len(counts) <= 11) == (len(values), True)


def test_the_data_page_describes_the_number_and_cuts_it_only_when_asked():
    app = data_page(SCENE)
    shown = " ".join(element.proto.body for element in app.get("html"))
    assert f"<dt>Mean</dt><dd>{np.mean(range(1000, 2500, 10)):.0f}</dd>" in shown
    assert ("Classes" in shown, menu(app, "Column to predict").value) == (False, "price")
    app.button_group[0].set_value("classification").run()
    menu(app, "Cut into").select(5).run()
    assert (menu(app, "Class column").value, visitor_of(app).scene.table.y.nunique()) == ("price", 5)
    app.button_group[0].set_value("regression").run()
    assert visitor_of(app).scene.own_table.dataset.y.tolist() == list(range(1000, 2500, 10))


@pytest.mark.parametrize("is_chosen", [False, True])
@pytest.mark.parametrize("page", ["Playground", "Trees", "Bayes", "Evaluate"])
def test_a_page_that_needs_classes_says_so_and_one_press_cuts(page, is_chosen):
    settings = dict.fromkeys(LESSON_DATA if is_chosen else (), SCENE.source)
    tab = next((e.settings for e in entries() if e.page == page and e.tab.inputs(SCENE)), {})
    app = app_at(page, SCENE.with_settings({**settings, **tab})).run()
    in_the_view = "is a number" in str(replies(app))
    assert in_the_view == (is_chosen or page == "Playground")
    assert in_the_view != any("is a number" in text.value for text in app.markdown)
    next(button for button in app.button if button.label == CUT).click().run()
    assert not app.exception
    assert (visitor_of(app).scene.table.y.nunique(), "is a number" in str(replies(app))) == (3, False)
    assert CUT not in [button.label for button in app.button]


def test_choosing_the_table_in_a_lesson_brings_the_button():
    app = app_at("Evaluate", SCENE.with_settings({"evaluate.rows.data": "iris"})).run()
    assert CUT not in [button.label for button in app.button]
    replies(app, set={"evaluate.rows.data": SCENE.source})
    assert CUT in [button.label for button in app.button]


def test_a_lesson_that_only_follows_the_table_in_use_starts_on_its_own():
    for entry in entries():
        if entry.page in ("Trees", "Bayes", "Evaluate"):
            assert [c.default for c in entry.tab.inputs(SCENE) if c.key in LESSON_DATA] == [
                c.default for c in entry.tab.inputs(Scene()) if c.key in LESSON_DATA
            ]


def test_the_data_page_shares_the_number_by_link_and_by_slide():
    linked = open_token(link_token(excerpt(SCENE, "Data"), "Data")).scene.own_table
    (on_a_slide,) = workspace_of(slide_of_page("Data", SCENE, "Houses").steps[0].data).tables.values()
    assert linked.dataset.digest == on_a_slide.dataset.digest == SCENE.own_table.dataset.digest


@pytest.mark.parametrize("page", ["Playground", "Trees", "Bayes", "Evaluate"])
def test_a_page_that_does_not_show_the_table_does_not_share_it(page):
    assert not excerpt(SCENE, page).workspace.tables
