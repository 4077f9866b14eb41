"""Workbooks, MATLAB, ARFF, Orange, LIBSVM and JSON, and the limits on all of them."""

import io
import json
import math
import tracemalloc
import zipfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pyarrow.csv
import pytest
from scipy import sparse

from iaa_core.data.readers.limits import Limits
from iaa_core.data.readers.unpack import workbook as sheets
from iaa_core.errors import DataError
from tests.data.readers.helpers import archive, cells, matlab, read, said, workbook

TABLE = {"x": [1.234, 2.0, None], "colour": ["red", None, "blue"], "class": ["a", "b", "a"]}


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_a_sheet_is_found_wherever_it_starts(engine):
    pd.DataFrame(TABLE).to_excel(file := io.BytesIO(), engine=engine, index=False, startrow=2, startcol=1)
    assert cells(read(file.getvalue())) == TABLE


def test_the_largest_sheet_is_read_unless_another_is_chosen():
    book = workbook(About=[["Read me"]], Train=[["x", "y"], [1, "a"], [2, "b"]], Test=[["x", "y"], [9, "b"]])
    assert said(read(book), "“Train”")
    assert cells(read(book, sheet="Test")) == cells(read(book, sheet=2)) == {"x": [9], "y": ["b"]}
    with pytest.raises(DataError, match="it has About, Train, Test"):
        read(book, sheet="Other")


def test_true_numbers_numbers_as_text_and_merged_labels():
    rows = [["Title"], ["x", "ok", "class"], [1.234, True, "a"], ["2,5", False, None], [3, True, "b\nc"]]
    data = read(workbook(merge="C3:C4", Sheet=rows))
    assert cells(data) == {"x": [1.234, 2.5, 3], "ok": ["TRUE", "FALSE", "TRUE"], "class": ["a", "a", "b\nc"]}


X = np.array([[1.5, 0], [np.nan, 4], [5, 6.125]])


@pytest.mark.parametrize(
    ("variables", "labels"),
    [
        ({"X": X, "y": [[1], [0], [1]], "Xval": np.ones((9, 2))}, [1, 0, 1]),
        ({"data": sparse.csc_matrix(X.T), "labels": np.array(["ab", "c", "ab"], dtype=object)}, ["ab", "c", "ab"]),
    ],
)
def test_matlab(variables, labels):
    assert list(cells(read(matlab(**variables))).values()) == [[1.5, None, 5], [0, 4, 6.125], labels]


ARFF = """% a comment
@RELATION r
@attribute 'my size' REAL % in cm
@attribute note string
@attribute class {no,'a, b', NA, "it's"}
@attribute tone{Low,low}
@data
1.234, 'x % y', 'a, b', low % remark
?,"?",NA,Low
{0 2, 1 z, 2 'it\\'s'}
"""


def test_arff_keeps_what_is_declared():
    data = read(ARFF, keep="note")
    assert cells(data) == {
        "my size": [1.234, None, 2],
        "note": ["x % y", "?", "z"],
        "tone": ["low", "Low", "Low"],
        "class": ["a, b", "NA", "it's"],
    }
    assert data.y.cat.categories.tolist() == ["no", "a, b", "NA", "it's"]
    assert data.X["tone"].cat.categories.tolist() == ["Low", "low"]


@pytest.mark.parametrize(
    "header",
    [
        "y\tlegs\tx\tname\nd\td\tc\ts\nclass\t\t\tmeta\n",
        "y\tlegs\tx\tname\nb a\tdiscrete\tcontinuous\tstring\nclass\n",
        "A title\n\ny\tlegs\tx\tname\nd\td\tc\ts\nc\t\t\tm\n",
        "y\tlegs\tx\tname\nd\td\tc\ts\n\t\t\t\n",
        "cD#y\tD#legs\tC#x\tmS#name\n",
    ],
)
def test_orange(header):
    data = read(header + "a\t4\t1.5\tcat\nb\t2\t?\then\na\t4\t3\tcat\n")
    assert cells(data) == {"legs": ["4", "2", "4"], "x": [1.5, None, 3], "y": ["a", "b", "a"]}


