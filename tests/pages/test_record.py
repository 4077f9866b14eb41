import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from iaa_core.controls import resolve
from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.scene import Scene
from tests.views.trees.reading import read


def script():
    import streamlit as st

    from pages.shell import session
    from pages.shell.messages import explaining
    from pages.shell.record import record_inputs

    if "scene" in st.session_state:
        session.set_scene(st.session_state.pop("scene"))
    with explaining():
        st.session_state["record"] = record_inputs("bayes", st.session_state["data"])


def started(data, settings=()):
    app = AppTest.from_function(script, default_timeout=60)
    app.session_state["data"], app.session_state["scene"] = data, Scene(dict(settings))
    return app.run()


def test_numbers_are_typed_and_blanks_are_allowed():
    app = started(load_table("tax"))
    assert app.session_state["record"] == {0: "No", 1: "Married", 2: 80_000}
    app.selectbox[0].select("").run()
    app.text_input[0].input("97,5K").run()
    assert app.session_state["record"] == {0: None, 1: "Married", 2: 97_500}
    app.text_input[0].input("lots").run()
    assert "Taxable Income" in app.warning[0].value
    assert app.text_input[0].value == "lots"


def test_a_wide_table_shows_the_attributes_that_a_link_or_the_visitor_picks():
    data = Dataset(pd.DataFrame(np.arange(120.0).reshape(2, 60)).add_prefix("c"), pd.Series(["a", "b"]))
    assert len(started(data).text_input) == 8
    app = started(data, {"bayes.classify.attributes": [3, 99, "x", [1]]})
    app.multiselect[0].select(59).run()
    assert app.session_state["record"] == {3: 3.0, 59: 59.0}


INCOME = "bayes.record.2-3e507793"


def classify_tab():
    import streamlit as st

    from pages.shell import session
    from pages.shell.bayes import tabs
    from pages.shell.messages import explaining

    if "scene" in st.session_state:
        session.set_scene(st.session_state.pop("scene"))
    with explaining():
        tabs.classify()
    st.session_state["settings"] = dict(session.scene().settings)


@pytest.fixture
def classified(monkeypatch):
    """classified(settings) opens Bayes, Classify on the tax table, and gives the app and the factors that it shows."""
    shown = []

    def live_panel(key, render, controls):
        shown[:] = [read(render(resolve(controls, {})).panels[0].content)]

    def start(settings):
        app = AppTest.from_function(classify_tab, default_timeout=60)
        app.session_state["scene"] = Scene({"bayes.data.table": "tax", **settings})
        return app.run(), shown

    monkeypatch.setattr("pages.shell.bayes.tabs.live_panel", live_panel)
    return start


def test_a_column_that_is_listed_in_thousands_is_typed_in_thousands(classified):
    app, shown = classified({})
    assert (app.text_input[0].label.replace("\\", ""), app.text_input[0].value) == ("Taxable Income (thousands)", "80")
    for typed, number in [("120", "120"), ("97,5", "97.5"), ("120K", "120")]:
        app.text_input[0].input(typed).run()
        assert f"Taxable Income (thousands) = {number}|" in shown[0]
        assert (app.text_input[0].value, app.session_state["settings"][INCOME]) == (number, f"{number}K")
    app.text_input[0].input("").run()
    assert "Taxable Income" not in shown[0]
    app.text_input[0].input("lots").run()
    assert "lots" in app.warning[0].value
    assert app.text_input[0].value == "lots"


@pytest.mark.parametrize(("stored", "number"), [("120000", "120"), ("120K", "120"), ("120", "0.12")])
def test_a_stored_number_is_in_the_unit_of_the_table(classified, stored, number):
    app, shown = classified({INCOME: stored})
    assert app.text_input[0].value == number
    assert f"Taxable Income (thousands) = {number}|" in shown[0]
