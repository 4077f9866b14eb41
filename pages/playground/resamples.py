"""What if the sample were another? The same model is trained on resamples of the points, and each boundary is drawn."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Labels
from iaa_core.base import Classifier
from iaa_core.data.sampling import bootstraps
from iaa_core.evaluation.failures import Untrained
from iaa_core.formatting import percent
from iaa_core.jobs import passing_on
from iaa_core.views import palette
from iaa_core.views.boundaries import boundary
from iaa_core.views.frame import Frame, Lines, Paths
from iaa_core.views.regions import grid
from pages.live import budget
from pages.playground.fits import shared_run, train
from pages.playground.judgement import Judgement

COUNT = 20
_GRID, _COARSE = 100, 30  # positions along each side: for the lines, and for the share on which two models disagree
_TOGETHER = 5  # of a costly model


class Resampled(NamedTuple):
    """All that is kept of one model. It has no answers if it could not be trained."""

    lines: Paths
    answers: Labels | None


class Resamples:
    """It is worked out by calling `step` until it `is_done`. The boundaries so far can be drawn at any time."""

    def __init__(self, judgement: Judgement) -> None:
        self._run = shared_run([judgement.prepared, judgement.wanted, "resamples"], lambda: _job(judgement))

    @property
    def is_done(self) -> bool:
        return self._run.is_done

    def step(self) -> None:
        self._run.step()

    def over(self, frame: Frame) -> Frame:
        found = list(self._run.result or self._run.so_far or ())
        answers = [each.answers for each in found if each.answers is not None]
        if len(found) < COUNT:
            words = f"Pink lines: the first {len(found)} of {COUNT} resamples."
        else:
            words = f"Pink lines: the boundaries of {len(answers)} resamples."
            if len(answers) > 1:
                words += f" On average, two of them disagree on {percent(_disagreement(answers))} of the board."
        failed = [f"{len(found) - len(answers)} of the resamples could not be trained."] * (len(answers) < len(found))
        lines = [Lines(each.lines, palette.CONTRAST, opacity=0.4) for each in found]  # one each, so that they add up
        legend = f"{frame.legend.removesuffix('.')}. {words}"
        return replace(frame, marks=[*lines, *frame.marks], legend=legend, notes=[*frame.notes, *failed])


def _job(judgement: Judgement) -> Generator[list[Resampled], None, list[Resampled]]:
    prepared, is_costly, found = judgement.prepared, judgement.fits.is_costly, list[Resampled]()
    model, parts = budget.limited(judgement.wanted, prepared.size, COUNT), bootstraps(len(prepared.training), COUNT)
    together, coarse = _TOGETHER if is_costly else COUNT, prepared.terms.of(grid(prepared.points.view, _COARSE))
    for first in range(0, COUNT, together):
        if found:
            yield found
        training = train(prepared, model, parts[first : first + together], is_costly)
        models = yield from passing_on(training, lambda so_far: found)
        found.extend(_resampled(judgement, each, coarse) for each in models)
    return found


def _resampled(judgement: Judgement, model: Classifier, coarse: Floats) -> Resampled:
    if isinstance(model, Untrained):
        return Resampled([], None)
    view, terms = judgement.prepared.points.view, judgement.prepared.terms
    has_boundary = len(model.classes_) > 1
    lines = boundary(judgement.algorithm.regions(model, view, _GRID, terms), view) if has_boundary else []
    return Resampled(lines, model.predict(coarse))


def _disagreement(answers: list[Labels]) -> float:
    """The mean, over all pairs of models, of the share of positions at which they give different classes."""
    each = np.array(answers)
    return float((each[:, None] != each).mean()) * len(each) / (len(each) - 1)
