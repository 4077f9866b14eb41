"""What the Playground offers to take away. Each file is made when it is asked for, from the scene of that moment."""

from __future__ import annotations

import streamlit as st

from iaa_core.data.writing import points_csv
from iaa_core.playground import shown_model, shown_values
from iaa_core.scene import Scene
from iaa_core.sharing.script import script
from pages.widgets import state


def download_menu() -> None:
    visitor = state.visitor()
    files = (
        ("Points (CSV)", lambda: points_csv(visitor.scene.points), "points.csv", "text/csv"),
        ("Python script", lambda: _script(visitor.scene), "model.py", "text/x-python"),
    )
    with st.popover("Export", icon=":material/download:"):
        for label, make, name, kind in files:
            st.download_button(label, make, name, kind, on_click="ignore", width="stretch")
        st.caption("The picture button over the board saves the plot.")


def _script(scene: Scene) -> str:
    return script(scene.points, shown_model(scene), shown_values(scene)["folds"])
