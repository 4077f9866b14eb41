import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from iaa_core.controls import Choice, Slider, resolve
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.formatting import number
from iaa_core.linear import SVM
from iaa_core.views import palette, regions
from iaa_core.views.frame import Label, Lines, Rings
from iaa_core.views.linear.pictures import glyphs
from pages.svm import beyond, choosing_c, hinge, support, which_line
from pages.svm.beyond import lifted
from pages.svm.choosing_c import outcome
from pages.svm.examples import APART, NARROW, OUTLIER, OVERLAPPING
from pages.svm.hinge import both_models
from pages.svm.which_line import best_steepness
from pages.workspace.formats.points import points_from_json, points_json

WHICH_LINE, SUPPORT, PRICE, HINGE, BEYOND = (tab.TAB.view for tab in (which_line, support, choosing_c, hinge, beyond))
LESSONS = {"line": WHICH_LINE, "support": SUPPORT, "price": PRICE, "hinge": HINGE, "beyond": BEYOND}
every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def show(lesson, points, earlier=None, **chosen):
    data = {"data": next((name for name, example in lesson.examples.items() if example is points), "My points")}
    values = resolve(lesson.controls(points, data | chosen), chosen)
    return lesson.frame(points, values | data, earlier)


def text(frame):
    return frame.panels[0].content.striptags()


def without(points, i):
    return replace(points, xy=np.delete(points.xy, i, axis=0), labels=np.delete(points.labels, i))


@given(st.lists(st.integers(-30, 50), min_size=1, max_size=12), st.sampled_from([0.01, 1.0, 50.0]))
def test_a_line_gets_its_cheapest_street(tenths, C):
    distances = np.array(tenths) / 10

    def cost(t):
        return 0.5 * t**2 + C * np.maximum(0, 1 - np.outer(t, distances)).sum(axis=1)

    assert cost(np.array([best_steepness(distances, C)]))[0] <= cost(np.linspace(0, 11, 5000)).min() + 1e-9


@pytest.mark.parametrize(("points", "C"), [(APART, None), (OVERLAPPING, 1.0)])
@pytest.mark.parametrize("order", [1, -1])
def test_knobs_on_the_best_line_cost_what_it_costs(points, C, order):
    theirs = SVC(C=C or 1e6, kernel="linear", tol=1e-9).fit(points.xy, points.labels)
    start, end = regions.straight_line(points.view, theirs.coef_[0], theirs.intercept_[0])[0][::order].tolist()
    shown = text(show(WHICH_LINE, points, C=C, start=start, end=end))
    assert "You found it" in shown
    assert shown.count(f"{number(2 / np.linalg.norm(theirs.coef_))} wide") == 2


def test_a_hard_street_reaches_the_nearest_point():
    shown = text(show(WHICH_LINE, APART, start=[0, 4], end=[0, -4]))
    assert f"Yours{number(2 * np.abs(APART.xy[:, 0]).min())} wide" in shown


def test_lines_that_are_no_good():
    through_a_class = show(WHICH_LINE, APART, start=[-2, 4], end=[-2, -4])
    assert "does not separate" in text(through_a_class)
    assert len(through_a_class.wrong) == np.sum((APART.xy[:, 0] > -2) != APART.labels)
    assert "Drag them apart" in show(WHICH_LINE, APART, start=[9, 9], end=[1e50, 7]).hint


def test_each_place_has_its_ring_and_each_slack_ends_on_its_margin():
    frame = show(SUPPORT, OVERLAPPING)
    theirs = SVC(kernel="linear", tol=1e-9).fit(OVERLAPPING.xy, OVERLAPPING.labels)
    margins = theirs.decision_function(OVERLAPPING.xy) * (2 * OVERLAPPING.labels - 1)
    on, across = np.abs(margins - 1) < 1e-5, margins < 0
    short = (margins < 1) & ~on
    ringed = {mark.shape: mark.xy.tolist() for mark in frame.marks if isinstance(mark, Rings)}
    expected = {"circle": on, "square": short & ~across, "diamond": across}
    assert ringed == {shape: OVERLAPPING.xy[which].tolist() for shape, which in expected.items()}
    slacks = np.array(next(m.paths for m in frame.marks if isinstance(m, Lines) and m.colour == palette.CONTRAST))
    assert theirs.decision_function(slacks[:, 1]) == pytest.approx(2 * OVERLAPPING.labels[short] - 1, abs=1e-5)
    assert all(number(alpha) in text(frame) for alpha in np.abs(theirs.dual_coef_[0]))


