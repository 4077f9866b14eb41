"""Each algorithm once, as an `Algorithm` in the file of its family.

The Playground's controls, share links, exports, the Evaluate page and the Lab all follow from these entries. Links
store a control under "<algorithm key>.<control key>", so keys and stops may be added but never renamed or removed.
"""

from __future__ import annotations

from iaa_core.base import Model
from iaa_core.catalog.algorithm import Algorithm, Method
from iaa_core.catalog.bayes import BAYES, GAUSSIAN
from iaa_core.catalog.linear import LOGISTIC, SUPPORT_VECTORS
from iaa_core.catalog.neighbours import NEIGHBOURS
from iaa_core.catalog.neural import NETWORK, PERCEPTRON
from iaa_core.catalog.regressors import REGRESSORS
from iaa_core.catalog.trees import BOOSTING, FOREST, TREE
from iaa_core.evaluation.baseline import MajorityClass
from iaa_core.views.frame import Frame

__all__ = [
    "ALGORITHMS",
    "BAYES",
    "NETWORK",
    "REGRESSORS",
    "TREE",
    "Algorithm",
    "Method",
    "algorithm_of",
    "method_of",
]

ALGORITHMS = {
    algorithm.key: algorithm
    for algorithm in (
        TREE, FOREST, BOOSTING, BAYES, GAUSSIAN, LOGISTIC, SUPPORT_VECTORS, PERCEPTRON, NETWORK, NEIGHBOURS,
    )
}  # fmt: skip

_UNLISTED = Algorithm("", "", "", (), lambda values: MajorityClass(), lambda fitted: Frame(), "", "")


def algorithm_of(model: Model) -> Algorithm:
    """The entry of the model's class, or of its nearest base class. Any other model gets one with the defaults."""
    listed = (entry for kind in type(model).__mro__ for entry in ALGORITHMS.values() if entry.kind is kind)
    return next(listed, _UNLISTED)


def method_of(model: Model) -> Method[Model]:
    """The same, for a model that may be a regressor."""
    return next((entry for entry in REGRESSORS.values() if isinstance(model, entry.kind)), None) or algorithm_of(model)
