import math
import re
from itertools import combinations

import numpy as np
import pytest
from sklearn.svm import SVC

from iaa_core.data.generators import generate
from iaa_core.data.points import DRAWING_AREA, Box, Points
from iaa_core.formatting import number
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Lines, Rings
from iaa_core.views.linear.arithmetic import linear_sum, margin_working
from iaa_core.views.linear.board import logistic_frame, svm_frame
from iaa_core.views.markup import Html
from iaa_core.views.regions import grid


def frame_of(model, points, **values):
    view = svm_frame if isinstance(model, SVM) else logistic_frame
    return view(Fitted(points, model.fit(points.xy, points.labels), values))


def corners(frame, dash):
    lines = [mark for mark in frame.marks if isinstance(mark, Lines) and mark.dash == dash and not mark.fill]
    return np.concatenate([path for mark in lines for path in mark.paths])


def rings(frame, shape="circle"):
    return next(mark.xy for mark in frame.marks if isinstance(mark, Rings) and mark.shape == shape)


def text(frame):
    return frame.panels[0].content.striptags()


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_the_lines_are_where_the_svm_scores_zero_and_one(kernel, standardise):
    points, model = generate("moons", 60), SVM(kernel=kernel, standardise=standardise)
    frame = frame_of(model, points)
    assert model.decision_function(corners(frame, "solid")) == pytest.approx(0, abs=0.02)
    assert set(model.decision_function(corners(frame, "dashed")).round(1)) == {-1, 1}
    assert ("standardised" in text(frame)) == standardise


def test_the_rings_and_figures_are_scikit_learns():
    points = generate("moons", 60)
    frame, theirs = frame_of(SVM(), points), SVC(kernel="linear", tol=1e-9).fit(points.xy, points.labels)
    assert sorted(rings(frame).tolist()) == sorted(theirs.support_vectors_.tolist())
    assert f"{len(theirs.support_)} of 60" in text(frame)
    assert f"{number(2 / np.linalg.norm(theirs.coef_))} wide" in text(frame)


@pytest.mark.parametrize(("pair", "labels"), [("2-5", {2, 5}), ("0-5", {0, 5}), ("1-7", {0, 2}), ("<", {0, 2})])
def test_a_pair_is_picked_by_its_labels_and_a_stale_one_falls_back(pair, labels):
    blobs = generate("blobs", 45)
    points = Points(blobs.xy, np.array([0, 2, 5])[blobs.labels], tuple("ABCDEF"))
    frame = frame_of(SVM(), points, pair=pair)
    label_at = dict(zip(map(tuple, points.xy), points.labels, strict=True))
    assert {label_at[tuple(xy)] for xy in rings(frame)} == labels
    assert {label_at[tuple(xy)] for xy in rings(frame, "veil")} == {0, 2, 5} - labels


@pytest.mark.parametrize("standardise", [False, True])
def test_the_logistic_lines_are_at_the_probabilities_that_the_legend_gives(standardise):
    model = LogisticRegression(standardise=standardise)
    frame = frame_of(model, generate("moons", 60))
    assert model.predict_proba(corners(frame, "solid")) == pytest.approx(0.5)
    assert model.predict_proba(corners(frame, "dotted")).max(axis=1) == pytest.approx(0.9)
    winning = model.predict_proba(grid(DRAWING_AREA)).max(axis=1)
    np.testing.assert_allclose(frame.regions.confidence.ravel(), winning, atol=1e-5)
    assert f"z = {number(model.coef_[0, 0])}·x" in text(frame)
    assert ("standardised" in text(frame)) == standardise


@pytest.mark.parametrize("classes", [2, 3, 7])
def test_logistic_regions_tile_the_view_and_hold_their_predictions(classes):
    points = Points(np.random.default_rng(1).uniform(-4, 4, (14, 2)), np.arange(14) % classes, tuple("ABCDEFG"))
    model, total = LogisticRegression(), 0
    for label, (ring,) in frame_of(model, points).regions.outlines.items():
        assert (model.predict(0.999 * ring + 0.001 * ring.mean(axis=0)) == label).all()
        total += (ring[:-1, 0] @ ring[1:, 1] - ring[1:, 0] @ ring[:-1, 1]) / 2
    assert total == pytest.approx(100)
    assert list(frame_of(model, Points(np.zeros((2, 2)), np.arange(2))).regions.outlines) == [0]


