import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest

from iaa_core.data.builtin import load_table
from iaa_core.formatting import number
from iaa_core.trees import DecisionTree
from iaa_core.views.trees.worked import impurity_arithmetic, split_arithmetic, trace_steps
from tests.views.trees.reading import read


@pytest.mark.parametrize(
    ("measure", "line"),
    [
        ("entropy", "Entropy = − 1/6 log₂ 1/6 − 5/6 log₂ 5/6 = 0.65"),
        ("gini", "Gini = 1 − (1/6)² − (5/6)² = 0.278"),
        ("error", "Error = 1 − 5/6 = 0.167"),
    ],
)
def test_impurity(measure, line):
    assert read(impurity_arithmetic([1, 5], measure)) == line


def test_a_split():
    text = read(split_arithmetic([[3, 4], [0, 3]], ["<Yes>", "No"], "gain-ratio"))
    for line in ("Entropy(<Yes>)", "3/10 · 0 + 7/10 · 0.985 = 0.69", "0.8813 − 0.6897 = 0.192", "/0.8813 = 0.217"):
        assert line in text


def test_a_calculator_gets_each_printed_gain_and_ratio():
    for children in np.random.default_rng(0).integers(1, 9, (200, 2, 3)):
        text = read(split_arithmetic(children, list("abc"), "gain-ratio"))
        before, after, gain = re.search(r"Gain = ([\d.]+) − ([\d.]+) = ([\d.]+)", text).groups()
        top, bottom, ratio = re.search(r"Gain ratio = ([\d.]+)/([\d.]+) = ([\d.]+)", text).groups()
        assert number(round(float(before) - float(after), 12)) == gain
        assert number(round(float(top) / float(bottom), 12)) == ratio


def test_a_split_with_a_missing_value():
    """The weather table with one outlook unknown, as Quinlan works it: gain 0.199, split information 1.809."""
    text = read(split_arithmetic([[2, 3, 3], [3, 0, 2]], list("abc"), "gain-ratio", parent=[9, 5]))
    assert "13/14 · (0.961 − 0.747) = 0.199" in text
    assert "Entropy(5, 3, 5, 1) = 1.809" in text


def test_no_gain_is_a_plain_zero():
    assert read(split_arithmetic([[1, 2, 7], [2, 4, 14]], list("abc"), "entropy")).endswith("= 0")


def test_a_record_with_a_blank_and_one_with_a_new_value():
    weather = load_table("weather")
    model = DecisionTree("id3").fit(weather.X, weather.y)
    blank = read(trace_steps(model.wording_, np.array([np.nan, 0, 0, 0])))
    assert "28.6% goes to “= overcast”." in blank
    assert "35.7%: if Outlook = sunny and Humidity = high then no" in blank
    assert "yes, with probability 0.643" in blank
    new = read(trace_steps(model.wording_, model.schema_.encode([["fog", "hot", "high", "true"]])[0]))
    assert "majority decides" in new
    assert "if Outlook has no branch then yes" in new


def test_only_the_tests_of_one_path_are_numbered():
    tax = load_table("tax")
    model = DecisionTree("id3").fit(tax.X, tax.y)

    def numbered(*record):
        markup = trace_steps(model.wording_, model.schema_.encode([list(record)])[0])
        return ET.fromstring(f"<div>{markup}</div>").findall("ol/li")

    assert len(numbered("No", "Single", 80_000)) == 3
    (divides,) = numbered("No", None, 80_000)
    assert divides.text.startswith("Marital Status is blank")
    single, married, divorced = (part.text for part in divides.findall("ul/li"))
    assert single.endswith("“= Single”. Refund is No. Taxable Income is 80000, which is > 77500.")
    assert married == "40.0% goes to “= Married”."
    assert divorced.endswith("“= Divorced”. Refund is No.")
    (divides,) = numbered(None, None, 80_000)
    assert [part.text[:5] for part in divides.findall("ul/li[1]/ul/li")] == ["10.0%", "30.0%"]
