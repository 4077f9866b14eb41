"""What the Playground offers to take away. Each file is made when it is asked for, from the scene of that moment."""

from __future__ import annotations

import streamlit as st

from iaa_core.data.writing import points_csv
from iaa_core.playground import shown_values
from iaa_core.scene import Scene
from iaa_core.sharing.script import script
from pages.widgets import state


def download_buttons() -> None:
    visitor = state.visitor()
    st.download_button(
        "Points (CSV)",
        lambda: points_csv(visitor.scene.points),
        "points.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
    )
    st.download_button(
        "Python script",
        lambda: _script(visitor.scene),
        "model.py",
        "text/x-python",
        icon=":material/code:",
        on_click="ignore",
    )


def _script(scene: Scene) -> str:
    values = shown_values(scene)
    return script(scene.points, scene.algorithm.build(values), values["folds"])
