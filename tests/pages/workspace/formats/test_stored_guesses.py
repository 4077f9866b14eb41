"""A stored table opens as its owner last saw it, although today's reader would guess differently."""

import json
from pathlib import Path

from pages.workspace.formats import links, storage
from pages.workspace.table import OwnTable

FROZEN = Path(__file__).with_name("frozen") / "version-2-guesses.iaa"


def stored(table):
    return storage.from_record(json.loads(json.dumps(storage.record(table))))


def test_a_table_of_version_2_keeps_its_columns_labels_and_axes():
    scene = links.open_file(FROZEN.read_bytes()).scene
    assert scene.points.digest == "78e1f6355e023187f29dc40f"
    for table in scene.own_table, stored(scene.own_table):
        assert list(table.dataset.X) == ["Número", "dose", "a", "b", "stray", "pain"]
        assert (set(table.dataset.y), set(table.dataset.X["pain"].dropna())) == ({"A", "B"}, {"Mild", "Severe"})


def test_the_same_file_opened_afresh_gets_todays_guesses_and_keeps_them():
    fresh = OwnTable.of_file("mixed.csv", links.open_file(FROZEN.read_bytes()).scene.own_table.source.content)
    answered = fresh.with_meaning(**fresh.answers["They are different"])
    answered = answered.with_meaning(**answered.answers["It is a class"])
    for table in answered, stored(answered):
        assert list(table.dataset.aside) == ["Número", "stray"]
        assert (set(table.dataset.y), table.dataset.X["grade"].nunique()) == ({"None", "Mild", "Severe", "NA"}, 4)
