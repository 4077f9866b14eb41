"""Every model on whole tables, against scikit-learn: `fit`, `predict`, `cross_validate` and the peak memory of a fit.

To run some of it: python -m benchmarks.tables forest tree --tables Adult --rows 30000

Both sides start from the same DataFrame, so the baseline is a Pipeline. Its trees and Bayes classifiers get one code
for each category, which is quicker than indicators. The other models get indicators and standardised numbers. Gaps are
filled only for a model that refuses them. A table of complete numbers skips the steps that it does not need.
"""

from __future__ import annotations

import argparse
import gc
import re
import time
import warnings
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from timeit import Timer
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn import discriminant_analysis, ensemble, linear_model, model_selection, naive_bayes, neighbors, svm, tree
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.multiclass import OneVsOneClassifier
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import iaa_core as ours
from benchmarks.report import HEADER, Row, faster
from iaa_core.base import Regressor
from iaa_core.bayes import GaussianBayes
from iaa_core.neighbours import NearestNeighbours
from pages.live import allocator

SIZES = 3_000, 30_000
LAB_FILES = Path(__file__).parents[2] / "shared" / "lab-files"
_STATUS, _RESET = Path("/proc/self/status"), Path("/proc/self/clear_refs")


class Table(NamedTuple):
    X: pd.DataFrame
    y: Any


def adult(rows: int, regression: bool) -> Table:
    """Six numbers and eight categories, three of them with gaps. A regressor predicts the age from the others."""
    data = ours.read_dataset(LAB_FILES / "adult-train.csv")
    X = data.X[:rows]
    return Table(X.iloc[:, 1:], X.iloc[:, 0].to_numpy()) if regression else Table(X, data.y[:rows].to_numpy())


def numbers(rows: int, regression: bool) -> Table:
    """Twenty numbers with no ties, of which six matter, and two classes."""
    random = np.random.RandomState(0)
    X = random.normal(size=(rows, 20))
    y = X[:, :4] @ [1, -0.8, 0.6, 0.4] + X[:, 4] * X[:, 5] + random.normal(0, 0.7, rows)
    return Table(pd.DataFrame(X).add_prefix("x"), y if regression else (y > 0).astype(int))


def mixed(rows: int, regression: bool) -> Table:
    """Six numbers, six categories and four classes. Every third column lacks 5% of its values."""
    random = np.random.RandomState(1)
    columns: dict[str, Any] = {f"x{j}": random.normal(size=rows).round(1 + j % 3) for j in range(6)}
    y = columns["x0"] - 0.7 * columns["x1"] + columns["x2"] * columns["x3"] + random.normal(0, 0.5, rows)
    for j, n in enumerate([2, 3, 5, 8, 12, 30]):
        codes = random.choice(n, rows, p=random.dirichlet(np.full(n, 2.0)))
        columns[f"c{j}"] = pd.Categorical.from_codes(codes, pd.Index([f"v{code}" for code in range(n)]))
        y += random.normal(0, 0.5, n)[codes]
    X = pd.DataFrame(columns).mask((random.random((rows, 12)) < 0.05) & (np.arange(12) % 3 == 1))
    return Table(X, y if regression else np.digitize(y, np.quantile(y, [0.4, 0.7, 0.9])))


def messages(rows: int, regression: bool) -> Table:
    """The SMS Spam Collection if it is long enough. Otherwise, messages of made-up words that follow Zipf's law."""
    if rows <= 5_000:
        data = ours.read_dataset(LAB_FILES / "SMSSpamCollection")
        return Table(data.X[:rows].astype(str), data.y[:rows].to_numpy())
    random = np.random.RandomState(2)
    y = (random.random(rows) < 0.15).astype(int)
    texts = [" ".join(f"w{word}" for word in random.zipf(1.3, random.randint(4, 28)) % 20_000 + 3 * c) for c in y]
    return Table(pd.DataFrame({"text": texts}), y)


TABLES = {"Adult": adult, "numbers": numbers, "mixed": mixed, "text": messages}


def _codes(X: pd.DataFrame) -> list[Any]:
    categories = list(X.select_dtypes(exclude="number"))
    encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    return [make_column_transformer((encoder, categories), remainder="passthrough")] if categories else []


def _filled(X: pd.DataFrame) -> list[Any]:
    return [SimpleImputer()] if X.isna().any(axis=None) else []


def _filled_codes(X: pd.DataFrame) -> list[Any]:
    return [*_codes(X), *_filled(X)]


def _indicators(X: pd.DataFrame) -> list[Any]:
    categories = list(X.select_dtypes(exclude="number"))
    scaled = make_pipeline(*_filled(X.drop(columns=categories)), StandardScaler())
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return [make_column_transformer((encoder, categories), remainder=scaled) if categories else scaled]


def _words(X: pd.DataFrame) -> list[Any]:
    return [make_column_transformer((CountVectorizer(), X.columns[0]), sparse_threshold=1)]


class Pair(NamedTuple):
    model: Any
    usual: Any
    steps: Callable[[pd.DataFrame], list[Any]] = _indicators
    most_rows: int = max(SIZES)


