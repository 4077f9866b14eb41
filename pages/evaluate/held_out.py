"""Cross-validation in steps, keeping what each model said about the rows that it did not see."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from iaa_core.arrays import Floats, Ints, Labels
from iaa_core.base import Classifier
from iaa_core.cache import cached, cached_for_owner
from iaa_core.catalog import algorithm_of
from iaa_core.controls import Values
from iaa_core.evaluation.cross_validation import predict_fold
from iaa_core.evaluation.curves import confidence, gives_probabilities
from iaa_core.evaluation.folds import Folds, make_folds, number_folds
from iaa_core.evaluation.groups import group_folds
from iaa_core.evaluation.results import CrossValidation
from iaa_core.evaluation.rows import take
from iaa_core.evaluation.time_order import time_folds
from iaa_core.jobs import Job
from iaa_core.terms import PLAIN
from iaa_core.views.frame import Areas, Tiles
from iaa_core.views.regions import GRID
from pages.evaluate.study import Study

THUMBNAIL = 120
"""Grid positions along each side of a small picture of a boundary."""
NO_PICTURE = "Boundaries can be drawn only for two numeric columns. Choose My points to see the Playground's two."


class Scheme(NamedTuple):
    """How rows are shared out among folds."""

    k: int = 5
    seed: int = 0
    stratified: bool = True


def stored_seed(settings: Values, key: str) -> int:
    """No control checks a seed, and it may have come from a link."""
    seed = settings.get(key)
    return seed if type(seed) is int and 0 <= seed < 2**31 else 0


@dataclass(frozen=True, eq=False)
class HeldOut:
    """`confidence` is (rows, classes): probabilities or, where the model has none, leads (see `curves.confidence`)."""

    validation: CrossValidation
    confidence: Floats
    probabilities: bool


@cached_for_owner
def folds_of(study: Study, scheme: Scheme) -> Folds:
    if study.times is not None:
        return time_folds(study.times, scheme.k)
    if study.groups is not None:
        return group_folds(study.labels, study.groups, scheme.k, scheme.seed)
    if study.numbers is not None:
        return number_folds(study.numbers, scheme.k, scheme.seed, study.originals)
    return make_folds(study.labels, *scheme, study.originals)


def hold_out(study: Study, model: Classifier, scheme: Scheme) -> Job[HeldOut]:
    """Each row's prediction and confidence from the model that did not see it."""
    folds = folds_of(study, scheme)
    predictions, scores, notes = np.empty_like(study.y), np.empty((len(study), len(study.classes))), []
    for batch in study.folds_in_steps(model, len(folds)):
        for i, (said, how_sure, remarks) in zip(batch, _answers(study, model, scheme, batch), strict=True):
            predictions[folds.held_out[i]], scores[folds.held_out[i]] = said, how_sure
            notes += remarks
        yield batch.stop / len(folds)
    validation = CrossValidation.of(study.labels, predictions, folds)
    validation.notes.extend(list(dict.fromkeys(notes))[:2])  # folds repeat one another, but for the numbers
    return HeldOut(validation, scores, gives_probabilities(model))


def mislabelled(labels: Ints, share: float, seed: int) -> Ints:
    """The labels, with this share of them, drawn at random, changed to another class."""
    rng = np.random.default_rng([seed, 1])  # a stream apart from the one that shuffles the folds
    present, position = np.unique(labels, return_inverse=True)
    changed = rng.permutation(len(labels))[: round(share * len(labels))]
    position[changed] += rng.integers(1, len(present), len(changed))
    return present[position % len(present)]


@cached
def boundary(
    study: Study, model: Classifier, scheme: Scheme | None = None, fold: int = 0, size: int = GRID
) -> Tiles | Areas | None:
    """The regions of a fold's model or, without a scheme, of the model of every row. None if nothing can be drawn."""
    if study.view is None:
        return None
    rows = np.arange(len(study)) if scheme is None else folds_of(study, scheme).training(fold)
    (fitted,) = study.fit(model, [rows])
    return algorithm_of(fitted).regions(fitted, study.view, size, PLAIN)


@cached
def _answers(study: Study, model: Classifier, scheme: Scheme, batch: range) -> list[tuple[Labels, Floats, list[str]]]:
    folds, answers = folds_of(study, scheme), []
    for i, fitted in zip(batch, study.fit(model, [folds.training(i) for i in batch]), strict=True):
        said, unseen = predict_fold(fitted, study.X, folds, i), take(study.X, folds.held_out[i])
        how_sure = confidence(fitted, unseen, len(study.classes), gives_probabilities(model))
        answers.append((said, how_sure, fitted.notes_))
    return answers
