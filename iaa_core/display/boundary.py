"""The regions and boundary of any classifier of two columns, as a Plotly figure."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from iaa_core.arrays import Floats, Ints, Labels, Rows, Targets
from iaa_core.base import check_lengths
from iaa_core.data.matching import positions
from iaa_core.data.phrases import listed, quoted
from iaa_core.data.points import MOST_POINTS, Box
from iaa_core.data.sampling import stratified_sample
from iaa_core.data.schema import Schema, as_table, encode_labels
from iaa_core.display.models import unwrapped
from iaa_core.errors import DataError
from iaa_core.linear import SVM
from iaa_core.views import palette, regions
from iaa_core.views.boundaries import boundary
from iaa_core.views.figures import figure, literal, on_paper
from iaa_core.views.markup import shortened

_INK = "#1B1E29"


def plot_boundary(model: Any, X: Rows, y: Targets) -> go.Figure:
    """The rows of X on the regions of a fitted classifier, which is one of ours or of scikit-learn's.

    X must have the two columns of numbers that the model was fitted on. A row with a gap is not drawn.
    An SVM also shows its margins and its support vectors.
    """
    model = unwrapped(model)
    names, xy = _plane(model, X)
    given, codes = encode_labels(y)
    check_lengths(len(xy), len(codes))
    is_whole = ~np.isnan(xy).any(axis=1)
    if not is_whole.any():
        raise DataError("No row of X has both of its numbers, so there is nothing to draw.")
    view = Box.around(xy[is_whole])
    grid = _as_fitted(model, regions.grid(view))
    scores = _scores(model, grid)
    classes = [*model.classes_, *given[positions(given, model.classes_) < 0]]
    areas = regions.areas(view, scores, np.arange(len(model.classes_)))

    plot = on_paper(figure(names[0], names[1], height=480))
    for label, rings in areas.outlines.items():
        _add_region(plot, label, rings)
    _add_points(plot, xy[is_whole], positions(given, classes)[codes[is_whole]], classes)
    _add_lines(plot, "Boundary", boundary(areas, view), width=2)
    margins = [line for f in _margin_heights(model, grid) for line in regions.contour(view, f, 1.0)]
    _add_lines(plot, "Margins", margins, width=1.2, dash="dash")
    if len(vectors := _support_vectors(model, xy)):
        ring = {"symbol": "circle-open", "size": 14, "color": _INK, "line": {"width": 1}}
        plot.add_scatter(x=vectors[:, 0], y=vectors[:, 1], mode="markers", marker=ring, name="Support vectors")
    plot.update_xaxes(range=[view.left, view.right], showgrid=False, zeroline=False)
    plot.update_yaxes(range=[view.bottom, view.top], showgrid=False, zeroline=False)
    return plot.update_layout(dragmode="zoom")


def _plane(model: Any, X: Rows) -> tuple[list[str], Floats]:
    """The names of the two columns and their values, in the model's order."""
    table = as_table(X)
    if table.shape[1] != 2:
        raise DataError(
            f"A boundary is drawn on two columns of numbers, but X has {table.shape[1]}. "
            "Choose two columns, and fit the model on those."
        )
    if (width := getattr(model, "n_features_in_", 2)) != 2:
        raise DataError(f"The model was fitted on {width} columns. Fit it on the two columns of X alone.")
    schema, fitted_on = Schema.of(table), list(getattr(model, "feature_names_in_", ()))
    if words := [attribute.name for attribute in schema.attributes if not attribute.is_numeric]:
        raise DataError(f"A boundary is drawn on two columns of numbers, but {quoted(words[0])} holds categories.")
    xy = schema.encode(table)
    if not (fitted_on and schema.named):
        return fitted_on or schema.names, xy
    if sorted(fitted_on) != sorted(schema.names):
        raise DataError(f"The model was fitted on {listed(fitted_on)}, but X has {listed(schema.names)}.")
    return fitted_on, xy if fitted_on == schema.names else xy[:, ::-1]


def _as_fitted(model: Any, xy: Floats) -> Rows:
    """scikit-learn wants columns to have names if, and only if, they had names in the fit."""
    return pd.DataFrame(xy, columns=model.feature_names_in_) if hasattr(model, "feature_names_in_") else xy


