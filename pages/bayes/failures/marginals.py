"""When "naive" fails on the board: classes that differ only in how the two axes go together."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.bayes.naive import learn_likelihoods, log_products
from iaa_core.controls import Choice, Control, Switch, Values
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from iaa_core.formatting import percent
from iaa_core.views.bayes.board import FittedBayes, ellipses, gaussians_frame, marginal_charts, parameter_table
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, stats
from iaa_core.views.regions import model_areas
from iaa_core.views.thumbnails import gallery, thumbnail
from pages.lessons.tab import Tab
from pages.live.stage import Board

NAMES = {"naive": "Naive Bayes", "full": "Full covariance"}
CONTROLS: list[Control] = [Choice("model", "On the board", "naive", NAMES), Switch("alone", "Only this model", False)]


def _examples() -> dict[str, Points]:
    along, across = np.random.RandomState(4).normal(size=(2, 40)).clip(-2.2, 2.2) * [[1.6], [0.3]]
    # Sixty-fourths add up exactly, and mirroring keeps each axis's values, so the bells coincide to the last digit.
    half = np.round(np.column_stack([along + across, along - across]) * 64) / 64
    rising = np.stack([half, -half], axis=1).reshape(-1, 2)
    labels = np.repeat([0, 1], len(rising))
    gap = np.array([-0.6, 0.6])
    return {
        "Same bells": Points(np.vstack([rising, rising * [-1, 1]]), labels),
        "Side by side": Points(np.vstack([rising * 0.9 + gap + 0.7, rising * 0.9 - gap - 0.7]), labels),
    }


EXAMPLES = _examples()


def marginals_frame(points: Points, values: Values) -> Frame:
    if len(points.present) < 2:
        raise DataError("Draw points of at least two classes.")
    models: dict[str, NaiveBayes | GaussianBayes] = {"naive": NaiveBayes(), "full": GaussianBayes()}
    fits = {key: Fitted(points, model.fit(points.xy, points.labels), values) for key, model in models.items()}
    shown = fits[values["model"]]
    if values["alone"]:
        score = stats((NAMES[values["model"]], f"{_share_right(shown)} of the points right"))
        panel = Panel(join(score, marginal_charts(shown, 120)), name="bells")
    else:
        pictures = gallery([_picture(NAMES[key], fitted) for key, fitted in fits.items()])
        comparison = join(pictures, parameter_table(fits["full"]), marginal_charts(fits["full"], 92))
        panel = Panel(comparison, "Naive Bayes ignores the correlation")
    return replace(gaussians_frame(shown.model, points.view), panels=[panel], notes=shown.model.notes_)


def _picture(name: str, fitted: FittedBayes) -> Html:
    regions = model_areas(fitted.model, fitted.points.view, size=80)
    return thumbnail(fitted.points, regions, ellipses(fitted.model), f"{name}: {_share_right(fitted)} right")


def _share_right(fitted: FittedBayes) -> str:
    return percent(fitted.model.score(fitted.points.xy, fitted.points.labels), 0)


TAB = Tab(
    "On the board",
    "bayes.marginals",
    "Naive Bayes looks at each axis alone, so it cannot learn that a class lies along a diagonal. A full covariance "
    "also learns how the two axes vary together. **Switch the model**, or draw your own.",
    Board(marginals_frame, CONTROLS, EXAMPLES),
    code=[learn_likelihoods, log_products, GaussianBayes._covariances, GaussianBayes._scores],
)
