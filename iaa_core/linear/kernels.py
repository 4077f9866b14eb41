"""Kernels: K(x, z) is the dot product of x and z in a larger space, found without going there."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from iaa_core.arrays import Floats

KERNELS = ("linear", "rbf", "poly")


@dataclass(frozen=True)
class Kernel:
    """rbf: K = exp(−γ‖x − z‖²). poly: K = (γ x·z + coef0)^degree."""

    name: str
    gamma: float
    degree: int
    coef0: float

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        """K between each row of X, (…, n, d), and each row of Z, (…, m, d), as (…, n, m)."""
        if self.name == "poly":
            base: Floats = (self.gamma * X) @ Z.mT
            base += self.coef0
            power = base.copy()
            for _ in range(self.degree - 1):  # far quicker than **
                power *= base
            return power
        exponent = _minus_squared_distances(X, Z, self.gamma)
        return np.exp(np.clip(exponent, -100, 0, out=exponent), out=exponent)

    def row(self, X: Floats, i: int) -> Floats:
        """K between row i and every row."""
        if self.name == "poly":
            return self(X[i : i + 1], X).ravel()
        offsets = X - X[i]
        exponent: Floats = -self.gamma * np.einsum("ij,ij->i", offsets, offsets)
        return np.exp(np.maximum(exponent, -100))

    def diagonal(self, X: Floats) -> Floats:
        """K(x, x) for each row."""
        return (self.gamma * np.vecdot(X, X) + self.coef0) ** self.degree if self.name == "poly" else np.ones(len(X))

    def sums(self, X: Floats, Z: Floats, weights: Floats) -> Floats:
        """K(X, Z) @ weights, a few rows at a time, so that the whole matrix is never held."""
        step = max(64, 100_000 // max(len(Z), 1))
        if len(Z) == 0 or len(X) == 0:
            return np.zeros((len(X), *weights.shape[1:]))
        return np.concatenate([self(X[i : i + step], Z) @ weights for i in range(0, len(X), step)])


def _minus_squared_distances(X: Floats, Z: Floats, gamma: float) -> Floats:
    """−γ‖x − z‖² = γ(2x·z − ‖x‖² − ‖z‖²), as one matrix product unless that would lose too many digits."""
    x, z = X - Z[..., :1, :], Z - Z[..., :1, :]
    x2, z2 = gamma * np.vecdot(x, x)[..., None], gamma * np.vecdot(z, z)[..., None]
    if z2.max() > 1e3 * X.shape[-1] ** 3:
        exponent = np.zeros((*X.shape[:-1], Z.shape[-2]))
        for j in range(X.shape[-1]):
            exponent -= np.square(X[..., :, None, j] - Z[..., None, :, j])
        return gamma * exponent
    left = np.concatenate([2 * gamma * x, -x2, np.ones_like(x2)], axis=-1)
    return left @ np.concatenate([z, np.ones_like(z2), -z2], axis=-1).mT
