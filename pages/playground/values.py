"""The controls of the algorithm on show, and their values."""

from __future__ import annotations

from typing import Any

from iaa_core.catalog import Algorithm
from iaa_core.controls import Control, Values, resolve, within
from iaa_core.data.points import Points
from pages.workspace.scene import FOLDS, Scene

VIEW_ONLY = ("folded", "shown", "pair")
"""The controls that choose what is drawn of a model, and leave the model as it is."""


def own_controls(algorithm: Algorithm, points: Points, stored: Values) -> list[Control]:
    return [*algorithm.controls, *algorithm.extras(points, resolve(algorithm.controls, stored))]


def shown_values(scene: Scene) -> dict[str, Any]:
    """The values behind the model on show, by their plain keys."""
    stored = within(scene.algorithm.key, scene.settings)
    own = resolve(own_controls(scene.algorithm, scene.points, stored), stored)
    return own | resolve([scene.standardise_switch, FOLDS], scene.settings)


def without_view(values: Values) -> Values:
    return {key: value for key, value in values.items() if key not in VIEW_ONLY}
