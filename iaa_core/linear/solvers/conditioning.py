"""Columns of very different sizes make a cost hard to minimise, so logistic regression rescales them first."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Floats, RowWeights
from iaa_core.data.weights import mean_and_variance


@dataclass(frozen=True)
class Conditioned:
    """The columns centred and scaled. Unlike standardising, this keeps the optimum: the penalty is scaled to match."""

    x: Floats  # (columns + 1, examples); the last row is all ones
    penalty: Floats  # for each row of x
    centre: Floats
    scale: Floats
    row_weights: RowWeights  # scaled to a mean of 1, and the penalty with them

    @classmethod
    def of(cls, X: Floats, l2: float, row_weights: RowWeights = None) -> Conditioned:
        if row_weights is not None:
            l2, row_weights = l2 / float(row_weights.mean()), row_weights / row_weights.mean()
        columns = np.ascontiguousarray(X.T)
        centre, variance = mean_and_variance(columns.T, row_weights)
        varies = variance > (1e-14 * centre) ** 2
        scale = np.where(varies, np.sqrt(variance + l2 / len(X)), np.inf)  # a constant column gets weight 0
        x = np.vstack([(columns - centre[:, None]) / scale[:, None], np.ones(len(X))])
        return cls(x, np.append(np.where(varies, l2 / scale / scale, 1.0), 0.0), centre, scale, row_weights)

    def in_original_units(self, theta: Floats) -> tuple[Floats, Floats]:
        """The weights and intercepts that give the original columns the scores that θ gives `x`."""
        weights = theta[:, :-1] / self.scale
        return weights, theta[:, -1] - weights @ self.centre
