"""What each hidden unit has learnt: its output over the board, as a thumbnail."""

from __future__ import annotations

import base64
import io

import numpy as np
from PIL import Image, ImageColor

from iaa_core.arrays import Floats
from iaa_core.data.points import Box
from iaa_core.neural import NeuralNetwork
from iaa_core.views import palette, regions
from iaa_core.views.markup import Html, join

_PIXELS, _GAP, _SHADES = 28, 3, 15
_RANGES = {"tanh": (-1.0, 1.0), "sigmoid": (0.0, 1.0)}


def strengths(model: NeuralNetwork, view: Box) -> list[Floats]:
    """For each layer, (units, rows, columns) from 0 to 1, top row first. A ReLU is measured against its own peak."""
    layers = []
    for outputs in model.hidden_outputs(regions.grid(view, _PIXELS)):
        low, high = _RANGES.get(model.activation, (0.0, np.maximum(outputs.max(axis=0), 1e-300)))
        layers.append(((outputs - low) / (high - low)).T.reshape(-1, _PIXELS, _PIXELS)[:, ::-1])
    return layers


def unit_thumbnails(model: NeuralNetwork, view: Box) -> Html:
    """One strip for each hidden layer. A strip is one small image, which keeps a frame light."""
    layers = strengths(model, view)
    across = 16 if len(layers) > 2 and len(layers[0]) > 8 else 8
    strip = Html(
        '<div class="iaa-neural-layer"><span>Layer {0}</span>'
        '<img alt="The outputs of the {1} units of layer {0} over the board" src="data:image/png;base64,{2}"'
        ' style="max-width:{3}em;aspect-ratio:{4}/{5}"></div>'
    )
    widest = 26 if len(layers) * len(layers[0]) <= 24 or across == 16 else 24
    return join(
        *(
            strip.format(i + 1, len(units), _png(units, across), widest, across, -(-len(units) // across))
            for i, units in enumerate(layers)
        )
    )


def _png(units: Floats, across: int) -> str:
    """One colour whose opacity is the strength, so that it reads on either theme. Shade 0 is the gap."""
    shades = (1 + np.rint(units * (_SHADES - 1))).astype(np.uint8)
    tiles = np.pad(shades, [(0, -len(units) % across), (0, _GAP), (0, _GAP)])
    side = _PIXELS + _GAP
    image = Image.fromarray(tiles.reshape(-1, across, side, side).swapaxes(1, 2).reshape(-1, across * side))
    image.putpalette(ImageColor.getrgb(palette.ACCENT) * (_SHADES + 1))
    file = io.BytesIO()
    image.save(file, "PNG", transparency=bytes([0, *np.linspace(24, 255, _SHADES).astype(int).tolist()]))
    return base64.b64encode(file.getvalue()).decode()
