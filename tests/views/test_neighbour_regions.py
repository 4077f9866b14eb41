import numpy as np
import pytest

from iaa_core.data.generators import generate
from iaa_core.neighbours import NearestNeighbours
from iaa_core.terms import PLAIN, Terms
from iaa_core.views.neighbours.regions import vote_regions
from iaa_core.views.regions import grid
from tests.views.trees.test_features import inside


@pytest.mark.parametrize("terms", [PLAIN, Terms(degree=3)])
@pytest.mark.parametrize(("shape", "k"), [("moons", 1), ("moons", 5), ("blobs", 1), ("blobs", 15)])
def test_the_regions_are_those_of_asking_every_position(shape, k, terms):
    points = generate(shape, 200, 0.8, k)
    model = NearestNeighbours(k).fit(terms.of(points.xy), points.labels)
    regions, positions = vote_regions(model, points.view, 200, terms), grid(points.view, 201)
    votes = model.predict_proba(terms.of(positions))
    assert (regions.confidence.ravel() != votes.max(axis=1)).mean() < 0.002
    some = np.flatnonzero((np.abs(positions) < np.abs(positions).max(axis=0)).all(axis=1) & (votes.max(axis=1) > 0.5))[
        ::7
    ]
    for label, rings in regions.outlines.items():
        assert (inside(rings, positions[some]) != (votes[some].argmax(axis=1) == label)).mean() < 0.002
