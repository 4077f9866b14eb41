"""Homework plans and the practice record are kept, and stay out of links."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from iaa_core.errors import DataError
from iaa_core.practice.homework.plan import HomeworkPlan
from pages.lessons.excerpt import excerpt
from pages.workspace.formats import links
from pages.workspace.formats.opening import beside
from pages.workspace.formats.storage import Storage, from_record, record
from pages.workspace.practice_record import Attempt, PracticeRecord
from pages.workspace.scene import Scene
from pages.workspace.workspace import Workspace
from tests.pages.workspace.browser import Tab, restored

FROZEN = Path(__file__).parent / "frozen"
PLAN = HomeworkPlan("Week 3", "três tristes tigres", (("split", 2), ("impurity", 1)), "Ana\tSilva\n王小明", 12)
RECORD = PracticeRecord((Attempt(1.5, "bayes", 7, "unsolved"), Attempt(2.0, "split", 0, "alone")))
OTHER = PracticeRecord((Attempt(1.5, "bayes", 7, "helped"), Attempt(3.0, "a-later-kind", 4, "alone")))
BOTH = PracticeRecord((OTHER.attempts[0], RECORD.attempts[1], OTHER.attempts[1]))
SCENE = Scene({"homework": "homework~1", "round": {"at": 2}}, Workspace(homework={"homework~1": PLAN}, record=RECORD))


def test_they_come_back_after_a_reload_and_from_a_file():
    tab = Tab()
    tab.show(SCENE)
    for back in tab.reload(), links.open_file(links.scene_file(SCENE, "Practice")).scene:
        assert back.workspace.items == SCENE.workspace.items


def test_what_this_format_first_stored_still_opens():
    stored = json.loads((FROZEN / "version-2-coursework.json").read_text("utf-8"))
    assert links.open_file(json.dumps(stored["file"]).encode()).scene.workspace.items == SCENE.workspace.items
    assert restored(Storage(), stored["browser"])[0].items == SCENE.workspace.items


def test_a_link_and_the_file_beside_it_hold_nothing_of_them():
    linked = links.open_token(links.link_token(excerpt(SCENE, "Practice"), "Practice")).scene
    saved = links.open_file(links.scene_file(excerpt(SCENE, "Practice"), "Practice")).scene
    for shared in linked, saved:
        assert (shared.workspace.items, {"homework", "round"} & {*shared.settings}) == ({}, set())


def test_opening_a_link_leaves_them_as_they_are():
    scene = beside(SCENE, links.open_token(links.link_token(Scene({"source": "xor"}), "Practice"))).scene
    assert scene.workspace.items == SCENE.workspace.items
    assert scene.settings.items() >= SCENE.settings.items()


def test_a_file_adds_its_plan_once_and_its_record_to_the_one_here():
    other = PLAN._replace(phrase="another phrase")
    opened = links.open_file(links.scene_file(SCENE, "Practice"))
    once = beside(Scene(workspace=Workspace(homework={"homework~1": other}, record=OTHER)), opened).scene
    twice = beside(once, opened).scene
    assert list(twice.workspace.homework.values()) == [other, PLAN._replace(name="Week 3 (2)")]
    assert twice.workspace.homework[twice.settings["homework"]].phrase == PLAN.phrase
    assert twice.workspace.record == BOTH


@pytest.mark.parametrize("keys", [("record", "record~x"), ("record~x", "record")])
def test_the_records_of_two_tabs_become_one(keys):
    tab = Tab()
    tab.records = dict(zip(keys, (record(RECORD), record(OTHER)), strict=True))
    assert tab.reload().workspace.record == BOTH
    assert tab.records == {"record": record(BOTH)}


def test_each_can_be_removed_alone():
    tab = Tab()
    tab.show(SCENE)
    tab.show(replace(SCENE, workspace=SCENE.workspace.without("record")))
    assert tab.reload().workspace.items == {"homework~1": PLAN}
    assert SCENE.workspace.without("homework~1").items == {"record": RECORD}


@pytest.mark.parametrize(
    ("item", "damage"),
    [
        (PLAN, {"counts": [["split", "2"]]}),
        (PLAN, {"phrase": None}),
        (PLAN, {"class_list": "\ud800"}),
        (PLAN, {"versions": 1.5}),
        (RECORD, {"attempts": [[1, "split", -1, "alone"]]}),
        (RECORD, {"attempts": [[float("nan"), "split", 1, "alone"]]}),
        (RECORD, {"attempts": [[1, "split", 1, "perhaps"]]}),
        (RECORD, {"attempts": [[1, "split"]]}),
    ],
)
def test_damage_is_refused(item, damage):
    with pytest.raises(DataError, match="damaged"):
        from_record(record(item) | damage)
