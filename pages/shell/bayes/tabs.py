"""Each tab: a few sentences, its inputs, and a live view."""

from __future__ import annotations

from functools import partial

import streamlit as st

from iaa_core.bayes.theorem import Theorem
from iaa_core.data.dataset import Dataset
from iaa_core.data.typed import typed_number
from iaa_core.views.bayes.theorem import worked_theorem
from iaa_core.views.markup import Html
from pages.lessons.bayes import copies, marginals
from pages.lessons.bayes.classify import classify_controls, classify_frame
from pages.lessons.bayes.count import count_controls, count_frame
from pages.lessons.bayes.tables import unit
from pages.lessons.bayes.theorem import WORDS, population_frame
from pages.lessons.bayes.zero import zero_controls, zero_frame
from pages.shell import inputs
from pages.shell.live_view import live_board, live_panel
from pages.shell.record import record_inputs


def theorem() -> None:
    st.markdown(
        "Meningitis causes a stiff neck half the time. Yet a stiff neck hardly ever means meningitis, because the "
        "illness is so rare. **Change the prior** to make it commoner: type 0.01, 1/100 or 1%."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = (
            inputs.text("bayes.theorem.likelihood", "Likelihood: P(stiff neck | meningitis)", "0.5"),
            inputs.text("bayes.theorem.prior", "Prior: P(meningitis)", "1/50,000"),
            inputs.text("bayes.theorem.evidence", "Evidence: P(stiff neck)", "1/20"),
        )
    numbers = Theorem(*map(typed_number, typed))
    inputs.html(Html('<div class="iaa-bayes-theorem">{}</div>').format(worked_theorem(numbers, WORDS)))
    live_panel("bayes.theorem", lambda values: population_frame(numbers))


def count() -> None:
    data = _table(
        "Training is only counting: how common each class is, and how common each value is within each class. "
        "A number gets a bell instead. **Choose any cell** to see the rows behind it."
    )
    live_panel("bayes.count", partial(count_frame, data), count_controls(data))


def classify() -> None:
    data = _table(
        "Each class multiplies its prior by one factor for each attribute, as if the attributes were independent. "
        "**Change the record**, or leave a value blank: its factor just drops out."
    )
    record = record_inputs("bayes", data, lambda j: unit(data, j) == 1000)
    live_panel("bayes.classify", partial(classify_frame, data, record), classify_controls(data))


def zero_frequency() -> None:
    data = _table(
        "A value that a class has never shown gets probability 0, and then no other evidence can rescue that class. "
        "**Switch to Laplace, or to the m-estimate and move m**, and the zero becomes a small probability."
    )
    live_panel("bayes.zero", partial(zero_frame, data), zero_controls(data))


def failures() -> None:
    views = {"board": "On the board", "table": "On a table", "network": "Belief network"}
    choices, words = st.columns([1, 2.5], vertical_alignment="center")
    with choices:
        view = inputs.pills("bayes.fails.view", "Example", views, label_visibility="collapsed", width="stretch")
    if view == "board":
        words.markdown(
            "Naive Bayes looks at each axis alone, so it cannot see a slant. "
            "A full covariance also learns how the axes go together. **Switch the model**, or draw your own."
        )
        live_board("bayes.marginals", marginals.marginals_frame, marginals.CONTROLS, marginals.EXAMPLES)
    elif view == "table":
        with words:
            data = _table(
                "**Copy a column**: its evidence counts again, and the confidence inflates. "
                "An irrelevant column gives each class about the same factor, so little happens."
            )
        live_panel("bayes.copies", partial(copies.table_frame, data), copies.table_controls(data))
    else:
        with words:
            data = _table(
                "A belief network lets each attribute depend on one other as well as on the class. "
                "**Add copies**: it finds each one's original, and is not fooled."
            )
        live_panel("bayes.copies", partial(copies.network_frame, data), copies.network_controls(data))


def _table(introduction: str) -> Dataset:
    """The tab's sentences, and beside them the choice of table, which all tabs share."""
    words, menu = st.columns([5, 1], vertical_alignment="center")
    words.markdown(introduction)
    with menu:
        return inputs.pick_table("bayes.data.table", ("animals", "tax", "weather"), label_visibility="collapsed")
