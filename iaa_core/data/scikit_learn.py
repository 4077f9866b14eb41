"""What scikit-learn's tools expect of a model, beyond its methods. Nothing here needs scikit-learn to be installed.

A program that looks out for one of its errors or warnings has imported it already. So they are used only then.
"""

from __future__ import annotations

import sys
import warnings
from typing import Any, Literal

from iaa_core.arrays import Targets


def not_fitted(message: str) -> ValueError:
    """A `ValueError`. Beside scikit-learn it is a `NotFittedError`, which is one kind of `ValueError`."""
    kind: type[ValueError] = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
    return kind(message)


def warn_of_column(y: Targets) -> None:
    """Labels may be a table of one column. Beside scikit-learn, that gives the warning that its own models give."""
    kind = getattr(sys.modules.get("sklearn.exceptions"), "DataConversionWarning", None)
    if kind and getattr(y, "ndim", 1) == 2:
        message = "A column-vector y was passed when a 1d array was expected. Its one column is taken as the labels."
        warnings.warn(message, kind, stacklevel=4)


def tags(kind: Literal["classifier", "regressor"]) -> Any:
    """What input a model takes. Only scikit-learn asks, so it is installed whenever this runs."""
    from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags

    return Tags(
        estimator_type=kind,
        target_tags=TargetTags(required=True),
        classifier_tags=ClassifierTags() if kind == "classifier" else None,
        regressor_tags=RegressorTags() if kind == "regressor" else None,
        input_tags=InputTags(allow_nan=True, categorical=True, string=True, sparse=True),
    )
