"""The reader merges, drops and re-pairs nothing on a guess, and keeps no column that only looks like a feature."""

import io

import numpy as np
import pandas as pd
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

from iaa_core.errors import DataError
from pages.workspace.editing import Edits
from pages.workspace.table import OwnTable
from tests.data.readers.helpers import cells, matlab, read, said

RNG = np.random.RandomState(0)
DAYS = pd.date_range("2023-01-01", periods=40, freq="3D")
SHUFFLED = RNG.permutation(40)


def beside_noise(values, name="Número"):
    columns = {name: values, "noise": np.random.RandomState(1).randn(40).round(2), "label": ["no"] * 20 + ["yes"] * 20}
    return read(pd.DataFrame(columns).to_csv(index=False))


@pytest.mark.parametrize(
    "values",
    [
        90_000 + RNG.randint(1, 8, 40).cumsum(),
        RNG.randint(1, 12, 40).cumsum(),
        1 + SHUFFLED,
        (90_000 + RNG.randint(1, 8, 40).cumsum())[SHUFFLED],
        1 + np.arange(40) // 2,
        DAYS.strftime("%Y-%m"),
        DAYS.strftime("%d-%b"),
        DAYS.strftime("%d de mar").str[:-3] + "março de 2023",
        [f"2023年{day.month}月{day.day}日" for day in DAYS],
        np.arange(540, 500, -1),
        2_019_000_000 + RNG.randint(1, 9_000, 40).cumsum(),
        10_001 + SHUFFLED,
        DAYS.strftime("%Y%m%d"),
        DAYS.strftime("%Y%m%d")[SHUFFLED // 4],
        DAYS.strftime("%Y%m%d%H%M%S"),
        44_927 + np.arange(40) // 2,
        44_927 + 7 * SHUFFLED,
        44_927 + np.arange(40) * 0.37,
        1_672_531_200 + 86_400 * SHUFFLED,
        1_672_531_200_000 + RNG.randint(1, 10**8, 40).cumsum(),
    ],
    ids=lambda values: str(values[1]),
)
def test_running_numbers_and_dates_are_set_aside_whatever_their_name(values):
    assert list(beside_noise(values).aside) == ["Número"]


@pytest.mark.parametrize(
    "values",
    [
        np.sort(RNG.randint(18, 70, 40)),
        np.sort(RNG.lognormal(10, 0.5, 40).round()),
        np.sort(RNG.randint(70, 100, 40)) * 500,
        RNG.randint(33_000, 51_000, 40),
        RNG.randint(1990, 2020, 40),
        np.arange(20, 220, 5),
        RNG.randint(10**7, 9 * 10**7, 40),
        np.sort(RNG.randn(40)),
        np.sort(RNG.randint(33_000, 51_000, 40)),
        RNG.randint(40_000, 44_000, 40),
        RNG.randint(10**9, 14 * 10**8, 40),
        np.sort(RNG.choice(range(40, 100), 40, replace=False))[::-1],
        np.sort(RNG.randint(99_000, 103_000, 40)),
        np.arange(100, 500, 10),
        ["x"] * 3 + [""] * 37,
        ["1990-1999", "2000-2009", "2010-2019", "1980-1989"] * 10,
    ],
    ids=lambda values: str(values[1]),
)
def test_measurements_are_kept_even_if_the_table_is_sorted_by_them(values):
    assert beside_noise(values).aside.empty


@pytest.mark.parametrize("name", ["id", "Nummer"])
def test_copied_rows_do_not_hide_a_running_number(name):
    frame = pd.DataFrame({"noise": RNG.randn(60).round(2), name: range(1, 61), "label": ["no"] * 45 + ["yes"] * 15})
    for more in frame, frame[45:].sample(30, replace=True, random_state=0):
        assert list(read(pd.concat([frame, more]).to_csv(index=False)).aside) == [name]


def test_stray_cells_do_not_displace_the_messages():
    words = RNG.choice(["bland", "slow", "tasty", "fresh", "kind", "cold"], (40, 5))
    rows = [f"{['neg', 'pos'][i % 2]},{' '.join(w)},{'and so on,more' if i == 3 else ','}" for i, w in enumerate(words)]
    data = read("\n".join(["label,message,,", *rows, ""]))
    assert (list(data.X), data.y.name) == (["message"], "label")
    assert said(data, "almost empty")


def labels(*texts, **options):
    return read("x,class\n" + "".join(f"{i % 7}.5,{text}\n" for i, text in enumerate(texts * 4)), **options).y


@pytest.mark.parametrize("texts", [("AA", "Aa", "aa", "BB"), ("AaBb", "AABB", "aabb", "AABb"), ("AAA", "Aaa", "Baa")])
def test_labels_whose_spelling_is_meant_stay_apart(texts):
    assert labels(*texts).nunique() == len(texts)


@pytest.mark.parametrize(
    "texts", [("Yes", "yes", "YES", "No", "no"), ("M", "m", "F", "f"), ("<=50K", "<=50k.", ">50K"), ("A", "A.", "B")]
)
def test_spellings_of_one_word_are_one_label(texts):
    assert labels(*texts).nunique() == 2


def test_codes_that_differ_in_case_are_asked_about():
    with pytest.raises(DataError, match=r"Do “A” and “a” in “class” mean the same\? Pass merge_case=True or"):
        labels(*"AaBb")
    assert [labels(*"AaBb", merge_case=same).nunique() for same in (True, False)] == [2, 4]
    table = OwnTable.of_file("t.csv", b"x,class\n1,A\n2,a\n3,B\n4,b\n")
    assert [table.with_meaning(**answer).dataset.y.nunique() for answer in table.answers.values()] == [2, 4]


def with_mark(mark):
    rows = (f"{mark if i == 4 else i / 4},{[mark, 'Mild', 'Severe'][i % 3]}\n" for i in range(12))
    return "dose,pain\n" + "".join(rows)


@pytest.mark.parametrize("mark", ["None", "unknown", "nil"])
def test_a_word_for_a_missing_number_is_still_a_class(mark):
    table = OwnTable.of_file("t.csv", with_mark(mark).encode())
    for each in table, table.with_edits(Edits({0: {0: "9"}})), table.with_missing(["-999"]), table.without_file():
        assert (each.dataset.y.tolist().count(mark), each.dataset.X["dose"].isna().sum()) == (4, 1)


def test_a_mark_that_would_remove_a_whole_class_is_asked_about():
    table = OwnTable.of_file("t.csv", with_mark("NA").encode())
    assert "Is it a class" in table.problem
    assert [len(table.with_meaning(**answer).dataset.y) for answer in table.answers.values()] == [12, 8]
    assert cells(read(with_mark("NA"), missing_in={"pain": []}))["dose"][4] is None


@pytest.mark.parametrize("header", ["x\tkind\nc\td\n\tclass\n", "C#x\tcD#kind\n"])
def test_a_tilde_is_missing_in_oranges_files(header):
    assert cells(read(header + "1\ta\n2\t~\n3\tb\n4\ta\n")) == {"x": [1, 3, 4], "kind": ["a", "b", "a"]}


@pytest.mark.parametrize("names", [("X", "Xval", "yval"), ("X", "X_test", "y_test"), ("data", "cvData", "cvLabels")])
def test_labels_go_with_the_features_of_their_name(names):
    X = np.arange(16.0).reshape(8, 2)
    data = read(matlab(**dict(zip(names, [X, -X, np.arange(8)[:, None] % 2], strict=True))))
    assert (data.X.to_numpy().tolist(), data.y.name) == ((-X).tolist(), names[2])


def test_merged_cells_in_ods_fill_their_rows():
    def cell(value, **more):
        element = TableCell(valuetype="string", **more)
        element.addElement(P(text=value))
        return element

    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet := Table(name="Data"))
    rows = [[cell("x"), cell("class")]]
    for i in range(30):
        rows.append([cell(f"{i % 7}.5"), CoveredTableCell() if i % 10 else cell("abc"[i // 10], numberrowsspanned=10)])
    sheet.addElement(above := TableRow(numberrowsrepeated=2))
    above.addElement(TableCell())
    for row in rows:
        sheet.addElement(element := TableRow())
        for each in TableCell(numbercolumnsrepeated=2), *row:
            element.addElement(each)
    book.write(file := io.BytesIO())
    assert read(file.getvalue()).y.tolist() == [*"a" * 10, *"b" * 10, *"c" * 10]


def test_merged_cells_that_were_saved_as_csv_are_named():
    with pytest.raises(DataError, match=r"Only 3 of the 30 rows .* merged cells"):
        read("x,class\n" + "".join(f"{i % 7}.5,{'' if i % 10 else 'abc'[i // 10]}\n" for i in range(30)))


def test_tabs_and_spaces_may_line_up_one_table():
    rows = "".join(f'{i}.5   {i % 4}.0   {i % 3}\t"type {"xy"[i % 2]}"\n' for i in range(8))
    data = read("a\tb c\tkind\n" + rows)
    assert (list(data.X), data.y.tolist()[:2]) == (["a", "b", "c"], ["type x", "type y"])


@pytest.mark.parametrize("longer", ["A+", "AB", "A1", "A level"])
def test_a_last_label_that_starts_another_is_not_cut_short(longer):
    rows = [f"{i}.5,{label}" for i, label in enumerate([longer, "B"] * 6 + ["A"])]
    assert read("\n".join(["x,grade", *rows])).y.tolist()[-1] == "A"


def test_two_stray_quotes_do_not_swallow_rows_that_have_their_labels():
    rows = ["ham,see you", "spam,win cash", 'ham,"so long', "spam,call now", 'ham,bye"', "spam,free", "ham,ok"]
    with pytest.raises(DataError, match="Lines 4 to 6 look like separate rows"):
        read("\n".join(["label,message", *rows, ""]))
    rows[2:5] = ['ham,"so long', 'Ana, and bye"']
    assert len(read("\n".join(["label,message", *rows, ""])).y) == 5
