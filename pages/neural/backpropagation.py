"""One example forward and backward through a small network, and then the step."""

from __future__ import annotations

import numpy as np

from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider, Values, log_steps, steps
from iaa_core.formatting import number
from iaa_core.neural import backprop
from iaa_core.neural.worked_example import WorkedExample
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, stats
from iaa_core.views.neural import backpropagation as views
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
def descent(x1: float, x2: float, target: float, rate: float) -> list[WorkedExample]:
    """The example's numbers at the start and after each step."""
    history = [WorkedExample.of(SIZES, np.array(FIRST_WEIGHTS), np.array([x1, x2]), target)]
    for _ in range(MOST_STEPS + 1):
        history.append(history[-1].stepped(rate))
    return history


def render(values: Values) -> Frame:
    stage, taken, rate = values["stage"], values["steps"], values["rate"]
    history = descent(values["x1"], values["x2"], float(values["target"]), rate)
    example = history[taken]
    figures = [("Target y", number(example.target)), ("Error E", number(example.error, 4))]
    shown = example
    if stage == 1:
        title, working = "Forward: from the inputs to the error", views.forward_arithmetic(example)
    elif stage == 2:
        title, working = "Backward: from the error to each unit", views.backward_arithmetic(example)
    elif stage == 3:
        title, working = "Every gradient, checked", views.gradient_table(example)
    else:
        title, shown = "The step that lowers the error", history[taken + 1]
        errors = Series(range(len(history)), [each.error for each in history])
        curve = Chart(
            [errors], Axis("Steps", whole=True), Axis("E", (0, history[0].error)), cursor=taken + 1, height=130
        ).html()
        working = join(views.step_table(example, rate), curve)
        figures.append(("E after the step", number(shown.error, 4)))
    diagram = join(stats(*figures), views.network_diagram(shown, backward=stage in (2, 3)))
    heading = "The network after the step" if stage == 4 else "The network"
    return Frame(panels=[Panel(diagram, heading), Panel(working, title, "working")])


TAB = Tab(
    "Backpropagation",
    "neural.backpropagation",
    "Backpropagation is the chain rule, run from the error back towards the inputs. It tells each weight how much the "
    "error depends on it, and a small step the other way lowers the error. **Go through the four stages**, then play "
    "the steps.",
    Sheet(render, CONTROLS),
    code=[backprop.forward, backprop.squared_error, backprop.backward, backprop.gradient, WorkedExample.stepped],
)
