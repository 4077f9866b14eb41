"""Every decision of the app to do less work than it was asked for, so that no visitor holds the server for long.

The library fits every row that it is given. The app spares the server in three ways, and says so on screen:

    it sets a model's limits          `limited`; the fitted model's `notes_` say when a limit was reached
    it lowers a control               `lowered_controls`
    it samples a page's table         the last part of this file

What each kind of model costs is in its catalog entry's `effort`. Work is counted and never timed, so every server shows
the same model.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from iaa_core.base import Model
from iaa_core.catalog import Algorithm, method_of
from iaa_core.catalog.trees import N_TREES
from iaa_core.controls import Values
from iaa_core.data.points import Points
from iaa_core.effort import FEWEST_ROWS
from iaa_core.effort import Size as Size
from iaa_core.errors import DataError
from iaa_core.evaluation.cross_validation import BATCH
from iaa_core.trees import RegressionForest

M = TypeVar("M", bound=Model)

# The memory of all visitors' tables: see pages/live/table_budget.py

TABLE_BYTES = 165 * 2**20
"""Their files, and the cells and values that are derived from the files."""
FILE_BYTES = 102 * 2**20
"""The files alone. The rest is enough for what is derived from the largest file."""


# The memory of the Lab, which learns from every row: see pages/live/admission.py

LAB_BYTES = 190 * 2**20
"""The fits under way and the models that are kept have what the tables and the cache leave of this."""
FIT_BYTES = 130 * 2**20
"""All the fits under way. A model that would need more on its own learns from a sample."""
MODEL_BYTES, RESULT_BYTES = 56 * 2**20, 24 * 2**20
"""The fitted models that are kept, and the scores and panels."""


# The limits of one model


def limited(model: M, size: Size, fits: int = 1) -> M:
    """An unfitted copy of the model, such that `fits` of them can be trained together in a few seconds."""
    return model.unfitted(**row_limit(model, size), **method_of(model).effort.solver_limit(model, size, fits))


def row_limit(model: Model, size: Size) -> dict[str, int]:
    """The parameter that makes the model learn from fewer rows, if the table is too long for it."""
    return {name: most for name, most in method_of(model).effort.row_limit(model, size).items() if size.rows > most}


# The Playground's controls


MOST_OVERSAMPLED = 12_000
_QUICK_CELLS = 25_000  # points × features
_STOPS_AT = "These points are heavy work, so “{}” stops at {}."


def is_costly(size: Size, model: Model) -> bool:
    """Whether the board shows the model of all the points before it trains those of the folds."""
    has_many_features = size.inputs > 2 and size.rows * size.inputs * size.outputs > _QUICK_CELLS
    return has_many_features or method_of(model).effort.is_costly(model, size)


def has_too_many_terms(size: Size, model: Model) -> bool:
    """Whether features beyond x and y would make the model too slow for a live board."""
    return size.inputs > 2 and size.rows > method_of(model).effort.rows_in_time(model, size)


def check_terms(size: Size, model: Model) -> None:
    if has_too_many_terms(size, model):
        raise DataError(
            f"{size.inputs} features are too many for this model on {size.rows:,} points. "
            "Lower the degree, switch some features off, or choose a smaller model."
        )


def lowered_controls(algorithm: Algorithm, points: Points, values: Values) -> tuple[Values, Values, list[str]]:
    """The controls' values, the parameters of the widest fit, and a note for each control that had to be lowered."""
    ceiling = algorithm.ceiling(points, values)
    notes = [
        _STOPS_AT.format(control.label, ceiling[control.key])
        for control in algorithm.controls
        if control.key in ceiling and values[control.key] > ceiling[control.key]
    ]

    def under_ceiling(given: Values) -> Values:
        return {key: min(value, ceiling[key]) if key in ceiling else value for key, value in given.items()}

    return under_ceiling(values), under_ceiling(algorithm.widest(values)), notes


_LEAVES_ON_A_BOARD = 500_000  # of a forest and those of its folds: about a second, and 40 MB


def for_a_curve(model: M, rows: int, fits: int) -> tuple[M, list[str]]:
    """The Regression page's model within its limits, and a note if its forest had to be made smaller."""
    if not isinstance(model, RegressionForest):
        return limited(model, Size(rows, 1, 1, 1), fits), []
    most = max(1, _LEAVES_ON_A_BOARD // (fits * min(rows // model.min_samples_leaf + 1, 2 ** (model.max_depth or 20))))
    notes = [_STOPS_AT.format(N_TREES.label, most)] if model.n_trees > most else []
    return model.unfitted(n_trees=min(model.n_trees, most)), notes


# The table of a whole page

BAYES_LESSON_ROWS = 5_000
EVALUATE_ROWS = 3_000
ESTIMATE_ROWS = 1_500  # for the Lab's first sight of a model of a long table
LEAVE_ONE_OUT_ROWS = 350  # it trains a model for each row
EVALUATE_INPUTS = 2_000  # past this, the last columns are left out
_EVALUATE_CELLS = 300_000  # rows × inputs
_CELLS_IN_A_STEP = 20_000


def tree_lesson_rows(columns: int) -> int:
    """The most rows on the Trees page, which lists every candidate split of a node."""
    return min(1_000, 50_000 // max(columns, 1))


def evaluate_rows(size: Size, models: Iterable[Model] = ()) -> int:
    """The most rows on the Evaluate page: fewer for a wide table, or if one of the models has many trees to grow."""
    in_time = (method_of(model).effort.rows_in_time(model, size) for model in models)
    return min(EVALUATE_ROWS, _EVALUATE_CELLS // size.inputs, *(most for most in in_time if most >= FEWEST_ROWS))


def lab_rows(size: Size, model: Model) -> int:
    """The most rows that a model of the Lab learns from. Only memory and the method itself limit them."""
    effort = method_of(model).effort
    return min(
        max(FEWEST_ROWS, FIT_BYTES // effort.bytes_for_a_row(model, size)), effort.limits_of_method(model, size)[0]
    )


def predictions_in_a_step(size: Size, model: Model) -> int:
    """How many rows a model that was trained on a table of this size predicts without a pause."""
    in_time = method_of(model).effort.rows_in_a_step(model, size)
    return max(100, min(in_time, 1_000_000 // max(size.inputs, size.classes)))


def is_instant(size: Size, model: Model) -> bool:
    """Whether the model and its folds train so quickly that a slider's frames can be made ahead."""
    return method_of(model).effort.is_quick and size.rows * max(size.inputs, size.classes) <= _CELLS_IN_A_STEP


def folds_in_steps(model: Model, size: Size, n_folds: int) -> list[range]:
    """The folds, in the groups that are trained together."""
    effort = method_of(model).effort
    rows = min(_CELLS_IN_A_STEP // max(size.inputs, size.classes), effort.rows_in_time(model, size) // 2)
    together = max(1, min(rows // size.rows, BATCH))
    return [range(start, min(start + together, n_folds)) for start in range(0, n_folds, together)]
