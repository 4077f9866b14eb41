"""Each example really shows what its sentences claim."""

import re

import pytest

from iaa_core.controls import resolve
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from pages.lessons.trees import plane_limits as plane
from pages.lessons.trees import table_limits as table
from tests.views.trees.reading import read


def text(render, controls, *points, **values):
    return read(render(*points, resolve(controls, values)).panels[-1].content)


def figures(words):
    return [float(figure) for figure in re.findall(r"([\d.]+)%", words)]


def test_the_identifier_fools_gain():
    trapped = text(table.identifier_frame, table.IDENTIFIER)
    assert "Tid, 10 ways|0.881|0.265|" in trapped
    assert "No, with probability 0.7" in trapped
    for values in ({"criterion": "gain-ratio"}, {"tid": False}):
        assert "Yes, with probability 1" in text(table.identifier_frame, table.IDENTIFIER, **values)


def test_a_minimum_gain_stops_parity():
    assert "Leaves16Rows right100%" in text(table.parity_frame, table.PARITY, bits=4)
    assert "Leaves1Rows right50%" in text(table.parity_frame, table.PARITY, min_gain=0.001)


@pytest.mark.parametrize("slanted", [False, True])
def test_one_slanting_column_replaces_the_staircase(slanted):
    words = text(plane.diagonal_frame, plane.DIAGONAL, plane.DIAGONAL_EXAMPLES["Diagonal"], slanted=slanted)
    assert int(re.search(r"x and y\|(\d+)", words)[1]) > 12
    assert "x + y|2|100.0%|" in words


@pytest.mark.parametrize("draw", [1, 8])
def test_forests_disagree_less_than_trees(draw):
    trees, forests = figures(text(plane.instability_frame, plane.INSTABILITY, draw=draw))
    assert forests < trees / 2


def test_weights_find_the_rare_class_at_the_price_of_the_common_one():
    found = figures(text(plane.unbalanced_frame, plane.UNBALANCED, plane.UNBALANCED_EXAMPLES["Unbalanced"]))
    assert found[1] < found[0]
    assert found[3] > found[2] + 30


def test_an_empty_board_gets_a_hint():
    with pytest.raises(DataError, match="add points"):
        text(plane.unbalanced_frame, plane.UNBALANCED, Points.empty())


def test_pca_rescues_a_tree_only_from_quiet_noise():
    training, _, plain, reduced = figures(text(table.noise_frame, table.NOISE))
    assert (training, plain < 60, reduced > 90) == (100, True, True)
    assert figures(text(table.noise_frame, table.NOISE, columns=0))[2] > 90
    assert figures(text(table.noise_frame, table.NOISE, spread=1.0))[3] < 60


def test_depth_does_not_help_beyond_the_data():
    inside, beyond = re.search(
        r"data([\d.]+)Beyond it([\d.]+)", text(table.regression_frame, table.REGRESSION, depth=8)
    ).groups()
    assert float(inside) < 0.5 < 1.5 < float(beyond)
