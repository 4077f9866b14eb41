"""The plan of a model on the board, which learns from two axes and has no test rows."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from iaa_core.base import Classifier
from iaa_core.data.points import Points
from iaa_core.data.readers.choices import Findings
from iaa_core.data.readers.table import distinct_names
from iaa_core.evaluation.cross_validation import CrossValidation
from pages.lab.notebook.plan import Plan, ReadTable


def board_plan(
    points: Points,
    algorithm: str,
    model: Classifier,
    training_score: float,
    validation: CrossValidation | None,
    notes: Sequence[str] = (),
) -> Plan:
    *axes, target = distinct_names([*points.axes, "class"], Findings())
    classes = points.classes
    if len(set(classes)) < len(classes):
        classes = tuple(distinct_names(classes, Findings()))
    frame = pd.DataFrame(points.xy, columns=axes).assign(**{target: [classes[label] for label in points.labels]})
    return Plan(
        algorithm,
        model,
        ReadTable("the board's points", frame, None, {}),
        target,
        classes,
        axes,
        np.arange(len(points)),
        training_score,
        validation.folds.held_out if validation else (),
        validation.mean if validation else None,
        notes=notes,
    )
