"""Text that can be mistaken for another table."""

import numpy as np
import pandas as pd
import pytest

from iaa_core.errors import DataError
from tests.data.readers.helpers import cells, read, said


@pytest.mark.parametrize("line", ["{};", "{};;", '"{}"', '"{}";;'])
def test_what_a_spreadsheet_adds_to_every_line_is_taken_off(line):
    text = "".join(line.format(row) + "\n" for row in ("x,y", "1,a", "2,b"))
    assert cells(read(text)) == {"x": [1, 2], "y": ["a", "b"]}


def test_a_semicolon_that_ends_one_cell_stays():
    assert read("x,y\n1,a&amp;\n2,b\n").y.tolist() == ["a&amp;", "b"]


@pytest.mark.parametrize("text", ["5,1 3,5 1\n4,9 -3,0 2\n", "5.1D+00 3.5D+00 1\n4.9D+00 -3.0D+00 2\n"])
def test_decimal_commas_and_fortran_between_spaces(text):
    assert list(cells(read(text)).values()) == [[5.1, 4.9], [3.5, -3], [1, 2]]


@pytest.mark.parametrize(
    "text",
    [
        "n,income,y\n1,125,000,No\n2,100,000,No\n3,70,500,Yes\n",
        "Tid Refund Income Cheat\n1 Yes 125 K No\n2 No 100 K No\n3 No 70 K Yes\n",
    ],
)
def test_a_split_number_is_not_taken_for_row_names(text):
    with pytest.raises(DataError, match=r"Line 2 has \d cells, but the header"):
        read(text)


@pytest.mark.parametrize("index", [False, True])
@pytest.mark.parametrize("rows", [[[1, 2, 0], [3, 4, 1], [5, 7, 0], [8, 4, 1]], [[1.5, "a"], [3.2, "b"], [5.1, "a"]]])
def test_the_numbers_that_pandas_writes_for_names_are_no_row(rows, index):
    assert read(pd.DataFrame(rows).to_csv(index=index)).y.tolist() == [row[-1] for row in rows]


def test_a_row_that_happens_to_count_is_data():
    assert len(read("0,1,2\n1,1,0\n0,0,2\n1,0,0\n0,1,0\n").y) == 5


def test_a_row_of_words_that_comes_twice_is_data_unless_numbers_follow():
    assert read("sunny,no\nsunny,no\nrain,yes\nfog,yes\n", -1).y.tolist() == ["no", "no", "yes", "yes"]
    assert cells(read("x,y\nx,y\n1,a\n2,b\n")) == {"x": [1, 2], "y": ["a", "b"]}


@pytest.mark.parametrize("counts", ["3,2", "3,2,short,long"])
def test_a_first_line_of_counts_is_named_with_the_way_past_it(counts):
    text = f"{counts}\n1.5,2,0\n2.5,3,1\n3.5,1,0\n"
    with pytest.raises(DataError, match=r"Line 1 has \d cells.* lines to skip"):
        read(text)
    assert read(text, skip=1).y.tolist() == [0, 1, 0]


def test_points_that_may_mark_thousands_are_asked_about():
    text = "income\ty\n12.500\ta\n950\tb\n1.200\ta\n"
    with pytest.raises(DataError, match=r"may mean 12\.5 or 12500"):
        read(text)
    assert cells(read(text, decimal=","))["income"] == [12500, 950, 1200]
    assert cells(read(text.replace("950", "9.500")))["income"] == [12.5, 9.5, 1.2]


def test_classes_never_become_one_number_in_silence():
    versions = "x,class\n1,1.1\n2,1.10\n3,1.2\n4,1.2\n"
    with pytest.raises(DataError, match=r"Are “1\.1” and “1\.10” in “class” the same class"):
        read(versions)
    assert said(read(versions, merge_case=True), "“1.1” and “1.10” are the same number")
    assert read(versions, merge_case=False).y.tolist() == ["1.1", "1.10", "1.2", "1.2"]
    assert read(f"x,class\n1,{2**53}\n2,{2**53 + 1}\n").y.nunique() == 2


def test_a_last_row_with_only_its_class_is_no_footnote():
    assert len(read("a,b,city\n1,2,New York\n2,3,Rome\n3,4,Rome\n,,New York\n").y) == 4


def test_a_long_table_is_read_cell_for_cell():
    numbers = np.random.RandomState(0).randint(0, 10**7, (95_000, 4)).tolist()
    rows = [[a, b, c, d if d % 7 else None, "pq"[a % 2]] for a, b, c, d in numbers]
    lines = [",".join("" if cell is None else str(cell) for cell in row) for row in rows]
    data = read("\n".join(["a,b,c,d,y", *lines, "a,b,c,d,y"]), "y", keep=list("abcd"))
    assert cells(data) == dict(zip("abcdy", map(list, zip(*rows, strict=True)), strict=True))
