"""Our trees against those that Weka prints: the same tests, leaves, row counts and training errors."""

import re

import pytest

from iaa_core.data.readers import read_dataset
from iaa_core.trees import DecisionTree
from iaa_core.trees.decision_tree import PlainTree

pytestmark = pytest.mark.parametrize("form", [DecisionTree, PlainTree])
FILES = ["contact-lenses", "diabetes", "iris", "labor", "vote", "weather.nominal", "weather.numeric"]


def printed(path):
    """Weka's tree in the words of `to_text`, and how many training rows it gets right."""
    output = path.read_text()
    lines = []
    for bars, test, answer in re.findall(r"^((?:\| +)*)(\S+ (?:=|<=|>) [^:\n]+)(?:: (.+))?$", output, re.MULTILINE):
        answer = re.sub(r"\.0\b", "", answer)
        lines.append("    " * bars.count("|") + f"if {test.replace('<=', '≤')}" + (f" then {answer}" if answer else ""))
    return lines, int(re.search(r"Correctly Classified Instances +(\d+)", output)[1])


def fitted(form, samples, name, **params):
    data = read_dataset(samples / f"{name}.arff", target=-1)
    model = form(**params).fit(data.X, data.y)
    return model, round(model.score(data.X, data.y) * len(data.y))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("output", "pruning"), [("J48", None), ("J48-unpruned", "none")])
def test_c45_gives_the_tree_of_j48(form, samples, name, output, pruning):
    lines, right = printed(samples / "weka-output" / f"{name}.{output}.txt")
    model, ours = fitted(form, samples, name, algorithm="c45", pruning=pruning)
    assert model.to_text().splitlines() == lines
    assert ours == right


@pytest.mark.parametrize("name", ["contact-lenses", "weather.nominal"])
def test_id3_gives_the_tree_of_id3(form, samples, name):
    lines, right = printed(samples / "weka-output" / f"{name}.Id3.txt")
    model, ours = fitted(form, samples, name, algorithm="id3")
    assert re.sub(r" \(\d+\)", "", model.to_text()).splitlines() == lines
    assert ours == right
