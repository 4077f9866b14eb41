"""What the Playground offers to take away. Each file is made when it is asked for, from the scene of that moment."""

from __future__ import annotations

import numpy as np
import pandas as pd
import streamlit as st

from iaa_core.data.readers.choices import Findings
from iaa_core.data.readers.table import distinct_names
from iaa_core.data.writing import points_csv
from iaa_core.errors import FitError
from pages.lab.notebook import notebook
from pages.lab.notebook.plan import Plan, ReadTable
from pages.playground.script import script
from pages.playground.stage import playground_stage, shown_model, shown_outcome, shown_values
from pages.shell import downloads, session
from pages.shell.messages import plain
from pages.workspace.scene import Scene


def download_menu() -> None:
    popover = st.popover("Export", icon=":material/download:", key="iaa-export", on_change="rerun")
    if not popover.open:
        return
    visitor = session.visitor()
    no_model = playground_stage(visitor.scene).frame().hint
    no_notebook = bool(no_model) or visitor.scene.algorithm.counterpart is None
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
        for note in [] if no_model else _more_than_is_shown(visitor.scene):
            st.caption(note)
        st.caption("The picture button over the board saves the plot.")


def board_script(scene: Scene) -> str:
    return script(scene.points, shown_model(scene), shown_values(scene)["folds"], _more_than_is_shown(scene))


def _more_than_is_shown(scene: Scene) -> list[str]:
    tree = shown_values(scene).get("shown")
    return [f"The board shows only tree {tree}. The script and the notebook have the whole forest."] if tree else []


def board_notebook(scene: Scene) -> str:
    """A model on the board learns from two axes, and has no test rows."""
    points, outcome = scene.points, shown_outcome(scene)
    if isinstance(outcome, str):
        raise FitError(outcome)
    *axes, target = distinct_names([*points.axes, "class"], Findings())
    classes = points.classes
    if len(set(classes)) < len(classes):
        classes = tuple(distinct_names(classes, Findings()))
    frame = pd.DataFrame(points.xy, columns=axes).assign(**{target: [classes[label] for label in points.labels]})
    validation = None if isinstance(outcome.validation, str) else outcome.validation
    plan = Plan(
        scene.algorithm.name,
        shown_model(scene),
        ReadTable("the board's points", frame, None, {}),
        target,
        classes,
        axes,
        training=np.arange(len(points)),
        training_score=float((outcome.predictions == points.labels).mean()),
        folds=validation.folds.held_out if validation else (),
        validation_score=validation.mean if validation else None,
        notes=[*scene.origin.notes, *outcome.notes, *_more_than_is_shown(scene)],
    )
    return notebook(plan)
