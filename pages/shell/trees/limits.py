"""The Limits tab: seven ways in which a tree goes wrong, one click each."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from pages.lessons.trees import plane_limits as plane
from pages.lessons.trees import table_limits as table
from pages.shell import inputs
from pages.shell.live_view import live_board, live_panel


class _Limit(NamedTuple):
    title: str
    words: str
    view: Callable[[str], None]  # given its key


_LIMITS = {
    "identifier": _Limit(
        "Identifier trap",
        "A column that names each row gives perfectly pure branches, and teaches nothing about a new row. "
        "Gain falls for it. **Choose by gain ratio**, which charges for every branch.",
        partial(live_panel, render=table.identifier_frame, controls=table.IDENTIFIER),
    ),
    "parity": _Limit(
        "Parity",
        "Is the number of 1s odd? Only a complete tree can say, and its first split gains nothing. "
        "**Ask for any minimum gain at all**: pre-pruning stops before it starts.",
        partial(live_panel, render=table.parity_frame, controls=table.PARITY),
    ),
    "diagonal": _Limit(
        "Diagonal",
        "Each test looks at one axis, so a slanting boundary becomes a staircase. "
        "**Change the depth**, then **add x − y** as a column.",
        partial(live_board, render=plane.diagonal_frame, controls=plane.DIAGONAL, examples=plane.DIAGONAL_EXAMPLES),
    ),
    "instability": _Limit(
        "Instability",
        "Each tree and forest below learns from a different four fifths of the same points. "
        "Trees change a lot; forests average the changes away. **Resample**, and **add trees**.",
        partial(live_panel, render=plane.instability_frame, controls=plane.INSTABILITY),
    ),
    "unbalanced": _Limit(
        "Unbalanced classes",
        "A leaf answers its majority, so a rare class can be missed while accuracy stays high, in a forest too. "
        "**Balance the classes** and compare how much of each is found.",
        partial(
            live_board, render=plane.unbalanced_frame, controls=plane.UNBALANCED, examples=plane.UNBALANCED_EXAMPLES
        ),
    ),
    "noise": _Limit(
        "Noise features",
        "Among many useless columns, one will fit a few rows by luck, and the tree takes it. "
        "**Add noise columns**, and compare with a tree that sees only two principal components.",
        partial(live_panel, render=table.noise_frame, controls=table.NOISE),
    ),
    "regression": _Limit(
        "Extrapolation",
        "A regression tree predicts a number: the mean of a leaf's rows. Past its last row it can only repeat its "
        "last leaf. **Add depth**: the fit improves, but never beyond the data.",
        partial(live_panel, render=table.regression_frame, controls=table.REGRESSION),
    ),
}


def show() -> None:
    titles = {key: limit.title for key, limit in _LIMITS.items()}
    chosen = inputs.pills("trees.limits.example", "Example", titles, label_visibility="collapsed")
    st.markdown(_LIMITS[chosen].words)
    _LIMITS[chosen].view(f"trees.{chosen}")
