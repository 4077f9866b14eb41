"""The small tables on which the figures try single tests."""

from __future__ import annotations

from typing import NamedTuple

import pandas as pd

from iaa_core.cache import cached
from iaa_core.data.builtin import load_table
from iaa_core.data.dataset import Dataset
from iaa_core.trees import DecisionTree
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.inspection import Inspection
from iaa_core.views.markup import Html
from iaa_core.views.trees.fan import class_key

EXAMPLES = {"twenty": "Twenty customers", "tax": "Tax", "tax-tid": "Tax, with Tid", "weather": "Weather"}


class Root(NamedTuple):
    """The root of a table's ID3 tree, and the key to its classes."""

    look: Inspection
    model: DecisionTree
    key: Html


@cached
def root_of(example: str) -> Root:
    """`example` is one of `EXAMPLES`, or a built-in table."""
    data = _table(example)
    model = PlainTree("id3").fit(data.X, data.y)
    key = class_key([f"{data.y.name}: {name}" if len(model.classes_) == 2 else name for name in model.classes_])
    return Root(Inspection(model.table_, model.table_.all_rows, model.rules_), model, key)


def _table(example: str) -> Dataset:
    if example == "twenty":
        return _twenty_customers()
    if example == "tax-tid":
        tax = load_table("tax")
        return Dataset(tax.X.assign(Tid=pd.Categorical(tax.aside["Tid"], tax.aside["Tid"])), tax.y)
    return load_table(example)


def _twenty_customers() -> Dataset:
    """The class counts in each branch are those of an example in Tan, Steinbach and Kumar."""
    columns = {
        "Owns a house": ["Yes"] * 6 + ["No"] * 4 + ["Yes"] * 4 + ["No"] * 6,
        "Car type": ["Family"] + ["Sports"] * 8 + ["Luxury"] + ["Family"] * 3 + ["Luxury"] * 7,
        "Customer number": [str(i) for i in range(1, 21)],
    }
    X = pd.DataFrame({name: pd.Categorical(cells, list(dict.fromkeys(cells))) for name, cells in columns.items()})
    return Dataset(X, pd.Series(["A"] * 10 + ["B"] * 10, name="Class"))