def test_libsvm_fills_in_zeros():
    data = read("+1 1:0.5 3:2 # remark\n-1\n-1 qid:4 2:1e-3\n")
    assert cells(data) == {"x1": [0.5, 0, 0], "x2": [0, 0, 0.001], "x3": [2, 0, 0], "label": [1, -1, -1]}
    assert list(read("1 0:1 1:2\n2 1:3\n").X) == ["x0", "x1"]


@pytest.mark.parametrize("orient", ["records", "columns", "split", "table", "lines", "lists", "wrapped", "commented"])
def test_json(orient):
    frame = pd.DataFrame(TABLE)
    lines = frame.to_json(orient="records", lines=True)
    others = {"lines": lines, "commented": f"// exported\n{lines}", "lists": json.dumps(TABLE)}
    others["wrapped"] = f'{{"count": 3, "items": {frame.to_json(orient="records")}}}'
    assert cells(read(others.get(orient) or frame.to_json(orient=orient))) == TABLE


def test_json_with_nested_absent_and_repeated_fields():
    data = read('[{"p": {"x": 1}, "v": [1, 2.5], "class": "a\\ud800"}, {"class": "b", "w": 1, "w": 2}]')
    expected = {"p.x": [1, None], "v.1": [1, None], "v.2": [2.5, None], "w": [None, 1], "w (2)": [None, 2]}
    assert cells(data) == expected | {"class": ["a?", "b"]}


