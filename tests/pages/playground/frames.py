"""The Playground's frame of any points and values. The benchmarks use this too."""

from iaa_core.controls import Values
from iaa_core.data.points import Points
from iaa_core.views.frame import Frame
from pages.live.stage import Draft, whole_frame
from pages.playground.draft import ModelDraft
from pages.playground.stage import drawing_hint, playground_stage
from pages.playground.values import shown_values
from pages.workspace.scene import Scene


def board_scene(points: Points, key: str, values: Values, **settings: object) -> Scene:
    """`values` may set any of the algorithm's controls, "standardise" and "folds". `settings` are the board's."""
    own = {name if name in ("standardise", "folds") else f"{key}.{name}": value for name, value in values.items()}
    scene = Scene({"source": "blank", "algorithm": key, **own, **settings}).with_drawing("blank", points)
    assert values.items() <= shown_values(scene).items(), "A control does not offer that value."
    return scene


def model_frame(points: Points, key: str, values: Values, **settings: object) -> Frame:
    """An algorithm's frame, with its scores."""
    scene = board_scene(points, key, values, **settings)
    return playground_stage(scene).frame() if drawing_hint(points) else whole_frame(ModelDraft(scene))


def model_draft(points: Points, key: str, values: Values) -> Draft:
    """The same frame, to be made in steps. There must be something to learn."""
    return ModelDraft(board_scene(points, key, values))
