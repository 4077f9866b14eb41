import numpy as np
import pytest
from scipy.optimize import linprog

from iaa_core.data.generators import GENERATORS, generate
from iaa_core.errors import DataError

# Links that have been shared hold only the arguments. If one of these changes, those links open other points.
FROZEN = {
    "blobs": "bb682aaa4404743b21bdbf08",
    "moons": "5a8089f6d4651746e4fd32f8",
    "circles": "9cc7a8a1f3487f2bee6afa98",
    "xor": "2f7d60aacd5242cc7b73b7c0",
    "spirals": "59f1e9f1b956687fe3c20f31",
    "diagonal": "7f02cd8126a6ce8ca432a64a",
    "checkerboard": "5447a70da1a70f1d9d6e8311",
    "unbalanced": "25c6bf7bab315278482f7de7",
    "outlier": "cf961da634b3dd5bbb99351a",
}


def separable(xy, labels):
    signs = (2 * labels - 1)[:, None]
    return linprog(
        [0, 0, 0], -signs * np.column_stack([xy, np.ones(len(xy))]), -np.ones(len(xy)), bounds=(None, None)
    ).success


@pytest.mark.parametrize("key", GENERATORS)
def test_the_points_never_change(key):
    assert generate(key, 200, 0.2, 3).digest == FROZEN[key]


@pytest.mark.parametrize("key", GENERATORS)
def test_size_adds_points_and_noise_moves_them(key):
    points = generate(key)
    assert np.array_equal(generate(key, 500).xy[:200], points.xy)
    assert 0 < np.abs(generate(key, noise=0.21).xy - points.xy).max() < 0.15
    assert not np.array_equal(generate(key, seed=1).xy, points.xy)
    assert np.abs(generate(key, 3000, 1.0).xy).max() < 5
    assert len(generate(key, 10).present) == len(points.classes)


@pytest.mark.parametrize("seed", range(5))
def test_what_a_line_can_separate(seed):
    diagonal, outlier, xor = (generate(key, noise=0.1, seed=seed) for key in ("diagonal", "outlier", "xor"))
    assert separable(diagonal.xy, diagonal.labels)
    assert separable(outlier.xy[1:], outlier.labels[1:])
    assert not separable(xor.xy, xor.labels)


@pytest.mark.parametrize("arguments", [("squares",), ("moons", 0), ("moons", 9, np.nan), ("moons", 9, 0.2, -1)])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(DataError):
        generate(*arguments)
