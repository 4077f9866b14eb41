"""A finished lab, as the plan of the notebook that repeats it."""

from __future__ import annotations

import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.base import Model
from iaa_core.evaluation.folds import Folds
from iaa_core.evaluation.metrics import Errors
from pages.evaluate.held_out import folds_of
from pages.evaluate.study import Study
from pages.lab import rows
from pages.lab.exhibits.classes import curves_of
from pages.lab.notebook.plan import Plan, ReadTable, Search, Tried
from pages.lab.search import Searched
from pages.lab.take_away import Finished
from pages.live import budget
from pages.workspace.second_layout import laid_out_like


def plan_of(lab: Finished) -> Plan:
    scored, test = lab.tested.scored, lab.tested.test
    trial, study, validation = scored.trial, scored.trained.study, scored.validation
    first, file = rows.table_of(lab.scene), rows.file_for_test(lab.scene)
    file = laid_out_like(first, file) if file else None
    second = rows.second_table(first, file) if file else None
    frame, target = pd.DataFrame(first.reading.values.columns), trial.training.target
    if test.classes:
        frame[target] = first.dataset.y.astype("str").set_axis(frame[target].dropna().index)
    positions = {name: j for j, name in enumerate(first.cells.names)}
    return Plan(
        trial.setup.algorithm.name,
        _as_trained(trial.model, study),
        ReadTable(first.name, frame, lab.scene.workspace.tables.get(lab.scene.lab_table), positions),
        target,
        trial.training.classes,
        study.columns,
        study.rows,
        scored.training_score,
        folds=() if isinstance(validation, str) else _held_out(trial.for_folds(), validation.folds),
        validation_score=None if isinstance(validation, str) else validation.mean,
        test=test.rows,
        test_score=lab.tested.score,
        second=ReadTable(second.name, second.frame, file, second.positions) if second else None,
        search=_search(lab.searched) if lab.searched else None,
        notes=[*scored.notes, *filter(None, [lab.warning])],
        test_predictions=lab.tested.answers.predicted,
        roc_areas={name: curves.auc for k, name in enumerate(test.classes) if (curves := curves_of(lab.tested, k))},
        test_errors=None if test.classes else Errors.of(test.y, lab.tested.answers.predicted),
    )


def _as_trained(model: Model, study: Study) -> Model:
    return model.unfitted(**budget.row_limit(model, study.size))


def _held_out(study: Study, folds: Folds) -> list[Ints]:
    return [study.rows[fold] for fold in folds.held_out]


def _search(searched: Searched) -> Search:
    grid, study = searched.grid, searched.grid.study
    tried = [
        Tried(grid.words(cell), _as_trained(grid.setup(cell).model, study), float(score))
        for cell, score in zip(searched.found.stops, searched.scores.held_out, strict=True)
    ]
    return Search(study.columns, _held_out(study, folds_of(study, grid.trial.scheme)), tried)
