"""A second file is read in the way that the first was, or the mismatch is named."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.errors import DataError
from pages.workspace.second_table import read_like
from pages.workspace.table import OwnTable

ROWS = [(f"{20 + 3 * i}", ["red", "blue"][i % 2], f"{i % 5}.5", ["yes", "no", "no"][i % 3]) for i in range(12)]
HEADER = ("age", "colour", "weight", "class")


def table(rows, name="second.csv", separator=","):
    return OwnTable.of_file(name, "\n".join(separator.join(row) for row in rows).encode())


FIRST = table([HEADER, *ROWS], "first.csv")


def cells(second, names=HEADER):
    return second.frame[list(names)].astype(str).to_numpy().tolist()


def opened(file, first=FIRST):
    second = read_like(first, file)
    second.require(first.dataset.X.columns)
    return second


@given(st.permutations(range(4)), st.sampled_from([str, str.upper, " {} ".format]), st.sampled_from(",;\t"))
def test_columns_are_matched_by_name_in_any_order(order, spelt, separator):
    rows = [[spelt(name) for name in HEADER], *ROWS]
    second = opened(table([[row[j] for j in order] for row in rows], separator=separator))
    assert cells(second) == cells(read_like(FIRST, FIRST))
    assert second.notes == ["The columns are matched by name."]


@pytest.mark.parametrize("width", [4, 3], ids=["with the class", "without it"])
def test_a_file_without_a_header_is_matched_by_position(width):
    second = opened(table([row[:width] for row in ROWS]))
    assert cells(second, HEADER[:width]) == cells(read_like(FIRST, FIRST), HEADER[:width])
    assert "by position" in second.notes[0]


def test_spaces_and_underscores_in_a_name_do_not_matter():
    first = table([("age", "eye_colour", "BodyWeight", "class"), *ROWS])
    second = opened(table([("age", "Eye colour", "body weight", "class"), *ROWS]), first)
    assert second.frame.equals(read_like(first, first).frame)


def test_one_row_is_enough():
    assert cells(opened(table([HEADER[:3], ROWS[0][:3]])), HEADER[:3]) == [["20.0", "red", "0.5"]]


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ([("age", "color", "weight", "class"), *ROWS], "no column “colour”. It has “color”"),
        ([row[:2] for row in ROWS], "has 2 columns, and “first.csv” has 4"),
        ([HEADER, *(("old", *row[1:]) for row in ROWS)], "“age” holds numbers, but in “second.csv” it holds “old”"),
    ],
)
def test_a_mismatch_is_named(rows, named):
    with pytest.raises(DataError, match=named):
        opened(table(rows))


def test_what_the_first_table_lacks_is_named_too():
    second = opened(table([(*HEADER, "height"), *((*row, "1") for row in ROWS), ("50", "green", "1.5", "no", "1")]))
    assert "does not have “height”" in second.notes[1]
    assert second.notes[2:] == ["In “colour”, the first table never has “green”."]


def test_a_column_keeps_the_kind_that_it_has_in_the_first_table():
    first = FIRST.with_kind("weight", "category")
    assert isinstance(read_like(first, table([HEADER, *ROWS[:4]])).frame["weight"].dtype, pd.CategoricalDtype)


def test_a_class_that_was_cut_from_numbers_is_cut_at_the_same_places():
    first = FIRST.with_target("age").with_meaning(bins=3)
    second = read_like(first, table([HEADER, ("1", *ROWS[0][1:]), *ROWS, ("99", *ROWS[0][1:])]))
    own = first.dataset.y.astype(str).tolist()
    assert second.frame["age"].tolist() == [own[0], *own, own[-1]]


def test_adults_test_labels_are_its_training_labels_despite_their_full_stops(lab_files):
    first, file = (OwnTable.of_file(n, (lab_files / n).read_bytes()) for n in ("adult-train.csv", "adult-test.csv"))
    counts = opened(file, first).frame[first.reading.target].value_counts()
    assert counts.to_dict() == {"<=50K": 12_435, ">50K": 3_846}


@pytest.mark.parametrize("header", [[], ["message"]])
def test_messages_may_come_one_on_each_line(header):
    words = np.random.RandomState(0).choice(["win", "cash", "see", "you", "at", "home", "now", "call"], (80, 7))
    first = table([("label", "message"), *((["ham", "spam"][i % 2], " ".join(w)) for i, w in enumerate(words))])
    messages = ["Win cash now, call us, quickly", "see you at home", "ok; call me, now"]
    second = opened(table([[line] for line in [*header, *messages]], "new.txt"), first)
    assert second.frame["message"].tolist() == messages
