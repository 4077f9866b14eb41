"""Naive Bayes treats the attributes as if they were independent within each class:

    P(class | x) ∝ P(class) Π P(xⱼ | class)

Training learns the priors P(class), and one table or one Gaussian for each attribute. Predicting multiplies them, and
then divides each class's product by the sum of them all. `model` makes a classifier of these two functions.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.bayes.by_class import ByClass
from iaa_core.bayes.classifier import log
from iaa_core.bayes.likelihoods import Bell, Counts, Likelihood, Smoothing
from iaa_core.data.schema import Attribute


def learn_likelihoods(
    attributes: Mapping[int, Attribute], X: Floats, by_class: ByClass, smoothing: Smoothing
) -> dict[int, Likelihood]:
    """P(xⱼ | class) for each attribute j. Each one is learnt from its own column alone."""
    likelihoods: dict[int, Likelihood] = {}
    for j, attribute in attributes.items():
        if attribute.is_numeric:
            likelihoods[j] = Bell.of(X[:, j], by_class)
        else:
            likelihoods[j] = Counts.of(X[:, j], by_class, smoothing)
    return likelihoods


def log_products(priors: Floats, likelihoods: Iterable[Likelihood], columns: Sequence[Any]) -> Floats:
    """ln [P(class) Π P(xⱼ | class)], as a (classes, n) matrix. Each column holds one attribute of the n rows.

    A product of many small numbers would round to zero, so their logarithms are added instead.
    """
    logs = np.repeat(log(priors)[:, None], len(columns[0]), axis=1)
    for likelihood, column in zip(likelihoods, columns, strict=True):
        logs += likelihood.log_likelihood(column)
    return logs
