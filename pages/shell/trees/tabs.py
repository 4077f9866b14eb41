"""The tabs that take one table through a tree's life: each is a few sentences and a live view."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import streamlit as st

from iaa_core.controls import Values, within
from iaa_core.data.dataset import Dataset
from iaa_core.views.layout import svg_file
from pages.lessons.trees import classify as classifying
from pages.lessons.trees import impurity as measuring
from pages.lessons.trees.grow import grow_controls, grow_frame
from pages.lessons.trees.growth import grown_dot, growth_of, method_of
from pages.lessons.trees.prune import EXAMPLE, prune_controls, prune_frame, pruned_dot
from pages.lessons.trees.study import Study, study_of
from pages.shell import inputs, session
from pages.shell.live_view import live_panel
from pages.shell.record import record_inputs

_TABLES = ("tax", "weather")
_SAVE = ":material/download:"
_MOST_DRAWN = 600  # nodes in an SVG: laying out more would hold the server
_FOLLOW = "trees.prune.follow"  # Prune takes Grow's table and method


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
    )
    if inputs.recall(_FOLLOW) is None:  # until a tree has been grown, Prune starts on an example of its own
        inputs.remember(_FOLLOW, True)
    live_panel("trees.grow", partial(grow_frame, study), partial(grow_controls, study))


def classify() -> None:
    study = _study(
        "A record follows one path through the tree from the Grow tab, and that path is a rule. "
        "**Change the record**, or leave a value blank: it then goes down every branch, in shares.",
    )
    record = record_inputs("trees", study.data)
    growth = growth_of(study, within("trees.grow", session.scene().settings))
    live_panel("trees.classify", partial(classifying.classify_frame, study, growth, record), classifying.CONTROLS)


def prune() -> None:
    words, switch, menu = st.columns([2.4, 0.6, 1], vertical_alignment="center")
    words.markdown(
        "A full tree also learns its rows' noise. This one grew on two thirds of the table, and the rest is held out. "
        "**Step through the cuts**: training error rises, but held-out error often falls."
    )
    with switch:
        tip = (
            "Use the table and the method of the Grow tab. The tree grows again on two thirds of the rows, "
            "without your own splits. Turn this off for other tables, such as Noisy moons."
        )
        follows = inputs.switch(_FOLLOW, "As in Grow", help=tip)
    followed = method_of(within("trees.grow", session.scene().settings)) if follows else None
    with menu:
        study = _menu("prune", partial(pruned_dot, followed=followed), _grow_table if follows else _prune_table)
    live_panel(
        "trees.prune", partial(prune_frame, study, followed=followed), partial(prune_controls, study, followed=followed)
    )


def _study(introduction: str) -> Study:
    """The tab's sentences, and beside them the menu of the Grow tab's tree."""
    words, menu = st.columns([3, 1], vertical_alignment="center")
    words.markdown(introduction)
    with menu:
        return _menu("grow", grown_dot, _grow_table)


def _grow_table() -> Dataset:
    return inputs.pick_table("trees.grow.table", _TABLES, label_visibility="collapsed")


def _prune_table() -> Dataset:
    return inputs.pick_table("trees.prune.table", _TABLES, examples={"noisy": EXAMPLE}, label_visibility="collapsed")


def _menu(view: str, dot_of: Callable[[Study, Values, int | None], str], pick_table: Callable[[], Dataset]) -> Study:
    """The choice of table, and downloads of the whole tree as the `view` has it when clicked."""
    visitor = session.visitor()
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        study = study_of(pick_table(), session.points())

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
