"""Learning curve: the errors as the model is given more and more rows."""

from __future__ import annotations

from iaa_core.data.sampling import stratified_sample
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.formatting import percent
from iaa_core.jobs import Job
from iaa_core.views.evaluation.errors import error_chart
from iaa_core.views.evaluation.scores import mean_and_sd
from iaa_core.views.exhibit import Plot
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, stats
from pages.evaluate import choices
from pages.evaluate.sweep import Sweep, learning_curve
from pages.lessons.tab import Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene


def learning_summary(found: Sweep) -> Html:
    """The right-hand end of a learning curve, in figures."""
    curve, last = found.curve, int(found.curve.scored.nonzero()[0][-1])
    figures = stats(
        ("Training rows", f"{found.stops[last]:,}"),
        ("Training error", percent(curve.training[last])),
        ("Cross-validation error", mean_and_sd(curve.held_out[last], curve.sd[last])),
    )
    return join(figures, *map(note, found.notes))


def _view(scene: Scene) -> Work:
    study, setup = choices.study_and_setup(scene)

    def job() -> Job[Sheet]:
        found = yield from learning_curve(study, setup.model, choices.scheme(scene))
        frame = Frame(panels=[Panel(learning_summary(found), "With the most rows", "summary")])
        return Sheet(lambda values: frame, plot=Plot(error_chart(found.curve, found.stops, "Training rows"), "curves"))

    return Work("Training on more and more rows", job(), choices.caption(study))


TAB = Tab(
    "Learning curve",
    "evaluate.learning",
    "Would **more rows** help? If the held-out error is still falling at the right, yes. If the two errors have met "
    "at a high level, only a more flexible model or better columns will help.",
    _view,
    code=[stratified_sample, fit_parts, ErrorCurve.training, ErrorCurve.held_out],
    inputs=choices.one_model_inputs,
)
