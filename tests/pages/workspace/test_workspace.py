"""Whatever a visitor does, what they have made stays, until they remove it."""

import io
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from iaa_core import read_dataset
from iaa_core.data.builtin import load_table
from iaa_core.data.generators import generate
from iaa_core.data.points import MOST_POINTS
from iaa_core.data.writing import points_csv
from pages.lessons.excerpt import excerpt
from pages.playground.stage import playground_stage
from pages.workspace.editing import Edits
from pages.workspace.formats import links, version_1
from pages.workspace.formats.opening import SHARED, beside, with_drawing_on_board
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.workspace.browser import Tab


def file(number=0):
    rows = (f"{i + 0.5},{(i * 7 + number) % 11}.25,{i * i}.5,{'pq'[i % 2]},{'ab'[i // 4]}\n" for i in range(8))
    return OwnTable.of_file("mine.csv", f"u,v,w,sort,class\n{''.join(rows)}".encode())


def draw(scene, x, erase=()):
    """Add a point of the first class at (x, 1), as the board does."""
    old = scene.points
    xy, labels = np.delete(old.xy, erase, 0), np.delete(old.labels, erase)
    points = replace(old, xy=np.vstack([xy, [x, 1]]), labels=np.append(labels, 0))
    return scene.with_drawing(scene.drawing_key(scene.origin.key), points)


def change(scene, changed):
    return scene.with_changed_table(scene.source, changed(scene.own_table))


def opening(mine, theirs, page="Playground"):
    return beside(mine, links.open_token(links.link_token(excerpt(theirs, page), page)), SHARED)


def rows(points):
    return Counter(zip(map(tuple, points.xy.tolist()), (points.classes[k] for k in points.labels), strict=True))


def on_u_and_v():
    return Scene({"x": "u", "y": "v"}).with_table(file())


def test_another_file_is_added_and_the_same_file_is_not():
    scene = change(Scene().with_table(file()), lambda table: table.with_edits(Edits({0: {0: "9"}})))
    scene = scene.with_table(file(1)).with_table(file()).with_table(file(1))
    assert list(scene.own_tables.values()) == ["mine.csv", "mine.csv (2)", "mine.csv (3)"]
    assert [table.dataset.X["u"][0] for table in scene.workspace.tables.values()] == [9, 0.5, 0.5]
    assert scene.table.name == "mine.csv (2)"


def test_no_number_of_drawings_pushes_one_out():
    scene = Scene({"size": 10})
    for seed in range(31):
        scene = draw(draw(scene.with_settings({"seed": seed, "source": "xor"}), 0).with_source("moons"), 0)
    assert len({drawing.name for drawing in scene.workspace.drawings.values()}) == 62


@pytest.mark.parametrize(
    "edits",
    [Edits({3: {0: "99"}}), Edits({0: {0: "99"}}), Edits({3: {4: "c"}}), Edits(deleted=(5,)), Edits({3: {1: ""}})],
    ids=["a number", "in the erased row", "a new class", "a row less", "a gap"],
)
def test_a_drawing_on_a_table_follows_an_edit_and_keeps_its_own_changes(edits):
    scene = change(draw(on_u_and_v(), 2.0, erase=[0]), lambda table: table.with_edits(edits))
    table = scene.origin.points
    expected = rows(replace(table, xy=table.xy[1:], labels=table.labels[1:])) + Counter([((2.0, 1.0), "a")])
    assert rows(scene.points) == expected
    assert scene.points.view.right >= table.xy[:, 0].max()


def test_a_drawing_follows_a_cut_whose_ranges_move():
    scene = draw(change(on_u_and_v(), lambda table: table.with_target("w").with_cut(3)), 2.0)
    scene = change(scene, lambda table: table.with_edits(Edits({0: {2: "-3"}})))
    assert scene.points.classes == scene.origin.points.classes
    assert (scene.points.classes[0], len(scene.points), scene.points.labels[-1]) == ("1: -3 to 4.5", 9, 0)


def test_a_drawing_belongs_to_its_class_column_and_comes_back_with_it():
    drawn = draw(on_u_and_v(), 2.0)
    other = change(drawn, lambda table: table.with_target("sort"))
    assert (len(other.points), other.points.classes) == (8, ("p", "q"))
    (key,) = other.workspace.drawings
    for back in change(other, lambda table: table.with_target("class")), with_drawing_on_board(other, key):
        assert (back.points.digest, back.table.y.name) == (drawn.points.digest, "class")


def test_a_table_comes_back_on_the_axes_of_its_drawing_whatever_the_default_is():
    plain = Scene().with_table(OwnTable.of_dataset(load_table("penguins")))
    drawn = draw(plain.with_settings({"x": "body_mass_g", "y": "flipper_length_mm"}), 40.0)
    edited = change(drawn, lambda table: table.with_edits(Edits({0: {1: "391"}})))
    unset = Scene({"source": drawn.source}, edited.workspace)
    assert unset.origin.key == drawn.origin.key != plain.origin.key
    assert len(unset.points) == 343


