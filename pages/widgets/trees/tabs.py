"""The tabs that take one table through a tree's life: each is a few sentences and a live view."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from iaa_core.controls import Values, within
from iaa_core.lessons.trees import classify as classifying
from iaa_core.lessons.trees import impurity as measuring
from iaa_core.lessons.trees.grow import grow_controls, grow_frame
from iaa_core.lessons.trees.growth import grown_dot, growth_of
from iaa_core.lessons.trees.prune import EXAMPLE, prune_controls, prune_frame, pruned_dot
from iaa_core.lessons.trees.study import Study, study_of
from iaa_core.views.layout import svg_file
from pages.widgets import inputs, state
from pages.widgets.live import live_panel
from pages.widgets.record import record_inputs

_SAVE = ":material/download:"
_MOST_DRAWN = 600  # nodes in an SVG: laying out more would hold the server


def impurity() -> None:
    st.markdown(
        "A tree wants branches that hold mostly one class, so it measures how mixed a node is. "
        "**Change the counts**: all three measures are 0 for a pure node and highest for an even mix."
    )
    live_panel("trees.impurity", measuring.impurity_frame, measuring.CONTROLS)


def grow() -> None:
    study = _study(
        "At each node the tree scores every split, takes the best, and does the same in each branch. "
        "**Step through**, or **click any split** to overrule it. The last step compares the two trees.",
        "grow",
        grown_dot,
    )
    live_panel("trees.grow", partial(grow_frame, study), partial(grow_controls, study))


def classify() -> None:
    study = _study(
        "A record follows one path through the tree from the Grow tab, and that path is a rule. "
        "**Change the record**, or leave a value blank: it then goes down every branch, in shares.",
        "grow",
        grown_dot,
    )
    record = record_inputs("trees", study.data)
    growth = growth_of(study, within("trees.grow", state.scene().settings))
    live_panel("trees.classify", partial(classifying.classify_frame, study, growth, record), classifying.CONTROLS)


def prune() -> None:
    study = _study(
        "A full tree also learns its rows' noise. This one grew on two thirds of the table, and the rest is held out. "
        "**Step through the cuts**: training error rises, but held-out error often falls.",
        "prune",
        pruned_dot,
        examples={"noisy": EXAMPLE},
    )
    live_panel("trees.prune", partial(prune_frame, study), partial(prune_controls, study))


def _study(introduction: str, view: str, dot_of: Callable[[Study, Values, int | None], str], **more: Any) -> Study:
    """The tab's sentences, the choice of table, and downloads of the whole tree as the `view` has it when clicked."""
    words, menu = st.columns([3, 1], vertical_alignment="center")
    words.markdown(introduction)
    visitor = state.visitor()
    with menu, st.container(horizontal=True, gap="xsmall", wrap=False):
        table = inputs.pick_table(f"trees.{view}.table", ("tax", "weather"), label_visibility="collapsed", **more)
        study = study_of(table, state.points())

        if inputs.recall(f"trees.{view}.rows") != study.digest:  # another table starts from its first step
            if inputs.recall(f"trees.{view}.rows") is not None:
                inputs.remember(f"trees.{view}.step", None)
            inputs.remember(f"trees.{view}.rows", study.digest)

        def dot(most: int | None = None) -> str:
            return dot_of(study, within(f"trees.{view}", visitor.scene.settings), most)

        st.download_button(
            "SVG", lambda: svg_file(dot(_MOST_DRAWN)), "tree.svg", "image/svg+xml", on_click="ignore", icon=_SAVE
        )
        st.download_button("DOT", dot, "tree.dot", "text/vnd.graphviz", on_click="ignore", icon=_SAVE)
    return study
