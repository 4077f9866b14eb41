import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from iaa_core.data.points import Box, Points
from iaa_core.neighbours import NearestNeighbours
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Label, Lines, Rings
from iaa_core.views.neighbours.board import neighbours_frame

RNG = np.random.default_rng(0)
X, Y, QUERIES = RNG.normal(size=(80, 2)) * [1, 30], RNG.integers(0, 3, 80), RNG.normal(size=(200, 2)) * [1, 30]


@pytest.mark.parametrize("k", [1, 4, 15])
def test_votes_agree_with_scikit_learn(k):
    ours, theirs = NearestNeighbours(k).fit(X, Y), KNeighborsClassifier(k).fit(X, Y)
    assert ours.predict_proba(QUERIES) == pytest.approx(theirs.predict_proba(QUERIES))
    assert (ours.predict(QUERIES) == theirs.predict(QUERIES)).all()


def test_left_out_errors_agree_with_leave_one_out():
    errors = NearestNeighbours(k=8).fit(X[:30], Y[:30]).left_out_errors()
    scores = [cross_val_score(KNeighborsClassifier(k), X[:30], Y[:30], cv=LeaveOneOut()).mean() for k in (1, 4, 7)]
    assert 1 - errors[::3] == pytest.approx(scores)
    assert len(NearestNeighbours(k=4).fit(np.ones((20, 2)), Y[:20]).left_out_errors()) == 3


def test_more_neighbours_than_rows_is_a_majority_vote():
    model = NearestNeighbours(k=9).fit([[0], [1], [9]], list("aab"))
    assert model.predict([[9]]).tolist() == ["a"]
    assert "every row votes" in model.notes_[0]


def test_hovering_rings_the_true_neighbours_inside_their_ellipse():
    points = Points(X, Y, ("<b>", "B", "C"), view=Box.around(X))
    frame = neighbours_frame(Fitted(points, NearestNeighbours(7, standardise=True).fit(X, Y), {}))
    marks = frame.on_hover(0.5, 3.0)
    distances = np.linalg.norm((X - [0.5, 3.0]) / X.std(axis=0), axis=1)
    nearest = np.argsort(distances)[:7]
    assert next(mark for mark in marks if isinstance(mark, Rings)).xy == pytest.approx(X[nearest])
    ellipse = next(mark for mark in marks if isinstance(mark, Lines) and mark.dash == "dashed").paths[0]
    assert np.linalg.norm((ellipse - [0.5, 3.0]) / X.std(axis=0), axis=1) == pytest.approx(distances[nearest[-1]])
    tally = next(mark for mark in marks if isinstance(mark, Label)).text.split()[1::2]
    assert list(map(int, tally)) == [count for count in np.bincount(Y[nearest]) if count]
    assert "&lt;b&gt;" in frame.panels[0].content
