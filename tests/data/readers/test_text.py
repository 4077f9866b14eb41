"""Delimited text, as people save it."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core.errors import DataError
from tests.data.readers.helpers import cells, read, said

ROWS = ["1.5,1200,São Tomé,yes", "2.25,35,Porto,no", "-3,4000.5,Porto,yes", "0.125,7,São Tomé,no", "8,9,Porto,yes"]
HEADER = "size,price,city,bought"
CLEAN = "\n".join([HEADER, *ROWS]) + "\n"
EXPECTED = {
    "size": [1.5, 2.25, -3, 0.125, 8],
    "price": [1200, 35, 4000.5, 7, 9],
    "city": ["São Tomé", "Porto", "Porto", "São Tomé", "Porto"],
    "bought": ["yes", "no", "yes", "no", "yes"],
}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
NUMBERED = "".join(f'"{i}",{row}\n' for i, row in enumerate(ROWS, 1))

SAME = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "decomposed accents": CLEAN.replace("é", "e\u0301", 1),
    "full-width digits": CLEAN.replace("2.25", "２．２５"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CRCRLF": CLEAN.replace("\n", "\r\r\n"),
    "no final newline": CLEAN.rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "doubled tabs": CLEAN.replace(",", "\t").replace("35\t", "35\t\t"),
    "aligned": CLEAN.replace(",", "   ").replace("35", "  35"),
    "spaces and quotes": CLEAN.replace("São Tomé", '"São Tomé"').replace(",", " "),
    "apostrophes": CLEAN.replace("São Tomé", "'São Tomé'"),
    "markdown": "".join(f"| {r.replace(',', ' | ')} |\n" for r in [HEADER, "---,---,---,---", *ROWS]),
    "fenced": f"```csv\n{CLEAN}```\n",
    "decimal commas": EUROPEAN,
    "decimal commas in quotes": '"' + EUROPEAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "thousands with points": EUROPEAN.replace("1200", "1.200").replace("4000", "4.000"),
    "thousands with spaces": EUROPEAN.replace("1200", "1\xa0200").replace("4000", "4\u202f000"),
    "thousands with commas": CLEAN.replace("1200", '"1,200"').replace("4000.5", '"4,000.5"'),
    "dressed numbers": CLEAN.replace("1200", "1.2K").replace("35", "€35").replace("-3", "−3").replace("0.125", "12.5%"),
    "Excel's hint": "sep=;\n" + EUROPEAN,
    "title": "Sales\n" + CLEAN,
    "title with a comma": "Sales, 2024\n\n" + CLEAN,
    "title with two commas": "Sales, Lisbon, 2024\n" + CLEAN,
    "title as wide as the table": "Sales, Lisbon, May, 2024\n" + CLEAN,
    "group names": "item,item,buyer,buyer\n" + CLEAN,
    "units in every column": CLEAN.replace("bought\n", "bought\ncm,EUR,(name),(y/n)\n"),
    "padded titles": "Sales,,,\nExported,2024-01-05,,\n,,,\n" + CLEAN,
    "title above semicolons": "Sales, by city, 2024\n" + EUROPEAN,
    "comments": "# one, two, three, four\n# five\n" + CLEAN.replace("-3", "# checked\n-3"),
    "a comment that names another encoding": "# coding: cp1251\n" + CLEAN,
    "NumPy's header": "# " + CLEAN,
    "units": CLEAN.replace("bought\n", "bought\ncm,EUR,,\n"),
    "blank rows": "\n\n" + CLEAN.replace("no\n", "no\n\n,,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators on rows": HEADER + "\n" + "".join(f"{row},\n" for row in ROWS),
    "trailing separator on the header": CLEAN.replace("bought", "bought,"),
    "leading separators": "".join(f",{row}\n" for row in [HEADER, *ROWS]),
    "R's write.csv": f'"",{HEADER}\n{NUMBERED}',
    "R's write.table": f"{HEADER}\n{NUMBERED}",
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "case": CLEAN.replace("8,9,Porto,yes", "8,9,PORTO,Yes"),
    "a full stop": CLEAN.replace("8,9,Porto,yes", "8,9,Porto,yes."),
    "header again": CLEAN.replace("-3", f"{HEADER}\n-3"),
    "totals and a source": CLEAN + "Total,5251.5,,\n\nSource: a shop\n",
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_reads_the_same_however_it_was_saved(name):
    assert cells(read(SAME[name])) == EXPECTED


@pytest.mark.parametrize("name", ["cp1252", "doubled tabs", "decimal commas", "title", "units", "case", "header again"])
def test_what_was_guessed_is_said(name):
    assert len(read(SAME[name]).notes) > len(read(CLEAN).notes)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1.5,2,a\n3,4,b\n", 2),
        ("1,5;2,5;a\n3,5;4,5;b\n", 2),
        ("1,5 2,5 a\n3,5 4,5 b\n", 2),
        ("1,2,3\n4,5,6\n7,8,3\n", 3),
        ("?,2,a\n3,4,b\n5,6,a\n", 3),
        ("5,,a\n3,4,b\n5,6,a\n", 3),
        (",,a\n3,4,b\n5,6,a\n", 3),
        ("low,y,no\nhigh,y,yes\nlow,n,yes\nhigh,n,no\n", 4),
        ("c,d,c\nd,c,d\nc,,c\nd,d,d\n", 4),
        ("ann,1.5,a\nbob,2.5,b\ncy,3,a\n", 3),
        ("0,1,2\n.5,.1,1\n.2,.7,0\n", 2),
        ("2019,2020,class\n5,6,a\n7,8,b\n", 2),
        ("a,b\nhigh,yes\nlow,no\n", 2),
        ("x,y\n1,y\n2,n\n", 2),
        ("Survey, 2024\nsky,play\n" + "sun,no\nrain,yes\n" * 5, 10),
        ("kind,x\n" + "part,1\nnone,2\n" * 2 + "total,3\n", 5),
        ("kind,x\n" + "part,1\nnone,2\n" * 2 + "Total,6\n", 4),
        ("name,2019,2020,kind\n" + "".join(f"n{i},{i}.5,{i},{'ab'[i % 2]}\n" for i in range(8)), 8),
    ],
)
def test_no_row_is_taken_for_a_header_and_no_header_for_a_row(text, rows):
    assert len(read(text).y) == rows


def test_each_guess_about_the_layout_can_be_overruled():
    assert len(read("1,2,3\n4,5,6\n7,8,3\n", header=True).y) == 2
    assert len(read("a,b\nhigh,yes\nlow,no\n", header=False).y) == 3
    assert cells(read("p,q,r,s\n" + CLEAN, skip=1)) == EXPECTED
    assert cells(read(CLEAN.replace(",", "~"), separator="~")) == EXPECTED
    assert cells(read(CLEAN.encode("cp850"), encoding="cp850")) == EXPECTED


def test_other_alphabets_are_recognised():
    text = "город,размер,класс\n" + "Москва,1,большой\nТверь,2,маленький\n" * 5
    assert cells(read(text.encode("cp1251"))) == cells(read(text))


@pytest.mark.parametrize(
    ("encoding", "word", "name"),
    [
        ("cp1252", "não há aprovação", "Windows-1252"),
        ("cp1250", "Příliš žluťoučký", "Windows-1250"),
        ("cp1253", "Καλημέρα Αθήνα", "Windows-1253"),
        ("mac_roman", "Größe für Mädchen", "Mac Roman"),
        ("gb18030", "北京天气很好", "GB 18030"),
        ("big5", "臺北天氣很好", "Big5"),
    ],
)
def test_the_note_names_the_encoding_as_the_menu_does(encoding, word, name):
    data = read(("x,y\n" + f"1,{word}\n2,other\n" * 5).encode(encoding))
    assert data.y[0] == word
    assert said(data, f"it is read as {name}.")


@pytest.mark.parametrize("first_name", ["x", "BMI", "MZ", "ID3", "+/v8"])
@pytest.mark.parametrize("word", ["plain", "é", "東京"])
@pytest.mark.parametrize("rows_before", [1, 30_000])
def test_utf_8_is_recognised_however_it_starts_and_however_late_its_first_accent_is(first_name, word, rows_before):
    data = read(f"{first_name},class\n" + "1.25,Porto\n" * rows_before + f"2.5,{word}\n")
    assert (list(data.X), data.y.iloc[-1]) == ([first_name], word)
    assert not said(data, "UTF-8")


@pytest.mark.parametrize("rows_before", [1, 30_000])
@pytest.mark.parametrize("word", ["España", "décision à Orléans"])
def test_an_encoding_that_is_hard_to_tell_is_named_and_can_be_chosen(rows_before, word):
    content = ("size,class\n" + "1.25,Porto\n" * rows_before + f"2.5,{word}\n").encode("cp1252")
    assert said(read(content), "The text is not UTF-8, so it is read as")
    assert read(content, encoding="cp1252").y.iloc[-1] == word


def test_repeated_and_blank_names_are_told_apart():
    data = read("a,a,,a (2),y\n1,2,3,4,p\n5,6,7,8,q\n")
    assert list(data.X) == ["a", "a (3)", "column 3", "a (2)"]
    assert said(data, "Repeated")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n,,\n", "empty"),
        (HEADER, "no rows"),
        (bytes(range(256)) * 4, "binary"),
        (b"a,b\n1,\x002\n", "Line 2 .* binary"),
        (b"%PDF-1.4 ...", "PDF"),
        ("<!DOCTYPE html>\n<p>a,b</p>", "web page"),
        (CLEAN[:-12], "Line 6 has 2 cells, but the header has 4. .* cut short"),
        (CLEAN + "7", "Line 7 has 1 cell"),
        ("y,x\nAdelie,1\nGentoo,2\nAde", "Line 4 has 1 cell"),
        ("x,y\n" + "1,setosa\n2,virginica\n" * 5 + "3,virg", "cut short: line 12"),
        (CLEAN.encode("utf-16")[:-1], "Line 6 .* cut short"),
        (CLEAN.replace("35", "35,1"), "Line 3 has 5 cells"),
        (CLEAN.replace("35,", ""), "Line 3 has 3 cells"),
        (CLEAN.replace("1200,", ""), "Line 2 has 3 cells"),
        (CLEAN.replace("1200", "1,200"), "Line 2 has 5 cells"),
        ("\n".join(ROWS).replace("1200,", ""), "Line 1 has 3 cells"),
        ("a,1\nb,1,2\nc,3,4\nd,3,4\n", "Line 1 has 2 cells"),
        ("a,1\n" + "b,1,2\na,3,4\n" * 4, "Line 1 has 2 cells"),
        ("a,b,y\n1,5,2,p\n2,5,3,q\n2,1,1,q\n", "Line 2 has 4 cells"),
        (EUROPEAN.replace("35;", ""), "Line 3 has 3 cells"),
        (CLEAN.replace(",", "\t").replace("35\t", ""), "Line 3 has 3 cells"),
        (CLEAN.replace("Porto,no", '"Porto,no'), "Line 3 opens a quote"),
        (CLEAN.replace("Porto", '"Porto', 2), "Line 3 opens a quote"),
        ('x,y\n1,"a\nb"\n2\n3,c\n', "Line 4 has 1 cell"),
        ("x,y,c\n1,2,a,\n3,4,b,note\n5,6,a,\n", "Line 3 has 4 cells"),
        ("age,pay\n51,2,a\n33,4,b\n45,6,a\n", "Line 2 has 3 cells"),
        ("x\n1\n2\n", "only one column"),
        ("Once upon a time\nthere was\na file of prose with no table.\nThe end\n", "."),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_line(content, message):
    with pytest.raises(DataError, match=message):
        read(content)


WORDS = ["red", "dark blue", "Köln", "a,b", "c;d", 'size 6"', "R&D", "<=50K", "it's", "a\\b", "$x$", "#1 fan", "x|y"]
NUMBERS = st.one_of(st.integers(-(10**7), 10**7), st.integers(-(10**9), 10**9).map(lambda n: n / 1000))


@st.composite
def tables(draw):
    length = draw(st.integers(3, 9))
    table = {}
    for j, values in enumerate(
        [NUMBERS, *draw(st.lists(st.sampled_from([NUMBERS, st.sampled_from(WORDS)]), max_size=4))]
    ):
        # One plain fraction in each numeric column shows the decimal mark; without it a file may be ambiguous.
        first = 0.5 if values is NUMBERS else draw(values)
        rest = draw(st.lists(st.none() | values if j else values, min_size=length - 1, max_size=length - 1))
        table[f"{draw(st.sampled_from(WORDS))} {'abcde'[j]}"] = [first, *rest]
    return table | {"class": draw(st.lists(st.sampled_from(WORDS), min_size=length, max_size=length))}


@settings(max_examples=80)
@given(
    tables(),
    st.sampled_from(",;\t"),
    st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), (" ", ",")]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "?", "#N/A"]),
    st.sets(st.sampled_from(["title", "blank rows", "trailing", "spaces", "row names"])),
)
def test_random_tables_read_back_equal_in_any_dialect(table, separator, marks, encoding, end, quoting, gap, quirks):
    def text(value):
        if isinstance(value, int | float):
            value = f"{value:,}".translate({ord(","): marks[0], ord("."): marks[1]})
        return gap if value is None else f" {value} " if "spaces" in quirks else value

    file = io.StringIO(newline="")
    writer = csv.writer(file, delimiter=separator, lineterminator=end, quoting=quoting)
    if "title" in quirks:
        writer.writerow(["Results of the survey"])
    for i, row in enumerate([list(table), *zip(*table.values(), strict=True)]):
        writer.writerow([i or ""] * ("row names" in quirks) + list(map(text, row)) + [""] * ("trailing" in quirks))
        file.write(end * ("blank rows" in quirks and i % 2))
    content = file.getvalue().encode(encoding)
    if encoding == "cp1252" and not content.isascii():  # a few bytes of “Köln” may be text in other encodings too
        assert said(read(content), "The text is not UTF-8")
        assert cells(read(content, encoding=encoding)) == table
    else:
        assert cells(read(content)) == table


@settings(max_examples=200)
@given(st.text("ab1 0.,;\t\n\n\"'#?-|@{}[]:é", max_size=40) | st.binary(max_size=30))
def test_any_content_gives_a_table_or_a_data_error(content):
    try:
        data = read(content)
    except DataError:
        return
    assert len(data.X) == len(data.y) > 0
