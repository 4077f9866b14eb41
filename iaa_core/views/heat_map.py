"""A grid of numbers, each coloured by its size. Like a `Chart`, it is drawn either for a panel or by Plotly."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from iaa_core.arrays import Floats
from iaa_core.views import palette
from iaa_core.views.chart import Axis
from iaa_core.views.figures import figure, literal
from iaa_core.views.markup import Html, table


@dataclass(frozen=True)
class HeatMap:
    """`values` has a column for each name of `x` and, from the top, a row for each name of `y`. NaN is a gap."""

    values: Floats
    x: Axis
    y: Axis
    form: str = ""  # how a value is written in its cell, such as ".1%"
    title: str = ""
    signed: bool = False  # whether the two signs have a colour each
    ringed: tuple[int, int] | None = None  # the column and row of a cell that Plotly outlines

    def html(self) -> Html:
        amounts = self.values - (0 if self.signed else np.nanmin(self.values))
        top = np.nanmax(np.abs(amounts)) or 1.0
        rows = [
            [name, *("–" if np.isnan(a) else tinted(a, top, format(v, self.form)) for a, v in zip(*row, strict=True))]
            for name, *row in zip(self.y.names, amounts, self.values, strict=True)
        ]
        return table([f"{self.y.title} ↓ {self.x.title} →", *self.x.names], rows)

    def figure(self) -> go.Figure:
        """The axes hold positions, because Plotly would merge equal names."""
        plot = figure(self.x.title, self.y.title, max(380, 110 + 22 * len(self.values)))
        plot.add_heatmap(
            z=[[None if np.isnan(value) else value for value in row] for row in self.values.tolist()],
            zmid=0 if self.signed else None,
            colorscale=[palette.CONTRAST, "#F4F5F9", palette.ACCENT] if self.signed else ["#EEEDFC", "#4A41C4"],
            showscale=not self.form,
            texttemplate=f"%{{z:{self.form}}}" if self.form else "",
            hovertemplate=f"%{{x}}, %{{y}}: %{{z:{self.form or '.3~r'}}}<extra></extra>",
            hoverongaps=False,
            xgap=2,
            ygap=2,
        )
        for drawn, axis in ((plot.layout.xaxis, self.x), (plot.layout.yaxis, self.y)):
            ticks = {"tickvals": list(range(len(axis.names))), "ticktext": list(map(literal, axis.names))}
            drawn.update(ticks, showgrid=False, zeroline=False, fixedrange=True)
        if self.ringed:
            x, y = self.ringed
            plot.add_shape(x0=x - 0.5, x1=x + 0.5, y0=y - 0.5, y1=y + 0.5, line={"color": palette.CONTRAST, "width": 4})
        title = {"text": literal(self.title), "font": {"size": 14}, "x": 0, "xref": "paper"}
        return plot.update_layout(title=title, yaxis_autorange="reversed")


def tinted(amount: float, top: float, text: str) -> Html:
    """A cell whose colour gives the amount's sign, and is strongest when its size is `top`."""
    colour, strength = palette.ACCENT if amount > 0 else palette.CONTRAST, round(110 * abs(amount) / top)
    return Html('<span class="iaa-models-tint" style="background:{}{:02x}">{}</span>').format(colour, strength, text)
