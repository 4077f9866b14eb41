"""Evaluate does not use the board's own settings, and says so."""

import pytest

from pages.evaluate.tabs import TABS
from pages.lessons.excerpt import excerpt
from pages.workspace.scene import Scene

ON_POINTS = {"evaluate.rows.data": "points"}
SAID = "applies only to the Playground"


@pytest.mark.parametrize("tab", TABS, ids=lambda tab: tab.key)
@pytest.mark.parametrize(
    ("setting", "label"),
    [
        ({"features": ["x", "y", "xy"]}, "Features"),
        ({"degree": 3}, "Polynomial degree"),
        ({"test": 0.3}, "Held-out points"),
        ({"balance": "weights"}, "Balance"),
    ],
)
def test_every_tab_names_a_setting_that_it_does_not_use(tab, setting, label):
    assert f"Your choice of “{label}” {SAID}" in tab.stage(Scene(ON_POINTS | setting)).caption


def test_several_settings_share_one_sentence_which_a_link_keeps():
    scene = Scene(ON_POINTS | {"degree": 2, "balance": "oversample"})
    caption = TABS[0].stage(scene).caption
    assert f"“Polynomial degree” and “Balance” {SAID}" in caption
    assert TABS[0].stage(excerpt(scene, "Evaluate")).caption == caption


@pytest.mark.parametrize(
    "settings",
    [
        ON_POINTS,
        ON_POINTS | {"features": ["y", "x"], "degree": 1, "test": 0, "balance": "none", "gallery": True},
        {"evaluate.rows.data": "iris", "degree": 3},
        {"evaluate.rows.data": "noisy", "degree": 3},
    ],
)
def test_nothing_is_said_of_the_usual_settings_or_of_other_data(settings):
    assert SAID not in TABS[0].stage(Scene(settings)).caption
