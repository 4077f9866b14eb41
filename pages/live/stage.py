"""A stage: what one live view shows of a scene. A `Sheet` or a `Board` makes one, at once or after some `Work`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal, Protocol, TypeAlias

from iaa_core.controls import Choice, Control, Values, resolve, within
from iaa_core.data.points import Points
from iaa_core.errors import DataError, FitError
from iaa_core.jobs import Job
from iaa_core.views.exhibit import Plot
from iaa_core.views.frame import Frame
from pages.workspace.scene import Origin, Scene

MINE = "My points"

Lack: TypeAlias = Literal["model", "scores", ""]


class Draft(Protocol):
    """A frame that is made in short steps, and can be shown before it is whole: first its model, then its scores."""

    @property
    def lacks(self) -> Lack: ...

    @property
    def is_costly(self) -> bool: ...

    @property
    def can_be_drawn(self) -> bool: ...

    def step(self) -> None: ...

    def frame(self) -> Frame: ...


def whole_frame(draft: Draft) -> Frame:
    while draft.lacks:
        draft.step()
    return draft.frame()


@dataclass(frozen=True)
class Stage:
    """Each control has the key under which the scene stores it. `draw` is given the points before the last edit."""

    controls: Sequence[Control]
    values: Values
    draw: Callable[[Points | None], Frame]
    origin: Origin | None = None
    points: Points | None = None
    _: KW_ONLY
    data_keys: Sequence[str] = ()  # the controls that put other points on the board
    editable: bool = False
    tool: str = "point"  # the one that is first in hand
    caption: str = ""  # a quiet line under the controls
    plot: Plot | None = None
    figure_in_frame: bool = False  # on a slide, where nothing can stand beside the live view
    stores: Values = field(default_factory=dict)
    result: object = None
    work: Work | None = None  # with this, the stage has only the controls that choose what to work on
    draft: Callable[[], Draft] | None = None  # starts the same frame as `draw`, to be made in steps
    name: Hashable = None  # of all that the frame is made from, where a whole class is likely to ask for the same one

    @classmethod
    def saying(cls, hint: str) -> Stage:
        """A stage with nothing on it but the reason why."""
        return cls((), {}, lambda earlier: Frame(hint=hint))

    @property
    def shown(self) -> list[Control]:
        return [control for control in self.controls if control.applies(self.values)]

    def after(self, controls: Sequence[Control], values: Values) -> Stage:
        """The same stage, with these controls before its own."""
        return replace(self, controls=[*controls, *self.controls], values={**values, **self.values})

    def completed(self, view: Sheet | Board, scene: Scene) -> Stage:
        """The stage once its work has given this view."""
        assert self.work is not None
        stage = view.stage(scene, self.work.key).after(self.controls, self.values)
        return replace(stage, caption=self.caption, figure_in_frame=self.figure_in_frame)

    def frame(self, earlier: Points | None = None) -> Frame:
        """The frame, or one that says why there is none."""
        if self.origin and self.origin.problem and not self.points:
            return Frame(hint=self.origin.problem)
        try:
            frame = self.draw(earlier)
        except (DataError, FitError) as error:
            frame = Frame(hint=str(error))
        if self.figure_in_frame and self.plot:
            frame = replace(frame, panels=(self.plot.panel, *frame.panels))
        return replace(frame, notes=(*frame.notes, *self.origin.notes)) if self.origin else frame


@dataclass(frozen=True)
class Sheet:
    """Controls and panels. Where the controls depend on one another, a function makes them from what is stored."""

    frame: Callable[[Values], Frame]
    controls: Sequence[Control] | Callable[[Values], Sequence[Control]] = ()
    _: KW_ONLY
    plot: Plot | None = None
    key: str = ""  # where its settings are stored, if not under its tab's key
    caption: str = ""
    stores: Values = field(default_factory=dict)  # settings to keep once it has been shown, such as a record of a score
    result: object = None  # what the page around it can make downloads from

    def stage(self, scene: Scene, key: str) -> Stage:
        key = self.key or key
        stored = within(key, scene.settings)
        controls = self.controls(stored) if callable(self.controls) else self.controls
        values = resolve(controls, stored)
        stage = Stage(*_under(key, controls, values), lambda earlier: self.frame(values), caption=self.caption)
        return replace(stage, plot=self.plot, stores=self.stores, result=self.result)


@dataclass(frozen=True)
class Board:
    """Controls and panels around points: one of the `examples` or, with `mine`, those of the Playground.

    `frame(points, values)` must be pure, and values["data"] names the chosen points. With `ghost`, it is given a
    third argument: the points before the last edit.
    """

    frame: Callable[..., Frame]
    controls: Sequence[Control] | Callable[[Points, Values], Sequence[Control]] = ()
    examples: Mapping[str, Points] = field(default_factory=dict)
    _: KW_ONLY
    mine: bool = True
    editable: bool = True
    tool: str = "point"
    ghost: bool = False

    def stage(self, scene: Scene, key: str) -> Stage:
        stored = within(key, scene.settings)
        names = [*self.examples, *([MINE] if self.mine else [])]
        data = Choice("data", "Data", names[0], {name: name for name in names})
        name = data.value(stored)
        origin = Origin(f"{key}/{name}", self.examples[name]) if name in self.examples else scene.origin
        points = scene.edited(origin)
        own = self.controls(points, stored | {"data": name}) if callable(self.controls) else self.controls
        controls = [data, *own] if len(names) > 1 else own
        values = resolve(controls, stored) | {"data": name}

        def draw(earlier: Points | None) -> Frame:
            return self.frame(points, values, earlier) if self.ghost else self.frame(points, values)

        stage = Stage(*_under(key, controls, values), draw, origin, points)
        return replace(stage, data_keys=[f"{key}.data"], editable=self.editable, tool=self.tool)


@dataclass(frozen=True)
class Work:
    """A view that takes long to make. The visitor sees `doing` over a progress bar until `job` returns it.

    With `stop`, there is a Stop button. It stores the settings that `stop` gives for the steps that are done by then.
    Work that has a limit of its own, or that has to be finished, does not pause.
    `so_far` gives the results that can be shown before the end.
    """

    doing: str
    job: Job[Sheet | Board]
    caption: str = ""
    key: str = ""
    stop: Callable[[], Values] | None = None
    pauses: bool = True
    so_far: Callable[[], Frame | None] = lambda: None

    def stage(self, scene: Scene, key: str) -> Stage:
        return replace(Stage.saying(f"{self.doing}…"), caption=self.caption, work=replace(self, key=key))


def _under(key: str, controls: Sequence[Control], values: Values) -> tuple[list[Control], Values]:
    return [control.under(key) for control in controls], {f"{key}.{name}": value for name, value in values.items()}
