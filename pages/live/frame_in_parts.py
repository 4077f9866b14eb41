"""Making a `Draft` in slices, so that a costly boundary is shown before its folds are trained."""

from __future__ import annotations

import time
from collections.abc import Callable

from pages.live.scheduler import HEAVY, LATER, LIGHT, SCHEDULER
from pages.live.stage import Draft


class FrameInParts:
    """The work on one setting's frame. It goes on only when the browser asks, so it ends when the visitor moves on."""

    def __init__(self, setting: object, draft: Draft) -> None:
        self.setting, self.draft = setting, draft
        self._waiting_since = time.monotonic()

    def to_first_sight(self, whole: float, epochs: float, most: float, show: Callable[[], None]) -> None:
        """Work until there is something worth showing, and call `show` in the same turn. All three limits are seconds.

        A model that has taken less than `whole` waits for its folds. A network is shown as it is after `epochs`. After
        `most`, the request ends with nothing to show, so that the browser can say if it still wants this setting.
        """
        draft, started = self.draft, time.thread_time()
        is_heavy = draft.is_costly and draft.lacks == "model"
        with SCHEDULER.in_line(self._waiting_since + (HEAVY if is_heavy else LIGHT)) as turn:
            turn.wait()
            while draft.lacks and (is_heavy or not draft.is_costly):
                draft.step()
                spent, enough = time.thread_time() - started, epochs if draft.lacks == "model" else whole
                if spent >= (enough if draft.can_be_drawn else most):
                    break
                turn.wait()
            if draft.can_be_drawn:
                show()
        self._waiting_since = time.monotonic()

    def to_the_scores(self, seconds: float, show: Callable[[], None]) -> bool:
        """Train folds for so long, and call `show` if that finishes them. False if the server was too busy to start."""
        deadline, served = time.monotonic() + seconds, False
        with SCHEDULER.in_line(self._waiting_since + LATER) as turn:
            while (left := deadline - time.monotonic()) > 0 and turn.wait(left):
                self._waiting_since, served = time.monotonic(), True
                self.draft.step()
                if not self.draft.lacks:
                    show()
                    break
        return served
