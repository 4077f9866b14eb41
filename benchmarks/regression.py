"""Each frame of the Regression page with nothing cached, against the same numbers from scikit-learn.

Ours also draws its charts, while scikit-learn stops at the numbers. A tree is compared with and without its diagram.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge, SGDRegressor
from sklearn.metrics import mean_squared_error, r2_score, root_mean_squared_error
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.tree import DecisionTreeRegressor, export_graphviz
from threadpoolctl import threadpool_limits

from benchmarks.frames import SIZES, milliseconds
from benchmarks.report import Row, faster
from benchmarks.usual import quietly
from iaa_core.arrays import Floats
from iaa_core.controls import Values, log_steps
from iaa_core.views.layout import svg_file
from pages.lessons.tab import Tab
from pages.regression import by_hand, degree, descent, model
from pages.workspace.scene import Scene

_ALONG = np.linspace(-1.5, 1.5, 601)[:, None]
_STRENGTHS = log_steps(1e-6, 1e3, (1, 3))

_Usual = Callable[[Floats, Floats], object]


def _errors(truth: Floats, predicted: Floats) -> tuple[float, float]:
    return root_mean_squared_error(truth, predicted), r2_score(truth, predicted)


def _polynomial(power: int, fitter: Any) -> Any:
    return make_pipeline(PolynomialFeatures(power, include_bias=False), fitter)


def _one_model(fitter: Any, x: Floats, y: Floats) -> object:
    """The curve, and the errors of training and of five folds."""
    u = (x - 2) / 4
    curve, held_out = fitter.fit(u, y).predict(_ALONG), cross_val_predict(fitter, u, y, cv=KFold(5, shuffle=True))
    return curve, _errors(y, fitter.predict(u)), _errors(y, held_out)


def _with_diagram(depth: int | None, x: Floats, y: Floats) -> object:
    """Graphviz lays out 15 boxes, as it does for ours."""
    tree = DecisionTreeRegressor(max_depth=depth)
    return _one_model(tree, x, y), svg_file(export_graphviz(tree, max_depth=3 if depth else 2))


def _by_hand(x: Floats, y: Floats) -> object:
    return mean_squared_error(y, LinearRegression().fit(x, y).predict(x)), mean_squared_error(y, 5.8 + 0.1 * x)


def _batch(kind: Any, best: Any, rate: float, steps: int, x: Floats, y: Floats) -> object:
    """A network with no hidden layer is scikit-learn's batch descent. It keeps each step's cost, but not its θ."""
    plain = {"solver": "sgd", "momentum": 0, "alpha": 0, "batch_size": len(y), "shuffle": False}
    walk = kind(hidden_layer_sizes=(), learning_rate_init=rate, max_iter=steps, n_iter_no_change=steps, **plain)
    return best.fit(x, y), walk.fit(x, y).loss_curve_


def _stochastic(x: Floats, y: Floats) -> object:
    walk = SGDRegressor(penalty=None, learning_rate="constant")
    return LinearRegression().fit(x, y), [walk.partial_fit(x[i : i + 1], y[i : i + 1]).coef_.copy() for i in range(100)]


def _sweep(fitters: Callable[[int], list[Any]], x: Floats, y: Floats) -> object:
    u, half = (x - 2) / 4, len(y) // 2
    fits = [fitter.fit(u[:half], y[:half]) for fitter in fitters(half)]
    errors = [root_mean_squared_error(y[rows], fit.predict(u[rows])) for fit in fits for rows in np.s_[:half, half:]]
    return errors, fits[0].predict(_ALONG)


def _tried(name: str, settings: Values, fitter: Callable[[int], Any]) -> tuple[str, Tab, Values, _Usual]:
    return name, model.TAB, settings, lambda x, y: _one_model(fitter(len(y)), x, y)


def _network(n: int) -> MLPRegressor:
    return MLPRegressor(
        hidden_layer_sizes=(8, 8),
        activation="tanh",
        batch_size=n,
        learning_rate_init=0.03,
        max_iter=200,
        n_iter_no_change=200,
    )


CASES: list[tuple[str, Tab, Values, _Usual]] = [
    _tried("line", {}, lambda n: LinearRegression()),
    _tried("ridge, degree 9", {"linear.degree": 9, "linear.penalty": "ridge"}, lambda n: _polynomial(9, Ridge(0.01))),
    _tried(
        "lasso, degree 9", {"linear.degree": 9, "linear.penalty": "lasso"}, lambda n: _polynomial(9, Lasso(0.005 / n))
    ),
    ("tree and diagram, depth 3", model.TAB, {"algorithm": "tree"}, partial(_with_diagram, 3)),
    ("whole tree and diagram", model.TAB, {"algorithm": "tree", "tree.max_depth": None}, partial(_with_diagram, None)),
    _tried("tree, depth 3, against no diagram", {"algorithm": "tree"}, lambda n: DecisionTreeRegressor(max_depth=3)),
    _tried(
        "whole tree, against no diagram",
        {"algorithm": "tree", "tree.max_depth": None},
        lambda n: DecisionTreeRegressor(),
    ),
    _tried("forest", {"algorithm": "forest"}, lambda n: RandomForestRegressor(25, min_samples_leaf=5)),
    _tried("k-NN", {"algorithm": "neighbours"}, lambda n: KNeighborsRegressor()),
    _tried("network", {"algorithm": "network"}, _network),
    ("line by hand", by_hand.TAB, {}, _by_hand),
    ("batch descent", descent.TAB, {}, partial(_batch, MLPRegressor, LinearRegression(), 0.01, 100)),
    ("1,500 steps", descent.TAB, {"step": 1500}, partial(_batch, MLPRegressor, LinearRegression(), 0.01, 1500)),
    ("stochastic descent", descent.TAB, {"method": "stochastic"}, _stochastic),
    (
        "logistic descent",
        descent.TAB,
        {"kind": "logistic"},
        partial(_batch, MLPClassifier, LogisticRegression(C=np.inf), 0.2, 100),
    ),
    (
        "every degree",
        degree.TAB,
        {},
        partial(_sweep, lambda n: [_polynomial(d, LinearRegression()) for d in range(1, 16)]),
    ),
    (
        "every λ, ridge",
        degree.TAB,
        {"penalty": "ridge"},
        partial(_sweep, lambda n: [_polynomial(12, Ridge(s)) for s in _STRENGTHS]),
    ),
    (
        "every λ, lasso",
        degree.TAB,
        {"penalty": "lasso"},
        partial(_sweep, lambda n: [_polynomial(12, Lasso(s / 2 / n)) for s in _STRENGTHS]),
    ),
]


def measure() -> Iterator[Row]:
    for size in SIZES:
        for case in CASES:
            yield _compare(size, *case)


def _compare(size: int, name: str, tab: Tab, settings: Values, usual: _Usual) -> Row:
    ours, theirs = list[float](), list[float]()
    for seed in range(22):
        own = {f"{tab.key}.{key}": value for key, value in settings.items()}
        stage = tab.stage(Scene(own | {"regression.size": size, "regression.seed": seed}))
        assert stage.points is not None
        with threadpool_limits(1), quietly():
            ours.append(milliseconds(stage.draw, None))
            theirs.append(milliseconds(usual, stage.points.xy[:, :1], stage.points.xy[:, 1]))
        if seed >= 5 and sum(theirs) > 1500:
            break
    return faster(f"Regression, {size:,} points: {name}", median(ours[1:]), median(theirs[1:]))  # the first warms up
