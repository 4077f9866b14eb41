from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.data.typed import typed_measurement, typed_number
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
