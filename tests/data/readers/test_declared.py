"""The many ways to write the same ARFF, Orange or LIBSVM table."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_svmlight_file

from iaa_core.errors import DataError
from tests.data.readers.helpers import cells, read, said

ARFF = "@relation r\n@attribute x real\n@attribute town {Rome,'New York, NY'}\n@attribute class {no,yes}\n@data\n"
EXPECTED = {"x": [1.5, 2], "town": ["New York, NY", "Rome"], "class": ["yes", "no"]}


@pytest.mark.parametrize(
    "rows",
    [
        "1.5\t'New York, NY'\tyes\n2\t'Rome'\tno",
        '1.5 "New York, NY" yes\n2 Rome no',
        "1.5\t'New York, NY'\tyes\t% it's a, b\n2\tRome\tno % remark",
        "1.5,'New York, NY'\tyes\n2\tRome, no",
        "1.5,\t'New York, NY' ,yes,\n2\tRome,no,%remark",
        "{0 1.5, 1 'New York, NY', 2 yes} % remark {}\n{0 2}%it's",
        "{0\t1.5\t1\t'New York, NY'\t2\tyes}\n{ 0 2 , }",
    ],
)
def test_arff_rows_as_weka_allows_them(rows):
    assert cells(read(ARFF + rows)) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{no,yes}", "{no yes}"),
        ("{no,yes}", "{no\tyes,}"),
        ("{no,yes}", "{no,yes} % it's not {maybe}"),
        ("Rome,", "Rome "),
        ("@data\n", "@data % it's here\n"),
        ("@data\n", "@data "),
    ],
)
def test_arff_headers_as_weka_allows_them(old, new):
    data = read(ARFF.replace(old, new) + "1.5,'New York, NY',yes\n2,Rome,no\n")
    assert (cells(data), list(data.y.cat.categories)) == (EXPECTED, ["no", "yes"])


def test_arff_row_weights_are_left_out_with_a_note():
    data = read(ARFF + "1.5,'New York, NY',yes,{2}\n{0 2}, {0.5} % remark\n")
    assert cells(data) == EXPECTED
    assert said(data, "weights")


def test_arff_values_between_commas_may_be_empty_or_hold_spaces():
    data = read(ARFF.replace("Rome", "St John's") + ",St John's,no\n2,,yes\n")
    assert cells(data) == {"x": [None, 2], "town": ["St John's", None], "class": ["no", "yes"]}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1\t'Rome' % a, b", "Line 6 has 2 values"),
        ("1\tRome,no\tno", "Line 6 has 4 values"),
        ("1\t'Rome\tno", "Line 6 opens a quote"),
        ("{0 1, 2} % remark", "Line 6 has “2”"),
    ],
)
def test_a_bad_arff_row_is_refused_with_its_true_cause(row, message):
    with pytest.raises(DataError, match=message):
        read(ARFF + row)


@given(
    st.lists(st.text("ab %,{}'\"\\\t?", min_size=1).map(lambda text: f"a{text}b"), min_size=3, max_size=3),
    st.lists(st.sampled_from([",", "\t", " ", ", ", "\t,\t", "\t\t"]), min_size=2, max_size=2),
    st.sampled_from(["", " % it's, {1}", "%"]),
)
def test_quoted_arff_values_read_back_equal(values, gaps, comment):
    a, b, c = ("'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'" for value in values)
    header = "@relation r\n@attribute a string\n@attribute b string\n@attribute class string\n@data\n"
    data = read(f"{header}{a}{gaps[0]}{b}{gaps[1]}{c}{comment}\n")
    assert [column[0] for column in cells(data).values()] == values


@pytest.mark.parametrize(
    "header",
    [
        "legs\tsort\tx\tcoat\nd\td\tc\td\n\tclass unit=per\\ cent\tunit=per\\ cent\t\n",
        "legs\tsort\tx\tcoat\nd\td\tc\td\nnote=no\\ class\tclass\tunit=per cent\ta=1\n",
        "legs\tsort\tx\tcoat\ncategorical\tcategorical\tnumeric\tcategorical\n\tclass\n",
        "legs\tsort\tx\tcoat\nD\tcD\tC\tD\n",
        "legs\tsort\tx\tcoat\nD\tDc\t\t\n",
        "legs\tsort\tx\tcoat\nD\tc\tC\tD\n",
        "legs\tsort\tx\tcoat\nd\tclass\tc\td\n",
        "legs\tsort\tx\tcoat\ndiscrete\tdiscrete class\tcontinuous unit=cm\tdiscrete\n",
        "A title\nlegs\tsort\tx\tcoat\nD\tcD\tC\tD\n",
        "D#legs\tDc#sort\tC#x\tcoat\n",
    ],
)
def test_orange_keeps_a_class_that_no_guess_would_find(header):
    data = read(header + "4\t1\t1.5\tfur\n2\t2\t2\tdown\n4\t2\t3\tfur\n")
    assert data.y.name == "sort"
    assert data.X.to_dict("list") == {"legs": ["4", "2", "4"], "x": [1.5, 2, 3], "coat": ["fur", "down", "fur"]}


def test_orange_with_only_the_class_marked_or_only_lists_of_values():
    rows = "p\tu\nq\tv\np\tv\n"
    for header in "a\tb\nclass\t\n", "a\tb\nq p\tu v\nclass\tcolour=red\n":
        data = read(header + rows)
        assert (data.y.name, data.y.tolist()) == ("a", ["p", "q", "p"])


@pytest.mark.parametrize(
    "text",
    ["grade,size\nD,S\nA,M\nB,L\n", "x,y\n,c\n1,a\n2,b\n", "code,unit\ncD,m\nab,g\ncD,g\n", "x,y\n1,class\n2,a\n3,b\n"],
)
def test_data_that_looks_like_flags_stays_data(text):
    assert len(read(text).y) == 3


@pytest.mark.parametrize("units", ["m,s,C,", "d,m,C,", "d,s,t,m"])
def test_units_are_not_flags(units):
    data = read(f"a,b,c,y\n{units}\n" + "1,2,3,p\n4,5,6,q\n" * 2)
    assert cells(data) == {"a": [1, 4] * 2, "b": [2, 5] * 2, "c": [3, 6] * 2, "y": ["p", "q"] * 2}


@pytest.mark.parametrize("types", ["D\t\tD", "d\tc\td"])
def test_orange_with_a_row_of_types_and_no_roles(types):
    data = read(f"legs\tx\ty\n{types}\n" + "4\t1.5\tp\n2\t3\tq\n" * 2)
    assert cells(data) == {"legs": ["4", "2"] * 2, "x": [1.5, 3] * 2, "y": ["p", "q"] * 2}


@pytest.mark.parametrize(
    "text",
    [
        "# made at 0:30\n1 1:2 2:3\n2 1:4\n",
        "1 1:2 2:3 # was\t0:1 9:1\n2 1:4\n",
        "1 qid:0 1:2 2:3\n2 qid:0 2:4\n",
        "1 1:2 # none at 0:\n2 0:4\n",
    ],
)
def test_a_libsvm_comment_adds_no_column(text):
    X, _ = load_svmlight_file(io.BytesIO(text.encode()))
    assert read(text).X.to_numpy().tolist() == X.toarray().tolist()
