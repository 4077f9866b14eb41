"""A finished lab, as the plan of its notebook and its script."""

from __future__ import annotations

import pandas as pd

from iaa_core.views.evaluation.measures import OfClass
from pages.lab import tuning
from pages.lab.notebook import Plan
from pages.lab.rows import Part
from pages.lab.take_away import Finished


def plan_of(lab: Finished) -> Plan:
    """Without a search of the visitor's, the notebook makes the one that step 3 would start with."""
    trial, test = lab.tested.scored.trial, lab.tested.test
    training, measure, columns = trial.training, trial.measure, trial.whole.columns
    group = training.apart.column if training.apart.kind == "group" else None
    searched = lab.searched and lab.searched.grid
    grid = searched if searched and searched.trial.whole.columns == columns else tuning.default_grid(trial)
    folds = 0 if isinstance(validation := lab.tested.scored.validation, str) else len(validation.scores)

    def cleaned(part: Part) -> pd.DataFrame:
        names = list(dict.fromkeys([*columns, *filter(None, [group])]))
        return pd.concat([part.X.reindex(columns=names), pd.Series(part.answers, name=training.target)], axis=1)

    return Plan(
        name=lab.table_name,
        training=cleaned(training),
        test=cleaned(test),
        target=training.target,
        classes=training.classes,
        columns=columns,
        algorithm=trial.setup.algorithm.name,
        model=trial.whole.limited(trial.model, [trial.learnt]),
        tried=[grid.setup(cell).model for cell in grid.cells] if grid and folds else [],
        folds=folds,
        measure=measure.kind if isinstance(measure, OfClass) else measure.key,
        positive=measure.class_name if isinstance(measure, OfClass) else None,
        balance=trial.whole.balance,
        split=training.apart.kind,
        split_column=group,
        test_score=measure.of(test.y, *lab.tested.answers),
        most_rows=len(trial.learnt) if trial.is_sampled(trial.model) else None,
    )
