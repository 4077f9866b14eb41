"""A network's loss in each epoch, on the training points and on those that were held out."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import CACHE, key_of
from iaa_core.neural import NeuralNetwork
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.fitted import Fitted
from iaa_core.views.markup import Html, join, note

_CURVE_POINTS = 100
_EPOCHS_IN_A_PIECE = 64
_FLAT = 0.1  # curves that end below this share of the chart's height cannot be told apart


def losses_figure(fitted: Fitted[NeuralNetwork], height: int, if_none_held_out: str) -> Html:
    """The chart, and a remark on what the held-out loss shows."""
    training, held_out = fitted.model.losses_, held_out_losses(fitted)
    chart = loss_chart(fitted.model, held_out, height=height)
    if held_out is None:
        return join(chart.html(), note(if_none_held_out))
    return join(_spread_out(chart, np.array([training, held_out])).html(), note(_remark(training, held_out)))


def _spread_out(chart: Chart, curves: Floats) -> Chart:
    """Where both curves would lie along the bottom, as one line, the chart gets a log scale."""
    known = curves[:, np.isfinite(curves).all(axis=0)]
    if not known[:, -1].max() < _FLAT * known.max():
        return chart
    span = 10.0 ** math.floor(math.log10(known[known > 0].min())), max(float(known.max()), 1.0)
    return replace(chart, y=Axis("Loss (log scale)", span, log=True))


def held_out_losses(fitted: Fitted[NeuralNetwork]) -> Floats | None:
    """For each epoch, as `losses_` has them, or None if no points are held out.

    The curve is cached in pieces, each under the training losses up to its end. So playing the epochs works out
    nothing again, and a network that is still being trained adds only its newest epochs.
    """
    model, unseen = fitted.model, fitted.unseen
    if not unseen:
        return None
    name = __name__, key_of([fitted.points, unseen, fitted.terms, model.unfitted(epochs=0)])

    def piece(epochs: slice) -> Floats:
        return model.losses_on(fitted.terms.of(unseen.xy), unseen.labels, epochs)

    curve = np.full(len(model.losses_), np.nan)
    for start in range(0, np.isfinite(model.losses_).sum(), _EPOCHS_IN_A_PIECE):
        epochs = slice(start, start + _EPOCHS_IN_A_PIECE)
        curve[epochs] = CACHE.get((name, key_of(model.losses_[: epochs.stop])), partial(piece, epochs))
    return curve


def _remark(training: Floats, held_out: Floats) -> str:
    best = int(np.nanargmin(held_out))
    if np.isnan(held_out[-1]):
        return f"So far, the held-out loss is lowest at epoch {best}."
    remark = f"The held-out loss is lowest at epoch {best}."
    if held_out[-1] > 1.2 * held_out[best] + 0.03 and training[-1] < training[best]:
        remark += " Then it rises, because the network overfits. A larger L2 penalty reduces that."
    return remark


def loss_chart(model: NeuralNetwork, held_out: Floats | None = None, *, height: int, measure: str = "Loss") -> Chart:
    """The loss of every epoch, with a cursor at the model's epoch."""
    top = float(np.nanmax(model.losses_))  # while it trains, the later losses are not known
    if held_out is None:
        series = [Series(*thinned(model.losses_), colour=palette.TRAINING)]
    else:
        series = [
            Series(*thinned(held_out), "held out", palette.HELD_OUT),
            Series(*thinned(model.losses_), "training", palette.TRAINING, "dashed"),  # on top, so that both show
        ]
        top = max(top, float(np.nanmax(held_out)))
    return Chart(series, Axis("Epoch", whole=True), Axis(measure, (0, top)), cursor=model.epochs, height=height)


def thinned(curve: Floats) -> tuple[Floats, Floats]:
    """Fewer points to draw: both ends, and the highest of each short stretch, so that no spike is lost."""
    stretch = -(-len(curve) // _CURVE_POINTS)
    stretches = np.pad(curve, (0, -len(curve) % stretch)).reshape(-1, stretch)
    epochs = np.unique([0, *(stretches.argmax(axis=1) + stretch * np.arange(len(stretches))), len(curve) - 1])
    return epochs.astype(float), curve[epochs]
