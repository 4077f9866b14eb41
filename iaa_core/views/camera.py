"""Looking at a 3-D picture, which sliders named "turn" and "tilt" rotate."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.views.markup import Html


def camera(turn: float, tilt: float) -> Floats:
    """position @ camera is how far right, how far down and how near a position is seen. The angles are in degrees.

    More turn moves the near side to the right and more tilt moves it down, as a hand that drags it would.
    Turn 0 and tilt 90 look straight down the third axis.
    """
    (cos, level), (sin, lean) = np.cos(np.radians([turn, tilt])), np.sin(np.radians([turn, tilt]))
    return np.array([[cos, -sin * lean, -sin * level], [-sin, -cos * lean, -cos * level], [0.0, -level, lean]])


def turnable(picture: Html) -> Html:
    """A drag on the picture moves the two sliders."""
    return Html('<div data-turn="turn" data-tilt="tilt">{}</div>').format(picture)
