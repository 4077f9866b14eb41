import numpy as np
import pandas as pd
import pytest

from iaa_core.data.dataset import Dataset
from pages.bayes import classify as bayes
from pages.bayes import theorem
from pages.bayes.figures import factors
from pages.trees import classify as trees
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.live.browser import Browser
from tests.views.trees.reading import read

INCOME, INCOME_KEY = "Taxable Income (thousands)", "bayes.record.2-3e507793"


def on_tax(settings=()):
    return Browser.on(bayes.TAB, Scene({"bayes.data.table": "tax", **dict(settings)}))


def shown(tab, panel=0):
    return read(tab.frame["panels"][panel]["html"])


def test_numbers_are_typed_and_blanks_are_allowed():
    tab = Browser.on(trees.TAB)
    assert [tab.value(name) for name in ("Refund", "Marital Status", "Taxable Income")] == ["No", "Married", "80000"]
    tab.set("Marital Status", "Single")
    tab.set("Taxable Income", "97,5K")
    assert "97500" in shown(tab, 1)
    assert tab.frame["panels"][1]["title"] == "Its tests and its rule"
    tab.set("Refund", "")
    assert tab.frame["panels"][1]["title"] == "Its tests and its rules"
    assert "Taxable Income" in tab.set("Taxable Income", "lots")["frame"]["notes"][0]
    assert tab.value("Taxable Income") == "lots"


def test_a_wide_table_shows_the_attributes_that_a_link_or_the_visitor_picks():
    data = Dataset(pd.DataFrame(np.arange(240.0).reshape(4, 60)).add_prefix("c"), pd.Series(list("abab")))
    scene = Scene().with_table(OwnTable.of_dataset(data))
    assert sum(control["kind"] == "text" for control in Browser.on(bayes.TAB, scene).last["controls"]) == 8
    tab = Browser.on(bayes.TAB, scene.with_settings({"bayes.classify.attributes": [3, 99, "x", [1]]}))
    assert tab.value("Attributes to fill in") == [3]
    tab.set("Attributes to fill in", [3, 59])
    assert [factor.split("|")[0] for factor in shown(tab).split("× c")[1:]] == ["3 = 3", "59 = 59"]
    tab.set("Attributes to fill in", list(range(60)))
    assert len(tab.value("Attributes to fill in")) == tab.control("Attributes to fill in")["most"] < 60


def test_a_column_that_is_listed_in_thousands_is_typed_in_thousands():
    tab = on_tax()
    assert tab.value(INCOME) == "80"
    for typed, number in [("120", "120"), ("97,5", "97.5"), ("120K", "120")]:
        tab.set(INCOME, typed)
        assert f"{INCOME} = {number}|" in shown(tab)
        assert (tab.value(INCOME), tab.scene.settings[INCOME_KEY]) == (number, f"{number}K")
    tab.set(INCOME, "")
    assert "Taxable Income" not in shown(tab)
    assert "lots" in tab.set(INCOME, "lots")["frame"]["notes"][0]
    assert tab.value(INCOME) == "lots"


@pytest.mark.parametrize(("stored", "number"), [("120000", "120"), ("120K", "120"), ("120", "0.12")])
def test_a_stored_number_is_in_the_unit_of_the_table(stored, number):
    tab = on_tax({INCOME_KEY: stored})
    assert tab.value(INCOME) == number
    assert f"{INCOME} = {number}|" in shown(tab)


@pytest.mark.parametrize("typed", ["80 mil", "120,000", "1/0", "<b>"])
@pytest.mark.parametrize(("module", "steps"), [(trees, True), (trees, False), (bayes, False), (factors, False)])
def test_a_number_that_cannot_be_read_counts_as_blank_and_the_figure_stays_with_a_hint(module, steps, typed):
    tab = Browser.on(module.TAB, Scene({"bayes.data.table": "tax", "trees.classify.steps": steps}))
    label = next(label for label in tab.labels if label.startswith("Taxable Income"))
    blank = tab.set(label, "")["frame"]["panels"]
    frame = tab.set(label, typed)["frame"]
    assert blank
    assert str(frame["panels"]).replace("not read", "blank") == str(blank)
    assert frame["notes"][0].startswith("Taxable Income")
    assert f"“{typed}”" in frame["notes"][0]
    assert frame["notes"][0].endswith("For now it counts as blank.")


def test_the_theorem_stays_while_a_field_cannot_be_read():
    tab = Browser.on(theorem.TAB)
    example = tab.frame["panels"]
    frame = tab.set("Prior: P(meningitis)", "1 em 100")["frame"]
    assert frame["panels"] == example
    assert "the prior is taken as 1/50,000" in frame["notes"][0]