_OUR_NETWORK: dict[str, Any] = {"epochs": 10, "batch_size": 200, "standardise": True}
_NETWORK = {"hidden_layer_sizes": (8, 8), "activation": "tanh", "learning_rate_init": 0.03, "alpha": 0, "max_iter": 10}
PAIRS = {
    "tree": Pair(ours.DecisionTree(), tree.DecisionTreeClassifier(), _codes),
    "forest": Pair(ours.RandomForest(20), ensemble.RandomForestClassifier(20), _codes),
    "boosting": Pair(ours.AdaBoost(20), ensemble.AdaBoostClassifier(n_estimators=20), _filled_codes),
    "bayes": Pair(ours.NaiveBayes(), naive_bayes.GaussianNB(), _filled_codes),
    "gaussian": Pair(GaussianBayes(), discriminant_analysis.QuadraticDiscriminantAnalysis(tol=0), _filled_codes),
    "text": Pair(ours.NaiveBayes(text=[0]), naive_bayes.MultinomialNB(), _words),
    "logistic": Pair(ours.LogisticRegression(standardise=True), linear_model.LogisticRegression(max_iter=1000)),
    "svm": Pair(ours.SVM(standardise=True), OneVsOneClassifier(svm.LinearSVC(loss="hinge"))),
    "rbf": Pair(ours.SVM(kernel="rbf", standardise=True), svm.SVC(), most_rows=3_000),
    "perceptron": Pair(ours.Perceptron(epochs=10, standardise=True), linear_model.Perceptron(max_iter=10, tol=None)),
    "network": Pair(ours.NeuralNetwork(**_OUR_NETWORK), MLPClassifier(**_NETWORK)),
    "neighbours": Pair(NearestNeighbours(standardise=True), neighbors.KNeighborsClassifier()),
    "regression-linear": Pair(ours.LinearRegression(l2=1.0, standardise=True), linear_model.Ridge()),
    "regression-tree": Pair(ours.RegressionTree(), tree.DecisionTreeRegressor(), _codes),
    "regression-forest": Pair(ours.RegressionForest(4), ensemble.RandomForestRegressor(4), _codes),
    "regression-network": Pair(ours.RegressionNetwork(**_OUR_NETWORK), MLPRegressor(**_NETWORK)),
    "regression-neighbours": Pair(ours.RegressionNeighbours(standardise=True), neighbors.KNeighborsRegressor()),
}


def measure(
    models: Collection[str] = PAIRS, tables: Collection[str] = TABLES, sizes: Collection[int] = SIZES
) -> Iterator[Row]:
    for key in models:
        pair = PAIRS[key]
        for name in (name for name in tables if (name == "text") == (key == "text")):
            for size in (size for size in sizes if size <= pair.most_rows):
                title = f"{key}, {name}, {size:,} rows"
                if not LAB_FILES.exists() and (name == "Adult" or (name == "text" and size <= 5_000)):
                    yield Row(title, "skipped: the file is absent")
                    continue
                with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
                    rows = list(_compare(title, pair, *TABLES[name](size, isinstance(pair.model, Regressor))))
                yield from rows


def _compare(title: str, pair: Pair, X: pd.DataFrame, y: Any) -> Iterator[Row]:
    model, usual = pair.model.unfitted(), make_pipeline(*pair.steps(X), clone(pair.usual))
    kind = model_selection.KFold if isinstance(model, Regressor) else model_selection.StratifiedKFold
    validate = partial(model_selection.cross_validate, cv=kind(5, shuffle=True, random_state=0), error_score="raise")
    yield _timed(f"{title}: fit", partial(model.fit, X, y), partial(usual.fit, X, y))
    yield _timed(f"{title}: predict", partial(model.predict, X), partial(usual.predict, X))
    yield _timed(f"{title}: cross_validate", partial(ours.cross_validate, model, X, y), partial(validate, usual, X, y))
    if len(X) >= max(SIZES) and _RESET.exists():  # a small fit takes too few pages of memory to count
        own, theirs = (peak_megabytes(partial(each.fit, X, y)) for each in (model.unfitted(), clone(usual)))
        yield Row(
            f"{title}: peak memory", f"{own:.1f} MB", f"{theirs:.1f} MB", f"{own / max(theirs, 0.1):.1f} × as much"
        )


def _timed(title: str, *works: Callable[[], object]) -> Row:
    """The two take turns, up to five times, until a second has gone."""
    times: list[list[float]] = []
    while len(times) < 5 and sum(map(sum, times)) < 1000:
        times.append([1000 * Timer(work, timer=time.process_time).timeit(1) for work in works])
    return faster(title, *map(median, zip(*times, strict=True)))


def peak_megabytes(work: Callable[[], object]) -> float:
    """How far the work raises the memory that Linux counts against the process. So it sees what C code takes too."""
    gc.collect()
    with allocator.without_holes():
        _RESET.write_text("5")  # the highest level so far becomes the present level
        before = _highest_level()
        work()
        return _highest_level() - before


def _highest_level() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", _STATUS.read_text())[0]) * 1024 / 1e6


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help=f"any of {', '.join(PAIRS)}; all of them by default")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--rows", nargs="+", type=int, default=SIZES)
    arguments = parser.parse_args()
    if unknown := set(arguments.models) - set(PAIRS):
        parser.error(f"there is no model called {', '.join(sorted(unknown))}")
    allocator.use_one_heap()  # as the server does
    print(HEADER)
    for row in measure(arguments.models or PAIRS, arguments.tables, arguments.rows):
        print(row, flush=True)
