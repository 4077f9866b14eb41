"""Which tree the Prune tab starts from."""

import pytest
from streamlit.testing.v1 import AppTest

from iaa_core.controls import resolve
from iaa_core.scene import Scene

ON_GROW = {"trees.grow.table": "weather", "trees.grow.method": "c45"}


def script():
    import streamlit as st

    from pages.shell import session
    from pages.shell.trees import tabs

    if "scene" in st.session_state:
        session.set_scene(st.session_state.pop("scene"))
    getattr(tabs, st.session_state["tab"])()


@pytest.fixture
def diagrams(monkeypatch):
    """The first panel of each live view that is shown."""
    shown = []
    monkeypatch.setattr(
        "pages.shell.trees.tabs.live_panel",
        lambda key, render, controls: shown.append(render(resolve(controls({}), {})).panels[0]),
    )
    return shown


def visit(app, *tabs):
    for tab in tabs:
        app.session_state["tab"] = tab
        assert not app.run().exception
    return app


def started(settings):
    app = AppTest.from_function(script, default_timeout=60)
    app.session_state["scene"] = Scene(settings)
    return app


def test_prune_takes_the_table_and_the_method_of_grow_until_told_not_to(diagrams):
    app = visit(started(ON_GROW), "grow", "prune")
    assert app.selectbox[0].value == "weather"
    assert diagrams[-1].title.startswith("C4.5")
    assert "Humidity" in diagrams[-1].content
    app.toggle[0].set_value(False).run()
    visit(app, "grow", "prune")
    assert app.selectbox[0].value == "noisy"
    assert diagrams[-1].title == "33 leaves, depth 14"


def test_a_link_to_prune_that_does_not_ask_for_the_tree_of_grow_shows_its_own(diagrams):
    app = visit(started(ON_GROW | {"trees.grow.rows": "digest"}), "prune")
    assert app.selectbox[0].value == "noisy"
    assert diagrams[-1].title == "33 leaves, depth 14"
