"""What a browser keeps comes back as it was left."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from iaa_core import DataError, read_dataset
from iaa_core.data.builtin import load_table
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from pages.workspace.drawings import Drawing
from pages.workspace.editing import Edits
from pages.workspace.formats import links, version_1
from pages.workspace.formats.opening import beside
from pages.workspace.formats.storage import Storage, record
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from pages.workspace.workspace import OwnLecture, Workspace
from tests.data.readers.helpers import cells
from tests.pages.workspace.browser import Tab, restored

FROZEN = Path(__file__).parent / "frozen"
DRAWN = generate("xor", 30)


def tab_with(name, content):
    tab = Tab()
    tab.show(Scene().with_table(OwnTable.of_file(name, content)))
    return tab


def large_file(rows=9_000):
    numbers = np.random.RandomState(0).random_sample((rows, 12)).round(8)
    return pd.DataFrame(numbers).add_prefix("v").assign(kind=np.arange(rows) % 2).to_csv(index=False).encode()


def test_every_course_file_comes_back_with_its_reading_its_edits_and_its_drawing(samples):
    for name in pd.read_csv(samples / "MANIFEST.tsv", sep="\t")["file"]:
        tab = tab_with(name, (samples / name).read_bytes())
        original = tab.scene.table
        tab.change_table(lambda table: table.with_edits(Edits(deleted=(1,))))
        tab.show(left := tab.scene.with_drawing(tab.scene.origin.key, DRAWN))
        back = tab.reload()
        assert (back.table.digest, back.table.name, back.table.notes) == (left.table.digest, name, left.table.notes)
        assert (back.own_table.cells.names, back.points.digest) == (left.own_table.cells.names, DRAWN.digest)
        assert back.own_table.without_edits().dataset.digest == original.digest != back.table.digest
        assert back.own_table.without_file().dataset.digest == back.table.digest


def test_a_cut_class_keeps_its_numbers_through_a_reload_a_link_and_a_file(samples):
    tab = tab_with("salaries.csv", (samples / "Banco de Dados 2.csv").read_bytes())
    numbers = tab.scene.own_table.reading.values.columns["Salario"].tolist()
    tab.change_table(lambda table: table.with_target("Salario").with_task("classification"))
    left = tab.scene
    linked, saved = links.open_token(links.link_token(left, "Data")), links.open_file(links.scene_file(left, "Data"))
    for back in tab.reload(), linked.scene, saved.scene:
        assert back.own_table.reading.values.columns["Salario"].tolist() == numbers
        assert (back.table.y.tolist(), back.table.y.nunique()) == (left.table.y.tolist(), 3)


def test_rows_without_a_class_are_kept(samples):
    tab = tab_with("penguins.csv", (samples / "penguins.csv").read_bytes())
    tab.change_table(lambda table: table.with_target("sex"))
    assert len(tab.reload().table.y) == 333
    tab.change_table(lambda table: table.with_target("species").with_edits(Edits(added=({2: "40"},))))
    assert (len(tab.reload().table.y), len(tab.scene.own_table.cells)) == (344, 345)
    tab.change_table(lambda table: table.with_edits(Edits({344: {0: "Gentoo"}})))
    assert tab.reload().table.X["bill_length_mm"].iloc[-1] == 40


def test_an_edited_table_outlives_another_file_and_an_edit_of_a_built_in_one():
    tab, iris = tab_with("first.csv", b"u,c\n1,a\n2,b\n"), OwnTable.of_dataset(load_table("iris"))
    tab.change_table(lambda table: table.with_edits(Edits({0: {0: "7"}})))
    tab.show(tab.scene.with_table(OwnTable.of_file("second.csv", b"u,c\n8,a\n2,b\n")))
    tab.show(tab.scene.with_source("iris").with_changed_copy(iris, iris.with_edits(Edits({0: {0: "9"}}))))
    tables = tab.reload().workspace.tables.values()
    assert {table.name: table.dataset.X.iloc[0, 0] for table in tables} == {"first.csv": 7, "second.csv": 8, "Iris": 9}


def test_the_server_holds_a_large_file_only_while_its_table_is_in_use():
    tab = tab_with("large.csv", large_file())
    tab.change_table(lambda table: table.with_edits(Edits({0: {0: "7"}})))
    key, digest = tab.scene.source, tab.scene.table.digest
    assert len(tab.parts) > 1
    assert tab.reload().table.digest == digest
    tab.show(tab.scene.with_source("moons"))
    for scene in tab.scene, tab.reload():
        assert scene.workspace.tables[key].source.file is None
    with pytest.raises(DataError, match="on its way"):
        links.scene_file(tab.scene, "Data")
    tab.show(tab.scene.with_source(key))
    assert (tab.scene.table.digest, tab.scene.table.X["v0"][0]) == (digest, 7)


def test_a_large_file_stays_on_the_server_until_the_browser_has_all_of_it():
    workspace, storage = Scene().with_table(OwnTable.of_file("", large_file())).workspace, Storage()
    (change,) = storage.message(workspace, [])["changes"]
    for report in None, {"ack": change["seq"], "lacking": change["record"]["parts"][-1:]}:
        if report:
            storage.take(report, workspace)
        assert storage.lightened(workspace, []).tables[change["key"]].source.file is not None


@pytest.mark.parametrize("damage", [None, "AAAA", "eJwDAAAAAAE="], ids=["missing", "garbled", "other bytes"])
def test_a_file_that_the_browser_lost_is_asked_for_and_its_edits_return_with_it(damage):
    tab = tab_with("large.csv", large_file())
    tab.change_table(lambda table: table.with_edits(Edits({0: {0: "7"}})))
    key = tab.scene.source
    tab.parts[next(iter(tab.parts))] = damage
    assert "Open the same file again" in tab.reload().origin.problem
    assert tab.scene.with_table(OwnTable.of_file("large.csv", large_file())).dataset(key).X["v0"][0] == 7


def test_a_record_that_cannot_be_read_is_counted_and_left_alone():
    good = record(OwnTable.of_file("a.csv", b"u,c\n1,a\n2,b\n"))
    good = json.loads(json.dumps(good))
    records = {"upload~1": good, "upload~2": good | {"version": 3}, "upload~3": good | {"edits": 1}, "blank": 0}
    storage = Storage()
    workspace, unreadable = restored(storage, records)
    assert (list(workspace.items), unreadable, storage.message(workspace, [])["changes"]) == (["upload~1"], 3, [])


def test_what_another_tab_has_added_changed_and_removed_is_taken_in_once_and_not_sent_back():
    tab = tab_with("first.csv", b"u,c\n1,a\n2,b\n")
    tab.show(tab.scene.with_drawing("blank", DRAWN))
    lecture, fewer = OwnLecture("Mine", "text"), Drawing("Fewer", Points(DRAWN.xy[:1], DRAWN.labels[:1]))
    news = [(1, tab.scene.source, None), (2, "blank", record(fewer)), (3, "mine~1", record(lecture)), (4, "x", {})]
    workspace = tab.storage.with_news(news, tab.scene.workspace)
    assert (list(workspace.items), workspace.drawings["blank"].points.digest) == (
        ["blank", "mine~1"],
        fewer.points.digest,
    )
    message = tab.storage.message(workspace, [])
    assert (message["changes"], message["heard"], tab.storage.unreadable) == ([], 4, {"x"})
    renamed = workspace.renamed("mine~1", "New name")
    assert tab.storage.with_news(news, renamed) is renamed


def test_a_file_that_another_tab_was_still_writing_is_asked_for_again():
    tab = tab_with("large.csv", large_file())
    name, part = tab.parts.popitem()
    workspace = tab.reload().workspace
    assert tab.scene.own_table.source.lost
    tab.parts[name] = part
    tab.show(Scene(tab.scene.settings, tab.storage.take({"ack": 0, "lacking": []}, workspace)))
    assert len(tab.scene.table.y) == 9_000


def test_work_that_is_too_much_for_one_file_is_saved_whole_in_several(monkeypatch):
    scene = Scene()
    for rows in 300, 301, 302:
        scene = scene.with_table(OwnTable.of_file(f"{rows}.csv", large_file(rows)))
        scene = scene.with_drawing(scene.origin.key, replace(DRAWN, xy=DRAWN.xy + rows))
    monkeypatch.setattr(links, "LIMITS", replace(links.LIMITS, max_bytes=2.5 * len(large_file(300))))
    parts, there = links.in_files(scene.workspace), Scene()
    for part in parts:
        there = beside(there, links.open_file(links.scene_file(replace(scene, workspace=part), "Data"))).scene
    assert [len(part.tables) for part in parts] == [2, 1]
    for ours, theirs in zip(scene.own_tables, there.own_tables, strict=True):
        was, now = scene.with_source(ours), there.with_source(theirs)
        assert (now.own_table, now.points.digest) == (was.own_table, was.points.digest)


def test_more_drawings_than_one_file_can_hold_are_saved_too():
    workspace = Workspace(drawings={f"blank~{i}": Drawing(str(i), DRAWN) for i in range(520)})
    files = [links.scene_file(Scene({}, part), "Data") for part in links.in_files(workspace)]
    assert [key for file in files for key in links.open_file(file).scene.workspace.items] == list(workspace.items)


def test_what_version_1_left_in_a_tab_opens_whole():
    scene = version_1.left_in_tab((FROZEN / "version-1-tab.json").read_text())
    assert (scene.table.name, scene.settings["tree.max_depth"]) == ("pets.csv", 5)
    assert cells(scene.table) == {
        "kg/m": [4.5, 30, 12, 3],
        "height": [25, 60, 45, 22],
        "coat": ["long", None, "short", "short"],
        "kind": ["cat", "dog", "dog", "cat"],
    }
    assert scene.table.aside["name"].tolist() == ["Tom", "Rex", "Ada", "Kit"]
    assert (len(scene.points), len(scene.with_source("blank").points)) == (5, 2)


@pytest.mark.parametrize("table", ["", "not base64", "AAAA"])
def test_points_that_version_1_kept_without_their_table_are_shown(table):
    kept = json.loads((FROZEN / "version-1-tab.json").read_text()) | {"table": table}
    scene = version_1.left_in_tab(json.dumps(kept))
    assert (len(scene.points), scene.points.axes, len(scene.workspace.drawings)) == (5, ("kg/m", "height"), 2)


@pytest.mark.parametrize("classes", ["abab", "1212", ["0.5", "1", "0.5", "1"], ["true", "1", "true", "1"]])
@pytest.mark.parametrize(("target", "bins"), [("y", None), ("u", 2), ("kind", None)])
def test_a_table_of_version_1_gives_the_models_the_same_rows(classes, target, bins, tmp_path):
    (tmp_path / "t").write_text("u,v,kind,y\n1.5,-0.0,p,{}\n2.5,,q,{}\n3.5,1e-9,,{}\n4.5,7,p,{}\n".format(*classes))
    table = read_dataset(tmp_path / "t", target, bins=bins)
    assert version_1.migrated({"source": "upload"}, table, {}).table.digest == table.digest


def test_so_does_every_course_file_of_version_1(samples):
    for name in pd.read_csv(samples / "MANIFEST.tsv", sep="\t")["file"]:
        table = read_dataset(samples / name)
        migrated = version_1.migrated({"source": "upload"}, table, {}).table
        assert (migrated.digest, migrated.notes, list(migrated.aside)) == (table.digest, table.notes, list(table.aside))


def opens_as_frozen(scene):
    assert cells(scene.table) == {
        "weight": [4.5, 31.5, 3, 9],
        "height": [25, 60, 22, None],
        "kind": ["cat", "dog", "cat", "cat"],
        "age": ["1: 1 to 2", "2: 7 to 9", "1: 1 to 2", "2: 7 to 9"],
    }
    assert scene.own_table.reading.values.columns["age"].tolist() == [1, 9, 2, 7]
    assert (scene.table.name, scene.settings["tree.max_depth"]) == ("pets.csv", 5)
    assert scene.points.xy.tolist() == [[4.5, 25], [31.5, 60], [3, 22], [10, 40]]


def test_the_frozen_examples_of_version_2_open_whole():
    opens_as_frozen(links.open_token((FROZEN / "version-2.link").read_text().strip()).scene)
    stored, tab = json.loads((FROZEN / "version-2-browser.json").read_text()), Tab()
    tab.records, tab.scene = stored["records"], Scene(stored["settings"])
    for scene in tab.reload(), links.open_file((FROZEN / "version-2.iaa").read_bytes()).scene:
        opens_as_frozen(scene)
        assert cells(scene.own_table.without_edits().dataset)["weight"] == [4.5, 30, 12, 3]
        assert [item.name for item in scene.workspace.items.values()] == ["pets.csv", "Drawing on pets.csv", "Crosses"]
        assert scene.with_source("blank").points.digest == DRAWN.digest
