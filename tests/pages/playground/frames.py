"""The Playground's frame of any points and values. The benchmarks use this too."""

from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Values, resolve
from iaa_core.data.points import Points
from iaa_core.views.frame import Frame
from pages.live.stage import Draft, whole_frame
from pages.playground.stage import ModelDraft, drawing_hint, own_controls, playground_stage
from pages.workspace.scene import FOLDS, Scene


def model_frame(points: Points, key: str, values: Values) -> Frame:
    """An algorithm's frame, with its scores. `values` may set any of its controls, "standardise" and "folds"."""
    if drawing_hint(points):
        return playground_stage(Scene({"source": "blank", "algorithm": key}).with_drawing("blank", points)).frame()
    return whole_frame(model_draft(points, key, values))


def model_draft(points: Points, key: str, values: Values) -> Draft:
    """The same frame, to be made in steps. There must be something to learn."""
    algorithm = ALGORITHMS[key]
    defaults = resolve([*own_controls(algorithm, points, values), FOLDS], {})
    return ModelDraft(points, algorithm, {**defaults, **values}, None)
