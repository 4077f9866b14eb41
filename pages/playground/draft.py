"""The Playground's frame, made in steps: the model on show with its scores, and whatever is set beside it."""

from __future__ import annotations

import time
from dataclasses import replace

from iaa_core.cache import CACHE, key_of
from iaa_core.catalog import ALGORITHMS, Algorithm
from iaa_core.controls import Values
from iaa_core.errors import DataError
from iaa_core.views.evaluation.pair import PANEL, Outcome, pair_frame
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import note
from pages.live.stage import Lack
from pages.playground import pin
from pages.playground.gallery import gallery_panel
from pages.playground.judgement import Judgement
from pages.playground.preparation import Prepared
from pages.playground.resamples import Resamples
from pages.playground.scores import is_unbalanced, recalls, scores
from pages.playground.values import shown_values, without_view
from pages.workspace.board_settings import GALLERY, RESAMPLES
from pages.workspace.scene import Scene

_PATIENCE = 0.2  # seconds for which a frame waits for its resamples and small boards, so that a drag does not flicker
_ORDER: tuple[Lack, ...] = ("model", "scores", "")


class ModelDraft:
    """The gallery takes the place of the diagram. A pinned model's panel takes the place of the scores."""

    def __init__(self, scene: Scene) -> None:
        self._algorithm, self._prepared = scene.algorithm, Prepared.of(scene.points, scene.settings)
        values = shown_values(scene)
        self._shown = shown = judged(self._prepared, scene.algorithm, values)
        self._pair: list[tuple[Scene, Judgement | str]] = []
        self._gallery: dict[str, Judgement | str] = {}
        if GALLERY.value(scene.settings):
            for key, algorithm in ALGORITHMS.items():
                own = without_view(shown_values(scene.with_settings({"algorithm": key})))
                is_shown = algorithm is scene.algorithm
                self._gallery[key] = shown if is_shown else judged(self._prepared, algorithm, own, replays=False)
        elif pinned := pin.pinned_scene(scene):
            old = judged(
                Prepared.of(scene.points, pinned.settings), pinned.algorithm, without_view(shown_values(pinned))
            )
            # Where the board shows one tree, it is still the forest that is compared.
            now = judged(self._prepared, scene.algorithm, without_view(values)) if values.get("shown") else shown
            self._pair = [(pinned, old), (scene, now)]
        others = [*(each for _, each in self._pair), *sorted(self._gallery.values(), key=_is_costly)]
        self._all = [each for each in (shown, *others) if isinstance(each, Judgement)]
        self._resamples = Resamples(shown) if RESAMPLES.value(scene.settings) and isinstance(shown, Judgement) else None
        self.is_costly, self._spent = any(map(_is_costly, self._all)), 0.0

    @property
    def lacks(self) -> Lack:
        if self._resamples and not self._resamples.is_done:
            return "model"
        return min((each.lacks for each in self._all), key=_ORDER.index, default="")

    @property
    def can_be_drawn(self) -> bool:
        if self.lacks != "model":
            return True
        is_worth_waiting = (self._gallery or self._resamples) and self._spent < _PATIENCE
        has_pair = all(isinstance(each, str) or each.lacks != "model" for _, each in self._pair)
        return not is_worth_waiting and has_pair and (isinstance(self._shown, str) or self._shown.can_be_drawn)

    def step(self) -> None:
        """First every model, then the resamples, and then the folds."""
        started = time.thread_time()
        behind = min(self._all, key=lambda each: _ORDER.index(each.lacks))
        (
            self._resamples if self._resamples and not self._resamples.is_done and behind.lacks != "model" else behind
        ).step()
        self._spent += time.thread_time() - started

    def frame(self) -> Frame:
        shown, outcome = self._shown, None
        if isinstance(shown, str) or shown.failure:
            reason = shown if isinstance(shown, str) else shown.failure
            frame = without_model(reason, self._algorithm, with_scores=not self._pair)
        else:
            frame, outcome = shown.result()
            frame = frame if self._pair else replace(frame, panels=[*frame.panels, scores(shown, outcome)])
            frame = self._resamples.over(frame) if self._resamples else frame
        if self._gallery:
            return replace(
                frame, panels=[gallery_panel(self._prepared, self._gallery, self._algorithm.key), frame.panels[-1]]
            )
        return self._with_pinned(frame, outcome) if self._pair else frame

    def _with_pinned(self, frame: Frame, outcome: Outcome | None) -> Frame:
        (_, pinned), (_, now) = self._pair
        if now is not self._shown and outcome:
            frame = replace(frame, notes=[*frame.notes, "The comparison is with the whole forest, not with this tree."])
        outcomes = outcome_of(pinned), outcome if outcome and now is self._shown else outcome_of(now)
        sides = [
            pin.Side(scene, shown_values(scene) if isinstance(each, str) else each.values) for scene, each in self._pair
        ]
        frame = replace(frame, panels=frame.panels[:1])  # under the pair there is room for one
        frame = pair_frame(frame, self._prepared.points, outcomes, *pin.described(*sides))
        trained = {
            role: each for role, each in zip(("Pinned", "Now"), outcomes, strict=True) if isinstance(each, Outcome)
        }
        if not (trained and is_unbalanced(self._prepared)):
            return frame
        more = recalls(self._prepared, trained)
        panels = [replace(each, content=each.content + more) if each.name == PANEL else each for each in frame.panels]
        return replace(frame, panels=panels)


def judged(prepared: Prepared, algorithm: Algorithm, values: Values, *, replays: bool = True) -> Judgement | str:
    """A text says why there can be no model."""
    try:
        return Judgement(prepared, algorithm, values, replays=replays)
    except DataError as error:
        return str(error)


def _is_costly(judgement: Judgement | str) -> bool:
    return isinstance(judgement, Judgement) and judgement.fits.is_costly


def outcome_of(judgement: Judgement | str) -> Outcome | str:
    """A text says why there is no model. It is cached, so that a pinned model adds no work to the frames of a drag."""
    if isinstance(judgement, str):
        return judgement
    if judgement.failure or judgement.lacks:
        return judgement.failure or judgement.result()[1]
    prepared = judgement.prepared
    name = __name__, key_of([prepared, prepared.points, prepared.test, judgement.algorithm.key, judgement.asked])
    return CACHE.get(name, lambda: judgement.result()[1])


def without_model(hint: str, algorithm: Algorithm, *, with_scores: bool = True) -> Frame:
    no_score = [Panel(note("There is no model, so there is no score."), name="scores")] if with_scores else []
    return Frame(hint=hint, panels=[Panel(note(algorithm.summary), algorithm.name), *no_score])
