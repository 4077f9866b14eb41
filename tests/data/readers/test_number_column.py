"""A target that is a number."""

import io

import numpy as np
import pandas as pd
import pytest

from iaa_core import DataError, read_dataset
from tests.data.readers.helpers import cells, read, said
from tests.data.readers.test_class_column import reading


def houses(*names):
    random = np.random.RandomState(0)
    size = random.uniform(40, 200, 300).round(1)
    price = (size * 2000 + random.normal(0, 9000, 300)).round()
    known = {"size": size, "bedrooms": size // 40, "garden": size > 100, "district": np.where(size > 90, "n", "s")}
    return pd.DataFrame({name: known.get(name, price) for name in names}).to_csv(index=False)


@pytest.mark.parametrize("name", ["ex1data1.txt", "ex1data2.txt"])
def test_a_course_file_gives_its_last_column(exercises, name):
    expected = np.loadtxt(exercises / name, delimiter=",")
    for data in read_dataset(exercises / name, task="regression"), reading((exercises / name).read_bytes()).dataset:
        assert (data.task, data.y.dtype) == ("regression", float)
        assert np.array_equal(np.column_stack([data.X, data.y]), expected)
        assert not said(data, "class")


def test_without_a_task_the_library_reads_classes():
    data = read("x,y\n" + "".join(f"{i}.5,{i * i}\n" for i in range(30)))
    assert (data.task, data.y.dtype, said(data, "To classify, cut it")) == ("classification", np.int64, True)


@pytest.mark.parametrize("header", ["", "x,y\n", "n,sum\n", "day,id\n"])
@pytest.mark.parametrize("slope", [1, 3])
def test_of_two_columns_the_first_is_the_feature_even_if_it_counts_the_rows(header, slope):
    data = read(header + "".join(f"{i},{slope * i}\n" for i in range(1, 31)), task="regression")
    assert list(cells(data).values()) == [list(range(1, 31)), list(range(slope, 31 * slope, slope))]


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Price (EUR),size,age\n1,5,2\n4,6,3\n9,8,7\n", "Price (EUR)"),
        ("y,a,b\n1,5,2\n4,6,3\n9,8,7\n", "y"),
        ("x,y,z\n1,5,2\n4,6,3\n9,8,7\n", "z"),
        ("a,b,town\n1,5,p\n4,6,q\n9,8,p\n", "b"),
        ("a,b,flag\n1,5,0\n4,6,1\n9,8,0\n", "b"),
        ("a,b,same\n1,5,2\n4,6,2\n9,8,2\n", "b"),
        ("a,b,c,b (cut)\n1,5,2,low\n4,6,3,low\n9,8,7,high\n", "b"),
    ],
)
def test_the_guess_is_a_column_of_numbers_that_vary(text, target):
    data = read(text, task="regression")
    assert (data.y.name, "b (cut)" in data.X) == (target, False)


@pytest.mark.parametrize(
    ("text", "target", "words"),
    [
        ("a,town\n1,Porto\n2,Braga\n", "town", "“town” .* it holds text, such as “Porto”"),
        ("a,town\np,Porto\nq,Braga\n", None, "“town” .* it holds text"),
        ("a,b\n1,2.5\n2,2.5\n3,2.5\n", None, "“b” .* it is 2.5 in every row"),
        ("a,b\n1,10\n2,\n3,3O\n4,40\n", None, "“b” .* “3O” on line 4 is not a number"),
        ("a,b\n1,?\n2,?\n", "b", "The target column, “b”, has no values"),
    ],
)
def test_a_target_that_is_no_varying_number_is_refused_by_name(text, target, words):
    with pytest.raises(DataError, match=words):
        read(text, target, task="regression")


def test_a_cut_or_an_unknown_task_is_refused():
    with pytest.raises(DataError, match="bins or regression"):
        read(houses("size", "price"), task="regression", bins=3)
    with pytest.raises(DataError, match="not 'numbers'"):
        read(houses("size", "price"), task="numbers")


def test_rows_without_a_number_are_left_out_and_equal_numbers_raise_no_question():
    data = read("a;b\n1;1,1\n2;NA\n3;1,10\n4;2\n5;1,1\n6;2\n", task="regression")
    assert cells(data) == {"a": [1, 3, 4, 5, 6], "b": [1.1, 1.1, 2, 1.1, 2]}
    assert said(data, "Left out for having no target: 1 row (line 3).")
    assert not said(data, "class")


def test_the_task_is_part_of_the_digest():
    text = "a,b\n1,1.5\n2,2.5\n3,4.5\n"
    assert read(text, "b").digest == "5c215f306b055f8127ee30b7" != read(text, "b", task="regression").digest


def test_copied_rows_are_found_although_nearly_every_row_has_its_own_number():
    header, *rows = houses("size", "bedrooms", "price").splitlines()
    data = read("\n".join([header, *rows, *rows[:100]]), task="regression")
    assert data.originals.tolist() == [*range(300), *range(100)]


@pytest.mark.parametrize(
    "names", [("size", "bedrooms", "price"), ("price", "bedrooms", "size"), ("district", "garden", "size", "price")]
)
def test_with_the_task_left_open_a_price_is_the_guess(names):
    found = reading(houses(*names))
    assert (found.target, found.dataset.task, found.bins) == ("price", "regression", 0)


@pytest.mark.parametrize("names", [("size", "bedrooms", "worth"), ("size", "price", "district")])
def test_or_else_it_is_offered(names):
    found = reading(houses(*names))
    assert {"price", "worth"} & {found.target, *found.rivals}


def test_a_price_in_the_last_column_is_not_in_doubt():
    table = pd.read_csv(io.StringIO(houses("size", "bedrooms", "price")))
    table.insert(2, "district", np.random.RandomState(1).choice(["north", "south"], len(table)))
    found = reading(table.to_csv(index=False))
    assert (found.target, found.rivals) == ("price", ())


def test_a_column_that_is_named_as_a_class_has_no_number_for_a_rival():
    found = reading(houses("district", "size", "price").replace("district", "class"))
    assert (found.target, found.rivals) == ("class", ())
