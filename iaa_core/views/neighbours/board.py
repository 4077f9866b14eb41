"""k-nearest neighbours on the board: vote shading, and the voters for wherever the pointer is."""

from __future__ import annotations

from functools import partial

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.data.copies import without_copies
from iaa_core.data.phrases import counted
from iaa_core.data.points import Points
from iaa_core.formatting import number, percent
from iaa_core.neighbours import NearestNeighbours
from iaa_core.terms import Terms
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Label, Lines, Mark, Panel, Rings
from iaa_core.views.markup import Html, bar, chip, join, note, stats, table
from iaa_core.views.neighbours.regions import vote_regions
from iaa_core.views.regions import BENT_GRID, GRID

_MOST_K = 51
_TURN = np.linspace(0, 2 * np.pi, 65)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def neighbours_frame(fitted: Fitted[NearestNeighbours]) -> Frame:
    model = fitted.model
    size = GRID if model.k_ <= 10 else 140  # a search costs more with each neighbour, and the boundary is smoother
    size = size if len(fitted.terms) <= 2 else BENT_GRID
    return Frame(
        regions=vote_regions(model, fitted.points.view, size, fitted.terms),
        panels=[Panel(_agreement(fitted), title="Who votes")],
        legend=f"Point at a place, or tap it with Move, to see its {_neighbours(model.k_)}.",
        on_hover=partial(voters, fitted),
    )


def voters(fitted: Fitted[NearestNeighbours], x: float, y: float) -> list[Mark]:
    """A spoke to each neighbour of (x, y), the circle that holds them, and the count of their votes."""
    model, points, here = fitted.model, fitted.points, np.array([x, y])
    features = fitted.terms.of([here])
    nearer, tied, radius = model.voters(features[0])
    rows = np.concatenate([nearer, tied])
    xy, labels = points.xy[rows], points.labels[rows]
    marks: list[Mark] = [Rings(_distinct(xy))]
    # Standardising stretches the circle into an ellipse. Among other features it has no simple shape.
    reach = radius * model.scaler_.scale if fitted.terms.is_plain else np.zeros(2)
    if fitted.terms.is_plain and np.isfinite(reach).all():
        marks.append(Lines([here + reach * _CIRCLE], dash="dashed", opacity=0.7))
    for label in np.unique(labels).tolist():
        marks.append(Lines([np.array([here, end]) for end in _distinct(xy[labels == label])], palette.colour(label)))
    votes = zip(model.classes_.tolist(), model.k_ * model.predict_proba(features)[0], strict=True)
    tally = "  ".join(f"{palette.glyph(label)} {number(count, 2)}" for label, count in votes if count)
    if model.class_weight:
        tally += "  (weighted)"
    elif len(rows) > model.k_:
        tally += f"  ({len(tied)} tied points share {counted(model.k_ - len(nearer), 'vote')})"
    gap = 0.04 * (points.view.top - points.view.bottom)
    return [*marks, Label(x, float(max(y - reach[1] - gap, points.view.bottom + gap)), tally)]


def _distinct(xy: Floats) -> Floats:
    """Many points on one spot need only one mark."""
    return xy[np.sort(np.unique(xy, axis=0, return_index=True)[1])]


def _agreement(fitted: Fitted[NearestNeighbours]) -> Html:
    """For each class, how much of the vote at its own points it wins."""
    model, points = fitted.model, fitted.points
    votes = model.predict_proba(fitted.X)
    rows = []
    for column, label in enumerate(model.classes_.tolist()):
        own = votes[points.labels == label, column]
        share = float(own.mean())
        rows.append([chip(label, points.classes[label]), len(own), percent(share), bar(share, palette.colour(label))])
    return join(
        stats(("Points remembered", f"{len(points):,}"), ("Votes for each answer", model.k_)),
        table(["Class", "Points", "Votes for it at its own points", "Share"], rows),
        note(
            f"There is no training: each answer is the most common class among the {_neighbours(model.k_)}. "
            "Points that tie for the last place share the remaining votes. "
            "A training point votes for itself, so the training score tends to be too high.",
            " With class weights, a vote from a small class counts for more." * bool(model.class_weight),
            " Distances are measured between the features, not on the board." * (not fitted.terms.is_plain),
        ),
        _against_k(points, fitted.terms, model),
    )


def _against_k(points: Points, terms: Terms, model: NearestNeighbours) -> Html:
    errors = _left_out_errors(points, terms, model.unfitted(k=_MOST_K + 1))
    series = [Series(np.arange(1, len(errors) + 1), 100 * errors, "Each point classified by the others")]
    return Chart(series, Axis("Neighbours", whole=True), Axis("Error (%)"), cursor=model.k_, height=250).html()


@cached
def _left_out_errors(points: Points, terms: Terms, model: NearestNeighbours) -> Floats:
    """A point's own copies must not vote on it."""
    distinct, _ = without_copies(points.originals)
    return model.unfitted().fit(terms.of(points.xy[distinct]), points.labels[distinct]).left_out_errors()


def _neighbours(k: int) -> str:
    return "nearest point" if k == 1 else f"{k} nearest points"
