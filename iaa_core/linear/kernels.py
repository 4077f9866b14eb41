"""Kernels: K(x, z) is the dot product of x and z in a larger space, found without going there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.data.weights import mean_and_variance

KERNELS = ("linear", "rbf", "poly")


@dataclass(frozen=True)
class Kernel:
    """rbf: K = exp(−γ‖x − z‖²). poly: K = (γ x·z + coef0)^degree."""

    name: str
    gamma: float
    degree: int
    coef0: float

    @classmethod
    def of(
        cls, name: str, gamma: float | str, degree: int, coef0: float, X: Floats, row_weights: RowWeights = None
    ) -> Kernel:
        """The kernel for these training rows. A γ of "scale" is 1 / (columns × the variance of all values)."""
        if gamma == "scale":
            variance = _variance_of_all(X, row_weights) * X.shape[1] if X.size else 0.0
            gamma = 1 / variance if variance > 1e-300 else 1.0
        return cls(name, float(gamma), int(degree), float(coef0))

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

    def rows(self, X: Floats) -> Callable[[int], Floats]:
        """A function that gives K between row i and every row."""
        X = np.asfortranarray(X)  # long columns are quicker than short rows
        x = X - X.mean(axis=0)
        squares = self.gamma * np.vecdot(x, x)
        if self.name == "poly":
            return lambda i: self(X[i : i + 1], X)[0]
        if X.shape[1] > 2 and squares.max() < 1e3:  # ‖x − z‖² as a product is quicker, and here it loses few digits
            return lambda i: np.exp(np.clip(x @ (2 * self.gamma * x[i]) - squares - squares[i], -100, 0))
        return lambda i: np.exp(np.maximum(-self.gamma * np.square(X - X[i]).sum(axis=1), -100))

    def diagonal(self, X: Floats) -> Floats:
        """K(x, x) for each row."""
        return (self.gamma * np.vecdot(X, X) + self.coef0) ** self.degree if self.name == "poly" else np.ones(len(X))

    def sums(self, X: Floats, Z: Floats, weights: Floats) -> Floats:
        """K(X, Z) @ weights, a few rows at a time, so that the whole matrix is never held."""
        step = max(64, 100_000 // max(len(Z), 1))
        if len(Z) == 0 or len(X) == 0:
            return np.zeros((len(X), *weights.shape[1:]))
        return np.concatenate([self(X[i : i + step], Z) @ weights for i in range(0, len(X), step)])


DOT_PRODUCT = Kernel("poly", gamma=1.0, degree=1, coef0=0.0)


class KernelMatrix:
    """K[i] is the row of K(xᵢ, xⱼ) for every j. A large matrix is never held: its rows are worked out when needed."""

    def __init__(self, kernel: Kernel, X: Floats) -> None:
        n, d = X.shape
        self._diagonal = kernel.diagonal(X)
        self.size = max(float(self._diagonal.max()), 1e-100)
        self.rounding = 1e-13 * self.size
        whole = n <= 600
        self._row = lru_cache(min(600, 4_000_000 // n + 2))(kernel(X, X).__getitem__ if whole else kernel.rows(X))
        self._work_of_a_row = n * (6 + d / 20) if whole else 10_000 + n * (8 + d / 3)
        self._work_of_a_use, self._work = 2_500 + 1.5 * n, 0.0

    @property
    def work(self) -> float:
        """The arithmetic operations so far. A solver that counts them stops at the same step on every machine."""
        return float(self._work + self._row.cache_info().misses * self._work_of_a_row)

    def __getitem__(self, i: int) -> Floats:
        self._work += self._work_of_a_use
        return self._row(i)

    def squared_distances(self, i: int) -> Floats:
        """From point i to every point, in the kernel's larger space: K(x, x) + K(z, z) − 2K(x, z)."""
        distances: Floats = self._diagonal[i] + self._diagonal - 2 * self[i]
        return np.maximum(distances, self.rounding)

    def levelling(self, among: Floats, slopes: Floats) -> Floats:
        """The changes Δ of some β that leave them all with one slope b: solve  among·Δ + b = slopes  and  Σ Δ = 0."""
        m = len(slopes)
        self._work += 40_000 + m * m * (10 + m / 30)
        system = np.ones((m + 1, m + 1))
        system[:m, :m], system[m, m] = (among + self.rounding * np.eye(m)) / self.size, 0.0
        return np.linalg.solve(system, np.append(slopes - slopes[0], 0.0))[:m] / self.size


@dataclass(frozen=True)
class KernelSums:
    """Σ αᵢyᵢ K(xᵢ, x) for several machines. `centres` are the xᵢ, and `weights` has a column of αy for each machine."""

    kernel: Kernel
    centres: Floats
    weights: Floats

    @classmethod
    def of(cls, kernel: Kernel, X: Floats, terms: Sequence[tuple[Ints, Floats]]) -> KernelSums:
        """`terms` gives each machine's rows of X and their αy. A row that no machine gives any weight is left out."""
        terms = [(rows[weights != 0], weights[weights != 0]) for rows, weights in terms]
        used = np.unique(np.concatenate([np.zeros(0, dtype=np.intp), *(rows for rows, _ in terms)]))
        columns = np.zeros((len(used), len(terms)))
        for column, (rows, weights) in zip(columns.T, terms, strict=True):
            column[np.searchsorted(used, rows)] = weights
        return cls(kernel, X[used], columns)

    def __call__(self, X: Floats) -> Floats:
        """The sums for each row of X, as (machines, rows)."""
        with np.errstate(over="ignore", invalid="ignore"):  # a polynomial, far outside the training rows
            sums = self.kernel.sums(X, self.centres, self.weights)
        return np.ascontiguousarray(np.nan_to_num(sums, posinf=1e300, neginf=-1e300).T)


def _variance_of_all(X: Floats, row_weights: RowWeights) -> float:
    """The variance of all the values: the mean variance within a column, plus the variance of the columns' means."""
    if row_weights is None:
        return float(X.var())
    means, variances = mean_and_variance(X, row_weights)
    return float(variances.mean() + means.var())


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
