"""The choice between a number and classes, and all that it must outlive."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from iaa_core import DataError
from iaa_core.data.readers.choices import Meaning
from pages.lectures.slides.data import packed, workspace_of
from pages.workspace import excerpt
from pages.workspace.downloads import csv_file
from pages.workspace.editing import Edits
from pages.workspace.formats import links, storage
from pages.workspace.formats.opening import with_drawing_on_board
from pages.workspace.scene import Scene
from pages.workspace.second_table import read_like
from pages.workspace.source import Source
from pages.workspace.table import OwnTable
from tests.data.readers.helpers import workbook

HEADER = ["acid", "sugar", "colour", "quality"]
ROWS = [[i * 7 % 40 + 0.5, i * 11 % 43 + 0.25, ["red", "white"][i % 2], 3 + i // 10] for i in range(40)]
QUALITY = [row[3] for row in ROWS]


def table(rows, name="wine.csv"):
    return OwnTable.of_file(name, "\n".join(",".join(map(str, row)) for row in rows).encode())


WINE = table([HEADER, *ROWS])
JOURNEYS = {
    "link": lambda t: links.open_token(links.link_token(Scene().with_table(t), "Data")).scene.own_table,
    "file": lambda t: links.open_file(links.scene_file(Scene().with_table(t), "Data")).scene.own_table,
    "browser": lambda t: storage.from_record(json.loads(json.dumps(storage.record(t)))),
    "slide": lambda t: workspace_of({"upload": packed(t)}).tables["upload"],
    "edit": lambda t: t.with_edits(Edits({0: {2: "white"}})),
    "undo": lambda t: t.with_edits(Edits(deleted=(0,))).without_edits(),
    "another target": lambda t: JOURNEYS["browser"](t.with_target("colour")).with_target(t.class_column),
    "encoding": lambda t: t.with_layout(encoding="cp1252"),
    "without file": OwnTable.without_file,
    "dataset": lambda t: OwnTable.of_dataset(t.dataset),
    "as models see it": excerpt.as_models_see_it,
    "some columns": lambda t: excerpt.with_columns(t, ["acid", "sugar", "quality"]),
    "download": lambda t: OwnTable.of_file("again.csv", csv_file(t)),
    "two downloads": lambda t: JOURNEYS["download"](JOURNEYS["download"](t)),
}


def test_a_few_whole_numbers_are_classes_until_the_visitor_says_otherwise():
    as_number = WINE.with_task("regression")
    assert (WINE.task, as_number.task, as_number.dataset.y.dtype) == ("classification", "regression", float)
    assert as_number.with_task("classification").dataset.digest == WINE.dataset.digest


@pytest.mark.parametrize("journey", JOURNEYS)
@pytest.mark.parametrize("target", ["quality", "acid"])
def test_a_number_stays_that_number(journey, target):
    chosen = WINE.with_task("regression") if target == "quality" else WINE.with_target(target)
    data = JOURNEYS[journey](chosen).dataset
    assert (data.task, data.y.tolist()) == ("regression", [row[HEADER.index(target)] for row in ROWS])


@pytest.mark.parametrize("journey", JOURNEYS)
def test_a_cut_stays_that_cut(journey):
    chosen = WINE.with_target("acid").with_task("classification")
    data = JOURNEYS[journey](chosen).dataset
    assert (data.task, data.y.tolist(), data.y.nunique()) == ("classification", chosen.dataset.y.tolist(), 3)


def test_choosing_how_to_predict_a_column_ends_the_doubt_about_it():
    doubtful = table([["size", "price", "colour"], *(row[:3] for row in ROWS)])
    assert doubtful.with_edits(Edits(deleted=(0,))).without_edits().meaning.target is None
    assert (doubtful.reading.rivals, doubtful.with_task("classification").reading.rivals) == (("price",), ())


def test_a_cut_does_not_pass_to_the_next_target():
    assert WINE.with_target("acid").with_task("classification").with_target("sugar").task == "regression"


def test_deleting_rows_does_not_turn_a_number_into_classes():
    assert WINE.with_target("acid").with_edits(Edits(deleted=tuple(range(2, 40)))).task == "regression"


def test_a_number_may_have_more_values_than_a_table_may_have_classes():
    assert table([["x", "y"], *([i, i * i] for i in range(500))]).dataset.y.nunique() == 500


def test_another_sheet_keeps_the_choice_if_it_has_numbers():
    sheets = {"a": [HEADER, *ROWS], "b": [list("pqrs"), *ROWS[:30]], "c": [["u", "v"], ["p", "y"], ["q", "n"]]}
    book = OwnTable.of_file("book.xlsx", workbook(**sheets)).with_task("regression")
    assert [book.with_layout(sheet=name).dataset.task for name in "bc"] == ["regression", "classification"]


def test_a_download_marks_only_a_target_that_would_not_be_found_again():
    priced = table([["size", "price"], *(row[:2] for row in ROWS)])
    assert list(pd.read_csv(io.BytesIO(csv_file(priced)))) == ["size", "price"]
    again = JOURNEYS["download"](WINE.with_task("regression"))
    assert again.column_names == [*HEADER[:3], "quality (to predict)"]
    assert read_like(again, WINE).frame["quality (to predict)"].tolist() == QUALITY


def test_a_drawing_on_whole_numbers_brings_their_classes_back():
    scene = Scene().with_table(WINE)
    scene = scene.with_drawing(key := scene.origin.key, scene.points)
    scene = with_drawing_on_board(scene.with_changed_table(scene.source, WINE.with_task("regression")), key)
    assert (scene.origin.key, scene.table.y.tolist()) == (key, QUALITY)


def test_only_pages_that_need_classes_are_refused():
    scene = Scene().with_table(WINE.with_task("regression"))
    assert (scene.any_dataset(scene.source).y.tolist(), scene.table) == (QUALITY, None)
    with pytest.raises(DataError, match="“quality” is a number"):
        scene.dataset(scene.source)


@pytest.mark.parametrize("header", ["size;price\n", ""])
def test_a_second_file_has_its_target_read_with_the_first_one_s_marks(header):
    source = Source.of_file(b"size;price\n1;1,5\n2;-999\n3;2,25\n4;3,75\n")
    first = OwnTable("a.csv", source, Meaning(task="regression"))
    second = OwnTable.of_file("b.csv", f"{header}2;1,250\n3;-999\n4;NA\n1;3\n".encode())
    prices = read_like(first.with_missing(["-999"]), second).frame["price"]
    assert np.array_equal(prices, [1.25, np.nan, np.nan, 3], equal_nan=True)


@pytest.mark.parametrize(
    ("rows", "words"), [([HEADER[:3], ROWS[0][:3]], "no target column"), ([HEADER, [1, 2, "red", "good"]], "“good”")]
)
def test_a_second_file_without_the_numbers_says_so(rows, words):
    with pytest.raises(DataError, match=words):
        read_like(WINE.with_task("regression"), table(rows, "b.csv")).require(["quality"])
