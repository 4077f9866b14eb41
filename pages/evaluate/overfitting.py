"""Under- and overfitting: the errors at each value of one parameter, from too simple to too complex."""

from __future__ import annotations

from iaa_core.controls import Button, Choice, Control, Values
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.formatting import percent
from iaa_core.jobs import Job
from iaa_core.views.evaluation.errors import error_chart
from iaa_core.views.evaluation.scores import mean_and_sd
from iaa_core.views.exhibit import Plot
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, table
from iaa_core.views.thumbnails import gallery, thumbnail
from pages.evaluate import choices
from pages.evaluate.held_out import NO_PICTURE, THUMBNAIL, boundary
from pages.evaluate.setup import Parameter, Setup
from pages.evaluate.study import Study
from pages.evaluate.sweep import FAIR_SCORE, Sweep, sweep
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import ALGORITHM, Scene


def landmarks(found: Sweep) -> dict[int, str]:
    """The simple end, the best setting and the complex end, each with its verdict. The best may be an end."""
    simplest, most_complex = found.curve.ends
    return {i: found.curve.verdict(i).capitalize() for i in (simplest, found.curve.best, most_complex)}


def best_settings(setup: Setup, parameter: Parameter, found: Sweep) -> Values:
    """The scene's settings that put the best model in the Playground."""
    changes = {**parameter.needs, parameter.slider.key: found.stops[found.curve.best]}
    return {f"{setup.algorithm.key}.{key}": value for key, value in changes.items()}


def landmarks_frame(study: Study, setup: Setup, parameter: Parameter, found: Sweep) -> Frame:
    slider, curve, pictures, rows = parameter.slider, found.curve, [], []
    for i, verdict in landmarks(found).items():
        stop = slider.text(found.stops[i])
        fair = f" (fair: {percent(curve.of_choosing.mean())})" if i == curve.best else ""
        rows.append([verdict, stop, percent(curve.training[i]), mean_and_sd(curve.held_out[i], curve.sd[i]) + fair])
        if study.points is not None:
            try:
                regions = boundary(study, setup.with_stop(parameter, found.stops[i]).model, size=THUMBNAIL)
            except FitError:  # every fold trained, but all the rows together did not
                regions = None
            caption = Html("<b>{}</b> · {}").format(verdict, stop)
            pictures.append(thumbnail(study.points, regions, caption=caption))
    best = list(landmarks(found)).index(curve.best)
    errors = table(["Verdict", slider.label, "Training error", "Cross-validation error"], rows, [best])
    content = join(gallery(pictures, 6), errors) if pictures else join(errors, note(NO_PICTURE))
    if all(curve.verdict(end) != "too complex" for end in curve.ends):
        content += note("Neither end clearly overfits. To see that happen, vary a tree's Max depth on Noisy moons.")
    return Frame(panels=[Panel(content + note(FAIR_SCORE), name="landmarks")], notes=found.notes)


def _parameter_choice(setup: Setup) -> list[Choice]:
    """An algorithm may have no number to tune."""
    titles = {key: parameter.title for key, parameter in setup.parameters.items()}
    return (
        [Choice(f"evaluate.parameter.{setup.algorithm.key}", "Parameter", next(iter(titles)), titles)] if titles else []
    )


def _inputs(scene: Scene) -> list[Control]:
    try:
        setup = choices.setup_of(scene, choices.chosen_study(scene), scene.algorithm)
    except DataError:  # the view says why
        return choices.one_model_inputs(scene)
    return choices.inputs(scene, ALGORITHM, *_parameter_choice(setup))


def _view(scene: Scene) -> Work | Sheet:
    rows = choices.chosen_study(scene)
    setup = choices.setup_of(scene, rows, scene.algorithm)
    if not (choice := _parameter_choice(setup)):
        return Sheet(lambda values: Frame(hint="This algorithm has no number to tune. Choose another."))
    parameter = setup.parameters[choice[0].value(scene.settings)]
    study = rows.within_budget(*(setup.with_stop(parameter, parameter.slider.stops[end]).model for end in (0, -1)))

    def job() -> Job[Sheet]:
        found = yield from sweep(study, setup, parameter, choices.scheme(scene))
        stops = [parameter.slider.text(stop) for stop in found.stops]
        return Sheet(
            lambda values: landmarks_frame(study, setup, parameter, found),
            [_adopt_button(setup, parameter, found)],
            plot=Plot(error_chart(found.curve, stops, parameter.title, landmarks(found)), "curves"),
        )

    return Work("Trying each setting", job(), choices.caption(study))


def _adopt_button(setup: Setup, parameter: Parameter, found: Sweep) -> Button:
    """It makes the best setting the Playground's."""
    best = found.stops[found.curve.best]
    in_use = not parameter.needs and setup.values[parameter.slider.key] == best
    label = "The best is in use" if in_use else f"Use the best: {parameter.slider.text(best)}"
    return Button("adopt", label, sets=best_settings(setup, parameter, found), enabled=not in_use)


TAB = Tab(
    "Under- and overfitting",
    "evaluate.landmarks",
    "A model that is **too simple** is wrong even on its training rows. One that is **too complex** learns their "
    "noise: its training error keeps falling while its held-out error rises.",
    _view,
    code=[fit_parts, ErrorCurve.held_out, ErrorCurve.best, ErrorCurve.verdict, ErrorCurve.of_choosing],
    inputs=_inputs,
    focus=Focus(controls=("evaluate.parameter.*", "algorithm")),
)