def _scores(model: Any, grid: Rows) -> Floats:
    """(positions, classes), highest for the predicted class. Scores that change smoothly give a smooth boundary."""
    predicted: Labels = np.asarray(model.predict(grid))
    if not hasattr(model, "classes_") or predicted.ndim != 1:
        raise DataError("A boundary lies between classes, but this model does not give each row one class.")
    answers, codes = encode_labels(predicted)
    winners = positions(answers, model.classes_)[codes]
    for method in ("class_scores", "decision_function", "predict_proba"):
        if hasattr(model, method):
            scores: Floats = np.asarray(getattr(model, method)(grid), dtype=float)
            scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
            if scores.shape[1] == len(model.classes_) and (scores.argmax(axis=1) == winners).all():
                return scores
    return np.asarray(winners[:, None] == np.arange(len(model.classes_)), dtype=float)


def _margin_heights(model: Any, grid: Rows) -> list[Floats]:
    """For each class of an SVM, y·f(x) in the pair in which it does worst. The class's margin is where that is 1."""
    if isinstance(model, SVM):
        of_class: dict[int, Floats] = {}
        for machine, f in zip(model.machines_, model.pair_scores(grid).T, strict=True):
            for label, signed in ((machine.positive, f), (machine.negative, -f)):
                of_class[label] = np.minimum(of_class.get(label, signed), signed)
        return list(of_class.values())
    if hasattr(_last_step(model), "support_vectors_") and len(model.classes_) == 2:
        f = model.decision_function(grid)
        return [f, -f]
    return []


def _support_vectors(model: Any, xy: Floats) -> Floats:
    """In the units of X. Those of a pipeline are known only if X holds the rows that it was fitted on."""
    if isinstance(model, SVM):
        return model.support_vectors_ * model.scaler_.scale + model.scaler_.mean
    svm = _last_step(model)
    if not isinstance(getattr(svm, "support_vectors_", None), np.ndarray):
        return xy[:0]
    if svm is model or len(model) == 1:
        return np.asarray(svm.support_vectors_)
    rows: Floats = xy[svm.support_[svm.support_ < len(xy)]]
    if len(rows) == len(svm.support_) and np.allclose(
        model[:-1].transform(_as_fitted(model, rows)), svm.support_vectors_
    ):
        return rows
    return xy[:0]


def _last_step(model: Any) -> Any:
    return model[-1] if hasattr(model, "steps") else model


def _add_region(plot: go.Figure, label: int, rings: Sequence[Floats]) -> None:
    """One path goes round every ring, and back to its start in between. So the holes stay empty."""
    x, y = np.vstack([part for ring in rings for part in (ring, rings[0][:1])]).T
    paint = {"fill": "toself", "fillcolor": palette.colour(label), "opacity": 0.18}
    plot.add_scatter(x=x, y=y, mode="none", legendgroup=str(label), showlegend=False, hoverinfo="skip", **paint)


def _add_points(plot: go.Figure, xy: Floats, labels: Ints, classes: Sequence[object]) -> None:
    shown = stratified_sample(labels, MOST_POINTS)
    if len(shown) < len(xy):
        title = {"text": f"A sample of {len(shown):,} of the {len(xy):,} rows", "font_size": 13, "y": 0.98}
        plot.update_layout(title=title, margin_t=64)
    for label in np.unique(labels).tolist():
        x, y = xy[shown[labels[shown] == label]].T
        marker = {"color": palette.colour(label), "symbol": palette.marker(label), "size": 7 if len(xy) < 1_000 else 4}
        name = literal(shortened(classes[label], 30))
        plot.add_scatter(x=x, y=y, mode="markers", marker=marker, name=name, legendgroup=str(label))


def _add_lines(plot: go.Figure, name: str, lines: Sequence[Floats] | Floats, **style: object) -> None:
    if len(lines):
        x, y = np.vstack([part for line in lines for part in (line, [[np.nan, np.nan]])]).T
        plot.add_scatter(x=x, y=y, mode="lines", line={"color": _INK, **style}, name=name, hoverinfo="skip")
