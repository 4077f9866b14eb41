"""Quotes that enclose a cell, and quotes that are part of its text."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core.data.readers import splitting
from iaa_core.errors import DataError
from tests.data.readers.helpers import cells, read, said


def split(text, separator):
    """What the lines hold if a quote means nothing."""
    names, *rows = (line.split(separator) for line in text.splitlines())
    return dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))


@pytest.mark.parametrize("separator", ["\t", "|"])
@pytest.mark.parametrize(("name", "rows"), [("open-quote.tsv", 3), ("two-quotes.tsv", 5)])
def test_a_stray_quote_swallows_no_rows(faults, name, rows, separator):
    text = (faults / name).read_text().replace("\t", separator)
    data = read(text)
    assert (len(data.y), cells(data)) == (rows, split(text, separator))
    assert said(data, "quotes are read as text")


@pytest.mark.parametrize(
    "text",
    [
        'label\ttext\nham\t"Go" he said\nspam\t"win"\nham\tok, then\n',
        'text\tlabel\n"a\tham\nb\tspam\nc"\tham\n',
        "label\ttext\n" + "ham\tok\nspam\twin\n" * 100 + 'ham\t"late\nspam\twin\n',
    ],
)
def test_where_one_quote_is_text_all_are(text):
    assert cells(read(text)) == split(text, "\t")


def test_the_sms_collection_is_read_letter_for_letter(samples):
    text = (samples.parent / "lab-files" / "SMSSpamCollection").read_text(encoding="utf-8")
    data = read(text, merge_case=False)
    assert data.y.value_counts().to_dict() == {"ham": 4716, "spam": 714}
    messages = [line.partition("\t")[2] for line in text.split("\n") if line]
    assert [str(cell).count('"') for cell in data.X.iloc[:, 0]] == [message.count('"') for message in messages]


@pytest.mark.parametrize("separator", [",", ";"])
def test_where_quotes_are_the_rule_a_cell_that_looks_like_rows_is_noted(faults, separator):
    data = read((faults / "two-quotes.tsv").read_text().replace("\t", separator))
    assert len(data.y) == 3
    assert said(data, "Lines 2 to 4 are read as one row")
    assert not said(read('label,text\nham,"Dear Ann,\nhello\nbye"\nspam,win\n'), "one row")


def test_a_file_that_quotes_every_cell_and_is_cut_short_is_refused():
    with pytest.raises(DataError, match="Line 4 opens a quote"):
        read('"x"\t"y"\n"1"\t"a"\n"2"\t"b"\n"3"\t"a')


CELLS = st.sampled_from(["plain", '"hi" there', 'size 6"', '"', "two\nlines", 'a\n"b"\nc', "a\tb", "a|b", 'a\t"b"'])


@given(st.lists(st.tuples(CELLS, CELLS), min_size=2, max_size=6), st.sampled_from("\t|"))
def test_properly_quoted_cells_read_back_equal(rows, separator):
    writer = csv.writer(file := io.StringIO(), delimiter=separator)
    writer.writerows([["n", "a", "b", "class"], *([i + 0.5, *row, "pq"[i % 2]] for i, row in enumerate(rows))])
    found = cells(read(file.getvalue(), separator=separator, header=True, skip=0))
    assert list(zip(found["a"], found["b"], strict=True)) == rows


@settings(max_examples=400)
@given(st.text('aé ,§""\n', min_size=1, max_size=25), st.sampled_from(",§"))
def test_rows_of_any_length_are_split_as_by_pythons_csv(text, separator):
    rows, stray_quote = splitting.split(text, separator)
    reader = csv.reader(io.StringIO(text.removesuffix("\n") + "\n"), delimiter=separator, skipinitialspace=True)
    expected, start = [], 1
    for row in reader:
        if start < stray_quote or not stray_quote:
            expected.append((start, [cell.lstrip(" ") for cell in row]))
        start = reader.line_num + 1
    found = [[cell.lstrip(" ") for cell in row] for row in rows.lists()]
    assert list(zip(rows.lines.tolist(), found, strict=True)) == expected
