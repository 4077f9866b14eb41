import numpy as np
import pytest

from iaa_core.views.camera import camera


@pytest.mark.parametrize("turn", [-150, -30, 0, 100])
@pytest.mark.parametrize("tilt", [-40, 0, 15, 70])
def test_the_near_side_follows_a_drag(turn, tilt):
    eye = camera(turn, tilt)
    np.testing.assert_allclose(eye @ eye.T, np.eye(3), atol=1e-12)
    nearest = eye[:, 2]
    assert (nearest @ camera(turn + 5, tilt))[0] > 0.01
    assert (nearest @ camera(turn, tilt + 5))[1] > 0.01


def test_from_above_it_sees_the_board():
    np.testing.assert_allclose([1, 2, 3] @ camera(0, 90), [1, -2, 3])
