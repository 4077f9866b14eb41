"""A perceptron's straight boundary beside a network's curved one, on the same points."""

from __future__ import annotations

from iaa_core.base import Classifier
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider, Values
from iaa_core.data.generators import GENERATORS, generate
from iaa_core.formatting import percent
from iaa_core.neural import NeuralNetwork, Perceptron, backprop
from iaa_core.views import regions
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, bold, paragraph
from iaa_core.views.thumbnails import thumbnail
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.neural.common import centred

CONTROLS: tuple[Control, ...] = (
    Choice("shape", "Points", "moons", {key: GENERATORS[key] for key in ("diagonal", "moons", "circles")}),
    Slider("units", "Hidden units", 6, range(1, 9)),
)


@cached
def boundary(shape: str, model: Classifier) -> Html:
    points = generate(shape, 120, noise=0.0 if shape == "diagonal" else 0.15)
    fitted = model.unfitted().fit(points.xy, points.labels)
    score = f"{percent(fitted.score(points.xy, points.labels), 0)} of these points right"
    return thumbnail(points, regions.model_areas(fitted, points.view), caption=score)


def boundaries_frame(values: Values) -> Frame:
    shape, network = values["shape"], NeuralNetwork((values["units"],), epochs=300, standardise=True)
    return Frame(
        panels=[
            Panel(_titled("A perceptron", boundary(shape, Perceptron(standardise=True))), name="perceptron"),
            Panel(_titled("With a hidden layer", boundary(shape, network)), name="network"),
        ]
    )


def _titled(title: str, picture: Html) -> Html:
    """On a slide, a panel's own title would stand far above a square picture."""
    return centred(paragraph(bold(title)), picture)


TAB = Tab(
    "Linear and nonlinear",
    "figures.boundaries",
    "A perceptron's boundary is straight. Hidden units let it bend. **Change the points** and the number of units.",
    Sheet(boundaries_frame, CONTROLS),
    code=[backprop.weighted_sums, backprop.forward],
)
