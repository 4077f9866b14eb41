"""The parameter `class_weight`: None, "balanced", or a weight for each class by its label."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.base import check_choice, check_number


def class_weights(given: str | Mapping[Any, float] | None, classes: Labels, sizes: Floats) -> Floats:
    """A weight for each of k classes, which have `sizes` rows. "balanced" is n / (k · size), so all weigh the same.

    Only the ratios of the weights matter. They are scaled so that the n rows weigh n in all, because pruning takes a
    node's weight for the number of rows that support it.
    """
    if isinstance(given, Mapping):
        for name, weight in given.items():
            check_number(f"class_weight[{name!r}]", weight, 1e-6, 1e6)
        weights: Floats = np.array([given.get(name, 1.0) for name in classes.tolist()], dtype=float)
        weights /= weights.max()  # so that equal weights come out as exactly 1
        return weights / float(np.average(weights, weights=sizes))
    check_choice("class_weight", given, (None, "balanced"))
    return float(sizes.sum()) / (len(classes) * sizes) if given else np.ones(len(classes))


def unused_weights(given: str | Mapping[Any, float] | None, classes: Labels) -> list[str]:
    """A note for each weight of a class that no row has. It is no error, because a fold may lack a rare class."""
    names = [name for name in given if name not in classes.tolist()] if isinstance(given, Mapping) else []
    return [f"There is a class weight for {name!r}, but no row has that class." for name in names]
