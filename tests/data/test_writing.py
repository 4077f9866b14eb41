import csv
import io

import numpy as np
import pandas as pd
import pytest

from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.generators import GENERATORS, generate
from iaa_core.data.writing import dataset_csv, points_csv
from tests.data.readers.helpers import cells, read


@pytest.mark.parametrize("key", GENERATORS)
def test_points_read_back_equal(key):
    points = generate(key, 20)
    assert cells(read(points_csv(points))) == cells(points.as_dataset())


@pytest.mark.parametrize("key", TABLES)
def test_tables_read_back_equal(key):
    assert cells(read(dataset_csv(load_table(key)))) == cells(load_table(key))


def test_text_stays_text_in_a_spreadsheet_and_reads_back_equal():
    labels = ["=1+1", "+A1", "-", "@SUM(1)", "'=2", "<=50K", "<b>", "*a*", 'size 6"', "a,b", "é", "a;=1+1"]
    X = pd.DataFrame({"=cmd": -np.arange(12) / 7, "R&D": 1e-9, "a\\b": 0.1 + 0.2, "$x$": np.nan * np.arange(12)})
    X.loc[0, "$x$"] = 1e22
    dataset = Dataset(X, pd.Series(labels, name="class"))
    content = dataset_csv(dataset)
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert not any(text.startswith(tuple("=+-@")) for text in header + [row[-1] for row in rows])
    assert b'"a;=1+1"' in content  # in some countries a spreadsheet splits at semicolons
    assert cells(read(content)) == cells(dataset)
