"""k-nearest neighbours on the board: vote shading, and the voters for wherever the pointer is."""

from __future__ import annotations

from functools import partial

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.data.points import Points
from iaa_core.neighbours import NearestNeighbours
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Series, chart
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Label, Lines, Mark, Panel, Rings
from iaa_core.views.markup import Html, bar, chip, join, note, percent, stats, table
from iaa_core.views.regions import GRID, model_areas

_MOST_K = 51
_TURN = np.linspace(0, 2 * np.pi, 65)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def neighbours_frame(fitted: Fitted[NearestNeighbours]) -> Frame:
    model = fitted.model
    size = GRID if model.k_ <= 10 else 140  # a search costs more with each neighbour, and the boundary is smoother
    return Frame(
        regions=model_areas(model, fitted.points.view, lambda votes: votes, size),
        panels=[Panel(_agreement(fitted), title="Who votes")],
        legend=f"point anywhere to ring its {_neighbours(model.k_)}",
        on_hover=partial(voters, fitted),
    )


def voters(fitted: Fitted[NearestNeighbours], x: float, y: float) -> list[Mark]:
    """A spoke to each neighbour of (x, y), the circle that holds them, and the count of their votes."""
    model, points, here = fitted.model, fitted.points, np.array([x, y])
    distances, rows = (found[0] for found in model.neighbours(here[None]))
    xy, labels = points.xy[rows.astype(np.intp)], points.labels[rows.astype(np.intp)]
    reach = distances[-1] * model.scaler_.scale  # standardising stretches the circle into an ellipse
    marks: list[Mark] = [Rings(xy)]
    if np.isfinite(reach).all():
        marks.append(Lines([here + reach * _CIRCLE], dash="dashed", opacity=0.7))
    present, votes = np.unique(labels, return_counts=True)
    for label in present.tolist():
        marks.append(Lines([np.array([here, end]) for end in xy[labels == label]], palette.colour(label)))
    tally = "  ".join(f"{palette.glyph(label)} {count}" for label, count in zip(present, votes, strict=True))
    margin = 0.04 * (points.view.top - points.view.bottom)
    return [*marks, Label(x, float(max(y - reach[1] - margin, points.view.bottom + margin)), tally)]


def _agreement(fitted: Fitted[NearestNeighbours]) -> Html:
    """For each class, how much of the vote at its own points it wins."""
    model, points = fitted.model, fitted.points
    votes = model.predict_proba(points.xy)
    rows = []
    for column, label in enumerate(model.classes_.tolist()):
        own = votes[points.labels == label, column]
        share = float(own.mean())
        rows.append([chip(label, points.classes[label]), len(own), percent(share), bar(share, palette.colour(label))])
    return join(
        stats(("Points remembered", f"{len(points):,}"), ("Votes for each answer", model.k_)),
        table(["Class", "Points", "Votes for it at its own points", "Share"], rows),
        note(
            f"Nothing is learnt: each answer is the commonest class among the {_neighbours(model.k_)}. "
            "A training point is its own nearest neighbour, which flatters the training score."
        ),
        _against_k(points, model),
    )


def _against_k(points: Points, model: NearestNeighbours) -> Html:
    errors = _left_out_errors(points, model.unfitted(k=_MOST_K + 1))
    series = [Series(np.arange(1, len(errors) + 1), 100 * errors, "Each point classed by the others")]
    return chart(series, Axis("Neighbours", whole=True), Axis("Error (%)"), cursor=model.k_, height=250)


@cached
def _left_out_errors(points: Points, model: NearestNeighbours) -> Floats:
    return model.unfitted().fit(points.xy, points.labels).left_out_errors()


def _neighbours(k: int) -> str:
    return "nearest point" if k == 1 else f"{k} nearest points"