def test_a_drawing_on_a_built_in_table_goes_with_its_copy():
    drawn, copy = draw(Scene({"source": "iris"}), 2.0), OwnTable.of_dataset(load_table("iris"))
    edited = drawn.with_changed_copy(copy, copy.with_edits(Edits(deleted=(0, 1))))
    assert (len(edited.points), len(edited.with_source("iris").points)) == (149, 151)


def test_erased_rows_stay_erased_when_every_coordinate_changes():
    components = {"x": "Principal component 1", "y": "Principal component 2"}
    drawn = draw(Scene(components).with_table(OwnTable.of_dataset(load_table("iris"))), 2.0, erase=range(50))
    edited = change(drawn, lambda table: table.with_edits(Edits(deleted=(149,))))
    assert np.bincount(edited.points.labels).tolist() == [1, 50, 49]


def test_a_drawing_follows_edits_that_are_made_while_its_axis_is_set_aside():
    scene = change(draw(on_u_and_v(), 2.0), lambda table: table.with_role("u", "aside"))
    scene = change(scene, lambda table: table.with_edits(Edits(deleted=(0, 1))))
    assert len(change(scene, lambda table: table.with_role("u", "feature")).points) == 7


def test_a_drawing_stays_with_its_sheet():
    book, frame = io.BytesIO(), pd.read_csv(io.BytesIO(file().source.file.unpacked()))
    with pd.ExcelWriter(book) as writer:
        frame.to_excel(writer, sheet_name="train", index=False)
        frame[2:6].to_excel(writer, sheet_name="test", index=False)
    drawn = draw(Scene().with_table(OwnTable.of_file("book.xlsx", book.getvalue())), 2.0, erase=range(8))
    other = change(drawn, lambda table: table.with_layout(sheet="test"))
    back = change(other, lambda table: table.with_layout(sheet="train"))
    assert (len(other.points), len(back.points), len(opening(Scene(), drawn).scene.points)) == (4, 1, 1)


def test_opening_a_drawing_never_gives_its_table_a_class_that_it_cannot_have():
    scene = change(draw(on_u_and_v(), 2.0), lambda table: table.with_layout(header=False))
    away = scene.workspace.with_item(scene.source, scene.own_table.at_rest(with_content=False))
    for workspace in scene.workspace, away:
        shown = with_drawing_on_board(Scene({}, workspace), *workspace.drawings)
        assert (len(shown.points), shown.workspace.tables) == (9, scene.workspace.tables)


def test_a_drawing_outlives_its_table():
    drawn = draw(on_u_and_v(), 2.0)
    scene = replace(drawn, workspace=drawn.workspace.without(drawn.source))
    (key,) = scene.workspace.items
    assert with_drawing_on_board(scene, key).points.digest == drawn.points.digest


@pytest.mark.parametrize("chosen", [{"source": "blank"}, {"size": 20, "noise": 0.05}, {"source": "iris"}])
def test_a_drawing_opens_on_the_data_that_it_was_made_on(chosen):
    drawn = draw(Scene(chosen), 2.0)
    (key,) = drawn.workspace.drawings
    back = with_drawing_on_board(Scene({"source": "xor"}, drawn.workspace), key)
    assert (back.source, back.points.digest) == (drawn.source, drawn.points.digest)


def test_restoring_the_original_points_keeps_the_drawing_and_undo_takes_it_back():
    drawn = draw(Scene(), 2.0)
    key = drawn.origin.key
    restored = replace(drawn, workspace=drawn.workspace.renamed(key, "Mine")).with_drawing(key, None)
    assert (len(restored.points), [d.name for d in restored.workspace.drawings.values()]) == (200, ["Mine"])
    undone = restored.with_drawing(key, drawn.points)
    assert (len(undone.points), [d.name for d in undone.workspace.drawings.values()]) == (201, ["Mine"])


def test_a_link_shows_its_authors_scene_and_the_visitors_drawings_stay():
    lesson = "svm.price/Blobs"
    mine = draw(draw(Scene({"source": "blank"}), 1.0).with_source("moons"), 2.0).with_drawing(lesson, generate("xor"))
    scene, covered = opening(mine.with_settings({"large": True, "folds": 3}), Scene({"svm.tab": "C"}), "SVM")
    assert (scene.points.digest, scene.settings["svm.tab"]) == (generate("moons").digest, "C")
    assert (scene.settings["large"], "folds" in scene.settings, lesson in scene.drawings_shown) == (True, False, False)
    assert (covered, scene.workspace.drawings) == (["Drawing on Moons", "Drawing on Blobs"], mine.workspace.drawings)
    assert len(scene.with_source("blank").points) == 1


def test_a_link_is_added_once_until_it_has_been_edited():
    theirs = draw(on_u_and_v(), 2.0)
    once = opening(Scene(), theirs).scene
    twice, covered = opening(once, theirs)
    assert (len(twice.workspace.items), covered) == (1, [])
    again, covered = opening(draw(twice, 3.0), theirs)
    assert (again.points.digest, covered) == (theirs.points.digest, ["Drawing on mine.csv (shared)"])
    assert sorted(len(drawing.points) for drawing in again.workspace.drawings.values()) == [9, 10]


