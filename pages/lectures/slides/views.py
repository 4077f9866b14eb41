"""What a slide can show, by the name that a lecture file gives it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

from pages.lectures.slides.lecture import Slide
from pages.lessons.contents import FIGURES, entries
from pages.live.progress import Progress
from pages.live.stage import Stage
from pages.playground import stage as playground
from pages.workspace.scene import ALGORITHM, Scene


class View(Protocol):
    """The part of a `Tab` that a slide needs."""

    def stage(self, scene: Scene) -> Stage: ...

    def on_show(self, scene: Scene, /) -> Scene: ...


class _Playground:
    stage = staticmethod(playground.playground_stage)

    def on_show(self, scene: Scene) -> Scene:
        return scene


PLAYGROUND = "Playground"
VIEWS: Mapping[str, View] = {
    PLAYGROUND: _Playground(),
    **{f"{entry.page}/{entry.tab.title}": entry.tab for entry in entries()},
    **{f"Figures/{tab.title}": tab for tabs in FIGURES.values() for tab in tabs},
}
_FIGURE_PAGES = {f"Figures/{tab.title}": page for page, tabs in FIGURES.items() for tab in tabs}


def topic_of(slide: Slide) -> str:
    """It chooses between the meanings of a term: see the glossary."""
    if slide.view == PLAYGROUND:
        return str(ALGORITHM.value(slide.steps[0].settings))
    return _FIGURE_PAGES.get(slide.view, slide.view.partition("/")[0]).lower()


def finished_stage(view: str, scene: Scene, seconds: float = float("inf")) -> Stage:
    """The view's stage with its long work done, or with only its inputs if that takes more than `seconds`."""
    stage = VIEWS[view].stage(scene)
    if stage.work is None:
        return stage
    progress = Progress(stage.work, float("inf"))
    progress.advance(seconds)
    return progress.stage(stage, scene)
