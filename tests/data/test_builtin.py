import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine

from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.location import DATA_FOLDER
from iaa_core.data.readers import read_dataset
from tests.data.readers.helpers import cells


@pytest.mark.parametrize("key", TABLES)
def test_a_table_is_the_same_as_its_file_uploaded(key):
    table, uploaded = load_table(key), read_dataset(DATA_FOLDER / f"{key}.csv")
    assert table.digest == uploaded.digest
    assert list(table.aside) == list(uploaded.aside)
    assert f"`{key}.csv` | {len(table.y)} " in (DATA_FOLDER / "README.md").read_text("utf-8")


@pytest.mark.parametrize(("key", "load"), [("iris", load_iris), ("wine", load_wine)])
def test_the_figures_are_scikit_learns(key, load):
    assert np.array_equal(load_table(key).X, load().data)
    assert np.array_equal(load_table(key).y.factorize()[0], load().target)


def test_the_weather_is_wekas(samples):
    theirs = cells(read_dataset(samples / "weather.nominal.arff")).values()
    assert list(cells(load_table("weather")).values()) == [[cell.lower() for cell in column] for column in theirs]
