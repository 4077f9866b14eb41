"""A fold whose training fails keeps its place among the models, so that the message can say which fold it was."""

from __future__ import annotations

from typing import Any, Self, TypeVar

from iaa_core.arrays import Floats, Rows, Targets
from iaa_core.base import Classifier, Regressor
from iaa_core.errors import FitError

M = TypeVar("M", Classifier, Regressor)


class Untrained(Classifier):
    """Stands in for a model whose training failed, and raises that failure when it is asked to predict."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def replayed(self, **params: Any) -> Self:
        return self

    def class_scores(self, X: Rows) -> Floats:
        raise FitError(self.reason)


class UntrainedRegressor(Regressor):
    """The same, for a model that predicts a number."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def predict(self, X: Rows) -> Floats:
        raise FitError(self.reason)


def try_to_fit(model: M, X: Rows, y: Targets) -> M:
    """A fitted copy of the model, or a stand-in that says why there is none."""
    try:
        return model.unfitted().fit(X, y)
    except FitError as error:
        return untrained(model, error)


def untrained(model: M, error: FitError) -> M:
    if isinstance(model, Regressor):
        return UntrainedRegressor(str(error))
    return Untrained(str(error))
