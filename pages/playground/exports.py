"""What the Playground offers to take away. Each file is made when it is asked for, from the scene of that moment."""

from __future__ import annotations

import numpy as np
import pandas as pd
import streamlit as st

from iaa_core.catalog import ALGORITHMS
from iaa_core.data.readers.choices import Findings
from iaa_core.data.readers.table import distinct_names
from iaa_core.data.writing import points_csv
from iaa_core.errors import FitError
from iaa_core.views.evaluation.pair import Outcome
from pages.lab.notebook import notebook
from pages.lab.notebook.plan import Plan, ReadTable
from pages.playground.preparation import Prepared
from pages.playground.resamples import COUNT
from pages.playground.scores import is_unbalanced
from pages.playground.script import script
from pages.playground.stage import shown_model, shown_outcome
from pages.playground.values import shown_values
from pages.shell import downloads, session
from pages.shell.messages import plain
from pages.workspace.board_settings import BALANCE, GALLERY, RESAMPLES
from pages.workspace.scene import Scene

_NO_BALANCING = "The notebook cannot balance the classes. The Python script can."


def download_menu() -> None:
    popover = st.popover("Export", icon=":material/download:", key="iaa-export", on_change="rerun")
    if not popover.open:
        return
    visitor = session.visitor()
    outcome = (not visitor.scene.points and visitor.scene.origin.problem) or shown_outcome(visitor.scene)
    no_model = outcome if isinstance(outcome, str) else ""
    is_balanced = BALANCE.value(visitor.scene.settings) != "none"
    no_notebook = bool(no_model) or is_balanced or visitor.scene.algorithm.counterpart is None
    files = (
        ("Points (CSV)", lambda: points_csv(visitor.scene.points), "points.csv", not visitor.scene.points),
        ("Python script", lambda: board_script(visitor.scene), "model.py", bool(no_model)),
        ("Jupyter notebook", lambda: board_notebook(visitor.scene), "model.ipynb", no_notebook),
    )
    with popover, st.container(width=280):
        for label, make, name, disabled in files:
            downloads.button(label, make, name, width="stretch", disabled=disabled)
        if no_model:
            st.caption(plain(f"There is no model on the board, so there is no script or notebook. {no_model}"))
        elif is_balanced:
            st.caption(_NO_BALANCING)
        for note in [] if no_model else _more_than_is_shown(visitor.scene):
            st.caption(note)
        st.caption("The picture button over the board saves the plot.")


def board_script(scene: Scene) -> str:
    prepared, outcome = Prepared.of(scene.points, scene.settings), shown_outcome(scene)
    if isinstance(outcome, str):
        raise FitError(outcome)
    has_folds, others = not isinstance(outcome.validation, str), []
    for key in ALGORITHMS if GALLERY.value(scene.settings) and has_folds else ():
        other = scene.with_settings({"algorithm": key})
        if key != scene.algorithm.key and _is_scored(other):
            others.append(shown_model(other))
    return script(
        prepared,
        shown_model(scene),
        shown_values(scene)["folds"],
        _more_than_is_shown(scene),
        recall=has_folds and is_unbalanced(prepared),
        resamples=COUNT if RESAMPLES.value(scene.settings) else 0,
        others=others,
    )


def _is_scored(scene: Scene) -> bool:
    return isinstance(outcome := shown_outcome(scene), Outcome) and not isinstance(outcome.validation, str)


def _more_than_is_shown(scene: Scene) -> list[str]:
    tree = shown_values(scene).get("shown")
    return [f"The board shows only tree {tree}. The script and the notebook have the whole forest."] if tree else []


def board_notebook(scene: Scene) -> str:
    """Its table has a column for each feature."""
    prepared, outcome = Prepared.of(scene.points, scene.settings), shown_outcome(scene)
    if isinstance(outcome, str):
        raise FitError(outcome)
    if prepared.balance != "none":
        raise FitError(_NO_BALANCING)
    points, training, test = prepared.points, np.flatnonzero(~prepared.held_out), np.flatnonzero(prepared.held_out)
    *columns, target = distinct_names([*prepared.terms.names(points.axes), "class"], Findings())
    classes = points.classes
    if len(set(classes)) < len(classes):
        classes = tuple(distinct_names(classes, Findings()))
    frame = pd.DataFrame(prepared.terms.of(points.xy), columns=columns)
    frame[target] = [classes[label] for label in points.labels]
    validation = None if isinstance(outcome.validation, str) else outcome.validation
    plan = Plan(
        scene.algorithm.name,
        shown_model(scene),
        ReadTable("the board's points", frame, None, {}),
        target,
        classes,
        columns,
        training=training,
        training_score=outcome.training,
        folds=[training[fold] for fold in validation.folds.held_out] if validation else (),
        validation_score=validation.mean if validation else None,
        test=test if len(test) else None,
        test_score=outcome.test,
        test_predictions=outcome.predictions[test],
        notes=[*scene.origin.notes, *outcome.notes, *_more_than_is_shown(scene)],
    )
    return notebook(plan)