@pytest.mark.parametrize("points", [APART, OVERLAPPING, OUTLIER])
def test_only_deleting_a_support_vector_moves_the_examples_boundaries(points):
    before = SVM().fit(points.xy, points.labels)
    for i in range(len(points)):
        frame = show(SUPPORT, without(points, i), earlier=points)
        assert ("moved the boundary" if i in before.support_ else "exactly where it was") in text(frame)
        assert before.decision_function(frame.marks[0].paths[0]) == pytest.approx(0, abs=1e-9)  # the ghost


def test_a_shift_among_equally_good_intercepts_is_explained():
    xy = np.array([[-1.0, 0], [-2, 0], [1, 0], [4, 0]])
    points = Points(xy, np.array([0, 0, 1, 1]))
    assert "range of b is equally good" in text(show(SUPPORT, without(points, 1), earlier=points, C=0.3))


def test_the_street_narrows_as_c_grows_and_the_best_score_is_in_between():
    cheap, middling, dear = (outcome(NARROW, C) for C in (0.001, 0.1, 1000))
    assert cheap.width > middling.width > dear.width == pytest.approx(outcome(NARROW, math.inf).width)
    assert middling.held_out > max(cheap.held_out, dear.held_out)
    assert dear.training == 1


@pytest.mark.parametrize("lesson", [WHICH_LINE, SUPPORT, PRICE])
def test_a_hard_margin_on_overlapping_classes_draws_no_line(lesson):
    frame = show(lesson, OVERLAPPING, C=None)
    assert "no line separates these points" in frame.hint
    assert (frame.regions, list(frame.marks)) == (None, [])


def test_a_far_point_moves_only_the_logistic_line():
    logistic, svm = both_models(OUTLIER, 0.5)
    assert (logistic.l2, svm.C) == (2, 0.5)
    far = int(svm.machines_[0].margins.argmax())
    assert "; the SVM's did not move" in (shown := text(show(HINGE, without(OUTLIER, far), earlier=OUTLIER)))
    assert "logistic line turned" in shown
    assert "the SVM's turned" in text(show(HINGE, without(OUTLIER, 0), earlier=OUTLIER))


def test_circles_defeat_the_line_but_not_the_lift_or_a_kernel():
    circles = BEYOND.examples["Circles"]
    assert len(show(BEYOND, circles, method="line").wrong) == len(show(BEYOND, circles, lift=0).wrong) > 30
    assert [len(show(BEYOND, circles, method=method).wrong) for method in ("lift", "rbf", "poly")] == [0, 0, 0]
    assert len(show(BEYOND, BEYOND.examples["Spirals"], method="rbf").wrong) <= 2
    assert lifted(np.array([[3.0, 4]]), circles.view, 0.5).tolist() == [[3, 4, 1.25]]


def test_seen_from_above_the_lifted_points_are_the_board():
    points = Points(np.array([[-4.0, -4], [4, 2]]), np.array([0, 1]))
    picture = show(BEYOND, points, turn=0, tilt=90).panels[0].content
    zoom = 185 / 50**0.5 - 1
    assert all(glyphs((230, 185) + zoom * points.xy[[label]] * (1, -1), label) in picture for label in (0, 1))


@every_lesson
def test_every_example_with_every_control_at_both_ends(lesson):
    for name, points in lesson.examples.items():
        for control in lesson.controls(points, {"data": name}):
            ends = control.stops[:: len(control.stops) - 1] if isinstance(control, Slider) else [True, False]
            for value in control.options if isinstance(control, Choice) else ends:
                needs = {key: wanted[0] for key, wanted in control.when.items()}
                frame = show(lesson, points, **needs, **{control.key: value})
                assert frame.marks or "no line separates" in frame.hint
                assert "nan" not in frame.panels[0].content
                assert not frame.notes


@every_lesson
def test_too_little_to_learn_from_gets_a_hint(lesson):
    one_class, one_spot = Points(np.eye(2), np.array([1, 1])), Points(np.ones((2, 2)), np.array([0, 1]))
    assert all(show(lesson, points).hint for points in (Points.empty(), one_class, one_spot))


