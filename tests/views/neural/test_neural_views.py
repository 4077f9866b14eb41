import base64
import io
import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PIL import Image
from sklearn.metrics import log_loss

from iaa_core.cache import CACHE
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.jobs import finished
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.neural.backprop import Layer
from iaa_core.neural.rule import Neuron
from iaa_core.terms import FEATURES, Terms
from iaa_core.views.fitted import Fitted
from iaa_core.views.neural.board import network_frame, perceptron_frame
from iaa_core.views.neural.cube import cut
from iaa_core.views.neural.losses import held_out_losses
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
            assert not re.search("<u>|nan", re.sub('base64,[^"]*', "", frame.panels[0].content))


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


def fitted_on(terms, model, points=MOONS, unseen=None):
    return Fitted(points, model.fit(terms.of(points.xy), points.labels), {}, terms, unseen)


@pytest.mark.parametrize("terms", [Terms(("y",)), Terms(("x2", "siny")), Terms(FEATURES), Terms(degree=8)], ids=repr)
@pytest.mark.parametrize("points", [MOONS, generate("blobs", 60)], ids=["two classes", "three classes"])
@pytest.mark.parametrize(("kind", "view"), [(Perceptron, perceptron_frame), (NeuralNetwork, network_frame)])
def test_every_feature_is_named_and_the_regions_are_the_models(kind, view, points, terms):
    fitted = fitted_on(terms, kind(epochs=8, standardise=True), points)
    frame = view(fitted)
    assert all(re.search(rf">{name}<|\({name}\)", frame.panels[0].content) for name in fitted.names)
    assert "line" not in frame.legend + "".join(fitted.model.notes_)
    predictions = fitted.model.predict(fitted.X)
    for label, rings in frame.regions.outlines.items():
        assert np.mean([is_inside(xy, rings) for xy in points.xy] == (predictions == label)) > 0.95


def is_inside(xy, rings):
    """By the even-odd rule."""
    (x1, y1), (x2, y2) = (np.vstack([np.roll(ring, shift, axis=0) - xy for ring in rings]).T for shift in (0, 1))
    return np.sum(((y1 > 0) != (y2 > 0)) & ((x1 * y2 - x2 * y1) * (y2 - y1) > 0)) % 2 == 1


def test_the_perceptrons_bent_lines_are_its_boundary_now_and_an_epoch_ago():
    fitted = fitted_on(Terms(degree=2), Perceptron(epochs=3), generate("circles", 60, noise=0.5))
    for line, epochs in zip(perceptron_frame(fitted).marks, (3, 2), strict=True):
        sums = fitted.model.replayed(epochs).decision_function(fitted.terms.of(np.vstack(line.paths)))
        assert len(sums) > 20
        np.testing.assert_allclose(sums, 0, atol=0.02)


def test_long_names_of_features_give_way_to_x_and_y_and_stay_text():
    points = replace(MOONS, axes=("<u>petal length", "petal {width}"))
    content = network_frame(fitted_on(Terms(degree=3), NeuralNetwork(epochs=1), points)).panels[0].content
    assert ">x²y<" in content
    assert "x is “&lt;u&gt;petal length”, and y is “petal {width}”" in content


def test_each_unit_in_the_diagram_is_its_output_through_the_features():
    fitted = fitted_on(Terms(("x", "xy", "siny")), NeuralNetwork((3, 5), "sigmoid", epochs=20))
    images = re.findall('base64,([^"]*)', network_frame(fitted).panels[0].content)
    for data, outputs in zip(images, fitted.model.hidden_outputs(fitted.terms.of([[-5, 5]])), strict=True):
        opacity = np.array(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA"))[..., 3]
        np.testing.assert_allclose(opacity[:: opacity.shape[1], 0], 24 + 231 * outputs[0], atol=10)


def test_the_held_out_loss_is_drawn_or_offered():
    unseen = generate("moons", 40, seed=1)
    fitted = fitted_on(Terms(degree=2), NeuralNetwork(epochs=70), unseen=unseen)
    X = fitted.terms.of(unseen.xy)
    expected = [log_loss(unseen.labels, fitted.model.replayed(epoch).predict_proba(X)) for epoch in range(71)]
    np.testing.assert_allclose(held_out_losses(fitted), expected, rtol=1e-5)
    assert f"lowest at epoch {np.argmin(expected)}." in network_frame(fitted).panels[0].content
    assert "Hold out some points" in network_frame(replace(fitted, unseen=None)).panels[0].content


def test_the_held_out_loss_grows_with_the_training_and_is_not_worked_out_again_for_playing(monkeypatch):
    CACHE.clear()
    unseen, model = generate("moons", 40, seed=1), NeuralNetwork(epochs=200)
    whole = finished(model.fit_in_steps([(MOONS.xy, MOONS.labels)]))[0]
    expected = whole.losses_on(unseen.xy, unseen.labels)
    for so_far in list(model.fit_in_steps([(MOONS.xy, MOONS.labels)])):
        fitted = Fitted(MOONS, so_far.replayed(5), {}, unseen=unseen)
        np.testing.assert_allclose(held_out_losses(fitted), np.where(np.arange(201) > so_far.epochs, np.nan, expected))
        content = network_frame(fitted).panels[0].content
        assert "So far" in content
        assert not re.search(r"\bnan\b", content)
    held_out_losses(Fitted(MOONS, whole, {}, unseen=unseen))
    monkeypatch.delattr(NeuralNetwork, "losses_on")
    np.testing.assert_allclose(held_out_losses(Fitted(MOONS, whole.replayed(3), {}, unseen=unseen)), expected)


def test_the_largest_network_of_the_board_keeps_every_epoch():
    points = Points(MOONS.xy, np.arange(60) % 20, tuple("abcdefghijklmnopqrst"))
    fitted = fitted_on(Terms(degree=8), NeuralNetwork((16,) * 4, epochs=500, standardise=True), points, points)
    np.testing.assert_allclose(held_out_losses(fitted), fitted.model.losses_, atol=1e-3)


def test_the_majority_plane_cuts_six_edges_of_the_cube():
    hexagon = cut(Neuron((0.3, 0.3, 0.3), 0.4))
    assert len(hexagon) == 6
    np.testing.assert_allclose(hexagon.sum(axis=1), 4 / 3)


def test_a_worked_update():
    text = perceptron_update(Neuron((0.2, -0.4), 0.1).learn((1, 2), 1, 0.1)).striptags()
    for line in ["0.2·1 + (−0.4)·2 − 0.1 = −0.7", "w₂ ← −0.4 + 0.1·2·2 = 0", "t ← 0.1 − 0.1·2 = −0.1"]:
        assert line in text
    assert weighted_sum(Neuron((-1.5, 2), 0.5), "ab") == "−1.5·a + 2·b − 0.5"
