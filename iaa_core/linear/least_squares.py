"""Linear regression: the prediction is h = θ₀ + θ₁x₁ + … + θₙxₙ, and the best θ has the least squared error.

    cost              Σ (h − y)² + l2 · Σ θⱼ² + l1 · Σ |θⱼ|        θ₀ is not penalised
    normal equation   (XᵀX + l2 · I) θ = Xᵀy                      if l1 = 0, the gradient is zero here

A penalty of l2 alone is called ridge, and one of l1 alone is called the lasso. The best fit passes through the mean of
the rows. So X and y are measured from their means, and θ₀ is found last.
If the rows have weights, each row's squared error is multiplied by its weight.
"""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Bools, Floats, RowWeights
from iaa_core.base import NumericRegressor, WeightedRegressor, check_number
from iaa_core.data.blocks import blocks
from iaa_core.data.weights import total_weight
from iaa_core.linear.lasso import lasso

_ROUNDING = 1e-15  # the share of a value that may be rounding
_NEARLY_SINGULAR = 1e-7
_EPSILON = float(np.finfo(float).eps)


def least_squares(X: Floats, y: Floats, l2: float, blur: Floats) -> tuple[Floats, bool]:
    """The θ that solves the normal equation, and whether it is the only one. Of many, this is the shortest.

    `blur` says how much of each column's length may be rounding.
    """
    gram = X.T @ X + l2 * np.eye(X.shape[1])
    lengths = np.sqrt(gram.diagonal())  # the columns are scaled to length 1, so that their units do not matter
    sizes, directions = np.linalg.eigh(gram / np.outer(lengths, lengths))
    if sizes.min(initial=1) < _NEARLY_SINGULAR * sizes.max(initial=0):
        return _without_squaring(X, y, l2, lengths, blur)
    return directions @ ((y @ X / lengths) @ directions / sizes) / lengths, True


def _without_squaring(X: Floats, y: Floats, l2: float, lengths: Floats, blur: Floats) -> tuple[Floats, bool]:
    """The same where some columns nearly follow from others, so that XᵀX would lose too many digits.

    The penalty becomes one more row for each weight, and a singular value decomposition solves for θ.
    """
    few = np.diag(np.append(np.sqrt(l2) / lengths, 0.0)) if l2 else np.empty((0, len(lengths) + 1))
    n_rows = max(len(few) + len(y), len(lengths) + 1)
    for block in blocks(len(X), len(lengths), fewest=8 * len(lengths) + 1):
        rows = np.hstack([np.vstack([X[block].T / lengths[:, None], y[block]]), few.T]).T
        few = np.asarray(np.linalg.qr(rows, mode="r"))  # at most one row for each column, with the same squared errors
    U, sizes, V = np.linalg.svd(few[:, :-1], full_matrices=False)
    is_real = sizes > sizes.max(initial=0) * n_rows * _EPSILON + np.abs(V) @ (blur / lengths)
    theta = V[is_real].T @ (few[:, -1] @ U[:, is_real] / sizes[is_real]) / lengths
    return (theta, True) if is_real.sum() == len(theta) else (_shortest(theta, V[is_real], lengths), False)


def _shortest(theta: Floats, directions: Floats, lengths: Floats) -> Floats:
    """θ without the part that changes no training row's prediction. The scaled rows differ only in `directions`."""
    is_free = (directions**2).sum(axis=0) < 1 - 1e-12  # any other weight is the same in every solution
    directions = np.linalg.svd(directions[:, is_free], full_matrices=False)[2][: len(directions) - (~is_free).sum()]
    basis = np.linalg.qr((directions * lengths[is_free]).T)[0]
    theta[is_free] = basis @ (theta[is_free] @ basis)
    return theta


def _centre(X: Floats, row_weights: RowWeights) -> tuple[Floats, Floats, Bools]:
    """Measure each column from its mean, and multiply each row by the root of its weight. This changes X.

    Returns the means, how much of each column's length may be rounding, and which columns are more than that.
    """
    total = total_weight(len(X), row_weights)
    mean = X.mean(axis=0) if row_weights is None else np.array([(column * row_weights).sum() / total for column in X.T])
    X -= mean
    if row_weights is not None:
        X *= np.sqrt(row_weights)[:, None]
    blur = _ROUNDING * np.abs(mean) * np.sqrt(total)
    return mean, blur, np.sqrt(np.vecdot(X.T, X.T)) > 3 * blur


class LinearRegression(NumericRegressor, WeightedRegressor):
    """`coef_` holds θ₁ to θₙ, and `intercept_` is θ₀.

    In scikit-learn, `l2` is Ridge's alpha, and `l1` is Lasso's alpha times twice the number of rows.
    """

    coef_: Floats
    intercept_: float

    def __init__(self, l2: float = 0.0, l1: float = 0.0, standardise: bool = False) -> None:
        self.l2 = l2
        self.l1 = l1
        self.standardise = standardise

    def _fit(self, X: Floats, y: Floats, row_weights: RowWeights = None) -> None:
        check_number("l2", self.l2, 0, 1e100)
        check_number("l1", self.l1, 0, 1e100)
        column = y[:, None].copy()
        (x_mean, x_blur, varies), (y_mean, _, y_varies) = _centre(X, row_weights), _centre(column, row_weights)
        used = varies.nonzero()[0]  # a constant column gets the weight 0
        inputs, target = X if varies.all() else X[:, used], column[:, 0] * y_varies
        self.coef_ = np.zeros(X.shape[1])
        if self.l1:
            gram = inputs.T @ inputs + self.l2 * np.eye(len(used))
            self.coef_[used] = lasso(gram, target @ inputs, self.l1 / 2)
        else:
            self.coef_[used], is_only = least_squares(inputs, target, float(self.l2), x_blur[used])
            if not is_only and self.schema_.all_numeric:  # a category's indicators always depend on each other
                self.notes_.append(
                    "Some columns follow from the others, or there are too few rows. So many sets of weights fit "
                    "equally well, and this is the smallest."
                )
        self.intercept_ = float((y_mean[0] if y_varies[0] else y[0]) - x_mean @ self.coef_)

    def _predict(self, X: Floats) -> Floats:
        return X @ self.coef_ + self.intercept_
