"""The same SVM on two, three and four features of the iris table: a line, a plane and a hyperplane."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.cache import cached
from iaa_core.controls import Control, Slider, Values
from iaa_core.data.builtin import load_table
from iaa_core.data.points import DRAWING_AREA, Box
from iaa_core.formatting import number
from iaa_core.linear import SVM
from iaa_core.linear.smo import smo
from iaa_core.linear.svm import PlainSVM
from iaa_core.views import palette, regions
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.linear.arithmetic import linear_sum
from iaa_core.views.linear.space import MESH, Landscape, landscape_picture
from iaa_core.views.markup import Html, chip, formula, table
from iaa_core.views.neural.worked import indexed
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.svm.figures.common import centred

SPECIES = ("setosa", "versicolor")
_SHAPES = {
    2: "A line",
    3: "A plane. The height is x₃, the petal length. Drag to turn it.",
    4: "A hyperplane: no picture, but the same arithmetic",
}
_DEGREES = {angle: f"{number(angle)}°" for angle in range(-180, 181, 5)}
CONTROLS: tuple[Control, ...] = (
    Slider("features", "Features n", 2, tuple(_SHAPES)),
    Slider("turn", "Turn", 100, range(-180, 181, 5), names=_DEGREES),
    Slider("tilt", "Tilt", 15, range(0, 91, 5), names=_DEGREES),
)


@cached
def trained(features: int) -> tuple[Floats, Ints, SVM]:
    iris = load_table("iris")
    chosen = iris.y.isin(SPECIES)
    X, y = iris.X[chosen].to_numpy(float)[:, :features], np.asarray(iris.y[chosen] == SPECIES[1], np.intp)
    return X, y, PlainSVM(100.0).fit(X, y)


def dimensions_frame(values: Values) -> Frame:
    n = values["features"]
    X, y, model = trained(n)
    w, b = model.coef_[0], float(model.intercept_[0])
    if n == 2:
        drawn = _line(X, y, w, b)
    elif n == 3:
        drawn = landscape_picture(_landscape(X, y, w, b), values["turn"], values["tilt"])
    else:
        drawn = _scores(X, y, model)
    equation = formula("Boundary: ", linear_sum(w.round(2), round(b, 2), indexed("x", n)), " = 0")
    return Frame(panels=[Panel(centred(drawn, equation), _SHAPES[n])])


def _line(X: Floats, y: Ints, w: Floats, b: float) -> Html:
    box = Box.around(X)
    series = [
        Series(X[y == k, 0], X[y == k, 1], name, palette.colour(k), "dots", palette.marker(k))
        for k, name in enumerate(SPECIES)
    ]
    series += [Series(line[:, 0], line[:, 1]) for line in regions.straight_line(box, w, b)]
    axes = Axis("x₁: sepal length", (box.left, box.right)), Axis("x₂: sepal width", (box.bottom, box.top))
    return Chart(series, *axes, height=270).html()


def _landscape(X: Floats, y: Ints, w: Floats, b: float) -> Landscape:
    """The picture wants the first two features between −5 and 5, so the plane is rescaled with them."""
    centre, scale = np.append((X.min(axis=0) + X.max(axis=0))[:2] / 2, 0), np.append(np.ptp(X, axis=0)[:2] / 9, 1)
    floor = np.column_stack([regions.grid(DRAWING_AREA, MESH), np.zeros(MESH**2)])
    heights = 0.0, float(X[:, 2].max())
    return Landscape((X - centre) / scale, y, floor, [], w * scale, b + float(w @ centre), heights)


def _scores(X: Floats, y: Ints, model: SVM) -> Html:
    """Three flowers of each species, and the side of the hyperplane that each is on."""
    flowers = X[[row for k in (0, 1) for row in np.flatnonzero(y == k)[:3]]]
    rows = [
        [*(number(value, 1, fixed=True) for value in x), number(score, 2, fixed=True), chip(k, SPECIES[k])]
        for x, score, k in zip(flowers, model.decision_function(flowers), model.predict(flowers).tolist(), strict=True)
    ]
    return table([*indexed("x", 4), "w·x + b", "Prediction"], rows)


TAB = Tab(
    "Line, plane, hyperplane",
    "figures.dimensions",
    "The boundary w·x + b = 0 has one weight for each feature. **Add features**, and see what it becomes.",
    Sheet(dimensions_frame, CONTROLS),
    code=[SVM._fit, smo, SVM._pair_scores],
)
