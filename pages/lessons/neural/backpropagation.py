"""One example forward and backward through a small network, and then the step."""

from __future__ import annotations

import numpy as np

from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider, Values, log_steps, steps
from iaa_core.formatting import number
from iaa_core.neural import backprop
from iaa_core.neural.one_example import Trip
from iaa_core.views.chart import Axis, Series, chart
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, stats
from iaa_core.views.neural import trip as views
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

SIZES = (2, 2, 1)
MOST_STEPS = 40
FIRST_WEIGHTS = (0.5, -0.4, 0.3, 0.8, 0.1, -0.2, 0.7, -0.6, -0.3)
_STAGES = {1: "1 forward", 2: "2 backward", 3: "3 gradients", 4: "4 the step"}
CONTROLS: tuple[Control, ...] = (
    Slider("stage", "Stage", 1, tuple(_STAGES), names=_STAGES),
    Slider("steps", "Steps taken", 0, range(MOST_STEPS + 1), play=True),
    Slider("rate", "Learning rate η", 1.0, log_steps(0.1, 10)),
    Slider("x1", "Input x₁", 1.0, steps(-2, 2, 0.5), group="The example"),
    Slider("x2", "Input x₂", 0.5, steps(-2, 2, 0.5), group="The example"),
    Choice("target", "Target y", "1", {"0": "0", "1": "1"}, group="The example"),
)


@cached
def descent(x1: float, x2: float, target: float, rate: float) -> list[Trip]:
    """The example's trip at the start and after each step."""
    trips = [Trip.of(SIZES, np.array(FIRST_WEIGHTS), np.array([x1, x2]), target)]
    for _ in range(MOST_STEPS + 1):
        trips.append(trips[-1].stepped(rate))
    return trips


def render(values: Values) -> Frame:
    stage, taken, rate = values["stage"], values["steps"], values["rate"]
    trips = descent(values["x1"], values["x2"], float(values["target"]), rate)
    trip = trips[taken]
    figures = [("Target y", number(trip.target)), ("Error E", number(trip.error, 4))]
    shown = trip
    if stage == 1:
        title, working = "Forward: from the inputs to the error", views.forward_arithmetic(trip)
    elif stage == 2:
        title, working = "Backward: sharing out the blame", views.backward_arithmetic(trip)
    elif stage == 3:
        title, working = "Every gradient, checked", views.gradient_table(trip)
    else:
        title, shown = "The step downhill", trips[taken + 1]
        errors = Series(range(len(trips)), [each.error for each in trips])
        curve = chart([errors], Axis("Steps", whole=True), Axis("E", (0, trips[0].error)), cursor=taken + 1, height=130)
        working = join(views.step_table(trip, rate), curve)
        figures.append(("E after the step", number(shown.error, 4)))
    diagram = join(stats(*figures), views.trip_diagram(shown, backward=stage in (2, 3)))
    heading = "The network after the step" if stage == 4 else "The network"
    return Frame(panels=[Panel(diagram, heading), Panel(working, title, "working")])


TAB = Tab(
    "Backpropagation",
    "neural.backpropagation",
    "Backpropagation is the chain rule, run from the error back towards the inputs. It tells each weight how much the "
    "error depends on it, and a small step the other way lowers the error. **Go through the four stages**, then play "
    "the steps.",
    Sheet(render, CONTROLS),
    code=[backprop.forward, backprop.backward, backprop.gradient],
)
