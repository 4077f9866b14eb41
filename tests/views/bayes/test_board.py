import numpy as np
import pytest

from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.views.bayes.board import bayes_frame, edge_bells, ellipses
from iaa_core.views.fitted import Fitted


@pytest.mark.parametrize("kind", [NaiveBayes, GaussianBayes])
def test_ellipses_lie_one_and_two_standard_deviations_out(kind):
    points = generate("moons")
    rings = [mark.paths[0] for mark in ellipses(kind().fit(points.xy, points.labels))]
    for label in (0, 1):
        own = points.xy[points.labels == label]
        covariance = np.cov(own.T) * (np.eye(2) if kind is NaiveBayes else 1)
        for radius in (1, 2):
            offsets = rings[2 * label + radius - 1] - own.mean(axis=0)
            assert (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1) == pytest.approx(radius**2)


def test_each_edge_bell_peaks_at_its_mean():
    points = generate("blobs")
    marks = edge_bells(NaiveBayes().fit(points.xy, points.labels), Box(-50, 50, -50, 50))
    across, up = (mark.paths[0] for mark in marks[:2])
    peaks = across[across[:, 1].argmax(), 0], up[up[:, 0].argmax(), 1]
    assert peaks == pytest.approx(points.xy[points.labels == 0].mean(axis=0))


@pytest.mark.parametrize("kind", [NaiveBayes, GaussianBayes])
@pytest.mark.parametrize("scale", [1e-200, 1e-9, 1, 1e90])
@pytest.mark.parametrize(("n", "classes", "flat"), [(2, 2, False), (24, 12, False), (20, 20, True), (30, 3, True)])
def test_awkward_points_get_a_finite_frame_with_literal_names(kind, scale, n, classes, flat):
    xy = np.random.default_rng(0).normal(size=(n, 2)) * [scale, 0 if flat else scale]
    points = Points(xy, np.arange(n) % classes, tuple(f"<b>{c}" for c in range(classes)), ("<i>", "y"), Box.around(xy))
    frame = bayes_frame(Fitted(points, kind().fit(xy, points.labels), {}))
    assert all(np.isfinite(path).all() for mark in frame.marks for path in mark.paths)
    assert np.isfinite(frame.regions.confidence).all()
    assert "&lt;b&gt;1" in frame.panels[0].content
    assert "<i>" not in frame.panels[0].content
    assert "nan" not in frame.panels[0].content
