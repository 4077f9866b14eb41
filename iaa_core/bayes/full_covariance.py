"""Bayes with a full covariance matrix for each class, so that numeric attributes may depend on each other.

ln p(x | class) = −½ (x − μ)ᵀ Σ⁻¹ (x − μ) − ½ ln |Σ| − (d/2) ln 2π
"""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Ints, RowWeights
from iaa_core.base import WeightedClassifier
from iaa_core.bayes.by_class import ByClass
from iaa_core.bayes.classifier import BayesClassifier, Priors
from iaa_core.bayes.likelihoods import Bell, Counts, Likelihood, Smoothing
from iaa_core.bayes.likelihoods.bell import LOG_ROOT_TWO_PI, VARIANCE_FLOOR, bell_notes, standard_scores
from iaa_core.data.blocks import blocks
from iaa_core.data.weights import weights_of


class GaussianBayes(BayesClassifier, WeightedClassifier):
    """One multivariate Gaussian for each class over the numeric columns, also called quadratic discriminant analysis.

    A missing number is filled with its column's mean. Categories are counted as in naive Bayes, with Laplace's rule.
    """

    likelihoods_: list[Likelihood]
    """Each attribute on its own. The bells are the marginals of the joint Gaussian."""
    joint_: list[int]
    """The columns of the joint Gaussian: the numeric ones that vary."""
    correlations_: Floats
    """(classes, d, d), between the `joint_` columns."""

    def __init__(self, priors: Priors = None) -> None:
        self.priors = priors

    def _fit(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> None:
        by_class = self._learn_priors(y, row_weights)
        self.likelihoods_ = [
            Bell.of(_filled(column, by_class.row_weights), by_class)
            if attribute.is_numeric
            else Counts.of(column, by_class, Smoothing())
            for attribute, column in zip(self.schema_.attributes, X.T, strict=True)
        ]
        bells = {j: bell for j, bell in enumerate(self.likelihoods_) if isinstance(bell, Bell)}
        self.notes_ += bell_notes(list(bells.values()))
        self.joint_ = [j for j, bell in bells.items() if bell.spread > 0]
        self._invert(self._covariances(X, by_class.as_samples(), [bells[j] for j in self.joint_]))

    def _covariances(self, X: Floats, by_class: ByClass, bells: list[Bell]) -> Floats:
        """Each class's (d, d) covariance matrix: the sum of (x − μ)(x − μ)ᵀ over its n rows, divided by n − 1.

        `bells` are those of the joint columns. The result is in standard units, so that one floor suits every column.
        """
        k, d = len(self.learnt_classes_), len(bells)
        means = np.reshape([bell.means for bell in bells], (d, k)).T
        sds = np.reshape([bell.sds for bell in bells], (d, k)).T
        self._centre = (self.class_counts_ / self.class_counts_.sum()) @ means
        self._spread = np.maximum([bell.spread for bell in bells], np.finfo(float).tiny)
        self._means, sds = (means - self._centre) / self._spread, sds / self._spread
        covariances = np.empty((k, d, d))
        sizes = by_class.count()
        for c, n in enumerate(sizes):
            own, products = np.flatnonzero(by_class.y == c), np.zeros((d, d))
            for rows in (own[block] for block in blocks(len(own), d)):
                products += by_class.among(rows).sum_of_products(self._standardised(X[rows]).T - self._means[c])
            covariances[c] = products / (n - 1) if n >= d + 1 else np.diag(sds[c] ** 2)
        if sizes.min() < d + 1:
            self.notes_.append(f"A covariance needs {d + 1} rows. A class with fewer is treated as naive Bayes would.")
        self.correlations_ = np.clip(covariances / (sds[:, :, None] * sds[:, None, :]), -1, 1)
        return covariances

    def _invert(self, covariances: Floats) -> None:
        """Σ = V diag(λ) Vᵀ, so (x − μ)ᵀ Σ⁻¹ (x − μ) = ‖diag(λ)^−½ Vᵀ (x − μ)‖² and |Σ| = Π λ."""
        d = len(self.joint_)
        variances, directions = np.linalg.eigh(covariances)
        if (variances < VARIANCE_FLOOR / 2).any():
            self.notes_.append("A class's features lie on a line or plane, so its Gaussian is very thin.")
        variances = np.maximum(variances, VARIANCE_FLOOR)
        self._whiten = directions.transpose(0, 2, 1) / np.sqrt(variances)[:, :, None]
        self._log_peaks = -0.5 * np.log(variances).sum(axis=1) - np.log(self._spread).sum() - d * LOG_ROOT_TWO_PI

    def _scores(self, X: Floats) -> Floats:
        """ln P(class) + ln p(x | class), where ln p(x | class) = −½ (x − μ)ᵀ Σ⁻¹ (x − μ) + its value at the mean."""
        scores = self._log_priors(len(X))
        for rows in blocks(len(X), len(self.joint_)):
            Z = self._standardised(X[rows])
            for c, (mean, whiten) in enumerate(zip(self._means, self._whiten, strict=True)):
                distances = whiten @ (Z - mean[:, None])
                scores[c, rows] += self._log_peaks[c] - 0.5 * np.einsum("dn,dn->n", distances, distances)
        for likelihood, column in zip(self.likelihoods_, X.T, strict=True):
            if isinstance(likelihood, Counts):
                scores += likelihood.log_likelihood(column)
        return scores.T

    def _standardised(self, X: Floats) -> Floats:
        """The joint columns as a (d, n) matrix, with gaps at the mean."""
        Z = standard_scores(X.T[self.joint_], self._centre[:, None], self._spread[:, None])
        Z[np.isnan(Z)] = 0.0
        return Z


def _filled(column: Floats, row_weights: RowWeights) -> Floats:
    is_known = ~np.isnan(column)
    if is_known.all() or not is_known.any():
        return column
    known = column[is_known]
    mean = float(np.average(known, weights=weights_of(is_known, row_weights)))
    return np.nan_to_num(column, nan=min(max(mean, known.min()), known.max()))  # rounding must not vary a constant
