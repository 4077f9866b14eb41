from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from iaa_core import cross_validate
from iaa_core.data.points import Box, Points
from iaa_core.neighbours import NearestNeighbours
from iaa_core.neighbours.fast.search import Index
from iaa_core.neighbours.model import distances_to, k_nearest, vote
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Label, Lines, Rings
from iaa_core.views.neighbours.board import neighbours_frame
from iaa_core.views.palette import glyph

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


def lattice(seed, rows, side=4, columns=3):
    """Whole numbers, so that many rows are identical and many more are equally far apart."""
    random = np.random.RandomState(seed)
    return random.randint(0, side, (rows, columns)), random.randint(0, 3, rows)


@given(seed=st.integers(0, 999), k=st.integers(1, 6))
def test_tied_rows_get_their_mean_vote_over_every_order_of_the_table(seed, k):
    rows, labels = lattice(seed, 6, side=2)
    squares, votes = (rows**2).sum(axis=1), dict.fromkeys(sorted(set(labels)), 0)
    for order in permutations(range(6)):
        for row in sorted(order, key=squares.__getitem__)[:k]:
            votes[labels[row]] += 1
    shares = NearestNeighbours(k).fit(rows, labels).predict_proba([[0, 0, 0]])[0]
    assert shares.tolist() == [float(Fraction(count, 720 * k)) for count in votes.values()]


@given(seed=st.integers(0, 999), k=st.integers(1, 12), standardise=st.booleans(), gaps=st.booleans())
def test_the_order_of_rows_and_columns_changes_no_vote(seed, k, standardise, gaps):
    (rows, labels), random = lattice(seed, 70), np.random.RandomState(seed)
    rows = np.where(random.rand(70, 3) < 0.1 * gaps, np.nan, 0.1 * rows + 0.7)  # tenths have rounding errors
    order, columns = random.permutation(40), random.permutation(3)
    model = NearestNeighbours(k, standardise)
    expected = model.fit(rows[:40], labels[:40]).predict_proba(rows)
    assert (model.fit(rows[order][:, columns], labels[order]).predict_proba(rows[:, columns]) == expected).all()


@settings(deadline=None, derandomize=True)
@given(seed=st.integers(0, 999), k=st.integers(1, 40), side=st.sampled_from([1, 2, 4, 1_000]))
def test_the_quick_search_gives_exactly_the_plain_votes(seed, k, side):
    rows, labels = lattice(seed, 70, side)
    rows, labels = 0.1 * rows + 0.7, labels[:40]
    plain = [vote(k_nearest(distances_to(x, rows[:40]), k), labels, k, labels.max() + 1) for x in rows]
    assert np.array_equal(Index(rows[:40], labels).votes(rows, [k])[0], plain)


@pytest.mark.parametrize("k", [1, 4])
def test_a_row_gets_the_same_votes_alone_as_among_many(k):
    model = NearestNeighbours(k, standardise=True).fit(X, Y)
    assert np.array_equal([model.predict_proba([x])[0] for x in QUERIES], model.predict_proba(QUERIES))


@pytest.mark.parametrize("n", [5, 15_000])
def test_a_wide_tie_is_searched_to_its_end(n):
    model = NearestNeighbours(1).fit(np.eye(40), [0] * 10 + [1] * 30)
    assert model.predict_proba(np.vstack([np.zeros((n, 40)), np.eye(40)[0]])).tolist() == [[0.25, 0.75]] * n + [[1, 0]]


@pytest.mark.parametrize("step", [1, -1])
def test_identical_rows_are_given_their_commonest_class(step):
    labels = (["no"] * 5 + ["yes"] * 20)[::step]
    assert cross_validate(NearestNeighbours(), np.ones((25, 2)), labels).mean == pytest.approx(0.8)


@pytest.mark.parametrize("n", [1, 1_000])
def test_a_row_too_far_away_to_measure_ties_with_every_row(n):
    model = NearestNeighbours(1, standardise=True).fit([[0], [1e-100], [2e-100]], list("abb"))
    assert model.predict_proba([[1e100]] * n)[0] == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize("side", [1, 3, 6])
def test_left_out_errors_follow_the_rule_for_ties(side):
    rows, labels = lattice(0, 30, side, columns=2)
    scores = [cross_val_score(NearestNeighbours(k), rows, labels, cv=LeaveOneOut()).mean() for k in range(1, 6)]
    assert 1 - NearestNeighbours(6).fit(rows, labels).left_out_errors() == pytest.approx(scores)


def test_hovering_rings_every_tied_point_and_shows_the_shared_votes():
    xy = np.array([[0.5, 0], [1, 0], [0, 1], [-1, 0], [-1, 0], [3, 3]])
    points = Points(xy, np.array([0, 0, 2, 2, 2, 1]), ("A", "B", "C"), view=Box.around(xy))
    marks = neighbours_frame(Fitted(points, NearestNeighbours(3).fit(xy, points.labels), {})).on_hover(0.0, 0.0)
    assert marks[0].xy.tolist() == xy[:4].tolist()
    assert marks[-1].text == f"{glyph(0)} 1.5  {glyph(2)} 1.5  (4 tied points share 2 votes)"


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
