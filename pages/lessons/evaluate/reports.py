"""What a sweep and a comparison found, as pictures and tables."""

from __future__ import annotations

from collections.abc import Sequence

from iaa_core.controls import Values
from iaa_core.errors import FitError
from iaa_core.formatting import number, percent, significant
from iaa_core.views.evaluation.scores import mean_and_sd
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, stats, table
from iaa_core.views.thumbnails import gallery, thumbnail
from pages.lessons.evaluate.compare import TIMED_ROWS, Measured
from pages.lessons.evaluate.held_out import THUMBNAIL, boundary
from pages.lessons.evaluate.setup import Parameter, Setup
from pages.lessons.evaluate.study import Study
from pages.lessons.evaluate.sweep import Sweep

NO_PICTURE = "Boundaries can be drawn only for two numeric columns. Choose My points to see the Playground's two."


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
        rows.append([verdict, stop, percent(curve.training[i]), mean_and_sd(curve.held_out[i], curve.sd[i])])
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
    return Frame(panels=[Panel(content, name="landmarks")], notes=found.notes)


def learning_summary(found: Sweep) -> Html:
    """The right-hand end of a learning curve, in figures."""
    curve, last = found.curve, int(found.curve.scored.nonzero()[0][-1])
    figures = stats(
        ("Training rows", f"{found.stops[last]:,}"),
        ("Training error", percent(curve.training[last])),
        ("Cross-validation error", mean_and_sd(curve.held_out[last], curve.sd[last])),
    )
    return join(figures, *map(note, found.notes))


def comparison_frame(study: Study, setups: Sequence[Setup], results: Sequence[Measured | str], noise: float) -> Frame:
    pictures, rows, notes = [], [], []
    scored = {i: result.clean for i, result in enumerate(results) if isinstance(result, Measured)}
    shared = next(iter(scored.values())).folds.notes if scored else []
    for setup, result in zip(setups, results, strict=True):
        algorithm = setup.algorithm
        if isinstance(result, str):
            figures = ["no model", *"––––"]
            notes.append(f"{algorithm.name}: {result}")
        else:
            figures = [
                mean_and_sd(result.clean.mean, result.clean.sd),
                percent(result.noisy.mean) if result.noisy else "no model",
                _duration(result.cost.training),
                _duration(result.cost.prediction),
                result.cost.size,
            ]
            notes += [f"{algorithm.name}: {remark}" for remark in result.clean.notes if remark not in shared][:1]
        name = Html('<span title="{}">{}</span>').format(setup.summary, algorithm.name)
        rows.append([name, *map(_unbroken, figures), algorithm.prior_knowledge, algorithm.readable])
        if study.points is not None:
            regions = None if isinstance(result, str) else result.regions
            pictures.append(thumbnail(study.points, regions, caption=algorithm.name))
    top = max((validation.mean for validation in scored.values()), default=0.0)
    header = ["Algorithm", "Score ± sd", f"{noise:.0%} wrong labels", "Training", f"Predicting {TIMED_ROWS:,}", "Size"]
    leaders = [i for i, validation in scored.items() if validation.mean > top - 1e-9]
    summary = table([*header, "Prior knowledge", "Can be read"], rows, leaders)
    content = join(gallery(pictures, 6.5), summary) if pictures else join(summary, note(NO_PICTURE))
    return Frame(panels=[Panel(content, name="comparison")], notes=[*shared, *notes])


def _duration(seconds: float) -> str:
    return f"{number(significant(1000 * seconds, 2))} ms"


def _unbroken(text: str) -> Html:
    return Html('<span class="iaa-evaluate-figure">{}</span>').format(text)
