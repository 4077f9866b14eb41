"""Which tree the Prune tab starts from, and at which step."""

from iaa_core.scene import Scene
from pages.lessons.trees import grow, prune
from tests.pages.live.browser import Browser

ON_GROW = {"trees.grow.table": "weather", "trees.grow.method": "c45"}


def after_grow(scene):
    return Browser.on(prune.TAB, Browser.on(grow.TAB, scene).scene)


def test_prune_takes_the_table_and_the_method_of_grow_until_told_not_to():
    tab = after_grow(Scene(ON_GROW))
    assert tab.value("Table") == "weather"
    assert tab.frame["panels"][0]["title"].startswith("C4.5")
    assert "Humidity" in tab.frame["panels"][0]["html"]
    tab.set("As in Grow", False)
    tab = after_grow(tab.scene)
    assert tab.value("Table") == "noisy"
    assert tab.frame["panels"][0]["title"] == "33 leaves, depth 14"


def test_a_link_to_prune_that_does_not_ask_for_the_tree_of_grow_shows_its_own():
    tab = Browser.on(prune.TAB, Scene(ON_GROW | {"trees.grow.rows": "digest"}))
    assert tab.value("Table") == "noisy"
    assert tab.frame["panels"][0]["title"] == "33 leaves, depth 14"


def test_a_link_keeps_its_step_and_another_table_starts_from_the_first():
    tab = Browser.on(grow.TAB, Scene({"trees.grow.step": 2}))
    assert tab.control("Step")["texts"][tab.value("Step")] == "2"
    tab.set("Table", "weather")
    assert tab.control("Step")["texts"][tab.value("Step")] == "1"
