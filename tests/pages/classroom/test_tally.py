"""The rows that a part's answers are counted in."""

import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core.practice.marking import AllOf, Number
from pages.classroom.activities.tally import counted_part
from pages.lessons.questions import Estimate
from pages.workspace.class_results import CountedPart

POLL = Estimate("", None, 0.01)
TYPED = st.one_of(
    st.integers(-3, 12).map(str),
    st.integers(10**9, 10**9 + 20).map(str),
    st.integers(0, 1000).map(lambda n: str(n / 1000)),
    st.builds("{}e{}".format, st.integers(-99, 99), st.sampled_from([-299, -20, 0, 7, 97])),
)
VOTES = st.lists(st.lists(TYPED, max_size=25), min_size=1, max_size=2)


def rows_of(part, *votes):
    return [(row.answer, *row.counts) for row in counted_part(part, votes).rows]


def is_true_of(label, value):
    bounds = [float(each) for each in re.findall(r"-?\d[\d.e+-]*", label.replace("−", "-"))]
    if label.startswith("Under"):
        return value < bounds[0]
    if label.endswith("or more"):
        return value >= bounds[0]
    return bounds[0] <= value < bounds[1] if "to under" in label else value == bounds[0]


@settings(max_examples=150)
@given(VOTES)
def test_each_row_of_a_poll_counts_the_answers_that_its_label_is_true_of(votes):
    counted = counted_part(POLL, votes)
    assert len(counted.rows) <= 6
    for i, vote in enumerate(votes):
        expected = [sum(is_true_of(row.answer, float(text)) for text in vote) for row in counted.rows]
        assert ([row.counts[i] for row in counted.rows], sum(expected)) == (expected, len(vote))


SLIPS = [(value, f"Slip {value % 7}.") for value in range(2, 12)]


@pytest.mark.parametrize("part", [Estimate("", 1, 0.3, SLIPS), Number("", 0.5, SLIPS)])
@given(VOTES)
def test_every_marked_answer_is_in_one_of_a_few_rows(part, votes):
    counted = msgspec.json.decode(msgspec.json.encode(counted_part(part, votes)), type=CountedPart)
    assert len({(row.answer, row.slip) for row in counted.rows}) == len(counted.rows) <= 7
    for i, vote in enumerate(votes):
        assert sum(row.counts[i] for row in counted.rows) == counted.answered[i] == len(vote)
        assert counted.rows[0].counts[i] == sum(part.mark(text).verdict == "right" for text in vote)


def test_the_commonest_slips_are_named_and_the_rest_join_the_others():
    part = Estimate("", 0, 0, [(value, f"Slip {value}.") for value in (-1, 1, 2, 3, 4, 5)])
    answers = ["-1", "1", *"22", *"333", *"4444", *"55555", "9"]
    others = [("Others, too high", 2), ("Others, too low", 1)]
    assert rows_of(part, answers) == [("0", 0), ("5", 5), ("4", 4), ("3", 3), ("2", 2), *others]


@pytest.mark.parametrize(
    ("answers", "label"),
    [
        (["0.25", "1/4"], "0.25"),
        (["0.25", "0.251", "0.25"], "≈ 0.25"),
        (["0.2501"], "≈ 0.25"),
        (["0.25", "4"], "0.25 to 4"),
    ],
)
def test_a_slips_label_is_true_of_its_answers(answers, label):
    part = Estimate("", 1, 0.01, [(0.25, "A factor of 4."), (4, "A factor of 4.")])
    assert rows_of(part, answers)[1:] == [(label, len(answers))]


def test_a_comma_is_read_as_it_was_marked():
    part = Number("", 0.707, [(1.414, "That is the whole width.")])
    assert rows_of(part, ["2/1,414", "3/1,414"])[1:] == [("≈ 1.414", 1), ("Others, too high", 1)]


def test_several_options():
    part = AllOf("", "ABC", "AB", "Too few.", "Too many.")
    votes = [("A", "B"), ("A",), ("B",), ("A", "C")], [("A", "B")]
    assert rows_of(part, *votes) == [("A, B", 1, 1), ("Various", 2, 0), ("A, C", 1, 0)]


def test_a_poll_keeps_long_numbers_apart_and_rounds_a_fraction():
    assert rows_of(POLL, ["1000001", "1000002", "1/3"]) == [("0.333333", 1), ("1000001", 1), ("1000002", 1)]


def test_a_few_wild_answers_do_not_stretch_the_ranges():
    answers = ["12", "25", "31", "38", "44", "47", "52", "58", "1e99", "1e98"]
    assert rows_of(POLL, answers) == [
        ("Under 20", 1), ("20 to under 30", 1), ("30 to under 40", 2), ("40 to under 50", 2), ("50 to under 60", 2),
        ("60 or more", 2),
    ]  # fmt: skip
