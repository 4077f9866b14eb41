"""The weights of a polynomial. They differ so much in size that their axis is logarithmic."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.data.points import Box
from iaa_core.formatting import digits
from iaa_core.linear import LinearRegression
from iaa_core.terms import Powers
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.markup import Html, formula, join, note
from iaa_core.views.regression.board import line_text


def equation(model: LinearRegression, powers: Powers) -> Html:
    """h(x) with its numbers. The weights belong to u, so a plain line is also written in terms of x."""
    if powers.degree > 1 or model.l1 or model.l2:
        terms = [
            f"{'−' if weight < 0 else '+'}\u00a0{digits(abs(weight), 3)}·{name}"
            for weight, name in zip(model.coef_.tolist(), powers.names, strict=True)
            if weight
        ]
        return join(formula(f"h = {' '.join([digits(model.intercept_, 3), *terms])}"), note(meaning_of_u(powers)))
    slope = model.coef_[0] / powers.reach
    return formula(f"h(x) = {line_text([model.intercept_ - slope * powers.centre, slope])}")


def meaning_of_u(powers: Powers) -> str:
    shift = f"x {'−' if powers.centre >= 0 else '+'} {digits(abs(powers.centre), 15)}"
    return f"Here u = ({shift}) / {digits(powers.reach, 15)}. This rescaling keeps the powers of u small."


def weight_bars(weights: Floats, view: Box, height: int) -> Chart:
    series = Series(np.arange(1, len(weights) + 1), weights, style="bars")
    return Chart(
        [series], Axis("Power of u", (0.4, len(weights) + 0.6), whole=True), _axis(weights, view), height=height
    )


def weight_paths(weights: Floats, view: Box, strengths: Sequence[str], chosen: int, height: int) -> Chart:
    """A line for each column of the (strengths, powers) `weights`."""
    at = np.arange(len(strengths))
    series = [Series(at, column, colour=palette.colour(j)) for j, column in enumerate(weights.T)]
    across = Axis("Strength λ", (0, len(at) - 1), names=strengths)
    return Chart(series, across, _axis(weights, view), cursor=chosen, height=height)


def _axis(weights: Floats, view: Box) -> Axis:
    small = 10.0 ** round(math.log10((view.top - view.bottom) / 12))  # such a weight bends the curve only a little
    most = max(float(np.abs(weights).max()), 10 * small)
    return Axis("θ (log)", (-most, most), even_within=small)
