"""A stage: what one live view shows of a scene. It has controls, perhaps points, and a way to draw its frame."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from iaa_core.controls import Choice, Control, Values, resolve, within
from iaa_core.data.points import Points
from iaa_core.errors import DataError, FitError
from iaa_core.scene import DATA_KEYS, Origin, Scene
from iaa_core.views.frame import Frame

MINE = "My points"


@dataclass(frozen=True)
class Stage:
    """A control is stored in the scene as `prefix` + its key. `draw` is given the points before the last edit."""

    controls: Sequence[Control]
    values: Values
    draw: Callable[[Points | None], Frame]
    prefix: str = ""
    origin: Origin | None = None
    points: Points | None = None

    @property
    def shown(self) -> list[Control]:
        return [control for control in self.controls if control.applies(self.values)]

    @property
    def data_keys(self) -> list[str]:
        """The controls that put other points on the board."""
        return [key for key in (("data",) if self.prefix else DATA_KEYS) if key in self.values]

    def frame(self, earlier: Points | None = None) -> Frame:
        """The frame, or one that says why there is none."""
        if self.origin and self.origin.problem and not self.points:
            return Frame(hint=self.origin.problem)
        try:
            frame = self.draw(earlier)
        except (DataError, FitError) as error:
            frame = Frame(hint=str(error))
        return replace(frame, notes=(*frame.notes, *self.origin.notes)) if self.origin else frame


def panel_stage(
    scene: Scene,
    key: str,
    render: Callable[[Values], Frame],
    controls: Sequence[Control] | Callable[[Values], Sequence[Control]],
) -> Stage:
    stored = within(key, scene.settings)
    declared = controls(stored) if callable(controls) else controls
    values = resolve(declared, stored)
    return Stage(declared, values, lambda earlier: render(values), f"{key}.")


def board_stage(
    scene: Scene,
    key: str,
    render: Callable[[Points, Values, Points | None], Frame],
    controls: Sequence[Control] | Callable[[Points, Values], Sequence[Control]],
    examples: Mapping[str, Points],
    mine: bool,
) -> Stage:
    """A lesson's board, on one of its examples or on the Playground's points."""
    stored: dict[str, Any] = within(key, scene.settings)
    names = [*examples, *([MINE] if mine else [])]
    data = [Choice("data", "Data", names[0], {name: name for name in names})] if len(names) > 1 else []
    name = resolve(data, stored).get("data", names[0])
    origin = Origin(f"{key}/{name}", examples[name]) if name in examples else scene.origin
    points = scene.edited(origin)
    declared = [*data, *(controls(points, stored | {"data": name}) if callable(controls) else controls)]
    values = resolve(declared, stored) | {"data": name}
    return Stage(declared, values, lambda earlier: render(points, values, earlier), f"{key}.", origin, points)