@every_lesson
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1e90, 0), (1, 1e9), ([1e7, 1], 0)])
def test_the_users_own_points_in_any_units(lesson, scale, shift):
    blobs = generate("blobs", 15)
    xy = blobs.xy * scale + shift
    points = Points(xy, blobs.labels, ("A", "<u>", "<s>"), ("<q>", "y"), Box.around(xy))
    xor = Points(np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([0, 0, 1, 1]))  # w = 0
    for method in ("lift", "rbf", "poly") if lesson is BEYOND else [""]:
        frame = show(lesson, points, earlier=without(points, 1), pair="1-2", method=method)
        assert frame.marks[-1].xy.tolist() == xy[points.labels == 0].tolist()  # the class that is left out is faded
        assert not any(bad in frame.panels[0].content for bad in ("<u>", "<s>", "<q>", "nan"))
        assert not show(lesson, xor, earlier=points, method=method).hint


def support_frame(points, data="Overlapping"):
    return SUPPORT.frame(points, {"C": 1.0, "data": data})


def test_a_points_number_never_covers_anothers(monkeypatch):
    def numbers(points):
        monkeypatch.setitem(SUPPORT.examples, "Example", points)
        return [mark.text for mark in support_frame(points, "Example").marks if isinstance(mark, Label)]

    assert len(numbers(OVERLAPPING)) == len(SVM().fit(OVERLAPPING.xy, OVERLAPPING.labels).support_)
    crowded = Points(np.array([[-1, 0], [-1, 0.05], [1, 0], [1, 0.05]]), np.array([0, 0, 1, 1]))
    assert len(numbers(crowded)) == 2


def names(points, data):
    """The name in the table of the point at each position."""
    listed = re.findall(r'data-spot="p(\d+)">.*?</span> (.*?)</span>', support_frame(points, data).panels[0].content)
    return {tuple(points.xy[int(row)]): name for row, name in listed}


@pytest.mark.parametrize("data", [*SUPPORT.examples, "My points"])
def test_a_point_keeps_its_name_when_others_are_erased_added_or_moved(data):
    points = SUPPORT.examples.get(data, NARROW)
    known = names(points, data)
    if data in SUPPORT.examples:
        assert [known[tuple(xy)] for xy in points.xy] == [str(i + 1) for i in range(len(points))]
    edits = [
        lambda p: without(p, 0),
        lambda p: replace(p, xy=np.vstack([p.xy, [0.25, -1.5]]), labels=np.append(p.labels, 1)),
        lambda p: replace(p, xy=np.vstack([p.xy[:4], [1.0, 4.0], p.xy[5:]])),
        lambda p: without(p, 3),
    ]
    for edit in edits:
        points = points_from_json(points_json(edit(points)))  # nothing else outlives a reload
        now = names(points, data)
        assert len(set(now.values())) == len(points)
        assert all(known.setdefault(xy, name) == name for xy, name in now.items())
    assert (now[0.25, -1.5], now[1, 4]) == ("(0.25, −1.5)", "(1, 4)")
    for label in (mark for mark in support_frame(points, data).marks if isinstance(mark, Label)):
        beside = [name for xy, name in now.items() if math.dist(xy, (label.x, label.y)) < 0.5]
        assert label.text in beside


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e90, 0), (1, 1e9)])
def test_positions_tell_points_apart_in_any_units(scale, shift):
    xy = APART.xy * scale + shift
    assert len(set(names(Points(xy, APART.labels, view=Box.around(xy)), "My points").values())) == len(xy)


def test_the_weights_of_a_level_street_have_no_rounding_noise():
    xy = np.array([[-2.4, -1.4], [-0.3999999999999999, -1.4], [-3.4, -3.5], [1.6, 0.7000000000000002]])
    assert "= (1, 0), with" in text(show(SUPPORT, Points(xy, np.arange(4) % 2)))


def test_the_lift_is_said_to_separate_only_the_points_that_it_does():
    for name, points in BEYOND.examples.items():
        shown = text(show(BEYOND, points))
        assert ("separates the classes" in shown) == (name == "Circles") != ("Try the RBF kernel" in shown)