BAD = {
    "Line 8 has 2 values, but 4": lambda: ARFF.replace(", 'a, b', low", ""),
    "line 9, “tone” is “High”, which is not among": lambda: ARFF.replace("NA,Low", "NA,High"),
    "line 8, “my size” is “big”": lambda: ARFF.replace("1.234", "big"),
    "Line 9 opens a quote": lambda: ARFF.replace('"?"', '"?'),
    "Line 4 does not declare": lambda: ARFF.replace("string", "relational"),
    "cut short: it ends on line 6": lambda: ARFF.partition("@data")[0],
    "Line 10 does not end": lambda: ARFF[:-2],
    "Line 2 has “2:”": lambda: "1 1:2 2:3\n0 1:4 2:",
    "Line 2 has its indices out of order": lambda: "1 1:2 2:3\n0 2:4 1:1\n",
    "line 2, column 8: it is cut short": lambda: '[{"x": 1},\n{"x": 2',
    "Item 2": lambda: '[{"x": 1}, 5]',
    "no list of records": lambda: '{"x": 1}',
    "nested too deeply": lambda: "[" * 200_000,
    "workbook is damaged or cut short": lambda: workbook(S=[[1]])[:-40],
    "not a workbook": lambda: archive(**{"[Content_Types].xml": "", "word/document.xml": ""}),
    "cannot be read as a workbook": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "“S” is empty": lambda: workbook(S=[]),
    "cannot be read as a MATLAB file": lambda: matlab(X=X, y=[1, 2, 3])[:170],
    "3 rows, but “y” has 4": lambda: matlab(X=X, y=[1, 2, 3, 4]),
    "MATLAB 7.3": lambda: b"MATLAB 7.3 MAT-file" + bytes(200),
    "limit of 20 MB": lambda: bytes(Limits().max_bytes + 1),
    "more rows than the limit of 100,000": lambda: "x,y\n" + "1,a\n" * 100_001,
    "far more than the limit of 100,000 rows": lambda: "x,y\n" + "1,a\n" * 500_000,
    "more columns than the limit of 500": lambda: ("1," * 500 + "a\n") * 3,
    "columns than the limit": lambda: "1 999999999:1\n",
    "25,000,000 cells": lambda: "1 499:1\n" * 50_000,
    "more cells than the limit": lambda: "a," * 499 + "a\n" + "1,b\n\n\n" * 90_000,
    "150 MB unpacked": lambda: archive(**{"xl/a.xml": bytes(Limits().max_unpacked + 1)}),
    "unpacks to something huge": lambda: workbook(S={"A1": 1, "XFD1048576": 2}),
    "rows than the limit": lambda: workbook(S={"A1": 1, "B200000": 2}),
    "more columns": lambda: matlab(X=sparse.eye(5000, format="csc"), y=np.ones(5000)),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_or_oversized_file_is_refused_by_name(message):
    with pytest.raises(DataError, match=message):
        read(BAD[message]())


def test_a_table_right_at_a_limit_is_read():
    assert read("Title\nx,y\n" + "1,a\n2,b\n" * 50_000).X.shape == (100_000, 1)
    assert read("1," * 499 + "a\n" + "2," * 499 + "b\n").X.shape == (2, 499)


@pytest.mark.parametrize(
    ("limit", "content", "shape"),
    [
        ({"max_rows": 100_001}, lambda: "x,y\n" + "1,a\n" * 100_001, (100_001, 1)),
        ({"max_columns": 601}, lambda: "1," * 600 + "a\n" + "2," * 600 + "b\n", (2, 600)),
        ({"max_columns": math.inf, "max_bytes": math.inf}, lambda: matlab(X=np.eye(600)[:2], y=[0, 1]), (2, 600)),
        ({"max_bytes": 2**25}, lambda: "x,y\n" + f"1.{'0' * 22_000},a\n" * 1_000, (1_000, 1)),
        ({"max_bytes": 2**40}, lambda: archive(a="x,y\n" + f"1.{'0' * 22_000},a\n" * 1_000), (1_000, 1)),
    ],
)
def test_a_program_can_raise_each_limit(limit, content, shape):
    with pytest.raises(DataError, match=f"pass a higher {next(iter(limit))}"):
        read(content := content())
    assert read(content, -1, **limit).X.shape == shape


@pytest.mark.parametrize("write", ["to_csv", "to_json", "to_excel", "to_parquet"])
def test_a_program_can_lower_each_limit(write):
    getattr(pd.DataFrame(TABLE), write)(file := io.BytesIO(), **({} if write == "to_json" else {"index": False}))
    content = file.getvalue()
    limits = {"max_rows": 3, "max_columns": 3, "max_bytes": len(content)}
    assert cells(read(content, **limits)) == TABLE
    for name, most in limits.items():
        with pytest.raises(DataError, match=name):
            read(content, **{name: most - 1})


def test_too_many_lines_are_refused_before_they_are_split():
    content = b"x,y\n" + b"1,a\n" * 200_000
    watched = patch.object(pyarrow.csv, "read_csv", wraps=pyarrow.csv.read_csv)
    with watched as parser, pytest.raises(DataError, match="more rows"):
        read(content)
    assert max(call.args[0].size() for call in parser.call_args_list) < len(content) / 100


def test_thousands_of_separators_at_the_end_of_each_line_are_not_all_parsed():
    content = "".join(row + "," * 16_000 + "\n" for row in ["x,y", *["1,a", "2,b"] * 50])
    with patch("pyarrow.csv.read_csv", wraps=pyarrow.csv.read_csv) as parser:
        assert cells(read(content)) == {"x": [1, 2] * 50, "y": ["a", "b"] * 50}
    assert max(call.args[0].size() for call in parser.call_args_list) < len(content) / 10
    with pytest.raises(DataError, match="more columns"):
        read(content + "3,a" + "," * 16_000 + "far\n")


def test_an_excel_97_workbook():
    content = Path(__file__).with_name("excel97.xls").read_bytes()  # written by xlwt
    data = read(content)
    assert cells(data) == {"x": [1.234, 2.5, None], "é": ["TRUE", "FALSE", "TRUE"], "class": ["a", "b", "a"]}
    assert list(data.aside) == ["when"]
    with pytest.raises(DataError, match="cut short"):
        read(content[:3000])


def test_a_csv_file_opened_into_one_column_is_split_and_keeps_its_row_numbers():
    assert cells(read(workbook(S=[["x,y"], ["1,a"], ["2,b"]]))) == {"x": [1, 2], "y": ["a", "b"]}
    with pytest.raises(DataError, match="Line 4 has 3 cells"):
        read(workbook(S=[["x,y"], [], ["1,a"], ["2,b,c"], ["3,b"]]))


def long_workbook(n_rows, header=False):
    """The sheets Long and Short. The rows of Long are written as XML, which is much quicker than with openpyxl."""
    short = [[i + 0.5, i % 2] for i in range(5)]
    with zipfile.ZipFile(io.BytesIO(workbook(Long=[["x", "y"]] * header, Short=short))) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    row = '<row r="{0}"><c r="A{0}"><v>{1}.5</v></c><c r="B{0}"><v>{2}</v></c></row>'
    rows = "".join(row.format(i + 1 + header, i, i % 2) for i in range(n_rows))
    sheet = parts["xl/worksheets/sheet1.xml"].replace("<sheetData />", "<sheetData/>")
    sheet = sheet.replace("<sheetData/>", "<sheetData></sheetData>").replace("</sheetData>", f"{rows}</sheetData>")
    return archive(**parts | {"xl/worksheets/sheet1.xml": sheet})


def test_a_sheet_one_row_too_long_is_refused_before_its_cells_are_read():
    assert read(long_workbook(100_000, header=True)).X["x"].tolist() == [i + 0.5 for i in range(100_000)]
    too_long = long_workbook(100_001)
    assert len(read(too_long, sheet="Short").y) == 5
    tracemalloc.start()
    try:
        with pytest.raises(DataError, match="more rows"):
            read(too_long)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(too_long)  # the cells would take several times this
    finally:
        tracemalloc.stop()


def test_a_workbook_with_much_text_is_read_in_fewer_pieces_since_each_parses_it_all():
    content = long_workbook(100_000)
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    wordy = archive(**parts | {"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 2**25}</t></si></sst>"})
    with patch.object(sheets, "_PIECE", 2**20):
        plain_pieces, wordy_pieces = (len(list(sheets._pieces(each, "Long"))) for each in (content, wordy))
    assert wordy_pieces == 1 < plain_pieces


@pytest.mark.parametrize("prefix", ["", "x:"])
def test_a_sheet_that_is_read_in_pieces_keeps_its_columns_gaps_and_merged_labels(prefix):
    """Only a piece in the middle reaches the first column, and one label is merged down all the pieces."""
    padding = '<c r="E{0}"/>' * 350
    row = '<row r="{0}"><c r="B{0}"><v>{0}.5</v></c>' + padding + "</row>"
    numbers = [i for i in range(3, 3_000) if i != 700]
    body = "".join(map(row.format, numbers)).replace('<c r="B1500">', '<c r="A1500"><v>7</v></c><c r="B1500">')
    with zipfile.ZipFile(io.BytesIO(workbook(S=[[None, "x", "class"], [None, 2.5, "a"]]))) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    merged = '</sheetData><mergeCells><mergeCell ref="C2:C2999"/></mergeCells>'
    sheet = parts["xl/worksheets/sheet1.xml"].replace("</sheetData>", body + merged)
    sheet = sheet.replace("<", f"<{prefix}").replace(f"<{prefix}/", f"</{prefix}")
    parts["xl/worksheets/sheet1.xml"] = sheet.replace("xmlns=", "xmlns:x=") if prefix else sheet
    assert len(body) > 3 * 2**22
    data = read(archive(**parts), "class", keep=["x", "column 1"])
    assert cells(data) == {
        "column 1": [7 if i == 1_500 else None for i in range(2, 3_000)],
        "x": [None if i == 700 else i + 0.5 for i in range(2, 3_000)],
        "class": ["a"] * 2_998,
    }


def test_matlab_labels_go_with_their_own_matrix_and_may_be_one_hot():
    rows = np.arange(8.0).reshape(4, 2)
    assert read(matlab(Xtrain=rows, ytest=[5, 5, 6, 6], Xtest=rows, ytrain=[0, 1, 0, 1])).y.tolist() == [0, 1, 0, 1]
    assert read(matlab(X=rows, y=np.eye(3)[[0, 2, 0, 1]])).y.tolist() == [1, 3, 1, 2]


def test_keel_names_its_class_and_its_gaps():
    text = "@relation r\n@attribute k {p,q}\n@attribute b {x,y}\n@inputs b\n@outputs k\n@data\np, x\nq, <null>\n"
    data = read(text)
    assert (data.y.name, cells(data)) == ("k", {"b": ["x", None], "k": ["p", "q"]})


def test_json_from_pandas_with_named_rows_or_unnamed_columns():
    table = {"x": [1, 2, 3], "y": ["a", "b", "a"]}
    for orient in ("columns", "index"):
        assert cells(read(pd.DataFrame(table, index=list("pqr")).to_json(orient=orient))) == table
    assert cells(read(pd.DataFrame([[3, 0], [4, 1]]).to_json(orient="split"))) == {"0": [3, 4], "1": [0, 1]}
