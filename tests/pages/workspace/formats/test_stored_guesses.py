"""A stored table opens as its owner last saw it, although today's reader would guess differently."""

import json
from pathlib import Path

import pytest

from pages.lectures.slides.data import workspace_of
from pages.workspace.editing import Edits
from pages.workspace.formats import links, storage
from pages.workspace.formats.opening import with_drawing_on_board
from pages.workspace.table import OwnTable

FROZEN = Path(__file__).with_name("frozen") / "version-2-guesses.iaa"
CUTS = json.loads(FROZEN.with_name("version-2-cuts.json").read_text())
PRICES = ["1: 100.2 to 130.2"] * 4 + ["2: 140.2 to 170.2"] * 4 + ["3: 180.2 to 210.2"] * 4


def stored(table):
    return storage.from_record(json.loads(json.dumps(storage.record(table))))


def test_a_table_of_version_2_keeps_its_columns_labels_and_axes():
    scene = links.open_file(FROZEN.read_bytes()).scene
    assert scene.points.digest == "78e1f6355e023187f29dc40f"
    for table in scene.own_table, stored(scene.own_table):
        assert list(table.dataset.X) == ["Número", "dose", "a", "b", "stray", "pain"]
        assert (set(table.dataset.y), set(table.dataset.X["pain"].dropna())) == ({"A", "B"}, {"Mild", "Severe"})


def test_the_same_file_opened_afresh_gets_todays_guesses_and_keeps_them():
    fresh = OwnTable.of_file("mixed.csv", links.open_file(FROZEN.read_bytes()).scene.own_table.source.file.unpacked())
    answered = fresh.with_meaning(**fresh.answers["They are different"])
    answered = answered.with_meaning(**answered.answers["It is a class"])
    for table in answered, stored(answered):
        assert list(table.dataset.aside) == ["Número", "stray"]
        assert (set(table.dataset.y), table.dataset.X["grade"].nunique()) == ({"None", "Mild", "Severe", "NA"}, 4)


@pytest.mark.parametrize("edition", CUTS)
def test_a_price_that_an_earlier_release_cut_stays_cut(edition):
    frozen = CUTS[edition]
    linked = links.open_token(frozen["link"]).scene.own_table
    on_a_slide = workspace_of({"upload": frozen["slide"]}).tables["upload"]
    for table in linked, on_a_slide, storage.from_record(frozen["record"]):
        changed = table.with_edits(Edits({0: {0: "51"}})), table.with_target("age").with_target("price")
        for each in table, stored(table), table.without_file(), *changed:
            assert (each.task, each.dataset.y.tolist()) == ("classification", PRICES)
        assert table.with_target("age").task == stored(table.with_task("regression")).task == "regression"
    assert OwnTable.of_file(table.name, table.source.file.unpacked()).task == "regression"


@pytest.mark.parametrize("edition", CUTS)
def test_a_drawing_on_such_a_cut_opens_even_after_the_price_has_become_a_number(edition):
    scene = links.open_token(CUTS[edition]["link"]).scene
    (key,) = scene.workspace.drawings
    as_number = scene.with_changed_table(scene.source, scene.own_table.with_task("regression"))
    assert len(as_number.points) == 0
    for shown in scene, with_drawing_on_board(as_number, key):
        assert (shown.source, len(shown.points), shown.table.y.tolist()) == (scene.source, 13, PRICES)
