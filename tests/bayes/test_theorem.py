from fractions import Fraction as F

import pytest

from iaa_core.bayes.theorem import Theorem
from iaa_core.errors import DataError


def test_meningitis():
    assert Theorem(F(1, 2), F(1, 50_000), F(1, 20)).posterior == F("0.0002")


def test_the_evidence_can_come_from_the_false_alarm_rate():
    assert Theorem.from_rates(F(9, 10), F(1, 10), F(2, 10)).posterior == F(1, 3)


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ((F(3, 2), F(1, 2), F(1, 2)), "likelihood is a probability"),
        ((F(1, 2), F(1, 2), F(1, 5)), r"0\.25 has both"),
        ((F(1, 2), F(1, 2), F(4, 5)), r"only reach 0\.75"),
        ((F(0), F(1, 2), F(0)), "0/0"),
    ],
)
def test_impossible_numbers_are_explained(numbers, message):
    with pytest.raises(DataError, match=message):
        Theorem(*numbers)


def test_the_limits_themselves_are_possible():
    assert Theorem(F("0.1"), F("0.3"), F("0.03")).posterior == 1
    assert Theorem(F("0.1"), F("0.3"), F("0.73")).posterior == F(3, 73)