def test_editing_ones_own_link_leaves_ones_drawing_alone():
    mine = draw(Scene(), 2.0)
    assert len(replace(draw(opening(mine, mine).scene, 3.0), settings=mine.settings).points) == 201


def test_a_link_holds_no_deleted_row():
    scene = change(Scene().with_table(file()), lambda table: table.with_edits(Edits(deleted=(7,))))
    linked = opening(Scene(), scene, "Data").scene.own_table
    assert (len(linked.without_edits().cells), b"49.5" in linked.source.file.unpacked()) == (7, False)


def test_a_file_of_everything_brings_it_all_to_another_browser_and_adds_nothing_twice():
    mine = draw(draw(draw(on_u_and_v(), 2.0).with_table(file(1)), 3.0).with_source("blank"), 4.0)
    opened = links.open_file(links.scene_file(mine, "Playground"))
    there = beside(Scene().with_table(OwnTable.of_dataset(load_table("tax"))), opened).scene
    assert [len(there.with_source(key).points) for key in [*there.own_tables][1:]] == [9, 9]
    assert len(beside(there, opened).scene.workspace.items) == len(there.workspace.items) == 6


@pytest.mark.parametrize("size", [60, MOST_POINTS])
def test_a_drawings_own_csv_gives_the_same_model(size):
    drawn = Scene({"source": "blank", "algorithm": "neighbours"}).with_drawing("blank", generate("blobs", size, 0.6))
    uploaded = drawn.with_table(OwnTable.of_file("points.csv", points_csv(drawn.points)))
    assert uploaded.points.digest == drawn.points.digest
    assert playground_stage(uploaded).values["standardise"] is playground_stage(drawn).values["standardise"] is False


def test_version_1_standardised_such_a_table_and_still_does():
    table = read_dataset(io.BytesIO(points_csv(generate("blobs"))))
    assert playground_stage(version_1.migrated({"source": "upload"}, table, {})).values["standardise"] is True


LINKS = [Scene(), draw(Scene(), -1.0), draw(Scene({"source": "blank"}), -2.0), draw(on_u_and_v(), -3.0)]


class Visitor(RuleBasedStateMachine):
    """Each edit and each drawn point has a number of its own, which must be found somewhere from then on."""

    def __init__(self):
        super().__init__()
        self.tab, self.history, self.count = Tab(), [], 100
        self.cells, self.points, self.files = set(), set(), set()

    def number(self):
        self.count += 1
        return self.count + 0.5

    @rule(number=st.integers(0, 2))
    def upload(self, number):
        self.tab.show(self.tab.scene.with_table(file(number)))
        self.files.add(file(number).source.file.unpacked())

    @precondition(lambda self: self.tab.scene.own_table)
    @rule()
    def edit(self):
        self.cells.add(number := self.number())
        self.tab.change_table(lambda table: table.with_edits(Edits(added=({0: str(number), 1: "1", 4: "a"},))))

    @rule()
    def draw(self):
        self.points.add(number := self.number())
        self.tab.show(draw(self.tab.scene, number))

    @precondition(lambda self: self.tab.scene.own_table)
    @rule(name=st.sampled_from(["class", "sort", "w"]))
    def change_the_class(self, name):
        self.tab.change_table(lambda table: table.with_target(name))

    @rule(choice=st.integers(0, 9))
    def choose_data(self, choice):
        sources = ["moons", "blank", *self.tab.scene.own_tables]
        self.tab.show(self.tab.scene.with_source(sources[choice % len(sources)]))

    @rule()
    def restore_the_original_points(self):
        scene = self.tab.scene
        self.tab.show(scene.with_drawing(scene.drawing_key(scene.origin.key), None))

    @rule(theirs=st.sampled_from(LINKS))
    def open_a_link(self, theirs):
        self.history.append(self.tab.scene.settings)
        self.tab.show(opening(self.tab.reload(), theirs).scene)
        assert self.tab.scene.points.digest == theirs.points.digest

    @precondition(lambda self: self.history)
    @rule()
    def go_back(self):
        self.tab.scene = replace(self.tab.scene, settings=self.history.pop())
        self.tab.reload()

    @rule()
    def reload_or_restart(self):
        before = self.tab.scene
        after = self.tab.reload()
        assert (after.points.digest, after.own_table) == (before.points.digest, before.own_table)

    @invariant()
    def everything_is_still_there(self):
        made = self.tab.scene.workspace
        assert self.files <= {table.source.file.unpacked() for table in made.tables.values()}
        assert self.cells <= {u for table in made.tables.values() for u in table.reading.values.columns["u"]}
        shown = [with_drawing_on_board(self.tab.scene, key).points for key in made.drawings]
        assert self.points <= {x for points in shown for x in points.xy[:, 0]}


TestVisitor = Visitor.TestCase
TestVisitor.settings = settings(max_examples=25, stateful_step_count=20)