@pytest.mark.parametrize("classes", [2, 3, 20])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1e90, 0), (1, 1e9), (0, 1)])
def test_one_point_for_each_class_in_any_units_and_names_stay_text(classes, scale, shift):
    xy = np.random.default_rng(0).normal(size=(classes, 2)) * scale + shift
    points = Points(xy, np.arange(classes), ("<u>", *map(str, range(classes - 1))), ("<s>", "$x$"), Box.around(xy))
    for model in (SVM(), SVM(kernel="rbf"), LogisticRegression()):
        frame = frame_of(model, points)
        content = frame.panels[0].content
        assert frame.regions.outlines
        assert not any(bad in content for bad in ("<u>", "<s>", "nan"))


def test_every_pair_has_its_own_machine():
    points = generate("blobs", 45)
    widths = {text(frame_of(SVM(), points, pair=f"{i}-{j}")) for i, j in combinations(range(3), 2)}
    assert len(widths) == 3


def test_an_equation_reads_as_on_paper():
    assert linear_sum([-1.5, -2], 3, ["a", "<b>"]).striptags() == "−1.5·a − 2·<b> + 3"


def test_the_worked_margin():
    X = np.array([[0.0, 0], [3, 4], [6, 8], [-3, -4]])
    worked = margin_working(SVM(math.inf).fit(X, [0, 1, 1, 0]).machines_[0], X, "PQRS").striptags()
    assert "w = (0.24, 0.32), b = −1" in worked
    assert "‖w‖ = √(0.24² + 0.32²) = 0.4" in worked
    assert "2/0.4 = 5" in worked
    assert "0.24·(−3) + 0.32·(−4) − 1 = −3" in worked
    assert "Support vectors: P, Q." in worked


@pytest.mark.parametrize("seed", range(3))
def test_the_svm_regions_of_three_classes_hold_their_predictions(seed):
    model = SVM()
    frame = frame_of(model, generate("blobs", 60, 0.5, seed))
    spots = np.random.default_rng(0).uniform(-5, 5, (20_000, 2))
    predicted = model.predict(spots)
    for label, outlines in frame.regions.outlines.items():
        crossings = 0
        for ring in outlines:  # a spot is inside if a ray to its right crosses the outline an odd number of times
            (x0, y0), (x1, y1), (x, y) = ring[:-1].T, ring[1:].T, spots.T[:, :, None]
            crossings += (((y0 > y) != (y1 > y)) & (((x1 - x0) * (y - y0) > (x - x0) * (y1 - y0)) == (y1 > y0))).sum(1)
        assert ((crossings % 2 == 1) != (predicted == label)).sum() <= 4


def equation(model, xy, labels):
    """The first line of arithmetic in the panel."""
    xy = np.array(xy, dtype=float)
    content = frame_of(model, Points(xy, np.array(labels), tuple("ABC"), view=Box.around(xy))).panels[0].content
    assert not re.search(r"\de−(1[3-9]|[2-9]\d)", content.striptags()) or np.ptp(xy) > 1e12
    return Html(re.search('iaa-formula">(.*?)</div>', content)[1]).striptags()


def test_rounding_noise_is_printed_as_zero():
    level = [[-2.4, -1.4], [-0.3999999999999999, -1.4], [-3.4, -3.5], [1.6, 0.7000000000000002]]
    assert equation(SVM(), level, [0, 1, 0, 1]) == "f = 1·x + 0·y + 1.4"
    mirrored = np.array([[-1.1, 0.3], [-1.1, -0.3], [-2.3, 1.7], [-2.3, -1.7]])
    mirrored = np.vstack([mirrored, -mirrored])
    for model in (LogisticRegression(), LogisticRegression(standardise=True)):
        assert equation(model, mirrored, [0] * 4 + [1] * 4).endswith("·x + 0·y + 0")
    assert equation(LogisticRegression(), mirrored, [0, 1] * 4) == "z = 0·x + 0·y + 0"
    equation(LogisticRegression(), np.vstack([mirrored, [[0, 0.7], [0, -0.7]]]), [0] * 4 + [1] * 4 + [2] * 2)


@pytest.mark.parametrize("model", [SVM(), LogisticRegression()])
@pytest.mark.parametrize("scale", [[1, 1e18], 1e18, 1e-4])
def test_a_truly_small_weight_is_printed(model, scale):
    moons = generate("moons", 60)
    printed = equation(model, moons.xy * scale, moons.labels)
    assert 0 < abs(model.coef_[0, 1]) < 0.01
    assert all(f"{number(abs(weight))}·{axis}" in printed for weight, axis in zip(model.coef_[0], "xy", strict=True))
