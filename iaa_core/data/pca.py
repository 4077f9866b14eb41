"""Principal components: the directions along which the rows vary most."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.encoding import Scaler


@dataclass(frozen=True)
class PCA:
    """The leading eigenvectors of the covariance matrix ZᵀZ / n, where Z is X centred and perhaps standardised."""

    scaler: Scaler
    directions: Floats  # (components, d), each of length 1 and with its largest weight positive
    explained: Floats  # each component's share of the total variance

    @classmethod
    def of(cls, X: Floats, components: int = 2, *, standardise: bool = True) -> PCA:
        scaler = Scaler.of(X) if standardise else Scaler(X.mean(axis=0), np.ones(X.shape[1]))
        Z = scaler.transform(X)
        variances, vectors = np.linalg.eigh(Z.T @ Z / len(Z))
        variances, directions = np.maximum(variances[::-1], 0.0), vectors.T[::-1][:components]
        largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1)[:, None], axis=1)
        return cls(scaler, directions * np.sign(largest), variances[:components] / (variances.sum() or 1.0))

    def transform(self, X: Floats) -> Floats:
        return self.scaler.transform(X) @ self.directions.T
