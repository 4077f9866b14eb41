"""What cells stand for: numbers, missing marks, the class, and columns set aside."""

import io

import numpy as np
import pandas as pd
import pytest

from iaa_core.data.readers import read_dataset
from iaa_core.data.readers.binning import cut
from iaa_core.errors import DataError
from tests.data.readers.helpers import cells, read, said


def column(*texts, separator="\t", **options):
    rows = "".join(f"{text}{separator}{'pq'[i % 2]}\n" for i, text in enumerate(texts))
    return read(f"x{separator}class\n{rows}", **options)


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        ([".28", "+1", "1e-9", "5.", "0.30000000000000004"], [0.28, 1, 1e-9, 5, 0.30000000000000004]),
        (["125K", "1.1k", "2M", "80"], [125_000, 1100, 2e6, 80]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1.234", "1.234.567"], [1234, 1_234_567]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1,5", "2.5"], [1.5, 2.5]),
        (["12,34,567", "1'000", "1 000"], [1_234_567, 1000, 1000]),
        (["$1,200.50", "($3.00)", "-$4", "5 USD"], [1200.5, -3, -4, 5]),
        (["5 €", "€6"], [5, 6]),
        (["70 kg", "80.5 kg"], [70, 80.5]),
        (['="007"', "8"], [7, 8]),
    ],
)
def test_numbers_as_people_write_them(texts, numbers):
    assert cells(column(*texts))["x"] == numbers


@pytest.mark.parametrize(
    "texts",
    [
        ["1st", "2nd", "1st"],
        ["0", "1", "2", "3+", "0", "1"],
        ["5 kg", "7 lb"],
        ["$5", "5 €"],
        ["10-19", "20-29"],
        ["1_000", "2"],
    ],
)
def test_codes_are_not_numbers(texts):
    assert cells(column(*texts))["x"] == texts


@pytest.mark.parametrize(("text", "separator"), [("1,234", ";"), ("1.234", ";"), ("1,234", "\t")])
def test_a_number_that_reads_both_ways_is_asked_about(text, separator):
    with pytest.raises(DataError, match=rf"line 3, “{text}” in “x” may mean 1\.234 or 1234.* decimal mark"):
        column("7", text, separator=separator)
    for mark in ".,":
        data = column("7", text, separator=separator, decimal=mark)
        assert cells(data)["x"] == [7, 1.234 if mark in text else 1234]


def test_other_columns_settle_the_decimal_mark():
    data = read("a;b;y\n1,5;1.234;p\n2;5.000;q\n")
    assert cells(data)["b"] == [1234, 5000]
    assert said(data, "“1.234” is read as 1234")


@pytest.mark.parametrize("stray", ["1O.2", "inf", "1e999", "1e200"])
def test_a_slip_among_numbers_is_missing_and_its_line_is_named(stray):
    data = column("1.5", "2.5", stray, "4", "5")
    assert cells(data)["x"] == [1.5, 2.5, None, 4, 5]
    assert said(data, f"“{stray}” on line 4")


def test_none_and_na_are_categories_where_no_numeric_column_uses_them():
    text = "pain,region,y\nNone,NA,a\nMild,EU,b\n"
    assert cells(read(text)) == {"pain": ["None", "Mild"], "region": ["NA", "EU"], "y": ["a", "b"]}
    assert said(read(text), "“NA” and “None” are categories")
    assert cells(read(text, missing=["NA"])) == {"pain": ["None", "Mild"], "region": [None, "EU"], "y": ["a", "b"]}


def test_na_is_missing_throughout_where_a_numeric_column_uses_it():
    text = "age,pain,region,y\n3,None,NA,a\nNA,Mild,EU,b\n4,Mild,EU,b\n"
    data = cells(read(text))
    assert (data["age"], data["pain"][0], data["region"][0]) == ([3, None, 4], "None", None)
    data = cells(read(text, missing=[]))
    assert (data["age"], data["region"][0]) == (["3", "NA", "4"], "NA")


def test_a_number_can_be_a_missing_mark():
    assert cells(column("1", "-999", "3", missing=[-999]))["x"] == [1, None, 3]


def test_minus_stays_a_class_beside_plus():
    assert cells(read("x,y\n1,+\n-,-\n3,-\n")) == {"x": [1, None, 3], "y": ["+", "-", "-"]}


