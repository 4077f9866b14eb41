"""The row of choices at the top of every tab. The model, its settings and k are the Playground's own."""

from __future__ import annotations

from collections.abc import Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from iaa_core.base import Classifier
from iaa_core.catalog import ALGORITHMS, Algorithm
from iaa_core.data.builtin import TABLES
from iaa_core.errors import DataError
from iaa_core.scene import ALGORITHM, FOLDS
from pages.lessons.evaluate.effort import affordable
from pages.lessons.evaluate.held_out import Scheme
from pages.lessons.evaluate.setup import Setup
from pages.lessons.evaluate.study import (
    EXAMPLES,
    MOST_ROWS,
    Study,
    starting_source,
    study_of_example,
    study_of_points,
    study_of_table,
)
from pages.live.stage import MINE
from pages.shell import inputs, session

_SEED = "evaluate.folds.seed"


def row() -> DeltaGenerator:
    return st.container(key="iaa-evaluate-choices", horizontal=True, vertical_alignment="bottom", gap="xsmall")


def source() -> str:
    """Which rows to judge models on: see `starting_source`."""
    scene = session.scene()
    options = {"points": MINE, **scene.own_tables, **EXAMPLES, **TABLES}
    tip = "A table is used with all its columns. My points are those on the Playground's board."
    return inputs.data_choice("evaluate.rows.data", "Data", options, starting_source(scene), help=tip, width=160)


def study(chosen: str) -> Study:
    scene = session.scene()
    if chosen in EXAMPLES:
        return study_of_example(chosen)
    if chosen != "points":
        return study_of_table(scene.dataset(chosen))
    if scene.origin.problem and not scene.points:
        raise DataError(f"{scene.origin.problem} Choose the table itself under Data.")
    return study_of_points(scene.points)


def algorithm() -> Algorithm:
    return ALGORITHMS[inputs.choice(ALGORITHM.key, "Algorithm", ALGORITHM.options, ALGORITHM.default, width=200)]


def scheme(disabled: bool = False) -> Scheme:
    k = inputs.choice(FOLDS.key, FOLDS.label, FOLDS.stops, FOLDS.default, disabled=disabled, width=85)
    return Scheme(k, _seed())


def reshuffle() -> None:
    st.button("Reshuffle", icon=":material/shuffle:", on_click=lambda: inputs.remember(_SEED, _seed() + 1))


def standardise(chosen: str, picked: Algorithm | None = None) -> bool:
    """As in the Playground, it starts on for tables."""
    switch = session.scene().standardise_switch
    default = switch.default if chosen in ("points", session.scene().source) else chosen not in EXAMPLES
    idle = picked is not None and "standardise" not in picked.build({}).get_params()
    tip = "Rescale each column using only a fold's training rows. It makes no difference to trees or Bayes models."
    return inputs.switch(switch.key, switch.label, default, help=tip, disabled=idle)


def setup(chosen: Algorithm, rows: Study, standardised: bool) -> Setup:
    return Setup.of(chosen, rows, session.scene().settings, standardised)


def prepare(chosen: str, picked: Algorithm, standardised: bool, most_rows: int = MOST_ROWS) -> tuple[Study, Setup]:
    """The rows and the model that the choices come to, described on screen."""
    rows = study(chosen).sampled(most_rows)
    model = setup(picked, rows, standardised)
    return described(rows, [model.model], model.summary), model


def described(rows: Study, models: Iterable[Classifier], settings: str) -> Study:
    """As many of the rows as these models can afford, with one quiet line on what is being judged."""
    rows = affordable(rows, models)
    size = f"{len(rows):,} rows, {len(rows.columns)} {'column' if len(rows.columns) == 1 else 'columns'}."
    st.caption(
        inputs.plain(" ".join([size, *rows.notes, f"As set in the Playground: {settings}." if settings else ""]))
    )
    return rows


def _seed() -> int:
    seed = inputs.recall(_SEED)
    return seed if type(seed) is int and 0 <= seed < 2**31 else 0
