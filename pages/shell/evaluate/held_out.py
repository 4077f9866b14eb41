"""The tabs that look into one model's held-out answers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from iaa_core.base import Classifier
from iaa_core.controls import Control, Values
from iaa_core.views.frame import Frame
from pages.lessons.evaluate import measuring
from pages.lessons.evaluate.held_out import HeldOut, hold_out
from pages.lessons.evaluate.stepping import MOST_LEFT_OUT, stepping
from pages.lessons.evaluate.study import MOST_ROWS, Study
from pages.shell import inputs
from pages.shell.evaluate import choosing
from pages.shell.evaluate.progress import finished
from pages.shell.live_view import live_board, live_panel

_SPLITS = {"stratified": "Stratified", "plain": "Plain", "leave-one-out": "Leave-one-out"}


def cross_validation() -> None:
    st.markdown(
        "Step through the folds: each is **held out** once, to test a model trained on the others. "
        "Then reshuffle, and see how much more a single split's score jumps about than the mean does."
    )
    with choosing.row():
        source, algorithm = choosing.source(), choosing.algorithm()
        tip = "Stratified folds keep the classes in proportion. Leave-one-out makes a fold of every row."
        split = inputs.pills("evaluate.folds.split", "Folds", _SPLITS, help=tip)
        one_by_one = split == "leave-one-out"
        scheme = choosing.scheme(disabled=one_by_one)._replace(stratified=split == "stratified")
        choosing.reshuffle()
        standardise = choosing.standardise(source, algorithm)
    study, setup = choosing.prepare(source, algorithm, standardise, MOST_LEFT_OUT if one_by_one else MOST_ROWS)
    if lesson := finished(stepping(study, setup.model, scheme, one_by_one), "Training on each fold"):
        _live("evaluate.folds", study, lesson.frame, lesson.controls)


def metrics() -> None:
    st.markdown(
        f"Every row was classed by a model that had not seen it. {measuring.TIE_RULE} "
        "**Choose a cell** to see its rows. "
        "Then set Data to **One rare class**: accuracy looks good, but look at the baseline and the recall."
    )
    study, model, result = _held_out()
    if result:
        draw = partial(measuring.matrix_frame, study, model, result)
        _live("evaluate.metrics", study, draw, measuring.matrix_controls(study))


def curves() -> None:
    st.markdown(
        "**Lower the threshold** and more rows are called positive: recall rises, and so do the false alarms. "
        "The curves show every threshold at once, and the area under each sums it up. "
        "A row is positive if its score is at least the threshold, with one exception at 0.5 (for a lead, at 0). "
        f"{measuring.TIE_RULE}"
    )
    study, _, result = _held_out()
    if result:
        draw = partial(measuring.threshold_frame, study, result)
        live_panel("evaluate.curves", draw, partial(measuring.threshold_controls, study, result))


def _held_out() -> tuple[Study, Classifier, HeldOut | None]:
    with choosing.row():
        source, algorithm, scheme = choosing.source(), choosing.algorithm(), choosing.scheme()
        choosing.reshuffle()
        standardise = choosing.standardise(source, algorithm)
    study, setup = choosing.prepare(source, algorithm, standardise)
    return study, setup.model, finished(hold_out(study, setup.model, scheme), "Training on each fold")


def _live(key: str, study: Study, draw: Callable[[Values], Frame], controls: Sequence[Control]) -> None:
    if study.points is None:
        live_panel(f"{key}.table", draw, controls)
    else:
        live_board(key, lambda points, values: draw(values), controls, {"": study.points}, mine=False, editable=False)
