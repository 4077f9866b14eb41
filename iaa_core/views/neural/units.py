"""What each hidden unit has learnt: its output over the board, as a small picture."""

from __future__ import annotations

import base64
import io
import math

import numpy as np
from PIL import Image, ImageColor

from iaa_core.arrays import Floats
from iaa_core.data.points import Box
from iaa_core.neural import NeuralNetwork
from iaa_core.terms import PLAIN, Terms
from iaa_core.views import palette, regions
from iaa_core.views.markup import Html, styled

_GAP, _SHADES = 2, 15
_WIDTH, _HEIGHT, _LARGEST = 28.0, 16.0, 8.0  # in em: the room for all the thumbnails, and for one
_RANGES = {"tanh": (-1.0, 1.0), "sigmoid": (0.0, 1.0)}


def strengths(model: NeuralNetwork, view: Box, pixels: int, terms: Terms = PLAIN) -> list[Floats]:
    """For each layer, (units, rows, columns) from 0 to 1, top row first. A ReLU is measured against its own peak."""
    layers = []
    for outputs in model.hidden_outputs(terms.of(regions.grid(view, pixels))):
        low, high = _RANGES.get(model.activation, (0.0, np.maximum(outputs.max(axis=0), 1e-300)))
        layers.append(((outputs - low) / (high - low)).T.reshape(-1, pixels, pixels)[:, ::-1])
    return layers


def arrangement(layers: int, units: int) -> tuple[int, float]:
    """How many of a layer's thumbnails go in a row so that they come out largest, and their side in em."""
    sides = {n: min(_WIDTH / layers / n, _HEIGHT / math.ceil(units / n), _LARGEST) for n in range(units, 0, -1)}
    across = max(sides, key=lambda n: (sides[n], units % n == 0))
    return across, sides[across]


def unit_thumbnails(model: NeuralNetwork, view: Box, terms: Terms = PLAIN) -> Html:
    """The hidden layers from left to right. Each is one small image, which keeps a frame light."""
    widest, side = arrangement(len(model.hidden), max(model.hidden))
    block = Html(
        '<div style="flex:0 1 {0:.1f}em">Layer {1}<img alt="The outputs of the {2} units of layer {1} over the board"'
        ' src="{3}" style="aspect-ratio:{4}/{5}"></div>'
    )
    blocks = []
    for i, units in enumerate(strengths(model, view, round(9 * side), terms), 1):
        across = min(widest, len(units))
        rows = math.ceil(len(units) / across)
        blocks.append(block.format(across * side, i, len(units), tiled(units, across), across, rows))
    return styled("iaa-neural-layers", *blocks)


def tiled(units: Floats, across: int, gap: int = _GAP) -> str:
    """The address of a PNG with the units in rows, and so many clear pixels to the right of and below each.

    It has one colour whose opacity is the strength, so that it reads on either theme.
    """
    pixels, side = units.shape[-1], units.shape[-1] + gap
    tiles = np.zeros((len(units) + -len(units) % across, side, side), np.uint8)  # shade 0 is the gap
    tiles[: len(units), :pixels, :pixels] = 1 + np.rint(units * (_SHADES - 1))
    image = Image.fromarray(tiles.reshape(-1, across, side, side).swapaxes(1, 2).reshape(-1, across * side))
    image.putpalette(ImageColor.getrgb(palette.ACCENT) * (_SHADES + 1))
    file = io.BytesIO()
    image.save(file, "PNG", transparency=bytes([0, *np.linspace(24, 255, _SHADES).astype(int).tolist()]))
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
