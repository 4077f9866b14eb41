import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from iaa_core import cross_validate
from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Choice, Slider
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.formatting import percent
from iaa_core.views.frame import Tiles
from pages.live import serialise
from pages.playground.stage import playground_stage
from pages.playground.values import own_controls
from pages.workspace.scene import SOURCES, Scene
from tests.pages.playground.frames import model_frame

every_algorithm = pytest.mark.parametrize("key", ALGORITHMS)


def points_of(xy, labels, **more):
    xy = np.array(xy, dtype=float).reshape(-1, 2)
    classes = tuple(f"c{i}" for i in range(max([1, *labels]) + 1))
    return Points(xy, np.array(labels, dtype=np.intp), **{"classes": classes, "view": Box.around(xy)} | more)


def as_sent(frame, points):
    text = json.dumps(serialise.frame_json(frame, points.view), allow_nan=False, ensure_ascii=False)
    shown = " ".join([*(panel.content for panel in frame.panels), frame.legend, *frame.notes]).lower()
    assert not {"nan", "nan%", "inf"} & set(shown.replace(">", " ").replace("<", " ").split())
    return text


def painted(regions, xy):
    """The class of the region that holds each position, as the browser would find it."""
    if isinstance(regions, Tiles):
        x, y = xy.T[:, :, None]
        left, right, bottom, top = regions.boxes.T
        return regions.labels[((x > left) & (x <= right) & (y > bottom) & (y <= top)).argmax(axis=1)]
    found = np.full(len(xy), -1)
    for label, rings in regions.outlines.items():
        a, b = np.concatenate([r[:-1] for r in rings]), np.concatenate([r[1:] for r in rings])
        for i, (x, y) in enumerate(xy):
            cut = (a[:, 1] > y) != (b[:, 1] > y)
            crossings = a[cut, 0] + (y - a[cut, 1]) * (b[cut, 0] - a[cut, 0]) / (b[cut, 1] - a[cut, 1])
            found[i] = label if (crossings > x).sum() % 2 else found[i]
    return found


@every_algorithm
@pytest.mark.parametrize("standardise", [False, True])
def test_regions_marks_and_scores_are_those_of_the_plain_model(key, standardise):
    points = generate("blobs", 90, 0.7, 1)
    values = {"standardise": standardise, "folds": 3}
    frame = model_frame(points, key, values)
    model = ALGORITHMS[key].build(values).fit(points.xy, points.labels)
    probes = np.random.default_rng(0).uniform(-5, 5, (300, 2))
    assert (painted(frame.regions, probes) == model.predict(probes)).mean() > 0.985
    np.testing.assert_array_equal(frame.wrong, points.xy[model.predict(points.xy) != points.labels])
    scores = frame.panels[-1].content
    assert percent(model.score(points.xy, points.labels)) in scores
    assert percent(cross_validate(model, points.xy, points.labels, k=3).mean) in scores


def test_the_depth_slider_gives_scikit_learns_training_score():
    points = generate("moons", 200, 0.4, 0)
    for depth in (1, 2, 3):
        score = DecisionTreeClassifier(max_depth=depth).fit(points.xy, points.labels).score(points.xy, points.labels)
        assert len(model_frame(points, "tree", {"max_depth": depth}).wrong) == round(200 * (1 - score))


@every_algorithm
def test_every_control_at_both_ends(key):
    points = generate("blobs", 30, 0.5, 0)
    for control in own_controls(ALGORITHMS[key], points, {}):
        ends = [control.stops[0], control.stops[-1]] if isinstance(control, Slider) else []
        for value in list(control.options) if isinstance(control, Choice) else ends:
            frame = model_frame(points, key, {k: v[0] for k, v in control.when.items()} | {control.key: value})
            assert frame.regions or "diverged" in frame.hint, (control.key, value)
            as_sent(frame, points)


@every_algorithm
@pytest.mark.parametrize(
    ("xy", "labels", "hint"),
    [
        ([], [], "add points"),
        ([1, 1], [0], "another class"),
        ([1, 1, 2, 2], [1, 1], "another class"),
        ([1, 1, 1, 1], [0, 1], "one spot"),
    ],
)
def test_too_little_to_learn_from_gives_a_hint(key, xy, labels, hint):
    frame = model_frame(points_of(xy, labels), key, {})
    assert hint in frame.hint
    assert frame.regions is None


HARD = {
    "tiny": ([[1e-9, 0], [2e-9, 0], [3e-9, 0], [4e-9, 0]], [0, 0, 1, 1]),
    "one step apart": ([[0.3, 1], [0.30000000000000004, 1]], [0, 1]),
    "huge": ([[i * 1e7, x] for i, x in enumerate([1, 2, 1, 2, 2, 1], 1)], [0, 1] * 3),
    "vast": ([[-1e99, 1e-300], [1e99, 2e-300], [0, 0], [5, 0]], [0, 1, 0, 1]),
    "twelve classes": ([[i // 2, i % 2] for i in range(24)], [i // 2 for i in range(24)]),
    "a class of one": ([[0, 0], [1, 0], [0, 1], [1, 1], [3, 3]], [0, 0, 0, 0, 2]),
    "twins": ([[0, 0], [0, 0], [1, 1], [1, 1]], [0, 1, 0, 1]),
}


@every_algorithm
@pytest.mark.parametrize("case", HARD)
def test_hard_points_give_a_frame_or_a_reason(key, case):
    points = points_of(*HARD[case])
    for standardise in (False, True):
        frame = model_frame(points, key, {"standardise": standardise})
        assert frame.regions or (frame.hint and not standardise)
        as_sent(frame, points)


@given(st.sampled_from(list(ALGORITHMS)), st.lists(st.tuples(*[st.integers(0, 3)] * 3), max_size=9), st.integers(2, 10))
def test_any_small_drawing_gives_a_frame_or_a_hint(key, rows, folds):
    points = points_of([row[:2] for row in rows], [row[2] for row in rows])
    frame = model_frame(points, key, {"folds": folds})
    assert bool(frame.regions) != bool(frame.hint)
    as_sent(frame, points)


@every_algorithm
def test_users_text_stays_text(key):
    base = generate("blobs", 30, 0.3, 0)
    points = Points(base.xy, base.labels, ("<=50K", "<b>x", "<script>"), ("<img src=x>", 'R&D 6"\\'))
    markup = "".join(panel.content for panel in model_frame(points, key, {}).panels)
    assert not any(tag in markup for tag in ("<b>x", "<script", "<img", "R&D"))


@pytest.mark.parametrize("source", SOURCES)
def test_every_source_gives_a_model_or_says_why_not(source):
    frame = playground_stage(Scene({"source": source})).frame()
    assert bool(frame.hint) == (source in ("blank", "tax", "weather", "animals"))
    assert bool(frame.regions) != bool(frame.hint)


def test_settings_survive_a_change_of_algorithm():
    scene = Scene({"tree.max_depth": 7, "algorithm": "forest", "forest.max_depth": 2})
    assert playground_stage(scene).values["forest.max_depth"] == 2
    assert playground_stage(scene.with_settings({"algorithm": "tree"})).values["tree.max_depth"] == 7


def test_the_board_says_when_standardise_is_on_without_being_asked():
    def said(**settings):
        return any("Standardise" in note for note in playground_stage(Scene(settings)).frame().notes)

    assert said(source="iris", algorithm="neighbours")
    assert not said(source="iris", algorithm="neighbours", standardise=False)
    assert not said(source="iris", algorithm="tree")
    assert not said(source="moons", algorithm="neighbours")
