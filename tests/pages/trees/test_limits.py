"""Each example really shows what its sentences claim."""

import re

import pytest

from iaa_core.controls import resolve
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from pages.trees.limits import diagonal, extrapolation, identifier, instability, noise, parity, unbalanced
from tests.views.trees.reading import read


def text(render, controls, *points, **values):
    return read(render(*points, resolve(controls, values)).panels[-1].content)


def figures(words):
    return [float(figure) for figure in re.findall(r"([\d.]+)%", words)]


def test_the_identifier_fools_gain():
    trapped = text(identifier.identifier_frame, identifier.CONTROLS)
    assert "Tid, 10 ways|0.881|0.265|" in trapped
    assert "No, with probability 0.7" in trapped
    for values in ({"criterion": "gain-ratio"}, {"tid": False}):
        assert "Yes, with probability 1" in text(identifier.identifier_frame, identifier.CONTROLS, **values)


def test_a_minimum_gain_stops_parity():
    assert "Leaves16Rows right100%" in text(parity.parity_frame, parity.CONTROLS, bits=4)
    assert "Leaves1Rows right50%" in text(parity.parity_frame, parity.CONTROLS, min_gain=0.001)


@pytest.mark.parametrize("slanted", [False, True])
def test_one_slanting_column_replaces_the_staircase(slanted):
    words = text(diagonal.diagonal_frame, diagonal.CONTROLS, diagonal.EXAMPLES["Diagonal"], slanted=slanted)
    assert int(re.search(r"x and y\|(\d+)", words)[1]) > 12
    assert "x + y|2|100.0%|" in words


@pytest.mark.parametrize("draw", [1, 8])
def test_forests_disagree_less_than_trees(draw):
    trees, forests = figures(text(instability.instability_frame, instability.CONTROLS, draw=draw))
    assert forests < trees / 2


def test_weights_find_the_rare_class_at_the_price_of_the_common_one():
    found = figures(text(unbalanced.unbalanced_frame, unbalanced.CONTROLS, unbalanced.EXAMPLES["Unbalanced"]))
    assert found[1] < found[0]
    assert found[3] > found[2] + 30


def test_an_empty_board_gets_a_hint():
    with pytest.raises(DataError, match="add points"):
        text(unbalanced.unbalanced_frame, unbalanced.CONTROLS, Points.empty())


def test_pca_rescues_a_tree_only_from_quiet_noise():
    training, _, plain, reduced = figures(text(noise.noise_frame, noise.CONTROLS))
    assert (training, plain < 60, reduced > 90) == (100, True, True)
    assert figures(text(noise.noise_frame, noise.CONTROLS, columns=0))[2] > 90
    assert figures(text(noise.noise_frame, noise.CONTROLS, spread=1.0))[3] < 60


def test_depth_does_not_help_beyond_the_data():
    inside, beyond = re.search(
        r"data([\d.]+)Beyond it([\d.]+)", text(extrapolation.regression_frame, extrapolation.CONTROLS, depth=8)
    ).groups()
    assert float(inside) < 0.5 < 1.5 < float(beyond)
