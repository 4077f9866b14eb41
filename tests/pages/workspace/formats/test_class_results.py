"""The results of a class are kept like any other item, and stay out of all that goes to other people."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from iaa_core.data.generators import generate
from iaa_core.errors import DataError
from pages.lectures.slides.data import packed, workspace_of
from pages.lessons.excerpt import excerpt
from pages.workspace.class_results import ClassResults, CountedAnswer, CountedPart, CountedQuestion
from pages.workspace.formats import links
from pages.workspace.formats.document import PAGES
from pages.workspace.formats.opening import beside
from pages.workspace.formats.storage import Storage, from_record, record
from pages.workspace.scene import Scene
from pages.workspace.workspace import OwnLecture, Workspace
from tests.pages.workspace.browser import Tab, restored

FROZEN = json.loads((Path(__file__).parent / "frozen/version-2-class.json").read_text("utf-8"))
KEY = "class~a1"
STORED = FROZEN["browser"][KEY]
TESTS = (
    CountedAnswer("Car type", True, "", (12, 24)),
    CountedAnswer("Customer number", False, "A new customer has a new number.", (16, 6)),
)
OPINIONS = CountedAnswer("=1+1", None, "", (9,)), CountedAnswer("Não", None, "", (0,))
QUESTIONS = (
    CountedQuestion("Which test is best?", (CountedPart("The best test", (28, 30), TESTS),)),
    CountedQuestion("Is <b>João</b> *right*?", (CountedPart("", (9,), OPINIONS),)),
)
RESULTS = ClassResults("Class of 4 January 2027, 10:15", 31, QUESTIONS)
SCENE = Scene(workspace=Workspace().with_item(KEY, RESULTS))


def test_what_this_format_first_stored_still_opens():
    assert links.open_file(json.dumps(FROZEN["file"]).encode()).scene.workspace.items == {KEY: RESULTS}
    assert restored(Storage(), FROZEN["browser"])[0].items == {KEY: RESULTS}


def test_a_file_has_the_field_only_if_it_has_a_class():
    assert json.loads(links.scene_file(SCENE, "Data"))["class_results"] == FROZEN["file"]["class_results"]
    assert "class_results" not in json.loads(links.scene_file(Scene(), "Data"))


def test_each_question_replaces_the_record_and_nothing_is_sent_back():
    storage, workspace = Storage(), Workspace()
    for count in 1, 2:
        workspace = storage.with_news([(count, KEY, STORED | {"questions": STORED["questions"][:count]})], workspace)
        assert workspace.items == {KEY: RESULTS._replace(questions=QUESTIONS[:count])}
        assert storage.message(workspace, [])["changes"] == []


def test_it_is_renamed_and_removed_and_outlives_the_removal_of_another_item():
    tab, lecture = Tab(), OwnLecture("Week 1", "")
    both = SCENE.workspace.with_item("mine~1", lecture)
    tab.show(replace(SCENE, workspace=both.renamed(KEY, "Monday").without("mine~1")))
    assert tab.records == {KEY: STORED | {"name": "Monday"}}
    assert tab.reload().workspace.items == {KEY: RESULTS._replace(name="Monday")}
    tab.show(replace(SCENE, workspace=both.without(KEY)))
    assert tab.reload().workspace.items == {"mine~1": lecture}


def test_a_file_adds_it_once_beside_another_class_with_its_key_and_name():
    other, opened = RESULTS._replace(joined=40), links.open_file(links.scene_file(SCENE, "Data"))
    once = beside(Scene(workspace=Workspace().with_item(KEY, other)), opened).scene
    items = beside(once, opened).scene.workspace.items
    assert list(items.values()) == [other, RESULTS._replace(name=f"{RESULTS.name} (2)")]
    assert all(key.startswith("class~") for key in items)


@pytest.mark.parametrize("page", PAGES)
def test_no_page_shares_it(page):
    shown = excerpt(SCENE.with_drawing(SCENE.origin.key, generate("xor", 40)), page)
    assert b"Car type" not in links.scene_file(shown, page)
    assert links.open_token(links.link_token(shown, page)).scene.workspace.class_results == {}


def test_a_slide_cannot_hold_it():
    with pytest.raises(DataError, match="damaged"):
        workspace_of({KEY: packed(RESULTS)})


def test_classes_that_are_too_much_for_one_file_go_in_several_that_open():
    part = CountedPart("", (1,), (CountedAnswer("a", True, "", (1,)),) * 20)
    long = RESULTS._replace(questions=(CountedQuestion("", (part,)),) * 500)
    workspace = Workspace(class_results={f"class~{i}": long._replace(name=str(i)) for i in range(10)})
    with pytest.raises(DataError, match="more points or other values"):
        links.open_file(links.scene_file(Scene({}, workspace), "Data"))
    files = [links.scene_file(Scene({}, part), "Data") for part in links.in_files(workspace)]
    assert [key for file in files for key in links.open_file(file).scene.workspace.items] == list(workspace.items)


def test_classes_count_towards_the_items_of_a_file():
    many = FROZEN["file"] | {"class_results": {f"class~{i}": STORED for i in range(501)}}
    with pytest.raises(DataError, match="can hold 500"):
        links.open_file(json.dumps(many).encode())


def with_part(answered=(3,), **changes):
    row = {"answer": "A", "right": True, "slip": "", "counts": [3]} | changes
    return {"questions": [{"text": "Why?", "parts": [{"label": "", "answered": answered, "rows": [row]}]}]}


@pytest.mark.parametrize(
    "damage",
    [
        {"joined": -1},
        {"questions": with_part()["questions"] * 501},
        with_part(counts=[-1]),
        with_part(counts=[1.5]),
        with_part(counts=[10**30]),
        with_part(counts=[3, 3]),
        with_part([], counts=[]),
        with_part([3, 3, 3], counts=[3, 3, 3]),
        with_part(right="yes"),
        with_part(slip=None),
        with_part(answer="\ud800"),
    ],
)
def test_damage_is_refused(damage):
    assert from_record(record(RESULTS) | with_part()).questions[0].text == "Why?"
    with pytest.raises(DataError, match="damaged"):
        from_record(STORED | damage)
    with pytest.raises(DataError, match="damaged"):
        links.open_file(json.dumps(FROZEN["file"] | {"class_results": {KEY: STORED | damage}}).encode())
