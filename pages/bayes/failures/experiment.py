"""The experiment that two tabs share: a small table, one record, and columns that are added to both."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.bayes import BeliefNetwork, NaiveBayes
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider
from iaa_core.data.dataset import Dataset
from iaa_core.data.sampling import stratified_sample
from iaa_core.data.schema import encode_labels
from iaa_core.errors import DataError
from iaa_core.formatting import number
from pages.bayes.tables import check_classes
from pages.lessons.records import lecture_record
from pages.live import budget

MOST_COLUMNS, MOST_VALUES, MOST_ADDED = 6, 12, 4

# Just enough smoothing to have no zeros, so that P(copy | original) stays all but 1.
NETWORK = BeliefNetwork("m-estimate", 0.01)


@dataclass(frozen=True)
class Experiment:
    """A small categorical table, a record, and the class whose posterior is watched."""

    X: pd.DataFrame
    y: pd.Series[Any]
    record: dict[str, Any]
    naive: NaiveBayes  # unfitted: raw counts, unless they would give the record a zero
    label: int
    strongest: int  # the attribute that speaks most for that class
    notes: list[str]

    def widened(self, column: int, copies: int, coins: int) -> tuple[pd.DataFrame, dict[str, Any]]:
        """The table and the record with copies of one column, and with columns that say nothing about the class."""
        X, record, original = self.X.copy(), dict(self.record), self.X.columns[column]
        for i in range(copies):
            name = _unused(f"Copy {i + 1}", X)
            X[name], record[name] = X[original], record[original]
        for i in range(coins):
            name = _unused(f"Coin {i + 1}", X)
            X[name], record[name] = _coin(self.y, seed=i), ("heads", "tails")[i % 2]
        return X, record


@cached
def experiment(data: Dataset) -> Experiment:
    check_classes(data)
    rows = stratified_sample(data.y, budget.BAYES_LESSON_ROWS)
    X, notes = _categorical(data.X.iloc[rows])
    y = data.y.iloc[rows]
    if len(rows) < len(data.y):
        notes.append(f"This tab uses a sample of {len(rows):,} rows.")
    model = NaiveBayes(NETWORK.smoothing, NETWORK.m).fit(X, y)
    # A change shows best on a record that both models give to one class, and neither is sure of.
    lecture = None if notes else lecture_record(data)
    candidates = pd.concat([pd.DataFrame([lecture]), X]) if lecture else X
    naive, network = model.predict_proba(candidates), NETWORK.unfitted().fit(X, y).predict_proba(candidates)
    second_opinion = network[np.arange(len(naive)), naive.argmax(axis=1)]
    unfit = np.abs(naive.max(axis=1) - 0.75) + np.abs(second_opinion - 0.75) + candidates.isna().sum(axis=1).to_numpy()
    row = 0 if lecture and unfit[0] < 0.3 else int(unfit.argmin())
    record = {str(name): value for name, value in candidates.iloc[row].items()}
    raw = NaiveBayes("none").fit(X, y)
    zeros = np.isneginf(raw.explain(record).log_products).any() or raw.class_counts_.min() < 2
    model = NaiveBayes("laplace").fit(X, y) if zeros else raw
    explanation = model.explain(record)
    label = int(explanation.posterior.argmax())
    support = {factor.column: factor.logs[label] - factor.logs.mean() for factor in explanation.factors}
    return Experiment(X, y, record, model.unfitted(), label, max(support, key=support.__getitem__, default=0), notes)


def copy_controls(data: Dataset) -> list[Control]:
    trial = experiment(data)
    names = {str(j): str(name) for j, name in enumerate(trial.X.columns)}
    return [
        Choice("column", "Column to copy", str(trial.strongest), names),
        Slider("copies", "Copies", 1, range(MOST_ADDED + 1)),
    ]


@cached
def posterior_with(data: Dataset, model: NaiveBayes | BeliefNetwork, column: int, copies: int, coins: int) -> float:
    trial = experiment(data)
    X, record = trial.widened(column, copies, coins)
    return float(model.unfitted().fit(X, trial.y).predict_proba([record])[0, trial.label])


def _categorical(X: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The first columns that have, or can be cut into, a few values."""
    columns: dict[str, pd.Series[Any]] = {}
    cut = False
    for name, column in X.items():
        if len(columns) == MOST_COLUMNS:
            break
        if pd.api.types.is_float_dtype(column) and column.count():
            columns[str(name)], cut = _thirds(column), True
        elif 0 < column.nunique() <= MOST_VALUES:
            columns[str(name)] = column.astype("category")
    if not columns:
        raise DataError(f"This tab needs an attribute that is numeric or has at most {MOST_VALUES} values.")
    notes = ["Numbers are cut into up to three intervals here, with about as many rows in each."] if cut else []
    if len(columns) < X.shape[1]:
        notes.append(f"This tab uses {len(columns)} of the {X.shape[1]} attributes.")
    return pd.DataFrame(columns), notes


def _thirds(column: pd.Series[Any]) -> pd.Series[Any]:
    edges = np.unique(np.quantile(column.dropna(), [1 / 3, 2 / 3], method="lower"))
    edges = edges[:-1] if len(edges) > 1 and edges[-1] == column.max() else edges
    texts = [number(edge, grouped=True) for edge in edges]
    texts = texts if len(set(texts)) == len(texts) else [repr(edge) for edge in edges.tolist()]
    names = [f"up to {texts[0]}", *(f"over {texts[0]}, up to {text}" for text in texts[1:]), f"over {texts[-1]}"]
    return pd.cut(column, [-np.inf, *edges, np.inf], labels=names)


def _coin(y: pd.Series[Any], seed: int) -> pd.Categorical[str]:
    """Half of each class has heads. An odd row has heads in every class, so that it favours none of them."""
    classes, labels = encode_labels(y)
    rng, sides = np.random.RandomState(seed), np.empty(len(labels), dtype=int)
    for rows in (np.flatnonzero(labels == c) for c in range(len(classes))):
        sides[rng.permutation(rows)] = np.arange(len(rows)) % 2
    return pd.Categorical.from_codes(sides, pd.Index(["heads", "tails"]))


def _unused(name: str, X: pd.DataFrame) -> str:
    while name in X.columns:
        name += "′"
    return name
