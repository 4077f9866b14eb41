"""A tab as a value. A page shows it, a link names it, and a test can draw it without a browser."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple, TypeAlias

from iaa_core.controls import Control, resolve
from iaa_core.errors import DataError, FitError
from pages.lessons.questions import Asked
from pages.live.stage import Board, Sheet, Stage, Work
from pages.workspace.scene import Scene

View: TypeAlias = Sheet | Board | Work


class File(NamedTuple):
    """Something to download, which is made from the scene of the moment when it is asked for."""

    label: str
    name: str
    content: Callable[[Scene], str]


class Focus(NamedTuple):
    """What a new slide of a tab keeps. If none of these is on show, it gets the first panels or the first sliders.

    A key that starts with "." follows the tab's own key, and "*" stands for any text.
    """

    panels: tuple[str, ...] = ()  # by name; no more than two of them should be on show at once
    controls: tuple[str, ...] = ()  # by key, the most important first


@dataclass(frozen=True)
class Tab:
    """`words` is Markdown. It stays while the visitor changes the data, so it must be true of any data.

    The view's own settings are stored as "<key>.<control key>". `inputs` gives the controls that choose what the tab
    works on, such as a table. Tabs may share these, so they have whole keys, and they stay on show if the view fails.
    """

    title: str
    key: str
    words: str
    view: Sheet | Board | Callable[[Scene], View]
    _: KW_ONLY
    code: Sequence[Any]  # the functions behind it, in reading order, for "Show the code"
    inputs: Callable[[Scene], Sequence[Control]] = lambda scene: ()
    files: Sequence[File] = ()
    on_show: Callable[[Scene], Scene] = lambda scene: scene  # what it stores just by being shown
    asks: Callable[[Scene], Sequence[Asked]] | None = None  # its question to a live class; it may raise DataError
    focus: Focus = field(default_factory=Focus)

    def stage(self, scene: Scene) -> Stage:
        inputs: Sequence[Control] = ()
        with suppress(DataError):  # the view says why
            inputs = self.inputs(scene)
        try:
            stage = (self.view(scene) if callable(self.view) else self.view).stage(scene, self.key)
        except (DataError, FitError) as error:
            stage = Stage.saying(str(error))
        return stage.after(inputs, resolve(inputs, scene.settings))


class TabGroup(NamedTuple):
    """A tab that holds smaller ones. The setting `key` names the one that is open."""

    title: str
    key: str
    tabs: Mapping[str, Tab]
