import pytest

from pages.lessons.class_meaning import with_class_meaning
from pages.lessons.contents import entries
from pages.workspace.scene import LESSON_DATA, Scene

SAID = "Yes means that the person cheated on their tax."
ON_TAX, ON_WEATHER = (Scene(dict.fromkeys(LESSON_DATA, table)) for table in ("tax", "weather"))
TABS = {tab.key: tab for tab, _, _ in entries() if any(control.key in LESSON_DATA for control in tab.inputs(ON_TAX))}


@pytest.mark.parametrize("tab", TABS.values(), ids=TABS)
def test_a_tab_says_what_yes_means_on_the_tax_table_alone(tab):
    assert SAID in with_class_meaning(tab.stage(ON_TAX)).caption
    assert with_class_meaning(tab.stage(ON_WEATHER)).caption == tab.stage(ON_WEATHER).caption


@pytest.mark.parametrize("key", ["trees.grow", "bayes.count"])
def test_the_heading_of_the_class_column_says_it_too(key):
    tax, weather = (str(TABS[key].stage(scene).frame().panels) for scene in (ON_TAX, ON_WEATHER))
    assert ("Yes = cheated" in tax, "cheated" in weather) == (True, False)
