import csv
import io

import numpy as np
import pandas as pd
import pytest
from scipy.io import arff, loadmat
from sklearn.datasets import load_svmlight_file

from iaa_core.data.readers import read_dataset
from tests.data.readers.helpers import read


def test_every_sample_has_its_true_shape_without_its_name(samples):
    with (samples / "MANIFEST.tsv").open(encoding="utf-8") as file:
        manifest = list(csv.DictReader(file, delimiter="\t"))
    assert len(manifest) > 20
    for entry in manifest:
        data = read((samples / entry["file"]).read_bytes())
        found = {
            "rows": len(data.y),
            "columns_incl_target": data.X.shape[1] + data.aside.shape[1] + 1,
            "target": data.y.name,
            "class_counts": "; ".join(f"{label}={n}" for label, n in sorted(data.y.value_counts().items())),
            "missing_cells": int(data.X.isna().sum().sum() + data.aside.isna().sum().sum()),
        }
        entry["target"] = entry["target"].removesuffix(" (unnamed)")
        assert entry | {key: str(value) for key, value in found.items()} == entry


def test_the_tax_table_has_a_numeric_income(samples):
    data = read_dataset(samples.parent / "lecture-tables" / "tax.csv")
    assert data.X["Taxable Income"].tolist() == [1000 * k for k in (125, 100, 70, 120, 95, 60, 220, 85, 75, 90)]
    assert (data.name, data.y.name, list(data.aside)) == ("tax.csv", "Cheat", ["Tid"])


@pytest.mark.parametrize(
    ("name", "aside"),
    [
        ("titanic_train.csv", ["PassengerId", "Name", "Ticket", "Cabin"]),
        ("Heart.csv", ["row name"]),
        ("Banco de Dados 2.csv", ["Sujeito"]),
        ("zoo.tab", ["name"]),
        ("Raisin_Dataset.xlsx", []),
    ],
)
def test_identifiers_are_set_aside(samples, name, aside):
    assert list(read_dataset(samples / name).aside) == aside


@pytest.mark.parametrize(("name", "position"), [("penguins.csv", 0), ("Heart.csv", 14), ("drawdata.csv", 2)])
def test_the_class_is_found_from_content_alone(samples, name, position):
    assert read((samples / name).read_bytes().partition(b"\n")[2]).y.name == f"column {position + 1}"


def test_values_agree_with_other_readers(samples):
    X, _ = load_svmlight_file(samples / "heart_scale")
    assert np.array_equal(read_dataset(samples / "heart_scale").X, X.toarray())
    assert np.array_equal(read_dataset(samples / "ex6data1.mat").X, loadmat(samples / "ex6data1.mat")["X"])
    assert np.array_equal(
        read_dataset(samples / "seeds_dataset.txt").X, np.loadtxt(samples / "seeds_dataset.txt")[:, :7]
    )
    wine = samples / "winequality-red-decimal-comma.csv"
    expected = pd.read_csv(wine, sep=";", decimal=",")
    assert np.array_equal(read_dataset(wine).X, expected.iloc[:, 1:-1])
    longest_cell = csv.field_size_limit()
    records, _ = arff.loadarff(io.StringIO((samples / "diabetes.arff").read_text()))
    csv.field_size_limit(longest_cell)  # SciPy lifts this limit for the whole process
    assert np.array_equal(read_dataset(samples / "diabetes.arff").X, pd.DataFrame(records).iloc[:, :-1])
