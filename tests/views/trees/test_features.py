"""The views of trees, forests and boosting, with any features and with repeated points."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iaa_core import AdaBoost, DecisionTree, RandomForest
from iaa_core.catalog import algorithm_of
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.evaluation.balance import balanced_rows
from iaa_core.formatting import percent
from iaa_core.terms import FEATURES, PLAIN, Terms
from iaa_core.trees.fast.conversion import root_view
from iaa_core.trees.prediction import class_shares
from iaa_core.views.fitted import Fitted
from iaa_core.views.regions import grid
from iaa_core.views.trees.blocks import Blocks
from iaa_core.views.trees.regions import cuts

BLOBS, MOONS = generate("blobs", 150, 0.7), generate("moons", 150, 0.4)
BENT = [Terms(("xy",)), Terms(("x2", "siny")), Terms(FEATURES), Terms(degree=5)]
MODELS = [DecisionTree(max_depth=5), DecisionTree("c45"), RandomForest(6), AdaBoost(15), AdaBoost(40, 3)]


def fitted(model, terms=PLAIN, points=BLOBS, **values):
    return Fitted(points, model.unfitted().fit(terms.of(points.xy), points.labels), values, terms)


def frame_of(fit):
    return algorithm_of(fit.model).view(fit)


def inside(rings, xy):
    """By the even-odd rule."""
    crossings, (x, y) = np.zeros(len(xy), dtype=int), xy.T[:, :, None]
    for ring in rings:
        (x1, y1), (x2, y2) = ring[:-1].T, ring[1:].T
        spans = (y1 > y) != (y2 > y)
        crossings += (spans & (x < x1 + (y - y1) * (x2 - x1) / np.where(y1 == y2, 1, y2 - y1))).sum(axis=1)
    return crossings % 2 == 1


def off_the_edge(view, size):
    return grid(view, size).reshape(size, size, 2)[1:-1, 1:-1].reshape(-1, 2)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.sampled_from(BENT), st.integers(2, 70))
def test_blocks_vote_as_single_positions_do(seed, terms, size):
    points = generate("blobs", 120, 0.8, seed)
    forest, view = RandomForest(7, seed=seed).fit(terms.of(points.xy), points.labels), Box(-4.0, 6.1, -2.3, 3.0)
    (batch,) = forest.flat_.batches
    votes = Blocks(view, size, terms).votes(batch, 5, np.ones(len(batch)))
    expected = forest.replayed(n_trees=5).predict_proba(terms.of(grid(view, size)))
    assert pytest.approx(expected) == votes.reshape(len(votes), -1).T / 5


@pytest.mark.parametrize("terms", BENT, ids=str)
@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_bent_regions_are_the_predictions(model, terms):
    points = Points(BLOBS.xy, 2 * BLOBS.labels, tuple("ABCDE"))
    model = fitted(model, terms, points).model
    regions, where = algorithm_of(model).regions(model, points.view, 41, terms), off_the_edge(points.view, 41)
    for label in model.classes_:
        assert (inside(regions.outlines.get(label, ()), where) == (model.predict(terms.of(where)) == label)).all()
    assert regions.confidence.ravel() == pytest.approx(model.class_scores(terms.of(grid(points.view, 41))).max(axis=1))


@pytest.mark.parametrize(
    "points", [BLOBS, MOONS, replace(MOONS, view=Box(-1.0, 2.0, 0.0, 3.0))], ids=["3", "2", "near"]
)
@pytest.mark.parametrize(("rounds", "depth"), [(1, 1), (30, 1), (12, 3)])
def test_boosted_regions_of_x_and_y_are_exact(points, rounds, depth):
    model = fitted(AdaBoost(50, depth), points=points).model.replayed(n_trees=rounds)
    regions, view = frame_of(Fitted(points, model, {})).regions, points.view
    where = np.random.default_rng(0).uniform(view[::2], view[1::2], (5_000, 2))
    for label in model.classes_:
        assert (inside(regions.outlines.get(label, ()), where) == (model.predict(where) == label)).all()
    assert regions.confidence.ravel() == pytest.approx(model.class_scores(grid(view)).max(axis=1))


@pytest.mark.parametrize("model", [DecisionTree(), RandomForest(3), AdaBoost(3)], ids=repr)
def test_tests_carry_the_names_of_the_features(model):
    points = replace(MOONS, axes=("<b>", "age"))
    content = frame_of(fitted(model, Terms(("sinx",)), points, shown=1)).panels[0].content
    assert "sin(&lt;b&gt;)" in content
    assert "<b>" not in content


def test_a_click_on_a_leaf_outlines_its_bent_region():
    fit = fitted(DecisionTree(max_depth=1), Terms(("xy",)), generate("xor", 100))
    frame = frame_of(fit)
    assert (frame.marks, frame.spots) == ([], {})
    words = [part.split('"')[0] for part in frame.panels[0].content.split('data-value="p')[1:]]
    (mark,) = frame_of(replace(fit, values={"folded": f"p{words[1]}"})).marks
    where = off_the_edge(fit.points.view, 200)[::23]
    assert (inside(mark.paths, where) == (where.prod(axis=1) > fit.model.tree_.split.thresholds[0])).all()


@pytest.mark.parametrize("terms", [PLAIN, Terms(("x2", "y2", "xy"))], ids=str)
def test_each_cut_lies_on_a_threshold_within_its_node(terms):
    root = root_view(fitted(DecisionTree(max_depth=2), terms, MOONS).model.flat_)
    lines, found = cuts(root, MOONS.view, terms), set()
    for line in lines:
        X = terms.of(line)
        (node,) = (
            node
            for node in root.nodes()
            if node.split and np.allclose(X[:, node.split.attribute], node.split.thresholds[0], atol=0.01)
        )
        found.add(node.path)
        if node.path:
            above = X[:, root.split.attribute] - root.split.thresholds[0]
            assert ((above >= 0) if node.path[0] else (above <= 0)).all()
    assert found == {node.path for node in root.nodes() if node.split}


def test_points_grow_with_the_weights_of_the_round_on_show():
    model = fitted(AdaBoost(5), points=MOONS).model
    first, second = (frame_of(Fitted(MOONS, model.replayed(n_trees=n), {})) for n in (1, 2))
    assert first.sizes == pytest.approx(np.ones(len(MOONS)))
    wrong = model.replayed(n_trees=1).predict(MOONS.xy) != MOONS.labels
    assert (second.sizes[wrong] ** 2).sum() == pytest.approx(len(MOONS) / 2)
    assert second.panels[0].title.startswith(f"Round 2: ε = {percent(model.errors_[1])}")


def test_held_out_points_get_their_own_curve_and_a_tree_marks_its_mistakes_on_them():
    terms, unseen = Terms(degree=3), generate("moons", 60, 0.6, seed=1)
    assert "held out" in frame_of(replace(fitted(AdaBoost(5), terms, MOONS), unseen=unseen)).panels[1].content
    fit = replace(fitted(RandomForest(1), terms, MOONS, shown=1), unseen=unseen)
    xy, labels = np.vstack([MOONS.xy, unseen.xy]), np.r_[MOONS.labels, unseen.labels]
    assert frame_of(fit).wrong.tolist() == xy[fit.model.predict(terms.of(xy)) != labels].tolist()


@pytest.mark.parametrize("terms", [PLAIN, Terms(("x2",)), Terms(degree=3)], ids=str)
@pytest.mark.parametrize("rare", [3, 20, 80])
def test_oversampling_does_not_inflate_the_out_of_bag_score(terms, rare):
    labels = (np.arange(200) < rare).astype(np.intp)
    noise = Points(np.random.default_rng(0).uniform(-4, 4, (200, 2)), labels)
    rows = balanced_rows(labels, "oversample")
    fit = fitted(RandomForest(15), terms, noise.take(rows))
    votes = np.zeros((200, 2))
    for i in range(15):
        unseen = np.bincount(rows, fit.model.times_drawn(i)) == 0
        votes[unseen] += np.eye(2)[
            class_shares(root_view(fit.model.tree(i)), terms.of(noise.xy[unseen])).argmax(axis=0)
        ]
    score = (votes.argmax(axis=1) == labels)[votes.any(axis=1)].mean()
    assert f"<dd>{percent(score)}</dd>" in frame_of(fit).panels[0].content
    assert frame_of(replace(fit, values={"shown": 15})).marks[-1].xy.tolist() == noise.xy[unseen].tolist()
