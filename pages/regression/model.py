"""Try a model: each regressor's curve through the same points, with its errors on points that it has not seen."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.catalog.regressors import PENALTY, REGRESSORS
from iaa_core.controls import Choice, Control, Picked, Switch, Values, within
from iaa_core.data.points import Points
from iaa_core.data.targets import r_squared
from iaa_core.evaluation.metrics import Errors
from iaa_core.linear import LinearRegression
from iaa_core.linear.lasso import lasso
from iaa_core.linear.least_squares import least_squares
from iaa_core.trees.bagging import bootstrap
from pages.lessons.tab import Focus, Tab
from pages.live.stage import whole_frame
from pages.regression.board import DEGREE, CurveBoard, strength_slider
from pages.regression.fits import CurveDraft
from pages.workspace.board_settings import TEST
from pages.workspace.scene import FOLDS

_NAMES = {key: algorithm.name for key, algorithm in REGRESSORS.items()} | {"linear": "Line or polynomial"}
_FOLDED = "activation", "rate", "l2"
_ALGORITHM = Choice("algorithm", "Model", "linear", _NAMES)


def _controls(points: Points, stored: Values) -> list[Control]:
    algorithm = REGRESSORS[_ALGORITHM.value(stored)]
    own = algorithm.controls
    if algorithm.key == "linear":
        own = [DEGREE, PENALTY, strength_slider(points.view, within("linear", stored))]
    return [
        replace(_ALGORITHM, help=algorithm.summary),
        *(replace(each, fold="More settings" * (each.key in _FOLDED)).under(algorithm.key) for each in own),
        replace(TEST, fold=""),
        FOLDS,
        Switch("residuals", "Show the residuals", True),
        Picked("folded", "Folded nodes", ""),
    ]


TAB = Tab(
    "Try a model",
    "regression.model",
    "In **regression**, the model predicts a number y from x. A residual is how far a point is from the curve. "
    "**Choose a model, and drag a point.** In the shaded parts, the model has to extrapolate.",
    CurveBoard(
        lambda points, values: whole_frame(CurveDraft(points, values)),
        _controls,
        example=lambda stored: "wave",
        draft=CurveDraft,
    ),
    code=[LinearRegression._fit, least_squares, lasso, bootstrap, Errors.of, r_squared],
    focus=Focus(controls=(".algorithm", ".*.*")),
)
