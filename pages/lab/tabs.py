"""The page's tabs, in order. A new tab needs its own file and a place here."""

from typing import Any

from iaa_core.base import Regressor
from iaa_core.data.targets import r_squared
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.folds import Folds, number_folds
from iaa_core.evaluation.metrics import Errors
from pages.lab import predicting, split, take_away, testing, training, tuning

TABS = (split.TAB, training.TAB, tuning.TAB, testing.TAB, predicting.TAB, take_away.TAB)

NUMBER_CODE: dict[str, list[Any]] = {
    training.TAB.key: [number_folds, Folds.training, fit_parts, Errors.of],
    testing.TAB.key: [Errors.of, r_squared],
    predicting.TAB.key: [Regressor.predict],
    take_away.TAB.key: [Errors.of, r_squared],
}
"""What these steps show in place of their `code`, if the target is a number."""
