import numpy as np
import pandas as pd
from streamlit.testing.v1 import AppTest

from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.scene import Scene


def script():
    import streamlit as st

    from pages.widgets import state
    from pages.widgets.messages import explaining
    from pages.widgets.record import record_inputs

    if "scene" in st.session_state:
        state.set_scene(st.session_state.pop("scene"))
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
