"""Gaussian classes on the board: posterior shading, ellipses, and the marginal bells along two edges."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TypeAlias, cast

import numpy as np

from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.bayes.likelihoods import Bell
from iaa_core.data.points import Box
from iaa_core.formatting import number, rounded
from iaa_core.probabilities import softmax
from iaa_core.views import palette
from iaa_core.views.bayes.bells import bell_chart, curves
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Frame, Lines, Panel
from iaa_core.views.markup import Html, chip, join, note, styled, table
from iaa_core.views.regions import BENT_GRID, SHADING, model_areas

FittedBayes: TypeAlias = Fitted[NaiveBayes | GaussianBayes]

_ANGLES = np.linspace(0, 2 * np.pi, 61)
_COS, _SIN = np.cos(_ANGLES), np.sin(_ANGLES)
_EDGE = 0.11  # the share of the view that the tallest marginal bell takes


def bayes_frame(fitted: FittedBayes) -> Frame:
    if not fitted.terms.is_plain:
        return _features_frame(fitted)
    if isinstance(fitted.model, NaiveBayes):
        title = "One bell curve for each class and axis"
        rule = "The class with the largest prior × density × density is predicted."
    else:
        title, rule = "One tilted Gaussian for each class", "The correlation tilts each ellipse."
    content = join(marginal_charts(fitted, 150), parameter_table(fitted), note(rule, " Variances divide by n − 1."))
    return replace(gaussians_frame(fitted.model, fitted.points.view), panels=[Panel(content, title)])


def _features_frame(fitted: FittedBayes) -> Frame:
    """The Gaussians are over the features, so they are no ellipses on the board."""
    model, points, labels = fitted.model, fitted.points, fitted.model.classes_.tolist()
    bells = list(zip(_bells(model), fitted.names, strict=True))
    rows = [["Prior", *map(number, model.priors_)]]
    rows += [[name, *(_mean_and_sd(bell, c) for c in range(len(labels)))] for bell, name in bells]
    clearest = sorted(bells, key=lambda each: -np.ptp(each[0].means) / (each[0].spread or np.inf))[:2]
    remark = "The charts show the features in which the classes' means differ most. " * (len(bells) > 2)
    if isinstance(model, NaiveBayes):
        title, rule = "One bell curve for each class and feature", "The prior is multiplied by each feature's density."
    else:
        title = "One Gaussian for each class, over all the features"
        rule = "It also has their correlations." if len(bells) > 1 else "With one feature, it is naive Bayes."
    content = join(
        *(bell_chart(bell, name, labels, height=130) for bell, name in clearest),
        styled("iaa-terms", table(["Mean ± sd", *(chip(label, points.classes[label]) for label in labels)], rows)),
        note(remark, rule),
    )
    return Frame(fitted.areas(softmax, BENT_GRID), panels=[Panel(content, title)], legend=SHADING)


def _mean_and_sd(bell: Bell, c: int) -> str:
    return f"{number(bell.means[c], 2)} ± {number(bell.sds[c], 2)}"


def gaussians_frame(model: NaiveBayes | GaussianBayes, view: Box) -> Frame:
    """The board alone, without a panel."""
    return Frame(
        regions=model_areas(model, view, softmax),
        marks=ellipses(model) + edge_bells(model, view),
        legend="ellipses: 1 and 2 sd · edges: each class's bell curve",
    )


def ellipses(model: NaiveBayes | GaussianBayes) -> list[Lines]:
    """The lines of equal density at one and two standard deviations from each class's mean."""
    across, up = _bells(model)
    marks = []
    for c, (label, r) in enumerate(zip(model.classes_.tolist(), _correlations(model), strict=True)):
        ring = np.column_stack([across.sds[c] * _COS, up.sds[c] * (r * _COS + math.sqrt(1 - r * r) * _SIN)])
        centre, colour = np.array([across.means[c], up.means[c]]), palette.colour(label)
        marks += [Lines([centre + ring], colour, 2.0), Lines([centre + 2 * ring], colour, 1.5, "dashed")]
    return marks


def edge_bells(model: NaiveBayes | GaussianBayes, view: Box) -> list[Lines]:
    """The bells for x standing on the bottom edge, and those for y on the left edge."""
    outlines = []  # for each axis that varies, one for each class
    spans = (view.left, view.right), (view.bottom, view.top)
    for axis, bell in enumerate(_bells(model)):
        if bell.spread > 0:
            x, density, top = curves(bell, *spans[axis])
            floor, ceiling = spans[1 - axis]
            outline = np.full((len(x), x.shape[1] + 2, 2), float(floor))  # each curve, with both ends on the edge
            outline[:, 1:-1, 1 - axis] += np.minimum(density, top) / top * _EDGE * (ceiling - floor)
            outline[:, :, axis] = np.hstack([x[:, :1], x, x[:, -1:]])
            outlines.append(outline)
    colours = [palette.colour(label) for label in model.classes_.tolist()]
    return [Lines([outline[c]], colour, 1.2, fill=0.25) for c, colour in enumerate(colours) for outline in outlines]


def parameter_table(fitted: FittedBayes) -> Html:
    """Everything the model has learnt: for each class a prior, two means and sds, and perhaps a correlation."""
    model, points = fitted.model, fitted.points
    header = ["Class", "Prior", *(f"{axis}: mean ± sd" for axis in points.axes)]
    rows = [
        [chip(label, points.classes[label]), number(model.priors_[c])]
        + [_mean_and_sd(bell, c) for bell in _bells(model)]
        for c, label in enumerate(model.classes_.tolist())
    ]
    if isinstance(model, GaussianBayes):
        header.append("Correlation")
        rows = [[*row, number(rounded(r, 2), 2)] for row, r in zip(rows, _correlations(model), strict=True)]
    return table(header, rows)


def marginal_charts(fitted: FittedBayes, height: int) -> Html:
    """The bells of each axis, over the part of it that the board shows."""
    model, view = fitted.model, fitted.points.view
    axes = zip(_bells(model), fitted.points.axes, ((view.left, view.right), (view.bottom, view.top)), strict=True)
    return join(*(bell_chart(bell, name, model.classes_.tolist(), span, height=height) for bell, name, span in axes))


def _bells(model: NaiveBayes | GaussianBayes) -> list[Bell]:
    return cast("list[Bell]", model.likelihoods_)


def _correlations(model: NaiveBayes | GaussianBayes) -> list[float]:
    if isinstance(model, GaussianBayes) and len(model.joint_) == 2:
        return [float(r) for r in model.correlations_[:, 0, 1]]
    return [0.0] * len(model.classes_)
