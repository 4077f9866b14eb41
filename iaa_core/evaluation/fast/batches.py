"""Training the models of several folds in one `fit_batch`, which for some models is much quicker than one by one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from iaa_core.arrays import Labels, Rows
from iaa_core.base import Classifier
from iaa_core.errors import FitError
from iaa_core.evaluation.baseline import MajorityClass
from iaa_core.evaluation.failures import try_to_fit

BATCH = 10
"""The most folds that are trained at once. This bounds the memory that leave-one-out takes."""


def fold_batches(n_folds: int) -> list[range]:
    """The folds 0, 1, … in groups that are small enough to train at once."""
    return [range(start, min(start + BATCH, n_folds)) for start in range(0, n_folds, BATCH)]


def fit_together(model: Classifier, samples: Sequence[tuple[Rows, Labels]], n_rows: int) -> list[Classifier]:
    """What `try_to_fit` gives for each sample (X, y) of a table of `n_rows` rows.

    Most models refuse rows of a single class. So a sample that has lost all its other classes gets a `MajorityClass`.
    """
    one_class = [len(y) < n_rows and bool((y == y[:1]).all()) for _, y in samples]
    others = [sample for sample, skip in zip(samples, one_class, strict=True) if not skip]
    fitted: Iterator[Classifier]
    try:
        fitted = iter(model.fit_batch(others) if others else [])
    except FitError:  # one failure spoils the whole batch, so find out which samples fail
        fitted = (try_to_fit(model, X, y) for X, y in others)
    return [
        MajorityClass().fit(X, y) if skip else next(fitted) for (X, y), skip in zip(samples, one_class, strict=True)
    ]
