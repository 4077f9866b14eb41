"""What a slide can show, by the name that a lecture file gives it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pages.lectures.slides.lecture import Slide
from pages.lessons.contents import FIGURES, entries
from pages.lessons.questions import Asked
from pages.live.progress import Progress
from pages.live.stage import Stage
from pages.playground.stage import playground_stage
from pages.workspace.scene import ALGORITHM, Scene


class View(NamedTuple):
    """The part of a `Tab` that a slide needs, and the page whose topic it is about."""

    page: str
    stage: Callable[[Scene], Stage]
    on_show: Callable[[Scene], Scene] = lambda scene: scene
    asks: Callable[[Scene], Sequence[Asked]] | None = None


PLAYGROUND, PRACTICE_PROBLEM = "Playground", "Figures/A practice problem"
VIEWS: Mapping[str, View] = {
    PLAYGROUND: View(PLAYGROUND, playground_stage),
    **{f"{page}/{tab.title}": View(page, tab.stage, tab.on_show, tab.asks) for tab, page, _ in entries()},
    **{
        f"Figures/{tab.title}": View(page, tab.stage, tab.on_show, tab.asks)
        for page in FIGURES
        for tab in FIGURES[page]
    },
}


def topic_of(slide: Slide) -> str:
    """It chooses between the meanings of a term: see the glossary."""
    if slide.view == PLAYGROUND:
        return str(ALGORITHM.value(slide.steps[0].settings))
    return VIEWS[slide.view].page.lower() if slide.view else ""


def finished_stage(view: str, scene: Scene, seconds: float = float("inf")) -> Stage:
    """The view's stage with its long work done, or with only its inputs if that takes more than `seconds`."""
    stage = VIEWS[view].stage(scene)
    if stage.work is None:
        return stage
    progress = Progress(stage.work, float("inf"))
    progress.advance(seconds)
    return progress.stage(stage, scene)
