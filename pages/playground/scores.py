"""The scores under the diagram. Where classes are unbalanced, accuracy alone misleads, so more stands beside it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from iaa_core.arrays import Ints, Labels
from iaa_core.data.points import Points
from iaa_core.formatting import percent
from iaa_core.views.evaluation.pair import Outcome
from iaa_core.views.evaluation.scores import awaited_scores_panel, held_out_score, scores_panel
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, chip, note, shortened, styled, table
from pages.playground.judgement import Judgement
from pages.playground.preparation import Prepared

_UNBALANCED = 1.5  # the largest class has so many times the points of the smallest


def scores(judgement: Judgement, outcome: Outcome) -> Panel:
    prepared, folds = judgement.prepared, judgement.fits.folds
    whose, is_trained = judgement.algorithm.whole(prepared.points), judgement.lacks != "model"
    more: list[tuple[object, object]] = []
    if outcome.test is not None:
        more.append((f"{prepared.held_out.sum():,} held out", held_out_score(outcome.test) if is_trained else "…"))
    more += [("Baseline", baseline(prepared.training))] if is_unbalanced(prepared) else []
    if judgement.lacks and not isinstance(folds, str):
        panel = awaited_scores_panel(outcome.training if is_trained else None, len(folds), whose, more)
    elif isinstance(outcome.validation, str):
        panel = scores_panel(outcome.training, None, outcome.validation, whose, more)
    else:
        panel = scores_panel(outcome.training, outcome.validation, whose=whose, more=more)
    if not is_unbalanced(prepared):
        return panel
    return replace(panel, content=panel.content + recalls(prepared, {"": outcome if is_trained else None}))


def is_unbalanced(prepared: Prepared) -> bool:
    counts = np.bincount(prepared.training.labels)[prepared.training.present]
    return prepared.balance != "none" or bool(counts.max() >= _UNBALANCED * counts.min())


def baseline(points: Points) -> str:
    """The accuracy of always answering the commonest class."""
    return percent(np.bincount(points.labels).max() / len(points))


def recalls(prepared: Prepared, outcomes: Mapping[str, Outcome | None]) -> Html:
    """The share of each class that each named model finds. None stands for a model that is not trained yet."""
    points, held, present = prepared.points, prepared.held_out, prepared.training.present
    rows: list[list[object]] = []
    is_pair = "" not in outcomes  # then there is room for only one row each
    for name, outcome in outcomes.items():
        measured: dict[str, tuple[Ints, Labels] | None] = {"cross-validation": None}
        if outcome and not isinstance(outcome.validation, str):
            measured = {"cross-validation": (prepared.training.labels, outcome.validation.predictions)}
        elif outcome and not outcome.awaited:
            measured = {"training": (prepared.training.labels, outcome.predictions[~held])}
        if held.any():
            measured["held out"] = (points.labels[held], outcome.predictions[held]) if outcome else None
        cells = {
            where: [_recall(label, *answers) if answers else "…" for label in present.tolist()]
            for where, answers in measured.items()
        }
        if is_pair and held.any():
            (where, first), (_, second) = cells.items()
            cells = {where: [f"{one} ({other})" for one, other in zip(first, second, strict=True)]}
        rows += [[f"{name}: {where}" if name else where.capitalize(), *own] for where, own in cells.items()]
    header = ["Recall", *(chip(label, shortened(points.classes[label], 14)) for label in present.tolist())]
    commonest = int(np.bincount(prepared.training.labels).argmax())
    always = chip(commonest, shortened(points.classes[commonest], 14))
    brackets = "Held-out recall is in brackets. " if is_pair and held.any() else ""
    meaning = f"Recall is the share of a class that is found. {brackets}"
    offer = " To help a rare class, use Balance, under Experiments." * (prepared.balance == "none" and not is_pair)
    score = f", and scores {baseline(prepared.training)}" * is_pair
    remark = note(meaning, "The baseline always answers ", always, score, ".", offer)
    return styled("iaa-recalls", table(header, rows), remark)


def _recall(label: int, truth: Ints, predictions: Labels) -> str:
    return percent(float((predictions[truth == label] == label).mean())) if label in truth else "–"
