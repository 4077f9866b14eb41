"""Renaming columns changes nothing but their names, and a column's values are shown by class."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from iaa_core.errors import DataError
from iaa_core.views.data.summary import distribution
from pages.data.renaming import names_typed, with_renamed_columns
from pages.lab import logbook, rows
from pages.lab.training import chosen_trial
from pages.lessons.excerpt import excerpt
from pages.regression import data as regression
from pages.workspace.drawings import Drawing
from pages.workspace.editing import Edits
from pages.workspace.formats import links
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.lab.doing import Lab, csv_of, words


def frame(n=60, seed=0):
    random, y = np.random.RandomState(seed), np.arange(n) % 2
    columns = {"id": np.arange(n) + 1000 * seed, "a": (y + random.randn(n)).round(2), "b": random.randn(n).round(2)}
    return pd.DataFrame(columns | {"shop": random.choice([*"pqrstuvw"], n), "class": np.array(["no", "yes"])[y]})


def bare(table, name="bare.csv"):
    return OwnTable.of_file(name, table.to_csv(index=False, header=False).encode())


def renamed(scene, **names):
    return with_renamed_columns(scene, scene.lab_table, names)


@pytest.mark.parametrize(
    "names", [{"a": "id", "id": "size"}, {"a": "class", "class": "a"}, {"b": "<b>=1", "shop": "label"}]
)
def test_no_name_changes_how_the_table_is_read_stored_edited_or_shared(names):
    before = Scene().with_table(csv_of(frame()))
    scene = renamed(before, **names)
    edited = scene.own_table.with_edits(Edits({0: {1: "7"}})).without_edits()
    stored, shared = (links.open_file(links.scene_file(each, "Data")).scene for each in (scene, excerpt(scene, "Data")))
    for table in (scene.own_table, edited, stored.own_table, shared.own_table):
        pd.testing.assert_frame_equal(table.dataset.X, before.table.X.rename(columns=names))
        assert (table.dataset.y.name, table.dataset.y.tolist()) == (
            names.get("class", "class"),
            before.table.y.tolist(),
        )
    assert scene.own_table.with_names({new: old for old, new in names.items()}).names == {}


@pytest.mark.parametrize(
    ("names", "why"), [({"a": " "}, "1 to 100"), ({"a": "b"}, "Two columns"), ({"a": "x" * 101}, "1 to")]
)
def test_a_name_that_is_empty_or_taken_is_refused(names, why):
    with pytest.raises(DataError, match=why):
        csv_of(frame()).with_names(names)


@pytest.mark.parametrize("text", ["x\ny\n\nz z\n", "x,y,z z", '"x"; "y"; "z z"\n', "x\ty\tz z"])
def test_names_can_be_typed_or_pasted(text):
    assert names_typed(text, ["1", "2", "3"]) == {"1": "x", "2": "y", "3": "z z"}
    with pytest.raises(DataError, match="2 columns, and you gave 3 names"):
        names_typed(text, ["1", "2"])


NEW = {"a": "size", "b": "a", "shop": "store", "class": "sold"}


@pytest.mark.parametrize("has_header", [True, False])
@pytest.mark.parametrize("second", ["old names", "new names", "no names"])
@pytest.mark.parametrize("is_first_renamed_first", [True, False])
def test_a_test_file_still_fits(has_header, second, is_first_renamed_first):
    first, test = (csv_of if has_header else bare)(frame()), frame(20, 1)
    names = dict(zip(first.column_names, [NEW.get(name, name) for name in test], strict=True))
    files = {
        "old names": csv_of(test, "t.csv"),
        "new names": csv_of(test.rename(columns=NEW), "t.csv"),
        "no names": bare(test),
    }
    if is_first_renamed_first or (has_header and second == "new names"):
        scene = Lab(first.with_names(names), files[second]).scene
    else:
        scene = renamed(Lab(first, files[second]).scene, **names)
    X = rows.rows_for_test(scene, ["size", "a", "store"]).X
    assert (X["size"].tolist(), X["a"].tolist()) == (test["a"].tolist(), test["b"].tolist())


@pytest.mark.parametrize("is_on_the_shelf", [False, True])
def test_a_lab_keeps_its_columns_split_search_and_test(is_on_the_shelf):
    lab = Lab(csv_of(frame()), algorithm="neighbours", **{"rows.split": "group", "rows.group": "shop"})
    lab.go("train").set("Columns", [1])
    lab.go("tune")
    score, key = lab.test(), lab.scene.lab_table
    scene = lab.scene.with_settings({"lab.rows.table": "iris"}) if is_on_the_shelf else lab.scene
    scene = with_renamed_columns(scene, key, NEW)
    assert scene.lab_table == ("iris" if is_on_the_shelf else key)
    lab = Lab(scene=scene.with_settings({"lab.rows.table": key}))
    trial = chosen_trial(lab.scene)
    assert (trial.whole.columns, trial.training.apart.column) == (("size",), "store")
    assert ("Test this model" in lab.go("test").labels, lab.panel("accuracy")) == (False, score)
    assert {run.training for run in logbook.stored_runs(lab.scene.settings)} == {trial.training.digest}
    assert lab.finished().searched is not None


def test_a_run_on_another_split_is_still_gone_back_to():
    lab = Lab(csv_of(frame()))
    score = lab.test()
    lab.go("split").press("Draw other test rows")
    lab = Lab(scene=renamed(lab.scene, **NEW))
    lab.go("test").press("Go back to the tested model: Decision tree")
    assert (lab.panel("accuracy"), len(logbook.stored_runs(lab.scene.settings))) == (score, 1)


def test_the_board_keeps_its_axes_and_its_drawing():
    scene = Scene().with_table(csv_of(frame())).with_settings({"x": "b", "y": "a"})
    drawn = scene.with_drawing(scene.origin.key, scene.points.take(np.arange(60) > 9))
    after = renamed(drawn, **NEW)
    assert (after.points.axes, after.points.xy.tolist()) == (("a", "size"), drawn.points.xy.tolist())
    assert (len(after.workspace.drawings), "lab.rows.table" in after.settings) == (1, False)


def lines(markup):
    return [words(line) for line in re.findall(r"<tr>(.*?)</tr>", markup)[1:]]


def test_a_distribution_has_the_counts_of_a_cross_table():
    table = frame(200).assign(shop=lambda rows: rows["shop"].mask(rows["a"] > 2).astype("category"))
    y = (table["class"] == "yes").to_numpy(int)
    for column, parts in (("shop", table["shop"].astype(object).fillna("~")), ("a", np.floor(table["a"]))):
        counts = pd.crosstab(parts, y)
        found = [line.split()[-3:] for line in lines(distribution(table[column], y, ["no", "yes"]))]
        assert [int(line[0]) for line in found] == counts.sum(axis=1).tolist()
        shares = [float(line[2].strip("%")) / 100 for line in found]
        assert shares == pytest.approx((counts[1] / counts.sum(axis=1)).tolist(), abs=0.0051)


@pytest.mark.parametrize("cells", [[np.nan] * 3, pd.Categorical([None] * 3), pd.Categorical([*map(str, range(30))])])
def test_a_distribution_counts_every_row_of_any_column(cells):
    found = lines(distribution(pd.Series(cells, name="x"), np.ones(len(cells)), []))
    assert sum(int(line.split()[-2]) for line in found) == len(cells)


def test_the_lab_shows_the_training_rows_of_the_column_that_is_pressed():
    lab = Lab(csv_of(frame()))
    lab.step.set("Chosen column", "shop")
    (panel,) = (each for each in lab.step.stage.frame().panels if each.name == "distribution")
    assert (panel.title.split()[0], sum(int(line.split()[1]) for line in lines(panel.content))) == ("shop", 48)


@pytest.mark.parametrize("is_in_use", [True, False])
@pytest.mark.parametrize(("y", "new_y"), [("a", "size"), ("class = yes", "kind = yes")])
def test_a_drawing_stays_on_the_regression_board(y, new_y, is_in_use):
    scene = Scene().with_table(csv_of(frame()))
    table = scene.source
    scene = scene if is_in_use else scene.with_source("iris")
    scene = scene.with_settings({regression.DATA: table, regression.X: "b", regression.Y: y})
    origin = regression.Source.of(scene, "line").origin
    drawn = replace(origin.points, xy=origin.points.xy[:7], labels=origin.points.labels[:7])
    scene = replace(scene, workspace=scene.workspace.with_item(origin.key, Drawing("Mine", drawn)))
    scene = with_renamed_columns(scene, table, {"a": "size", "b": "a", "class": "kind"})
    shown = scene.edited(regression.Source.of(scene, "line").origin)
    assert (len(shown), shown.axes, len(scene.workspace.drawings)) == (7, ("a", new_y), 1)
