"""The rows along one numeric attribute, with the places where a test cuts it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from iaa_core.arrays import Floats, Ints
from iaa_core.trees.wording import threshold_text
from iaa_core.views import palette
from iaa_core.views.markers import markers
from iaa_core.views.markup import Html

_WIDTH, _EDGE, _LANE = 480, 30, 18


def number_line(values: Floats, labels: Ints, thresholds: Sequence[float]) -> Html:
    """Each class has a lane of its own, so that rows with the same value do not hide one another."""
    low, high, floor = values.min(), values.max(), _LANE * (int(labels.max()) + 1) + 8

    def across(value: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(value, dtype=float), [low, high], [_EDGE, _WIDTH - _EDGE]))

    parts = [f'<path class="iaa-axis" d="M0 {floor}H{_WIDTH}" stroke="currentColor" opacity="0.45"/>']
    for k in np.unique(labels).tolist():
        xs = across(values[labels == k])
        spots = np.column_stack([xs, np.full(len(xs), _LANE * k + 12)])
        parts.append(markers(spots, palette.marker(k), palette.colour(k), 6))
    parts += [
        f'<path d="M{across(at):.1f} 0V{floor + 4}" stroke="{palette.ACCENT}" stroke-width="2.5"/>' for at in thresholds
    ]
    parts += [f'<text x="{across(end):.1f}" y="{floor + 19}">{threshold_text(end)}</text>' for end in (low, high)]
    return Html(
        f'<svg class="iaa-trees-line" viewBox="0 0 {_WIDTH} {floor + 24}" role="img" fill="currentColor" '
        f'font-size="16" text-anchor="middle" aria-label="The rows and the thresholds">{"".join(parts)}</svg>'
    )
