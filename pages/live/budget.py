"""Every decision of the app to do less work than it was asked for, so that no visitor holds the server for long.

The library fits every row that it is given. The app spares the server in three ways, and says so on screen:

    it sets a model's limits          `limited`; the fitted model's `notes_` say when a limit was reached
    it lowers a control               `lowered_controls`
    it samples a page's table         the last part of this file

Work is counted and never timed, so every server shows the same model. An algorithm that is not named here has no limit.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from iaa_core.arrays import Floats, Ints
from iaa_core.base import Classifier
from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.cache import CACHE, cached, size_of
from iaa_core.catalog import Algorithm
from iaa_core.controls import Values
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from iaa_core.evaluation.cross_validation import BATCH
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.neighbours import NearestNeighbours
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.neural.fast.networks import work_of_a_row
from iaa_core.trees import DecisionTree, RandomForest

M = TypeVar("M", bound=Classifier)


class Size(NamedTuple):
    """How large a table is. A column of numbers is one input, and a column of categories is one for each value."""

    rows: int
    columns: int
    inputs: int
    classes: int

    @classmethod
    def of(cls, points: Points) -> Size:
        return cls(len(points), 2, 2, len(points.present))


# The memory of all visitors' tables: see pages/live/table_budget.py

TABLE_BYTES = 165 * 2**20
"""Their files, and the cells and values that are derived from the files."""
FILE_BYTES = 102 * 2**20
"""The files alone. The rest is enough for what is derived from the largest file."""


# The limits of one model

_NETWORK_EPOCH = 130_000  # about half a millisecond, in the units of `work_of_a_row`
_PERCEPTRON_EPOCH = 600_000  # rows × weights
_LOGISTIC_FIT = 4e9  # arithmetic operations
_KERNEL_FIT = 4e8  # arithmetic operations
_KERNEL_FITS = 4  # more fits than this, as in cross-validation, share the work of this many


def limited(model: M, size: Size, fits: int = 1) -> M:
    """An unfitted copy of the model, such that `fits` of them can be trained together in a few seconds."""
    return model.unfitted(**row_limit(model, size), **_solver_limit(model, size, fits))


def row_limit(model: Classifier, size: Size) -> dict[str, int]:
    """The parameter that makes the model learn from fewer rows, if the table is too long for it."""
    d, outputs = size.inputs, size.classes if size.classes > 2 else 1
    if isinstance(model, NeuralNetwork):
        name, most = "rows_per_epoch", max(100, round(_NETWORK_EPOCH // work_of_a_row((d, *model.hidden, outputs)), -2))
    elif isinstance(model, Perceptron) and (d, outputs) != (2, 1):  # one neuron on a plane has a much quicker loop
        name, most = "rows_per_epoch", min(1_500, max(100, _PERCEPTRON_EPOCH // (outputs * (d + 1))))
    elif isinstance(model, SVM):
        name, most = "max_rows", _svm_rows(model.kernel, d, machines=max(size.classes - 1, 1))
    else:
        return {}
    return {name: most} if size.rows > most else {}


def _svm_rows(kernel: str, d: int, machines: int) -> int:
    """Each row belongs to so many machines. Without a kernel, it costs each of them about d² at each step."""
    if kernel == "linear":
        return max(int(6e8 / (machines * (d * d + 2_000))), min(500, int(2e7 / (machines * (d + 1)))))
    return min(int(6_000 / max(1, d / 20) ** 0.5), 25_000 // machines)


def _solver_limit(model: Classifier, size: Size, fits: int) -> dict[str, float]:
    """The parameter that stops the model's solver early. Most fits converge long before that."""
    if isinstance(model, LogisticRegression):
        step = max(size.rows * (size.inputs + 40) * (size.classes + 10), 400 * (size.classes - 1) * (size.inputs + 1))
        return {"max_steps": min(2_000, max(20, int(_LOGISTIC_FIT / step)))}
    if isinstance(model, SVM) and model.kernel != "linear":
        return {"max_work": _KERNEL_FIT * min(1.0, _KERNEL_FITS / fits)}
    return {}


# The Playground's controls

_BOARD_FORESTS = 3e9  # about three seconds, for the forest of all the points and those of the folds


def is_costly(size: Size, model: Classifier) -> bool:
    """Whether the board shows the model of all the points before it trains those of the folds."""
    if isinstance(model, SVM) and model.kernel != "linear":
        return size.rows > 400
    if isinstance(model, DecisionTree):
        return size.rows > 1_000 and size.rows * size.classes > 8_000
    slow_on_many = isinstance(model, SVM | Perceptron)
    return isinstance(model, NeuralNetwork | RandomForest) or (slow_on_many and size.rows > 1_000)


def lowered_controls(algorithm: Algorithm, points: Points, values: Values) -> tuple[Values, Values, list[str]]:
    """The controls' values, the parameters of the widest fit, and a note for each control that had to be lowered."""
    ceiling = dict(algorithm.ceiling(points, values))
    if algorithm.key == "forest":
        ceiling["n_trees"] = _most_trees(points.xy, points.labels, values["max_features"], values["folds"] + 1)
    notes = [
        f"These points are heavy work, so “{control.label}” stops at {ceiling[control.key]}."
        for control in algorithm.controls
        if control.key in ceiling and values[control.key] > ceiling[control.key]
    ]

    def under_ceiling(given: Values) -> Values:
        return {key: min(value, ceiling[key]) if key in ceiling else value for key, value in given.items()}

    return under_ceiling(values), under_ceiling(algorithm.widest(values)), notes


