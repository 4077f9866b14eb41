"""The forms in which a curve of training, such as the loss in each epoch, is taken away."""

from __future__ import annotations

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from iaa_core.arrays import Floats, Ints
from iaa_core.views import palette
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.figures import figure
from iaa_core.views.frame import Panel


def curve_exhibit(panel: Panel, step: str, measure: str, curve: Floats | Ints, first: int) -> Exhibit:
    """`curve` has a value for each step, and the steps are numbered from `first`."""
    steps = np.arange(len(curve)) + first

    def drawn() -> go.Figure:
        mode = "lines" if len(curve) > 30 else "lines+markers"
        return figure(step, measure).add_scatter(x=steps, y=curve, mode=mode, line_color=palette.TRAINING, name=measure)

    return Exhibit(panel, table=lambda: pd.DataFrame({step: steps, measure: curve}), figure=drawn)
