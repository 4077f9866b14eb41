"""Something to look at that can also be taken away."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go

from iaa_core.views.chart import Chart
from iaa_core.views.frame import Panel
from iaa_core.views.heat_map import HeatMap


@dataclass(frozen=True)
class Exhibit:
    """The `panel` may show only a part. The other forms are whole, and are made only when somebody asks for them."""

    panel: Panel
    table: Callable[[], pd.DataFrame] | None = None  # its numbers, unrounded and without an index
    figure: Callable[[], go.Figure] | None = None
    svg: Callable[[], str] | None = None  # a file that needs no style sheet, for a diagram that Plotly cannot draw


@dataclass(frozen=True)
class Plot:
    """A chart at rest. A page shows its `figure` beside the live view, and a slide shows its `panel`."""

    chart: Chart | HeatMap
    name: str
    title: str = ""

    @cached_property
    def figure(self) -> go.Figure:
        return self.chart.figure()

    @property
    def panel(self) -> Panel:
        return Panel(self.chart.html(), self.title, self.name)


class Section(NamedTuple):
    """A part of a report: plain sentences, and then what they are about."""

    title: str
    sentences: Sequence[str]
    exhibits: Sequence[Exhibit]
