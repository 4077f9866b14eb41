"""The names that the lessons import from here."""

from iaa_core.evaluation.cross_validation import CrossValidation, cross_validate, fit_folds, fit_parts, score_folds
from iaa_core.evaluation.failures import Untrained, naming_fold
from iaa_core.evaluation.fast.batches import BATCH
from iaa_core.evaluation.rows import take

__all__ = [
    "BATCH",
    "CrossValidation",
    "Untrained",
    "cross_validate",
    "fit_folds",
    "fit_parts",
    "naming_fold",
    "score_folds",
    "take",
]
