"""What the Playground offers to take away. Each file is made when it is asked for, from the scene of that moment."""

from __future__ import annotations

import pandas as pd
import streamlit as st

from iaa_core.catalog import ALGORITHMS
from iaa_core.data.readers.choices import Findings
from iaa_core.data.readers.table import distinct_names
from iaa_core.data.writing import points_csv
from iaa_core.errors import FitError
from iaa_core.views.evaluation.measures import ACCURACY
from iaa_core.views.evaluation.pair import Outcome
from pages.evaluate.setup import Setup
from pages.evaluate.study import study_of_points
from pages.evaluate.sweep import spread
from pages.lab.bundle import notebook_files, zipped
from pages.lab.notebook import Plan, differences
from pages.playground.preparation import Prepared
from pages.playground.resamples import COUNT
from pages.playground.scores import is_unbalanced
from pages.playground.script import script
from pages.playground.stage import shown_model, shown_outcome
from pages.playground.values import shown_values
from pages.shell import downloads, session
from pages.shell.messages import explaining, plain
from pages.workspace.board_settings import GALLERY, RESAMPLES, TEST
from pages.workspace.scene import Scene

_HELD_OUT = 0.2
_HOLDS = {
    "points.csv": "It holds every point on the board, with its class.",
    "model.py": "It holds the points, and trains this model with the course's library.",
    "notebook.zip": "It holds the points, and a notebook that trains this model with scikit-learn.",
}


def offer() -> None:
    """A tab of Share."""
    visitor = session.visitor()
    outcome = (not visitor.scene.points and visitor.scene.origin.problem) or shown_outcome(visitor.scene)
    no_model = outcome if isinstance(outcome, str) else ""
    no_notebook = bool(no_model) or visitor.scene.algorithm.counterpart is None
    files = (
        ("Points (CSV)", lambda: points_csv(visitor.scene.points), "points.csv", not visitor.scene.points),
        ("Python script", lambda: board_script(visitor.scene), "model.py", bool(no_model)),
        (
            "Jupyter notebook (ZIP)",
            lambda: zipped(notebook_files(board_plan(visitor.scene)).items()),
            "notebook.zip",
            no_notebook,
        ),
    )
    for label, make, name, disabled in files:
        button, words = st.columns([1, 2], gap="xsmall", vertical_alignment="center")
        with button:
            downloads.button(label, make, name, width="stretch", disabled=disabled)
        words.markdown(_HOLDS[name])
    if no_model:
        st.caption(plain(f"There is no model on the board, so there is no script or notebook. {no_model}"))
    elif not no_notebook:
        with explaining():
            st.caption(plain(f"The notebook tests on held-out points. {differences(board_plan(visitor.scene))}"))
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


def board_plan(scene: Scene) -> Plan:
    """Its table has a column for each feature. The notebook needs test rows, so some points are always held out."""
    scene = scene.with_settings({TEST.key: TEST.value(scene.settings) or _HELD_OUT})
    prepared, outcome = Prepared.of(scene.points, scene.settings), shown_outcome(scene)
    if isinstance(outcome, str):
        raise FitError(outcome)
    if outcome.test is None:
        raise FitError("There are too few points to hold any out, so there is no notebook.")
    points, held = prepared.points, prepared.held_out
    *columns, target = distinct_names([*prepared.terms.names(points.axes), "class"], Findings())
    classes = points.classes
    if len(set(classes)) < len(classes):
        classes = tuple(distinct_names(classes, Findings()))
    frame = pd.DataFrame(prepared.terms.of(points.xy), columns=columns)
    frame[target] = [classes[label] for label in points.labels]
    setup = Setup.of(scene.algorithm, study_of_points(points), scene.settings, shown_values(scene)["standardise"])
    first = list(setup.parameters.values())[:1]
    return Plan(
        name="the board's points",
        training=frame[~held].reset_index(drop=True),
        test=frame[held].reset_index(drop=True),
        target=target,
        classes=classes,
        columns=columns,
        algorithm=scene.algorithm.name,
        model=shown_model(scene),
        tried=[setup.with_stop(each, stop).model for each in first for stop in spread(each.slider)],
        folds=shown_values(scene)["folds"],
        measure=ACCURACY.key,
        positive=None,
        balance=prepared.balance,
        split="random",
        split_column=None,
        test_score=outcome.test,
    )
