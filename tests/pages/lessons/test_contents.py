"""What holds for every tab."""

import inspect
import sys

import pytest

from iaa_core.cache import CACHE
from iaa_core.controls import Button, Choice, Slider
from pages.lectures.slides.views import VIEWS
from pages.lessons.contents import FIGURES, entries
from pages.lessons.source import listing
from pages.workspace.scene import Scene
from tests.conftest import ROOT
from tests.pages.stages import finished_stage

TABS = [entry.tab for entry in entries()] + [tab for tabs in FIGURES.values() for tab in tabs]
every_tab = pytest.mark.parametrize("tab", TABS, ids=[f"{tab.key} {tab.title}" for tab in TABS])


def test_every_tab_has_a_file_of_its_own_and_a_line_in_the_contents():
    files = [path for path in ROOT.glob("pages/**/*.py") if "\nTAB = " in path.read_text("utf-8")]
    modules = [sys.modules.get(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in files]
    assert sorted(id(getattr(module, "TAB", None)) for module in modules) == sorted(map(id, TABS))


def test_a_slide_can_name_every_tab():
    assert len(VIEWS) == len(TABS) + 1  # and the Playground


@every_tab
def test_a_tab_is_drawn_without_a_browser(tab):
    stage = finished_stage(tab, Scene())
    assert (bool(stage.frame().panels), stage.frame().hint) == (True, "")
    keys = [control.key for control in stage.controls]
    assert len(set(keys)) == len(keys)


def scenes(tab):
    """The tab as it opens, and then with each of its controls changed in turn."""
    yield Scene()
    for control in finished_stage(tab, Scene()).shown:
        if isinstance(control, Choice | Slider):
            values = control.options if isinstance(control, Choice) else (control.stops[-1], control.stops[0])
            yield from (Scene({control.key: value}) for value in values)
        elif isinstance(control, Button):
            yield Scene(control.sets)


@every_tab
def test_the_code_on_show_is_core_code_that_the_tab_runs(tab):
    functions = [inspect.unwrap(getattr(part, "fget", part)) for part in tab.code]
    assert 1 <= len(functions) <= 6
    outside_the_core = [function for function in functions if not function.__module__.startswith("iaa_core.")]
    assert outside_the_core == []
    unseen = {function.__code__ for function in functions}
    for scene in scenes(tab):
        CACHE.clear()
        sys.setprofile(lambda frame, event, argument: unseen.discard(frame.f_code))
        try:
            finished_stage(tab, scene).frame()
        finally:
            sys.setprofile(None)
        if not unseen:
            break
    assert [code.co_qualname for code in unseen] == []


@every_tab
def test_the_code_on_show_stands_in_the_file_that_it_names(tab):
    for path, source in listing(tab.code):
        lines = {line.strip() for line in (ROOT / path).read_text("utf-8").splitlines()}
        assert [line for line in source.splitlines() if line.strip() not in lines and "# In class" not in line] == []
