import io
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core import DataError
from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.generators import generate
from iaa_core.data.readers.choices import Layout
from iaa_core.views.data import summary
from pages.workspace.downloads import csv_file, csv_name
from pages.workspace.editing import Edits, typed_cell
from pages.workspace.source import Source
from pages.workspace.table import OwnTable
from tests.data.readers.helpers import cells

TEXT = "n;price;size;sex;kind\n" + "".join(
    f"{i + 1};1.{i:03};{'NA' if i == 3 else f'{i},5'};{'NA' if i == 5 else 'fm'[i % 2]};{'ab'[i // 6]}\n"
    for i in range(12)
)


@pytest.fixture
def shop():
    return OwnTable.of_file("shop.csv", TEXT.encode())


def table(shop):
    assert shop.problem == ""
    return cells(shop.reading.dataset)


@pytest.mark.parametrize("dataset", [*map(load_table, TABLES), generate("moons").as_dataset()])
def test_a_table_with_no_file_behind_it_reads_back_as_itself(dataset):
    copy = OwnTable.of_dataset(dataset).reading.dataset
    assert cells(copy) == cells(dataset)
    assert list(copy.aside) == list(dataset.aside)


def test_an_edit_changes_nothing_else(shop):
    expected = table(shop)
    assert (expected["price"][1], expected["sex"][5]) == (1001, None)
    edited = shop.with_edits(Edits({3: {2: "1.2340"}, 0: {0: "500", 1: "2.5", 3: "x"}}, ({1: "7", 4: "c"},), (1, 2)))
    expected["size"][3], expected["price"][0], expected["sex"][0] = 1.234, 2.5, "x"
    for column, added in zip(expected.values(), [7, None, None, "c"], strict=True):
        column[1:3] = []
        column.append(added)
    assert table(edited) == expected
    assert table(edited.with_edits(Edits({0: {1: ""}})).without_edits()) == table(shop)


def test_a_new_row_waits_for_its_class(shop):
    edited = shop.with_edits(Edits(added=({1: "7"},)))
    assert (len(edited.cells), len(edited.reading.dataset.y)) == (13, 12)


def test_types_roles_and_the_class_can_be_changed(shop):
    assert "n" in table(shop.with_role("n", "feature"))
    assert "sex" not in table(shop.with_role("sex", "aside"))
    assert table(shop.with_kind("size", "category"))["size"][:4] == ["0,5", "1,5", "2,5", None]
    for start in shop, shop.with_edits(Edits({0: {1: "3"}})):
        assert list(table(start.with_role("sex", "class"))) == ["price", "size", "kind", "sex"]


def test_a_continuous_target_that_is_to_be_classes_is_cut_unless_told_otherwise(shop):
    priced = shop.with_target("price").with_task("classification")
    assert len(set(table(priced)["price"])) == 3
    assert len(set(table(priced.with_meaning(bins=0))["price"])) == 12
    assert table(priced.with_meaning(bins=4).with_target("kind")) == table(shop)


def test_a_change_that_leaves_no_table_says_why(shop):
    assert "no rows" in shop.with_edits(Edits(deleted=tuple(range(12)))).problem
    with pytest.raises(DataError, match="needs a class"):
        shop.with_role("kind", "aside")
    with pytest.raises(DataError, match="holds no numbers"):
        shop.with_kind("sex", "number")
    assert "one column" in shop.with_layout(separator="|").problem
    assert (
        "limit is 100 classes"
        in OwnTable.of_dataset(generate("moons").as_dataset()).with_target("x").with_meaning(bins=0).problem
    )


def test_choices_about_columns_go_when_the_columns_do(shop):
    chosen = shop.with_target("sex").with_role("n", "feature")
    assert chosen.with_layout(encoding="cp1252").reading.target == "sex"
    assert chosen.with_layout(skip=1).reading.target == "column 5"


def test_an_ambiguous_file_waits_for_its_answer():
    shop = OwnTable.of_file("odd.csv", b"x;y\n1,234;a\n2;b\n")
    assert "decimal mark" in shop.problem
    assert table(shop.with_meaning(decimal=","))["x"] == [1.234, 2]


def test_the_summaries_show_a_users_text_as_text():
    reading = OwnTable.of_file("", b"<i>,R&D\n1,<b>\nNA,<b>\n3,<s>\n").reading
    shown = (
        summary.columns(reading, "R&D") + summary.class_counts(reading.dataset) + summary.guesses(reading.dataset.notes)
    )
    assert not any(tag in shown for tag in ("<i>", "<b>", "<s>"))
    assert "&lt;b&gt;</span></td><td>2</td><td>66.7%" in shown