@cached
def _most_trees(X: Floats, y: Ints, max_features: str, forests: int) -> int:
    """The most trees in each of so many forests, if all are to grow in time and fit in the cache.

    Noisy rows make every tree deep, so one tree is grown to find out what a tree costs.
    """
    if len(y) <= 400:
        return 100
    (probe,) = RandomForest(1, max_features=max_features).fit_batch([(X, y)])
    tree = probe.tree(0)
    visits = tree.weight[~tree.is_leaf].sum()  # of a row to a test
    work = visits * (50 + 20 * len(probe.classes_)) * (1 if max_features == "sqrt" else 1.5)
    return max(1, int(min(_BOARD_FORESTS / max(work, 1), 0.45 * CACHE.budget / size_of(tree)) / forests))


# The table of a whole page

BAYES_LESSON_ROWS = 5_000
EVALUATE_ROWS = 3_000
LEAVE_ONE_OUT_ROWS = 350  # it trains a model for each row
EVALUATE_INPUTS = 2_000  # past this, the last columns are left out
_EVALUATE_CELLS = 300_000  # rows × inputs
_CELLS_IN_A_STEP = 20_000
_FEWEST_ROWS = 100  # a smaller sample would say too little, so a model that needs one is refused instead
_TREE_FIT = 8_000_000  # about two seconds, when the labels are pure noise
_COVARIANCES = 3_000_000
_LAB_CELLS = 3_600_000  # rows × columns: about 30 MB
_LAB_INPUTS = 1_200_000  # rows × inputs: a solver holds several copies of these
_NEIGHBOURS = 10_000


def tree_lesson_rows(columns: int) -> int:
    """The most rows on the Trees page, which lists every candidate split of a node."""
    return min(1_000, 50_000 // max(columns, 1))


def evaluate_rows(size: Size, models: Iterable[Classifier] = ()) -> int:
    """The most rows on the Evaluate page: fewer for a wide table, or if one of the models has many trees to grow."""
    for_trees = (_rows_for_trees(model, size) for model in models)
    return min(EVALUATE_ROWS, _EVALUATE_CELLS // size.inputs, *(most for most in for_trees if most >= _FEWEST_ROWS))


def lab_rows(size: Size, model: Classifier) -> int:
    """The most rows that the Lab trains its one model on. It tests and predicts every row."""
    if isinstance(model, NaiveBayes | GaussianBayes):
        return _LAB_CELLS // size.columns
    if isinstance(model, DecisionTree | RandomForest):
        return max(_FEWEST_ROWS, min(_LAB_CELLS // size.columns, _rows_for_trees(model, size)))
    if isinstance(model, NearestNeighbours):  # each prediction measures the distance to every row
        return max(_FEWEST_ROWS, min(_NEIGHBOURS, _EVALUATE_CELLS // size.inputs))
    return _LAB_INPUTS // size.inputs


def predictions_in_a_step(size: Size, model: Classifier) -> int:
    """How many rows a model that was trained on a table of this size classifies without a pause."""
    compares_rows = isinstance(model, NearestNeighbours) or (isinstance(model, SVM) and model.kernel != "linear")
    return max(100, min(10_000, (200_000 if compares_rows else 1_000_000) // size.inputs))


def is_instant(size: Size, model: Classifier) -> bool:
    """Whether the model and its folds train so quickly that a slider's frames can be made ahead."""
    quick = isinstance(model, DecisionTree | NaiveBayes | GaussianBayes | LogisticRegression | NearestNeighbours)
    return quick and size.rows * max(size.inputs, size.classes) <= _CELLS_IN_A_STEP


def folds_in_steps(model: Classifier, size: Size, n_folds: int) -> list[range]:
    """The folds, in the groups that the Evaluate page trains without a pause. Raises DataError if one is too much."""
    if _rows_for_trees(model, size) < size.rows:
        raise DataError("This forest would take too long on so many columns and classes. Use fewer trees or features.")
    if isinstance(model, GaussianBayes) and size.classes * size.columns**2 > _COVARIANCES:
        raise DataError("A covariance matrix for each class would take too much memory. Set some columns aside.")
    rows = min(_CELLS_IN_A_STEP // max(size.inputs, size.classes), _rows_for_trees(model, size) // 2)
    together = max(1, min(rows // size.rows, BATCH))
    return [range(start, min(start + together, n_folds)) for start in range(0, n_folds, together)]


def _rows_for_trees(model: Classifier, size: Size) -> int:
    """A tree's work grows with rows × the columns tried at each node × classes."""
    trees, tried = 0, size.columns
    if isinstance(model, RandomForest):
        trees, tried = model.n_trees, math.isqrt(tried) if model.max_features == "sqrt" else tried
    elif isinstance(model, DecisionTree):
        trees = 2  # pruning may cost as much as growing
    return _TREE_FIT // max(1, trees * (tried + 2) * (size.classes + 2))
