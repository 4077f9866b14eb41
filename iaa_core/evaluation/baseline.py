"""The score to beat."""

from __future__ import annotations

from typing import Any, Self

import numpy as np

from iaa_core.arrays import Floats, Ints, Rows
from iaa_core.base import Classifier


class MajorityClass(Classifier):
    """Always answers the commonest class of its training rows."""

    def __init__(self) -> None:
        """It has no parameters."""

    def predict_proba(self, X: Rows) -> Floats:
        return self.class_scores(X)

    def replayed(self, **params: Any) -> Self:
        """Where it stands in for another model, no setting of that model would change its answer."""
        return self

    def _fit(self, X: Floats, y: Ints) -> None:
        self.shares_ = np.bincount(y) / len(y)

    def _scores(self, X: Floats) -> Floats:
        return np.tile(self.shares_, (len(X), 1))
