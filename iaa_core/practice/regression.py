"""A line through a few points: the best one by least squares, and one step of gradient descent towards it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import ClassVar, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.random import RandomState

from iaa_core.arrays import Floats
from iaa_core.formatting import number
from iaa_core.linear import LinearRegression, descent
from iaa_core.practice.marking import Number, Part
from iaa_core.practice.problem import pick
from iaa_core.practice.shared_slips import Slips
from iaa_core.views.markup import Html, bold, formula, fraction, join, note, paragraph, table
from iaa_core.views.neural.worked import factor, short

Points: TypeAlias = tuple[tuple[int, int], ...]
"""Each point is (x, y)."""

_THETAS = ("θ₀", "θ₁")
_WHOLE_MEAN = {m: [xs for xs in combinations(range(10), m) if sum(xs) % m == 0] for m in (4, 5)}
_THREE_XS = [xs for xs in combinations(range(-1, 6), 3) if sum(xs) >= 3]


class Line(NamedTuple):
    """The line with the parameters `theta`, beside the points. An error is h − y, and `cost` is J."""

    points: Points
    theta: Floats
    errors: Floats
    cost: float
    gradient: Floats

    @classmethod
    def of(cls, points: Points, theta: Floats) -> Line:
        x, y = np.array(points, dtype=float).T
        X = np.column_stack([np.ones(len(x)), x])
        return cls(points, theta, X @ theta - y, descent.cost(theta, X, y), descent.gradient(theta, X, y))

    def cost_slips(self) -> Slips:
        m, unsquared = len(self.points), "That does not square the errors. Square each h − y before you add them."
        return [
            (2 * self.cost, "That divides the sum of the squares by m. Divide it by 2m."),
            (m * self.cost, "That divides the sum of the squares by 2. Divide it by 2m."),
            (2 * m * self.cost, "That is only the sum of the squares. Divide it by 2m."),
            *((round(float(sizes.sum()) / (2 * m), 12), unsquared) for sizes in (self.errors, abs(self.errors))),
        ]

    def cost_arithmetic(self, introduction: str) -> Html:
        rows = [
            [number(x), number(y), short(y + error), short(error), short(error**2, 4)]
            for (x, y), error in zip(self.points, self.errors, strict=True)
        ]
        mean = fraction(short(float(self.errors @ self.errors), 4), f"2 × {len(rows)}")
        return join(
            paragraph(introduction),
            table(["x", "y", "h", "h − y", "(h − y)²"], rows),
            formula("J = ", fraction("Σ (h − y)²", "2m"), " = ", mean, " = ", bold(short(self.cost))),
        )


def _setting(points: Points) -> Html:
    return join(
        paragraph(
            "The line h(x)\u00a0=\u00a0θ₀\u00a0+\u00a0θ₁x predicts y from x. It has the intercept θ₀ and the slope θ₁. "
            f"Its cost J is measured on these m\u00a0=\u00a0{len(points)} points."
        ),
        table(["x", "y"], [list(map(number, point)) for point in points]),
        formula("J = ", fraction(1, "2m"), " Σ (h(x) − y)²"),
    )


@dataclass(frozen=True)
class LeastSquaresProblem:
    title: ClassVar[str] = "Least squares"
    points: Points
    new_x: int

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """Both means are whole, and θ is in whole tenths. The points show a trend, and no short cut gives its slope."""
        m = 5 if homework else 4
        while True:
            xs, ys = pick(rng, _WHOLE_MEAN[m]), rng.randint(1, 13, size=m, dtype="int64").tolist()
            if sum(ys) % m:
                continue
            x_mean, y_mean = sum(xs) // m, sum(ys) // m
            dx, dy = np.array(xs) - x_mean, np.array(ys) - y_mean
            xx, xy, yy = int(dx @ dx), int(dx @ dy), int(dy @ dy)
            slope, rest = divmod(10 * xy, xx)  # in tenths
            intercept, squares = 10 * y_mean - slope * x_mean, 10 * yy - slope * xy  # in tenths
            trend = 20 <= squares <= 5 * yy
            distinct = abs(slope) != 10 and intercept not in (0, slope) and x_mean != y_mean
            if not rest and trend and distinct and 10 * (ys[-1] - ys[0]) != slope * (xs[-1] - xs[0]):
                unseen = [x for x in range(2, 11) if x not in xs and x != x_mean and intercept + slope * x]
                return cls(tuple(zip(xs, ys, strict=True)), pick(rng, unseen))

    def question(self) -> Html:
        return join(
            _setting(self.points),
            paragraph(
                "Find the least-squares line, which is the line with the lowest cost. Start from x̄ and ȳ, the means of "
                f"x and y. Then find the line's prediction for x\u00a0=\u00a0{self.new_x}, and its cost."
            ),
        )

    def parts(self) -> list[Part]:
        line, (x, y) = self._line, np.array(self.points, dtype=float).T
        (intercept, slope), (x_mean, y_mean), (dx, dy) = line.theta.tolist(), self._means, self._deviations
        slope_slips = [
            (float(dx @ dy), "That is only Σ (x − x̄)(y − ȳ). Divide it by Σ (x − x̄)²."),
            (1 / slope, "That fraction is upside down. Σ (x − x̄)² is the denominator."),
            (float(dx @ dy / (dy @ dy)), "That divides by Σ (y − ȳ)². To predict y from x, divide by Σ (x − x̄)²."),
            (float(x @ y / (x @ x)), "That is Σ xy / Σ x². First subtract the mean from each x and from each y."),
            (float((y[-1] - y[0]) / (x[-1] - x[0])), "That joins the first and the last point. Use all the points."),
        ]
        intercept_slips = [
            (y_mean, "That is only the mean of y. Subtract θ₁ times the mean of x."),
            (y_mean + slope * x_mean, "That adds θ₁x̄ to ȳ. Subtract it, and check the signs."),
            (x_mean - slope * y_mean, "That swaps the two means. The intercept is ȳ − θ₁x̄."),
        ]
        prediction_slips = [
            (slope * self.new_x, "That leaves out the intercept θ₀."),
            (slope + intercept * self.new_x, "That swaps θ₀ and θ₁. The slope θ₁ multiplies x."),
        ]
        return [
            Number("Slope θ₁", slope, slope_slips),
            Number("Intercept θ₀", intercept, intercept_slips),
            Number(f"Prediction h({self.new_x})", intercept + slope * self.new_x, prediction_slips),
            Number("Cost J", line.cost, line.cost_slips()),
        ]

    def hints(self) -> list[Html]:
        return [
            paragraph("Subtract the means: make a table with x − x̄ and y − ȳ for each point."),
            join(
                paragraph("The slope comes from two sums over the points."),
                formula("θ₁ = ", fraction("Σ (x − x̄)(y − ȳ)", "Σ (x − x̄)²")),
            ),
            join(paragraph("The least-squares line passes through (x̄, ȳ)."), formula("θ₀ = ȳ − θ₁x̄")),
            paragraph(
                "For the cost, find the error h(x) − y of each given point. The errors of the least-squares "
                "line add up to zero, so you can check them before you square them."
            ),
        ]

    def solution(self) -> Html:
        line, (dx, dy), (x_mean, y_mean) = self._line, self._deviations, map(short, self._means)
        (intercept, slope), x = line.theta, self.new_x
        rows = [list(map(short, (a, b, a * b, a * a))) for a, b in zip(dx, dy, strict=True)]
        sums = fraction("Σ (x − x̄)(y − ȳ)", "Σ (x − x̄)²"), " = ", fraction(short(float(dx @ dy)), short(float(dx @ dx)))
        return join(
            paragraph(f"The mean of x is x̄\u00a0=\u00a0{x_mean}, and the mean of y is ȳ\u00a0=\u00a0{y_mean}."),
            table(["x − x̄", "y − ȳ", "(x − x̄)(y − ȳ)", "(x − x̄)²"], rows),
            formula("θ₁ = ", *sums, " = ", bold(short(slope))),
            formula(f"θ₀ = ȳ − θ₁x̄ = {y_mean} − {factor(slope)} × {x_mean} = ", bold(short(intercept))),
            formula(f"h({x}) = {short(intercept)} + {factor(slope)} × {x} = ", bold(short(intercept + slope * x))),
            line.cost_arithmetic("The cost comes from the error h − y of each point."),
        )

    @cached_property
    def _line(self) -> Line:
        x, y = np.array(self.points, dtype=float).T
        model = LinearRegression().fit(x[:, None], y)
        return Line.of(self.points, np.array([model.intercept_, *model.coef_]))

    @property
    def _means(self) -> list[float]:
        return [sum(values) / len(values) for values in zip(*self.points, strict=True)]

    @property
    def _deviations(self) -> tuple[Floats, Floats]:
        """x − x̄ and y − ȳ."""
        x, y = np.array(self.points, dtype=float).T
        return x - x.mean(), y - y.mean()


@dataclass(frozen=True)
class DescentStepProblem:
    """`theta` starts with the intercept. `rate` is α."""

    title: ClassVar[str] = "Gradient descent"
    points: Points
    theta: tuple[int, int]
    rate: float

    @classmethod
    def make(cls, rng: RandomState, homework: bool = False) -> Self:
        """The gradient is whole, and it matters that both parameters move at once. J may rise, but stays below 10."""
        intercepts = (-2, 2, 4, 6) if homework else (-1, 1, 3, 5)
        while True:
            xs, errors = pick(rng, _THREE_XS), rng.randint(-6, 7, size=3, dtype="int64").tolist()
            sums = sum(errors), sum(error * x for error, x in zip(errors, xs, strict=True))
            if any(total % 3 or not total for total in sums) or abs(sums[0]) == abs(sums[1]):
                continue
            g0, g1 = (total // 3 for total in sums)
            b, w, rate = pick(rng, intercepts), pick(rng, (-2, -1, 1, 2, 3)), pick(rng, (5, 10, 20))  # in hundredths
            points = tuple((x, b + w * x - error) for x, error in zip(xs, errors, strict=True))
            before = sum((100 * error) ** 2 for error in errors)
            after = sum((100 * error - rate * (g0 + g1 * x)) ** 2 for x, error in zip(xs, errors, strict=True))
            order_matters = rate**2 * min(abs(g0), abs(g1)) * sum(xs) >= 600
            moderate = all(30_000 < squares < 590_000 for squares in (before, after)) and abs(after - before) > 6_000
            if order_matters and moderate and 100 * b != rate * g0 and 100 * w != rate * g1:
                return cls(points, (b, w), rate / 100)

    def question(self) -> Html:
        b, w = map(number, self.theta)
        return join(
            _setting(self.points),
            paragraph(
                f"Start from θ₀\u00a0=\u00a0{b} and θ₁\u00a0=\u00a0{w}. Find the cost and its gradient: the "
                "derivatives ∂J/∂θ₀ and ∂J/∂θ₁. Then take one step of gradient descent on all the points, with the "
                f"learning rate α\u00a0=\u00a0{number(self.rate)}, and find the new cost."
            ),
        )

    def parts(self) -> list[Part]:
        before, after = self._lines
        old_cost = (before.cost, "That is the cost before the step. Find the errors again, with the new θ₀ and θ₁.")
        return [
            Number("Cost J before the step", before.cost, before.cost_slips()),
            *map(self._derivative, (0, 1)),
            *map(self._new_parameter, (0, 1)),
            Number("Cost J after the step", after.cost, [old_cost, *after.cost_slips()]),
        ]

    def hints(self) -> list[Html]:
        return [
            paragraph("For each point, find the prediction h and the error h − y. Keep the sign of each error."),
            join(
                paragraph("Each derivative is a mean over the points. The 2 in 2m cancels when you differentiate."),
                formula("∂J/∂θ₀ = ", fraction("Σ (h − y)", "m"), " and ∂J/∂θ₁ = ", fraction("Σ (h − y)·x", "m")),
            ),
            join(
                paragraph("Find both derivatives before you change θ₀ or θ₁. Then move each against its derivative."),
                *(formula(f"new {name} = {name} − α·∂J/∂{name}") for name in _THETAS),
            ),
            paragraph("The new line has new errors, and they give the new cost. If α is too large, the cost rises."),
        ]

    def solution(self) -> Html:
        (before, after), m = self._lines, len(self.points)
        errors = list(map(factor, before.errors))
        products = (f"{error} × {factor(x)}" for error, (x, _) in zip(errors, self.points, strict=True))
        sums = " + ".join(errors), " + ".join(products)
        derivatives, steps = [], []
        for name, top, old, slope, new in zip(_THETAS, sums, before.theta, before.gradient, after.theta, strict=True):
            derivatives.append(formula(f"∂J/∂{name} = ", fraction(top, m), " = ", bold(short(slope))))
            step = f"{short(old)} − {number(self.rate)} × {factor(slope)}"
            steps.append(formula(f"new {name} = {step} = ", bold(short(new))))
        rose = after.cost > before.cost
        return join(
            before.cost_arithmetic("First find the error h − y of each point."),
            *derivatives,
            paragraph("Both parameters move at once, each by −α times its derivative."),
            *steps,
            after.cost_arithmetic("The new line has new errors."),
            note("The cost rose, so this α is too large for these points." if rose else "The step lowered the cost."),
        )

    @cached_property
    def _lines(self) -> tuple[Line, Line]:
        """Before the step and after it."""
        before = Line.of(self.points, np.array(self.theta, dtype=float))
        return before, Line.of(self.points, before.theta - self.rate * before.gradient)

    def _derivative(self, j: int) -> Number:
        gradient = self._lines[0].gradient.tolist()
        slips = [
            (-gradient[j], "That has the wrong sign. The error is h − y, not y − h."),
            (gradient[j] * len(self.points), "That is only the sum over the points. Divide it by m."),
            (gradient[j] / 2, "That divides by 2m. The 2 cancels when you differentiate the square, so divide by m."),
            (gradient[1 - j], "That is the other derivative. Multiply each error by its x for θ₁, but not for θ₀."),
        ]
        return Number(f"∂J/∂{_THETAS[j]}", gradient[j], slips)

    def _new_parameter(self, j: int) -> Number:
        (before, after), name, other = self._lines, _THETAS[j], _THETAS[1 - j]
        old, slope = self.theta[j], float(before.gradient[j])
        other_moved = Line.of(self.points, np.where(np.arange(2) == j, before.theta, after.theta))
        slips = [
            (old + self.rate * slope, f"That moves {name} the wrong way. Subtract α·∂J/∂{name}, and check the signs."),
            (old - slope, "That leaves out the learning rate α."),
            (
                old - self.rate * float(other_moved.gradient[j]),
                f"That uses the new {other} in ∂J/∂{name}. Find both derivatives first, and then change θ₀ and θ₁.",
            ),
        ]
        return Number(f"New {name}", float(after.theta[j]), slips)
