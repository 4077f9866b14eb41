"""What each hidden unit has learnt: its output over the board, as a thumbnail."""

from __future__ import annotations

import base64
import io
import math

import numpy as np
from PIL import Image, ImageColor

from iaa_core.arrays import Floats
from iaa_core.data.points import Box
from iaa_core.neural import NeuralNetwork
from iaa_core.views import palette, regions
from iaa_core.views.markup import Html, styled

_GAP, _SHADES = 2, 15
_WIDTH, _HEIGHT, _LARGEST = 28.0, 16.0, 8.0  # in em: the room for all the thumbnails, and for one
_RANGES = {"tanh": (-1.0, 1.0), "sigmoid": (0.0, 1.0)}


def strengths(model: NeuralNetwork, view: Box, pixels: int) -> list[Floats]:
    """For each layer, (units, rows, columns) from 0 to 1, top row first. A ReLU is measured against its own peak."""
    layers = []
    for outputs in model.hidden_outputs(regions.grid(view, pixels)):
        low, high = _RANGES.get(model.activation, (0.0, np.maximum(outputs.max(axis=0), 1e-300)))
        layers.append(((outputs - low) / (high - low)).T.reshape(-1, pixels, pixels)[:, ::-1])
    return layers


def arrangement(layers: int, units: int) -> tuple[int, float]:
    """How many of a layer's thumbnails go in a row so that they come out largest, and their side in em."""
    sides = {n: min(_WIDTH / layers / n, _HEIGHT / math.ceil(units / n), _LARGEST) for n in range(units, 0, -1)}
    across = max(sides, key=lambda n: (sides[n], units % n == 0))
    return across, sides[across]


def unit_thumbnails(model: NeuralNetwork, view: Box) -> Html:
    """The hidden layers from left to right. Each is one small image, which keeps a frame light."""
    across, side = arrangement(len(model.hidden), max(model.hidden))
    block = Html(
        '<div style="flex:0 1 {0:.1f}em">Layer {1}<img alt="The outputs of the {2} units of layer {1} over the board"'
        ' src="data:image/png;base64,{3}" style="aspect-ratio:{4}/{5}"></div>'
    )
    blocks = (
        block.format(across * side, i, len(units), _png(units, across), across, math.ceil(len(units) / across))
        for i, units in enumerate(strengths(model, view, round(9 * side)), 1)
    )
    return styled("iaa-neural-layers", *blocks)


def _png(units: Floats, across: int) -> str:
    """One colour whose opacity is the strength, so that it reads on either theme. Shade 0 is the gap."""
    shades = (1 + np.rint(units * (_SHADES - 1))).astype(np.uint8)
    tiles = np.pad(shades, [(0, -len(units) % across), (0, _GAP), (0, _GAP)])
    side = tiles.shape[-1]
    image = Image.fromarray(tiles.reshape(-1, across, side, side).swapaxes(1, 2).reshape(-1, across * side))
    image.putpalette(ImageColor.getrgb(palette.ACCENT) * (_SHADES + 1))
    file = io.BytesIO()
    image.save(file, "PNG", transparency=bytes([0, *np.linspace(24, 255, _SHADES).astype(int).tolist()]))
    return base64.b64encode(file.getvalue()).decode()
