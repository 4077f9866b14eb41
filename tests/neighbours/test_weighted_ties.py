import numpy as np

from iaa_core.neighbours import NearestNeighbours


def test_a_tie_of_weighted_votes_goes_to_the_first_class():
    """If every row votes, balanced classes tie exactly."""
    for first in range(1, 25):
        for second in range(1, 25):
            y = np.repeat([0, 1], [first, second])
            model = NearestNeighbours(len(y), class_weight="balanced").fit(np.arange(len(y))[:, None], y)
            assert model.predict([[0.3]]).tolist() == [0]
