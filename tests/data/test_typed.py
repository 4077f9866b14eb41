from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.data.typed import typed_answer, typed_decimals, typed_measurement, typed_number
from iaa_core.errors import DataError


@pytest.mark.parametrize(
    "text", ["0.65", "0,65", "0,650", ".65", "13/20", " 13 / 20 ", "65%", "65,0 %", "6.5e-1", "1,3/2"]
)
def test_every_way_of_writing_a_number(text):
    assert typed_number(text) == Fraction(13, 20)


@pytest.mark.parametrize(("text", "value"), [("1/50,000", Fraction(1, 50_000)), ("−0,4", Fraction(-2, 5)), ("+1", 1)])
def test_thousands_and_signs(text, value):
    assert typed_number(text) == value


@pytest.mark.parametrize("text", ["", "abc", "1/2/3", "1/0", "nan", "1e999", "1e999999", "9" * 99, "1,2,3", "%", "²"])
def test_anything_else_is_explained(text):
    with pytest.raises(DataError, match=r"not a number|divides by zero|too large"):
        typed_number(text)


@pytest.mark.parametrize(
    ("text", "value"), [("80K", 80e3), ("97,5k", 97_500), ("120 000", 120e3), ("1,200,000", 1.2e6), ("1e-200", 1e-200)]
)
def test_measurements(text, value):
    assert typed_measurement(text) == value


def test_an_ambiguous_comma_is_not_guessed():
    with pytest.raises(DataError, match=r"120000 or 120\.000"):
        typed_measurement("120,000")


@given(st.text("0123456789.,/%e-+K ", max_size=9))
def test_the_only_failure_is_a_message(text):
    with suppress(DataError):
        assert abs(typed_measurement(text)) < float("inf")


@pytest.mark.parametrize(
    "text",
    [
        "2/√5", " 2 / √ 5 ", "2/sqrt(5)", "2/SQRT5", "2/(√5)", "2√5/5", "2*sqrt(5)/5", "(2·√5)/5", "(2/5)√5",
        "0,4 × √5", "√(4/5)", "√0,8", "√4/√5", "4/(2√5)", "−2/(−√5)",
    ],
)  # fmt: skip
def test_every_way_of_writing_a_root(text):
    assert typed_answer(text) == pytest.approx(2 / 5**0.5, rel=1e-14)


@pytest.mark.parametrize(
    "text", ["√", "√(-4)", "√(4)2", "√4√4", "√√4", "√(1/0)", "1/√0", "√4+1", "√(1+3)", "√1e4", "√x"]
)
def test_any_other_root_is_explained(text):
    with pytest.raises(DataError, match="Write a root like"):
        typed_answer(text)


def test_an_ambiguous_root_is_not_guessed():
    with pytest.raises(DataError, match="two things"):
        typed_answer("1/2√5")


@given(st.lists(st.sampled_from([*"0259.,/%e-()*√ ", "sqrt"]), max_size=9).map("".join))
def test_the_only_failure_of_an_answer_is_a_message(text):
    with suppress(DataError):
        assert abs(typed_answer(text)) < float("inf")


def test_where_a_number_stops():
    texts = "0,650", "65.0 %", "−6.5e-1", "3", "13/20", "√5"
    assert [typed_decimals(text) for text in texts] == [3, 3, 2, 0, None, None]