def test_rows_without_a_class_are_left_out_and_counted():
    data = read("id,x,class\n1,5,1\n2,6,\n3,7,0\n")
    assert cells(data) == {"x": [5, 7], "class": [1, 0]}
    assert data.aside["id"].tolist() == [1, 3]
    assert said(data, "1 row (line 3)")


def test_case_can_matter():
    assert cells(column("Yes", "yes", "yes", "no"))["x"] == ["yes", "yes", "yes", "no"]
    assert cells(column("Yes", "yes", "no", merge_case=False))["x"] == ["Yes", "yes", "no"]
    assert cells(column("AA", "Aa", "aa"))["x"] == ["AA", "Aa", "aa"]


def test_awkward_text_stays_as_it_is():
    data = read('R&D,size 6",a\\b,$x$,class\n' + "".join(f"1,2,3,4,{c}\n" for c in ["<=50K", "<b>", "*a*", "=1+1"]))
    assert list(data.X) == ["R&D", 'size 6"', "a\\b", "$x$"]
    assert data.y.tolist() == ["<=50K", "<b>", "*a*", "=1+1"]


def test_twelve_classes_of_two_rows():
    assert read("x,y,z\n" + "".join(f"{i}.5,{i * i},k{i // 2}\n" for i in range(24))).y.nunique() == 12


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("a,b,y\n1,2,0\n3,4,0\n5,7,0\n", "y"),
        ("c,x,y\na,1,2\nb,3,4\nb,5,6\n", "c"),
        ("k,x\n-,-\na,1.5\nb,2.5\na,3.5\n", "k"),
    ],
)
def test_the_class_of_a_tiny_table(text, target):
    assert read(text).y.name == target


def test_the_target_by_name_or_position():
    text = "a,b,c\n1,p,3\n2,q,4\n"
    assert [read(text, target).y.name for target in ("a", "B", 0, -1, np.int64(1))] == list("abacb")
    for target, message in [("d", "there are “a”, “b” and “c”"), (3, "from 0 to 2")]:
        with pytest.raises(DataError, match=message):
            read(text, target)


def test_identifiers_text_and_dates_are_set_aside_and_can_be_kept():
    rows = "".join(f"{i + 1},C{i},2024-01-{i + 1:02},{i * 7 % 5},,{'ab'[i % 2]},{'ok' * (i % 3)}\n" for i in range(12))
    text = "n,code,day,x,blank,kind,Remarks\n" + rows
    data = read(text)
    assert (list(data.X), data.y.name, list(data.aside)) == (["x"], "kind", ["n", "code", "day", "blank", "Remarks"])
    assert said(data, "“day” (it holds dates")
    assert list(read(text, keep=["n", "code"]).X) == ["n", "code", "x"]


def test_a_feature_that_counts_up_is_kept_if_it_is_the_only_one_or_an_axis():
    assert list(read("age,y\n" + "".join(f"{i},{'ab'[i % 2]}\n" for i in range(20))).X) == ["age"]
    assert list(read("x,y,c\n" + "".join(f"{i},{i},{'ab'[i % 2]}\n" for i in range(20))).X) == ["x", "y"]


def test_a_continuous_target_is_recognised_and_can_be_cut():
    text = "rooms,river,area,price\n" + "".join(f"{i % 5},{i % 2},{i * 3.3},{i + 0.5}\n" for i in range(30))
    assert read(text, "price").y.dtype == float
    assert said(read(text, "price"), "continuous")
    counts = read(text, "price", bins=3).y.value_counts().to_dict()
    assert counts == {"1: 0.5 to 9.5": 10, "2: 10.5 to 19.5": 10, "3: 20.5 to 29.5": 10}
    with pytest.raises(DataError, match="does not hold numbers"):
        column("1", "2", bins=2)


@pytest.mark.parametrize("equal_widths", [False, True])
@pytest.mark.parametrize(
    "values", [[1, 9, 9, 9, 9], [1, 1, 1, 1, 9], 1 + np.arange(40) * 1e-9, np.arange(-50.0, 50) ** 3]
)
def test_bins_sort_as_their_values_do(values, equal_widths):
    labels = cut(pd.Series(values, dtype=float), 12, equal_widths=equal_widths).tolist()
    assert labels == sorted(labels)
    assert len({label.partition(":")[2] for label in labels}) == len(set(labels)) > 1


def test_a_file_open_as_text_is_read_too():
    assert cells(read_dataset(io.StringIO("x,y\n1,é\n2,b\n"))) == {"x": [1, 2], "y": ["é", "b"]}
