import base64
import io
import re
from itertools import product

import numpy as np
import pytest
from PIL import Image

from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.neural.backprop import Layer
from iaa_core.neural.rule import Neuron
from iaa_core.views.fitted import Fitted
from iaa_core.views.neural.board import network_frame, perceptron_frame
from iaa_core.views.neural.cube import cut
from iaa_core.views.neural.units import arrangement, unit_thumbnails
from iaa_core.views.neural.wiring import wiring
from iaa_core.views.neural.worked import perceptron_update, weighted_sum

MOONS = generate("moons", 60)


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("scale", [1e-9, 1, 1e90])
@pytest.mark.parametrize("n_classes", [2, 3, 20])
def test_frames_for_any_classes_and_scale_keep_names_as_text(n_classes, scale, standardise):
    xy = np.random.default_rng(0).normal(size=(n_classes, 2)) * scale
    points = Points(xy, np.arange(n_classes), tuple(f"<u>{k}" for k in range(20)), ("<u>", "R&D"), Box.around(xy))
    for model, view in [(Perceptron, perceptron_frame), (NeuralNetwork, network_frame)]:
        fitted = model(epochs=5, standardise=standardise).fit(xy, points.labels)
        for epochs in (0, 5):
            frame = view(Fitted(points, fitted.replayed(epochs), {}))
            assert frame.regions.outlines
            assert "&lt;u&gt;" in frame.panels[0].content
            assert not re.search("<u>|nan", frame.panels[0].content)


@pytest.mark.parametrize("standardise", [False, True])
def test_the_perceptrons_lines_are_its_boundary_now_and_an_epoch_ago(standardise):
    model = Perceptron(standardise=standardise).fit(MOONS.xy, MOONS.labels)
    now, before = perceptron_frame(Fitted(MOONS, model.replayed(3), {})).marks
    for line, epochs in [(now, 3), (before, 2)]:
        np.testing.assert_allclose(model.replayed(epochs).class_scores(line.paths[0]), np.zeros((2, 2)), atol=1e-9)


def test_every_weight_is_drawn_and_the_negative_ones_are_dashed():
    rng = np.random.default_rng(0)
    layers = [Layer(rng.normal(size=shape), np.zeros((shape[0], 1))) for shape in [(16, 2), (16, 16), (1, 16)]]
    paths = re.findall(r"<path [^>]*stroke-opacity[^>]*>", wiring(layers, "xy", [(1, "B")], 200))
    weights = np.concatenate([layer.W.ravel() for layer in layers])
    assert len(paths) <= 10
    assert sum(path.count("M") for path in paths) == len(weights)
    assert sum(path.count("M") for path in paths if "dasharray" in path) == (weights < 0).sum()


def test_a_thumbnail_is_its_units_output_the_right_way_up():
    model = NeuralNetwork((3,), "sigmoid", epochs=20).fit(MOONS.xy, MOONS.labels)
    data = re.search('base64,([^"]*)', unit_thumbnails(model, MOONS.view))[1]
    opacity = np.array(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA"))[..., 3]
    top_left, bottom_left = model.hidden_outputs([[-5, 5], [-5, -5]])[0]
    side = len(opacity)  # of a thumbnail and its gap of two pixels
    np.testing.assert_allclose(opacity[[0, -3], ::side], 24 + 231 * np.array([top_left, bottom_left]), atol=10)


def test_thumbnails_use_their_room_and_never_leave_it():
    assert arrangement(2, 8)[1] > 4.5
    for layers, units in product(range(1, 5), range(1, 17)):
        across, side = arrangement(layers, units)
        assert layers * across * side <= 28.001
        assert -(-units // across) * side <= 16.001
        assert side > 2


def test_the_majority_plane_cuts_six_edges_of_the_cube():
    hexagon = cut(Neuron((0.3, 0.3, 0.3), 0.4))
    assert len(hexagon) == 6
    np.testing.assert_allclose(hexagon.sum(axis=1), 4 / 3)


def test_a_worked_update():
    text = perceptron_update(Neuron((0.2, -0.4), 0.1).learn((1, 2), 1, 0.1)).striptags()
    for line in ["0.2·1 + (−0.4)·2 − 0.1 = −0.7", "w₂ ← −0.4 + 0.1·2·2 = 0", "t ← 0.1 − 0.1·2 = −0.1"]:
        assert line in text
    assert weighted_sum(Neuron((-1.5, 2), 0.5), "ab") == "−1.5·a + 2·b − 0.5"
