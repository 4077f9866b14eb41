"""Two classes with the same bell curve on each axis, and how many points each Bayes model gets right."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.bayes.naive import learn_likelihoods
from iaa_core.controls import Values
from iaa_core.data.points import Points
from iaa_core.formatting import percent
from iaa_core.views.bayes.board import gaussians_frame, marginal_charts
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, stats
from pages.bayes.failures.marginals import CONTROLS, EXAMPLES, NAMES
from pages.lessons.tab import Tab
from pages.live.stage import Board
from pages.playground.stage import need_two_classes


def bells_frame(points: Points, values: Values) -> Frame:
    need_two_classes(points)
    model = NaiveBayes() if values["model"] == "naive" else GaussianBayes()
    right = model.fit(points.xy, points.labels).score(points.xy, points.labels)
    score = stats((NAMES[values["model"]], f"{percent(right, 0)} of the points right"))
    panel = Panel(join(score, marginal_charts(Fitted(points, model, values), 120)), name="bells")
    return replace(gaussians_frame(model, points.view), panels=[panel], notes=model.notes_)


TAB = Tab(
    "The same bell curves",
    "figures.same-bells",
    "Naive Bayes sees only the bell curves on the two axes. **Switch the model**, or move the points.",
    Board(bells_frame, CONTROLS, EXAMPLES),
    code=[learn_likelihoods, GaussianBayes._covariances],
)
