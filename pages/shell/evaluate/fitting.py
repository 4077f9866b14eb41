"""The tabs that set models against each other: along a parameter, by the amount of data, and across algorithms."""

from __future__ import annotations

import streamlit as st

from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Values
from iaa_core.views.evaluation.errors import error_figure
from pages.lessons.evaluate import reports
from pages.lessons.evaluate.compare import compare
from pages.lessons.evaluate.setup import Parameter, Setup
from pages.lessons.evaluate.sweep import Sweep, learning_curve, sweep
from pages.shell import inputs, session
from pages.shell.evaluate import choosing
from pages.shell.evaluate.progress import finished
from pages.shell.live_view import live_panel


def overfitting() -> None:
    st.markdown(
        "A model that is **too simple** is wrong even on its training rows. One that is **too complex** learns "
        "their noise: its training error keeps falling while its held-out error rises."
    )
    with choosing.row():
        source, algorithm, slot, scheme = (
            choosing.source(),
            choosing.algorithm(),
            st.container(width=250),
            choosing.scheme(),
        )
        choosing.reshuffle()
        standardise = choosing.standardise(source, algorithm)
    study = choosing.study(source)
    setup = choosing.setup(algorithm, study, standardise)
    parameters = setup.parameters
    if not parameters:
        st.info("This algorithm has no number to tune. Choose another.")
        return
    with slot:
        titles = {key: parameter.title for key, parameter in parameters.items()}
        parameter = parameters[inputs.choice(f"evaluate.parameter.{algorithm.key}", "Parameter", titles)]
    extremes = [setup.with_stop(parameter, parameter.slider.stops[end]).model for end in (0, -1)]
    study = choosing.described(study, extremes, setup.summary)
    found = finished(sweep(study, setup, parameter, scheme), "Trying each setting")
    if not found:
        return
    left, right = st.columns([9, 11])
    with left:
        stops = [parameter.slider.text(stop) for stop in found.stops]
        inputs.plot(error_figure(found.curve, stops, parameter.title, reports.landmarks(found), 440))
    with right:
        live_panel("evaluate.landmarks", lambda values: reports.landmarks_frame(study, setup, parameter, found))
        _offer(setup, parameter, found)


def learning() -> None:
    st.markdown(
        "Would **more rows** help? If the held-out error is still falling at the right, yes. "
        "If the two errors have met at a high level, only a richer model or better columns will."
    )
    with choosing.row():
        source, algorithm, scheme = choosing.source(), choosing.algorithm(), choosing.scheme()
        choosing.reshuffle()
        standardise = choosing.standardise(source, algorithm)
    study, setup = choosing.prepare(source, algorithm, standardise)
    if found := finished(learning_curve(study, setup.model, scheme), "Training on more and more rows"):
        inputs.plot(error_figure(found.curve, found.stops, "Training rows"))
        inputs.html(reports.learning_summary(found))


def comparison() -> None:
    st.markdown(
        "Every algorithm on the **same folds**, then again with some training labels made wrong. "
        "Scores within about one sd of each other are too close to call, and the winner changes with the data."
    )
    with choosing.row():
        source, scheme = choosing.source(), choosing.scheme()
        noise = inputs.pills("evaluate.compare.noise", "Wrong labels", {n: f"{n}%" for n in (10, 20, 30, 40)}, 20) / 100
        choosing.reshuffle()
        standardise = choosing.standardise(source)
    study = choosing.study(source)
    setups = [choosing.setup(algorithm, study, standardise) for algorithm in ALGORITHMS.values()]
    study = choosing.described(study, [setup.model for setup in setups], "each algorithm's parameters")
    if results := finished(compare(study, setups, scheme, noise), "Training every algorithm"):
        live_panel("evaluate.compare", lambda values: reports.comparison_frame(study, setups, results, noise))


def _offer(setup: Setup, parameter: Parameter, found: Sweep) -> None:
    """The button that makes the best setting the Playground's."""
    best = found.stops[found.curve.best]
    in_use = not parameter.needs and setup.values[parameter.slider.key] == best
    settings = reports.best_settings(setup, parameter, found)
    label = "The best is in use" if in_use else f"Adopt the best: {parameter.slider.text(best)}"
    button, warning = st.columns([1, 2.4], vertical_alignment="center")
    button.button(
        inputs.plain(label), type="primary", disabled=in_use, on_click=_adopt, args=[settings], width="stretch"
    )
    warning.caption(
        "Its score is optimistic: it won on these very folds, partly by luck. "
        "An honest figure needs rows that played no part in the choice."
    )


def _adopt(settings: Values) -> None:
    session.set_scene(session.scene().with_settings(settings))
