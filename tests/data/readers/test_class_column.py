"""The guess at the class column, and its rivals."""

import csv
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.data.readers.choices import Findings, Layout, Meaning
from iaa_core.data.readers.formats import read_table
from iaa_core.data.readers.limits import Limits
from iaa_core.data.readers.reading import interpret
from tests.data.readers.helpers import read, said


def reading(content, **meaning):
    content = content.encode() if isinstance(content, str) else content
    return interpret(read_table(content, Layout(), Findings(), Limits()), Meaning(**meaning))


@pytest.mark.parametrize(
    ("name", "target"),
    [("class-first.csv", "letter"), ("class-in-middle.csv", "default"), ("first-record-short.json", "buys")],
)
def test_the_class_need_not_be_the_last_column(faults, name, target):
    assert reading((faults / name).read_bytes()).target == target


@pytest.mark.parametrize("seed", range(5))
def test_a_column_that_one_feature_decides_beats_a_last_column_of_noise(seed):
    random = np.random.RandomState(seed)
    kind = random.randint(8, size=200)
    noise = {f"n{j}": random.rand(200) for j in range(12)}
    table = pd.DataFrame({"a": np.array(list("pqrstuvw"))[kind], "b": kind + random.rand(200), **noise})
    assert reading(table.assign(c=random.randint(4, size=200)).to_csv(index=False)).target == "a"


def test_a_close_call_names_its_rivals(faults):
    found = reading((faults / "class-in-middle.csv").read_bytes())
    assert found.rivals == ("job",)
    assert said(found.dataset, "“job” could also be the class")


def test_rivals_are_at_most_three_and_the_best_comes_first():
    bits = np.random.RandomState(0).randint(2, size=(400, 7))
    table = pd.DataFrame(bits, columns=["a", "label", "target", "outcome", "class", "species", "z"])
    table["label"] = np.arange(400) % 3  # a third value costs a little, and text earns more
    table["outcome"] = table["outcome"].map({0: "no", 1: "yes"})
    found = reading(table.to_csv(index=False))
    assert found.target == "outcome"
    assert sorted(found.rivals) == ["class", "species", "target"]
    found = reading(table.drop(columns=["class", "species"]).to_csv(index=False))
    assert found.rivals == ("target", "label")


def test_a_class_that_is_chosen_or_declared_has_no_rivals(faults):
    content = (faults / "class-in-middle.csv").read_bytes()
    for found in reading(content, target="default"), reading(content.replace(b"default", b"c#default")):
        assert (found.target, found.rivals) == ("default", ())
        assert not said(found.dataset, "could also")


def test_the_only_doubtful_sample_is_the_one_without_a_natural_class(samples):
    with (samples / "MANIFEST.tsv").open(encoding="utf-8") as file:
        manifest = list(csv.DictReader(file, delimiter="\t"))
    doubtful = [entry["file"] for entry in manifest if reading((samples / entry["file"]).read_bytes()).rivals]
    assert doubtful == [entry["file"] for entry in manifest if "no natural target" in entry["quirk"]]


COORDINATES = st.integers(0, 2) | st.floats(-10, 10).map(lambda x: round(x, 2))


@given(st.lists(st.tuples(COORDINATES, COORDINATES, st.sampled_from("ABC")), min_size=1, max_size=40))
def test_a_drawing_is_never_in_doubt(points):
    found = reading("x,y,class\n" + "".join(f"{x},{y},{label}\n" for x, y, label in points))
    assert (found.target, found.rivals) == ("class", ())


@pytest.mark.parametrize("absent", ["a", "b", "ab", "k"])
def test_fields_that_the_first_record_lacks_keep_their_place(absent):
    records = [{"a": i + 0.5, "b": "pq"[i // 3], "c": i * 1.5, "k": "yn"[i % 2]} for i in range(6)]
    records[0] = {key: value for key, value in records[0].items() if key not in absent}
    assert list(read(json.dumps(records), "k").X) == ["a", "b", "c"]
    assert read_table(json.dumps(records).encode(), Layout(), Findings(), Limits()).names == ["a", "b", "c", "k"]
