"""Plans of small labs."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from iaa_core import read_dataset
from iaa_core.catalog import ALGORITHMS, REGRESSORS
from iaa_core.data.builtin import load_table
from pages.lab.notebook import Plan, files

AWKWARD = ["NA", "None", "01", "1", "=1+1", "'=2", "-a", "-5", "@b", 'say "hi", it\'s', "a\nb", "$x^$", "日本", "null"]


def plan_of(table, key, values=None, vary=None, *, target=None, **changes):
    """Every fourth row of a table is a test row. `vary` is a list of changes to the `values` of the controls."""
    target = target or table.columns[-1]
    is_number, is_test = table[target].dtype == float, np.arange(len(table)) % 4 == 3
    method, values = (REGRESSORS if is_number else ALGORITHMS)[key], {"standardise": True, **(values or {})}
    training = table[~is_test]
    plan = Plan(
        name="a table",
        training=training,
        test=table[is_test],
        target=target,
        classes=[] if is_number else list(training[target].unique()),
        columns=[name for name in table if name not in (target, changes.get("split_column"))],
        algorithm=method.name,
        model=method.build(values),
        tried=[method.build(values | change) for change in vary or ()],
        folds=3,
        measure="rmse" if is_number else "accuracy",
        positive=None,
        balance="none",
        split="random",
        split_column=None,
        test_score=0.8125,
    )
    return replace(plan, **changes)


def each(key, *stops):
    return [{key: stop} for stop in stops]


def write(plan, folder):
    for name, content in files(plan).items():
        (folder / name).write_bytes(content)


def table_of(dataset):
    return dataset.X.assign(**{dataset.y.name: dataset.y})


@cache
def builtin(key):
    """Its rows are shuffled, so that any run of them has every class."""
    return table_of(load_table(key)).sample(frac=1, random_state=0)


@cache
def with_gaps(form):
    """The penguins, with more gaps, as the app reads them from Parquet or JSON."""
    table = builtin("penguins").reset_index(drop=True).convert_dtypes()
    table.loc[::9, "island"], table.loc[::7, "body_mass_g"] = None, None
    file = io.BytesIO(table.to_parquet() if form == "parquet" else table.to_json(orient="records").encode())
    file.name = f"penguins.{form}"
    return table_of(read_dataset(file, "species"))


def mass():
    table = builtin("penguins").dropna(subset="body_mass_g")
    return table[[*table.columns.drop("body_mass_g"), "body_mass_g"]]


def patients(rows=160):
    """A quarter are ill. Each ward is a group, and the days are in order."""
    random = np.random.RandomState(0)
    ill = random.rand(rows) < 0.25
    return pd.DataFrame(
        {
            "day": np.arange(rows, dtype=float),
            "ward": pd.Categorical([f"{i:02}" if i else None for i in random.randint(12, size=rows)]),
            "fever": random.randn(rows) + 2 * ill,
            "pulse": random.randn(rows) * 10 + 70,
            "state": np.where(ill, "ill", "well"),
        }
    )


def messages():
    random = np.random.RandomState(0)
    words = {"spam": ["win", "free", "prize", "now", "you", "£100"], "ham": ["see", "you", "home", "now", "dinner"]}
    kinds = random.choice(list(words), 80)
    texts = [" ".join(random.choice(words[kind], 3)) if i % 13 else None for i, kind in enumerate(kinds)]
    return pd.DataFrame({"message": pd.Categorical(texts), "kind": kinds})


def awkward():
    random = np.random.RandomState(0)
    numbers = random.randn(120) * 10.0 ** random.randint(-9, 9, 120)
    return pd.DataFrame(
        {
            "=SUM(A1)": pd.Categorical(random.choice([*AWKWARD, None], 120), AWKWARD),
            "codes": pd.Categorical(random.choice(["01", "1", "1.0"], 120)),
            '"); import os #\n__x': np.where(random.rand(120) < 0.1, np.nan, numbers),
            "empty": np.nan,
            "<b>$a$ {class}": random.choice(["NA", "01", "1", "+x"], 120),
        }
    )
