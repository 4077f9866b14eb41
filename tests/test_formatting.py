import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core import DecisionTree
from iaa_core.formatting import number, percent, rounded, significant
from iaa_core.trees.wording import count_text
from iaa_core.views.trees.diagram import Diagram

FINITE = st.floats(allow_nan=False, allow_infinity=False)


def read_back(text):
    return float(text.replace("−", "-").replace("\u202f", ""))


@pytest.mark.parametrize(
    ("value", "options", "text"),
    [
        (2 / 3, {}, "0.667"),
        (2.5, {}, "2.5"),
        (100, {}, "100"),
        (100, {"digits": 0}, "100"),
        (0.9999, {}, "1"),
        (-1.25, {}, "−1.25"),
        (0.012345, {}, "0.0123"),
        (0.04, {"digits": 0}, "0.04"),
        (1.2e-9, {}, "1.2e−09"),
        (1_234_567.0, {}, "1234567"),
        (123_456_789, {}, "1.23e+08"),
        (0.1 + 0.2, {"digits": None}, "0.30000000000000004"),
        (12.0, {"digits": None}, "12"),
        (2.5, {"fixed": True}, "2.500"),
        (-0.0001, {"fixed": True}, "0.000"),
        (9_999.5, {"grouped": True}, "9999.5"),
        (-125_000.4, {"grouped": True}, "−125\u202f000"),
        (1e20, {"grouped": True}, "1e+20"),
        (np.float32(0.5), {}, "0.5"),
        (np.int64(7), {"digits": None}, "7"),
        (Fraction(1, 8), {}, "0.125"),
    ],
)
def test_a_number_is_written_as_a_reader_expects(value, options, text):
    assert number(value, **options) == text


@pytest.mark.parametrize("options", [{}, {"digits": None}, {"digits": 0, "fixed": True}, {"grouped": True}])
def test_special_values_look_the_same_in_every_form(options):
    assert [number(value, **options) for value in (math.nan, math.inf, -math.inf, -0.0)] == ["–", "∞", "−∞", "0"]


@settings(derandomize=True)
@given(st.floats(-1e300, 1e300, allow_subnormal=False), st.booleans())
def test_a_number_stays_within_half_a_percent_and_is_never_rounded_to_zero(value, grouped):
    text = number(value, grouped=grouped)
    assert "-" not in text
    assert read_back(text) == pytest.approx(value, rel=0.00501, abs=0)


@settings(derandomize=True)
@given(FINITE)
def test_a_number_in_full_reads_back_equal(value):
    assert read_back(number(value, None)) == value


def test_a_share_as_a_percentage():
    assert [percent(share) for share in (0.5, 2 / 3, -0.02, math.nan)] == ["50.0%", "66.7%", "−2.0%", "–"]
    assert percent(0.996, 0) == "100%"


def test_significant_digits():
    assert [significant(value, 2) for value in (1234, 0.01234, -9.99, 0)] == [1200, 0.012, -10, 0]


def test_a_half_is_rounded_away_from_zero_as_a_student_does():
    computed = 0.31249999999999994
    assert [number(value) for value in (0.3125, computed, -0.3125, 0.03125)] == ["0.313", "0.313", "−0.313", "0.0313"]
    assert [number(1.005, 2, fixed=True), number(2.5, 0), percent(0.8125), percent(0.125, 0)] == [
        "1.01", "3", "81.3%", "13%",
    ]  # fmt: skip
    assert (number(12_344.5, grouped=True), count_text(0.125)) == ("12\u202f345", "0.13")
    assert [number(0.31249999), number(1e14, 0, fixed=True)] == ["0.312", "100000000000000"]


@settings(derandomize=True, max_examples=300)
@given(st.integers(-(10**8), 10**8), st.sampled_from([0, 4, 5, 5, 5, 6]), st.integers(0, 6))
def test_rounding_agrees_with_decimal_arithmetic(whole, last, digits):
    exact = Decimal(f"{whole}{last}").scaleb(-digits - 1)
    expected = float(exact.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP))
    assert read_back(number(float(exact), digits, fixed=True)) == rounded(float(exact), digits) == expected
    kept = len(str(abs(whole)))
    assert significant(float(exact), kept) == float(Context(kept, ROUND_HALF_UP).plus(exact))


def test_a_diagram_rounds_as_the_arithmetic_beside_it_does():
    tree = DecisionTree(criterion="error", max_depth=0).fit([[i] for i in range(16)], ["a"] * 5 + ["b"] * 11)
    assert "error 0.313" in Diagram(tree.wording_of(tree.grown_), "error").svg()
