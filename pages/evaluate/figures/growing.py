"""The training error and the cross-validation error of a tree, as it is allowed to grow deeper."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.cache import cached
from iaa_core.catalog import TREE
from iaa_core.controls import Control, Switch, Values
from iaa_core.data.generators import generate
from iaa_core.data.points import Points
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.formatting import percent
from iaa_core.jobs import finished
from iaa_core.views.evaluation.errors import error_chart
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, stats
from iaa_core.views.thumbnails import thumbnail
from pages.evaluate.held_out import Scheme, boundary
from pages.evaluate.overfitting import landmarks
from pages.evaluate.setup import Setup
from pages.evaluate.study import study_of_points
from pages.evaluate.sweep import Sweep, sweep
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.playground.stage import need_two_classes

EXAMPLES = {"Noisy moons": generate("moons", 200, 0.8)}
_DEPTH = next(control for control in TREE.controls if control.key == "max_depth")
CONTROLS: list[Control] = [replace(_DEPTH, default=1), Switch("told", "Show the cross-validation error", True)]


def growing_frame(points: Points, values: Values) -> Frame:
    need_two_classes(points)
    study, found = study_of_points(points), _errors(points)
    curve, names = found.curve, [str(stop or "no limit") for stop in found.stops]
    now, told = found.stops.index(values["max_depth"]), values["told"]
    errors = stats(
        ("Training error", percent(curve.training[now])),
        ("Cross-validation error", percent(curve.held_out[now]) if told else "?"),
    )
    chart = error_chart(curve, names, _DEPTH.label)
    curves = replace(chart, series=chart.series if told else chart.series[:1], cursor=now, height=270).html()
    panels = [Panel(join(errors, curves), name="curves")]
    simplest, most_complex = curve.ends
    for name, i in {"simple": simplest, "best": curve.best, "complex": most_complex}.items():
        regions = boundary(study, TREE.build({"max_depth": found.stops[i]}))
        caption = f"Error: {percent(curve.training[i], 0)} training, {percent(curve.held_out[i], 0)} held out"
        depth = f"depth {names[i]}" if found.stops[i] else "no depth limit"
        panels.append(Panel(thumbnail(points, regions, caption=caption), f"{landmarks(found)[i]}: {depth}", name))
    return Frame(boundary(study, TREE.build(values)), panels=panels, notes=[*study.notes, *found.notes])


@cached
def _errors(points: Points) -> Sweep:
    study = study_of_points(points)
    setup = Setup.of(TREE, study, {}, standardise=False)
    return finished(sweep(study, setup, setup.parameters[_DEPTH.key], Scheme()))


TAB = Tab(
    "Both errors as a tree grows",
    "figures.growing",
    "A deeper tree fits its training rows better. **Raise the depth**, and watch its error on held-out rows.",
    Board(growing_frame, CONTROLS, EXAMPLES),
    code=[fit_parts, ErrorCurve.training, ErrorCurve.held_out, ErrorCurve.verdict],
)
