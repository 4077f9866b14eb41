import pytest

from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.generators import generate
from iaa_core.lessons.data.draft import Draft
from iaa_core.lessons.data.editing import Edits
from iaa_core.views.data import summary
from tests.data.readers.helpers import cells

TEXT = "n;price;size;sex;kind\n" + "".join(
    f"{i + 1};1.{i:03};{'NA' if i == 3 else f'{i},5'};{'NA' if i == 5 else 'fm'[i % 2]};{'ab'[i // 6]}\n"
    for i in range(12)
)


@pytest.fixture
def draft():
    return Draft.of_file("shop.csv", TEXT.encode())


def table(draft):
    assert draft.problem == ""
    return cells(draft.reading.dataset)


@pytest.mark.parametrize("dataset", [*map(load_table, TABLES), generate("moons").as_dataset()])
def test_a_table_with_no_file_behind_it_reads_back_as_itself(dataset):
    copy = Draft.of_dataset(dataset).reading.dataset
    assert cells(copy) == cells(dataset)
    assert list(copy.aside) == list(dataset.aside)


def test_an_edit_changes_nothing_else(draft):
    expected = table(draft)
    assert (expected["price"][1], expected["sex"][5]) == (1001, None)
    edited = draft.with_edits(Edits({3: {2: 1.234}, 0: {0: 500, 1: 2.5, 3: "x"}}, [{1: 7, 4: "c"}], [1, 2]))
    expected["size"][3], expected["price"][0], expected["sex"][0] = 1.234, 2.5, "x"
    for column, added in zip(expected.values(), [7, None, None, "c"], strict=True):
        column[1:3] = []
        column.append(added)
    assert table(edited) == expected
    assert table(edited.with_edits(Edits({0: {1: None}})).without_edits()) == table(draft)


def test_a_new_row_waits_for_its_class(draft):
    edited = draft.with_edits(Edits(added=[{1: 7}]))
    assert (len(edited.table), len(edited.reading.dataset.y)) == (13, 12)


def test_types_roles_and_the_class_can_be_changed(draft):
    assert "n" in table(draft.with_role("n", "feature"))
    assert "sex" not in table(draft.with_role("sex", "aside"))
    assert table(draft.with_kind("size", "category"))["size"][:4] == ["0,5", "1,5", "2,5", None]
    for start in draft, draft.with_edits(Edits({0: {1: 3}})):
        assert list(table(start.with_role("sex", "class"))) == ["price", "size", "kind", "sex"]


def test_a_continuous_class_is_cut_unless_told_otherwise(draft):
    priced = draft.with_target("price")
    assert len(set(table(priced)["price"])) == 3
    assert len(set(table(priced.with_meaning(bins=0))["price"])) == 12
    assert table(priced.with_meaning(bins=4).with_target("kind")) == table(draft)


def test_a_change_that_leaves_no_table_says_why(draft):
    assert "no rows" in draft.with_edits(Edits(deleted=range(12))).problem
    assert "needs a class" in draft.with_role("kind", "aside").problem
    assert "holds no numbers" in draft.with_kind("sex", "number").problem
    assert "one column" in draft.with_layout(separator="|").problem
    assert (
        "limit is 100 classes"
        in Draft.of_dataset(generate("moons").as_dataset()).with_target("x").with_meaning(bins=0).problem
    )


def test_choices_about_columns_go_when_the_columns_do(draft):
    chosen = draft.with_target("sex").with_role("n", "feature")
    assert chosen.with_layout(encoding="cp1252").reading.target == "sex"
    assert chosen.with_layout(skip=1).reading.target == "column 5"


def test_an_ambiguous_file_waits_for_its_answer():
    draft = Draft.of_file("odd.csv", b"x;y\n1,234;a\n2;b\n")
    assert "decimal mark" in draft.problem
    assert table(draft.with_meaning(decimal=","))["x"] == [1.234, 2]


def test_the_summaries_show_a_users_text_as_text():
    reading = Draft.of_file("", b"<i>,R&D\n1,<b>\nNA,<b>\n3,<s>\n").reading
    shown = (
        summary.columns(reading, "R&D") + summary.class_counts(reading.dataset) + summary.guesses(reading.dataset.notes)
    )
    assert not any(tag in shown for tag in ("<i>", "<b>", "<s>"))
    assert "&lt;b&gt;</span></td><td>2</td><td>66.7%" in shown