@given(st.lists(st.tuples(st.sampled_from(["change", "add", "delete"]), st.integers(0, 99)), max_size=9))
def test_edits_add_up_as_they_would_in_a_list(steps):
    rows = list(range(12))
    own = OwnTable.of_file("", ("v,w,c\n" + "".join(f"{i}.5,1,{'ab'[i % 2]}\n" for i in rows)).encode())
    for number, (step, position) in enumerate(steps, 100):
        row = position % len(rows)
        if step == "change":
            own, rows[row] = own.with_edits(Edits({row: {0: f"{number}.5"}})), number
        elif step == "add":
            own, rows = own.with_edits(Edits(added=({0: f"{number}.5", 2: "a"},))), [*rows, number]
        else:
            own = own.with_edits(Edits(deleted=(row,)))
            del rows[row]
    assert table(own)["v"] == [row + 0.5 for row in rows]
    assert table(own.without_file()) == table(own)
    assert table(own.without_edits())["v"] == [row + 0.5 for row in range(12)]


def test_a_column_that_was_set_aside_is_so_again_after_a_turn_as_the_class(shop):
    numbered = shop.with_target("n").with_edits(Edits({0: {1: "3"}}))
    assert list(numbered.with_target("kind").dataset.aside) == ["n"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3,75", 3.75),
        ("3.75", 3.75),
        (" −2 ", -2),
        ("1.234", 1.234),
        ("1.234,5", 1234.5),
        ("80K", 80_000),
        ("NA", None),
    ],
)
def test_a_typed_number_is_read_with_either_decimal_mark(typed, meant):
    own = OwnTable.of_file("", b"v,w,c\n1.5,1,a\n2.5,2,b\n")
    assert table(own.with_edits(Edits({0: {0: typed_cell(typed, "v", own.reading, None)}})))["v"] == [meant, 2.5]


def test_a_typed_number_that_could_mean_two_things_is_refused_unless_the_table_tells(shop):
    own = OwnTable.of_file("", b"v,w,c\n1.5,1,a\n2.5,2,b\n")
    with pytest.raises(DataError, match=r"“1,234” in “v” may mean 1\.234 or 1234"):
        typed_cell("1,234", "v", own.reading, own.decimal_mark)
    with pytest.raises(DataError, match="“v” holds numbers, and “tall” is not one"):
        typed_cell("tall", "v", own.reading, None)
    assert float(typed_cell("1,234", "size", shop.reading, shop.decimal_mark)) == 1.234
    assert float(typed_cell("1,234", "v", own.reading, ".")) == 1234


def test_a_download_has_the_numbers_and_the_cut_and_every_row(samples):
    own = OwnTable.of_file("", (samples / "Banco de Dados 2.csv").read_bytes())
    numbers = own.reading.values.columns["Salario"].tolist()
    cut = own.with_target("Salario").with_cut(3).with_edits(Edits(added=({},)))
    saved = pd.read_csv(io.BytesIO(csv_file(cut)), skip_blank_lines=False)
    assert list(saved) == [*own.cells.names, "Salario (cut)"]
    assert (saved["Salario"][:-1].tolist(), len(saved)) == (numbers, len(numbers) + 1)
    assert saved["Salario (cut)"][:-1].tolist() == cut.dataset.y.tolist()
    assert cut.dataset.y.nunique() == 3
    again = OwnTable.of_file("", csv_file(cut))
    for read in again, again.with_target("Salario").with_cut(3):
        assert (read.dataset.y.tolist(), list(read.dataset.X)) == (cut.dataset.y.tolist(), list(cut.dataset.X))


def test_the_guesses_that_a_table_was_stored_with_outrank_later_ones():
    source = replace(
        Source.of_file(b"u,v,c\n1,p,a\n2,q,b\n3,q,b\n"), first_guesses=Layout(None, "utf-8", ",", 1, False)
    )
    stored = OwnTable("", source, first_class="column 2")
    assert (stored.cells.names, stored.reading.target) == (["column 1", "column 2", "column 3"], "column 2")


@pytest.mark.parametrize("encoding", ["cp1252", "cp1250", "mac_roman", "cp850"])
def test_a_stored_table_keeps_the_encoding_that_it_was_first_read_in(encoding):
    content = b"u,c\n1,Espa\xf1a\n2,Porto\n"
    source = replace(Source.of_file(content), first_guesses=Layout(None, encoding, ",", 0, True))
    assert OwnTable("", source, first_class="c").dataset.y[0] == b"Espa\xf1a".decode(encoding)


def test_a_column_gets_its_cut_back_with_the_class(shop):
    other = shop.with_target("price").with_meaning(bins=5).with_target("kind")
    assert other.with_target("price").dataset.y.nunique() == 5
    assert other.with_kind("price", "category").with_target("price").dataset.y.nunique() == 12


def test_a_download_is_named_after_its_item():
    names = ["heart.arff", "heart.csv (2)", "Dr.Silva data"]
    assert list(map(csv_name, names)) == ["heart.csv", "heart (2).csv", "Dr.Silva data.csv"]
