"""A stage's long work, done in slices: the browser asks for each, so work that nobody waits for is dropped."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import replace

from iaa_core.controls import Button
from iaa_core.errors import DataError, FitError
from iaa_core.formatting import percent
from iaa_core.jobs import Run
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import bar, paragraph
from pages.live.stage import Board, Sheet, Stage, Work
from pages.workspace.scene import Scene

_KEEP_GOING = Button("keep-going", "Keep going")
STOP = Button("stop", "Stop")
_WAITING = ". Waiting for its turn, because others are training large models."


class Progress:
    """How far one piece of work has come. After `allowance` seconds of processor time it pauses.

    Finished steps are cached, so the same work, started again, takes up where it stopped.
    """

    def __init__(self, work: Work, allowance: float) -> None:
        self.work, self._run = work, Run(lambda: work.job)
        self._left, self.share = allowance, 0.0
        self.view: Sheet | Board | None = None  # what to show, once the work has finished, failed or paused

    @property
    def is_waiting(self) -> bool:
        """Whether the last slice ended because the work has no room yet: see `admission`."""
        return self.view is None and math.isnan(self._run.so_far or 0.0)

    @property
    def text(self) -> str:
        return f"{self.work.doing}… {percent(self.share, 0)}{_WAITING * self.is_waiting}"

    def advance(self, seconds: float, between_steps: Callable[[], object] = lambda: None) -> None:
        started = time.thread_time()
        try:
            while True:
                self._run.step()
                if self._run.is_done or self.is_waiting:
                    break
                self.share = self._run.so_far or 0.0
                if self.share < 1 and time.thread_time() > started + seconds:
                    break
                between_steps()
            self.view = self._run.result
        except (DataError, FitError) as error:
            self.fail(str(error))
        self._left -= time.thread_time() - started
        if self.view is None and self._left <= 0 and self.work.pauses:
            self.view = Sheet(lambda values: self._paused(), [_KEEP_GOING])

    def fail(self, reason: str) -> None:
        self.view = Sheet(lambda values: Frame(hint=reason))

    def stage(self, waiting: Stage, scene: Scene) -> Stage:
        """The stage to show now, given the one that asked for this work."""
        stage = waiting if self.view is None else waiting.completed(self.view, scene)
        if self.work.stop is None or self.view is not None:
            return stage
        return replace(stage, controls=[*stage.controls, STOP], values={**stage.values, STOP.key: None})

    def _paused(self) -> Frame:
        text = f"{self.work.doing}: paused at {percent(self.share, 0)}, so that other visitors do not have to wait."
        found = self.work.so_far() or Frame()
        return replace(found, panels=[Panel(paragraph(text) + bar(self.share), name="paused"), *found.panels])
