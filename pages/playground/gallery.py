"""All the algorithms at once: a small board for each, with its scores. A click puts one on the large board."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from iaa_core.cache import CACHE, key_of
from iaa_core.catalog import ALGORITHMS
from iaa_core.evaluation.results import CrossValidation
from iaa_core.formatting import percent
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, bold, chooses, join, note, styled
from iaa_core.views.thumbnails import small_board
from pages.playground.judgement import ON_THEIR_WAY, Judgement
from pages.playground.preparation import Prepared

_GRID = 60


def gallery_panel(prepared: Prepared, judgements: Mapping[str, Judgement | str], chosen: str) -> Panel:
    """`judgements` has one for each algorithm's key, or a text that says why it has none."""
    validations = {key: _validation(each) for key, each in judgements.items()}
    means = [each.mean for each in validations.values() if isinstance(each, CrossValidation)]
    best = percent(max(means)) if means and ON_THEIR_WAY not in validations.values() else ""
    boards = []
    for key, judgement in judgements.items():
        picture, test = _picture(prepared, judgement)
        validation = validations[key]
        score = percent(validation.mean) if isinstance(validation, CrossValidation) else "–"
        figures = ["…" if validation is ON_THEIR_WAY else bold(score) if score == best else score, *test]
        caption = Html("<span>{}</span><span>{}</span>").format(ALGORITHMS[key].name, join(*figures, between=" · "))
        boards.append(chooses("algorithm", key, picture + caption, chosen=key == chosen))
    second = ", and then its held-out score" if prepared.unseen else ""
    remark = note(f"Each board has its cross-validation score{second}. Click or tap one to open it.")
    return Panel(join(styled("iaa-algorithms", *boards), remark), "All algorithms on these points", "gallery")


def _validation(judgement: Judgement | str) -> CrossValidation | str:
    return judgement if isinstance(judgement, str) else judgement.failure or judgement.validation()


def _picture(prepared: Prepared, judgement: Judgement | str) -> tuple[Html, list[str]]:
    """A board, and the score on the held-out points if there is one."""
    if isinstance(judgement, str) or judgement.failure:
        reason = judgement if isinstance(judgement, str) else judgement.failure
        return Html('<i title="{}">No model. Open it to see why.</i>').format(reason), []
    if not judgement.fits.whole:
        return Html("<i>Training…</i>"), []
    name = __name__, key_of([prepared, prepared.points, judgement.wanted])
    return CACHE.get(name, lambda: _trained_picture(prepared, judgement))


def _trained_picture(prepared: Prepared, judgement: Judgement) -> tuple[Html, list[str]]:
    model, terms, unseen = judgement.model, prepared.terms, prepared.unseen
    regions = judgement.algorithm.regions(model, prepared.points.view, _GRID, terms)
    test = [percent(float(np.mean(model.predict(terms.of(unseen.xy)) == unseen.labels)))] if unseen else []
    return small_board(prepared.training, regions, radius=12, most=150), test
