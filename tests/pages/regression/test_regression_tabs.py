"""The Regression page's frames, against scikit-learn and the course's values."""

import html
import json
import re
from itertools import product

import numpy as np
import pytest
from sklearn import linear_model, metrics
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.tree import DecisionTreeRegressor

from iaa_core.catalog.regressors import REGRESSORS
from iaa_core.controls import Choice, Slider, Switch
from iaa_core.data.curves import CURVE_AREA, generate_curve, generate_passes, reaching_past, without_classes
from iaa_core.evaluation.folds import number_folds
from iaa_core.linear.descent import cost
from iaa_core.views.frame import Lines
from iaa_core.views.regression.surface import Surface
from pages.lectures.slides import library
from pages.lectures.slides.capture import slide_of_page
from pages.lectures.slides.data import workspace_of
from pages.lectures.slides.playback import Place, Playback
from pages.lectures.slides.views import finished_stage
from pages.lessons.excerpt import excerpt
from pages.live.protocol import Pace
from pages.live.serialise import frame_json, settings_from_json
from pages.regression import by_hand, degree, descent, model
from pages.regression.data import BLANK
from pages.regression.tabs import TABS, with_drawing_on_show
from pages.regression.walks import Walk
from pages.workspace.downloads import csv_file
from pages.workspace.formats.links import link_token, open_token
from pages.workspace.formats.opening import beside
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable

every_tab = pytest.mark.parametrize("tab", TABS, ids=lambda tab: tab.key)


def staged(tab, settings=(), scene=None):
    own = {key if key.startswith("regression.") else f"{tab.key}.{key}": value for key, value in dict(settings).items()}
    return tab.stage((scene or Scene()).with_settings(own))


def words(frame, name=None):
    texts = [f"{panel.title} {panel.content}" for panel in frame.panels if name in (None, panel.name)]
    return " ".join(html.unescape(re.sub(r"<svg.*</svg>|<[^>]*>", " ", " ".join(texts))).split())


def scores(frame, row):
    return [float(each.replace("−", "-")) for each in re.search(rf"{row} (\S+) (\S+)", words(frame, "scores")).groups()]


def errors(truth, predicted):
    expected = [metrics.root_mean_squared_error(truth, predicted), metrics.r2_score(truth, predicted)]
    return pytest.approx(expected, rel=6e-4, abs=6e-4)


def with_file(content, name="mine.csv"):
    return Scene().with_table(OwnTable.of_file(name, content.encode() if isinstance(content, str) else content))


def drawn(xy, view=CURVE_AREA):
    points = without_classes(np.array(xy, dtype=float).reshape(-1, 2), view)
    return Scene({"regression.data": "blank"}).with_drawing(BLANK.key, points)


@pytest.mark.parametrize(
    ("settings", "theirs", "power"),
    [
        ({}, linear_model.LinearRegression(), 1),
        ({"linear.degree": 9}, linear_model.LinearRegression(), 9),
        ({"linear.degree": 6, "linear.penalty": "ridge", "linear.strength": 0.3}, linear_model.Ridge(0.3), 6),
        ({"algorithm": "tree", "tree.max_depth": 4}, DecisionTreeRegressor(max_depth=4), 1),
        ({"algorithm": "neighbours", "neighbours.k": 3}, KNeighborsRegressor(3), 1),
    ],
)
def test_the_curve_and_every_score_are_those_of_scikit_learn(settings, theirs, power):
    xy = np.random.RandomState(0).uniform([-2, 2], [6, 10], (60, 2))
    frame = staged(model.TAB, settings | {"test": 0.25, "folds": 4}, drawn(xy)).frame()

    def features(x):
        return ((x[:, None] - 2) / 4) ** np.arange(1, power + 1)

    (x, y), (new_x, new_y) = xy[~frame.hollow].T, xy[frame.hollow].T
    folds = number_folds(y, 4)
    held_out = cross_val_predict(theirs, features(x), y, cv=[(folds.training(i), folds.held_out[i]) for i in range(4)])
    theirs.fit(features(x), y)
    assert len(new_x) == 15
    assert scores(frame, "Training") == errors(y, theirs.predict(features(x)))
    assert scores(frame, "4-fold cross-validation") == errors(y, held_out)
    assert scores(frame, "Held out") == errors(new_y, theirs.predict(features(new_x)))
    _, residuals, _, curve = frame.marks
    np.testing.assert_allclose(residuals.paths[:, 1, 1], theirs.predict(features(x)))
    line = curve.paths[0]
    assert (line[0, 0], line[-1, 0]) == CURVE_AREA[:2]
    line = (line[::2] + line[1::2]) / 2 if "tree.max_depth" in settings else line  # the middle of each step
    np.testing.assert_allclose(line[:, 1], theirs.predict(features(line[:, 0])), rtol=1e-6)


@pytest.mark.parametrize("algorithm", REGRESSORS)
def test_a_held_out_point_has_no_say_in_the_curve_or_the_folds(algorithm):
    xy, settings = generate_curve("wave", 30).xy.copy(), {"algorithm": algorithm, "test": 0.3}
    before = staged(model.TAB, settings, drawn(xy)).frame()
    xy[before.hollow, 1] += 2
    after = staged(model.TAB, settings, drawn(xy)).frame()
    np.testing.assert_array_equal(before.marks[-1].paths, after.marks[-1].paths)
    assert scores(before, "cross-validation") == scores(after, "cross-validation")
    assert scores(before, "Held out") != scores(after, "Held out")


def test_each_leaf_of_the_diagram_is_linked_to_its_step():
    frame = staged(model.TAB, {"algorithm": "tree", "tree.max_depth": 2}).frame()
    steps = {(left[0], right[0]): left[1] for left, right in frame.marks[-1].paths[0].reshape(-1, 2, 2)}
    boxes = re.findall(r'<g class="node" data-spot="(\w+)" tabindex="-1">.*?<text[^>]*>(.*?)<', frame.panels[0].content)
    assert {frame.spots[spot][:2]: float(mean) for spot, mean in boxes} == pytest.approx(steps, abs=0.005)


@pytest.mark.parametrize("algorithm", ["forest", "network"])
def test_a_costly_curve_is_shown_before_its_folds(algorithm):
    draft = staged(model.TAB, {"algorithm": algorithm, "regression.seed": 17}).draft()
    while draft.lacks == "model":
        draft.step()
    early = draft.frame()
    while draft.lacks:
        draft.step()
    assert "cross-validation … …" in words(early, "scores")
    assert scores(early, "Training") == scores(draft.frame(), "Training")


def test_a_forest_that_would_take_too_long_is_made_smaller_and_says_so():
    settings = {"algorithm": "forest", "forest.n_trees": 100, "forest.min_samples_leaf": 1, "regression.size": 3000}
    frame = staged(model.TAB, settings).frame()
    assert (frame.panels[0].title, frame.notes[0][-21:]) == ("The mean of 27 trees", " “Trees” stops at 27.")


def test_the_squares_add_up_to_the_cost():
    stage = staged(by_hand.TAB, {"start": [0, 9], "end": [4, 1]})
    frame, (x, y) = stage.frame(), stage.points.xy.T
    sides = np.ptp(frame.marks[0].paths, axis=1)
    np.testing.assert_allclose(sides[:, 0], sides[:, 1], atol=1e-12)
    assert sides.prod(axis=1).sum() == pytest.approx(((9 - 2 * x - y) ** 2).sum())
    assert f"Σ(h − y)² {sides.prod(axis=1).sum():.6g} " in words(frame)


def test_knobs_that_other_data_left_out_of_view_go_back_to_their_start():
    scene = with_file("a,b\n100,5000.5\n200,7000.2\n300,9100.1\n")
    moved, fresh = (staged(by_hand.TAB, knobs, scene).values for knobs in ({"start": [0, 9], "end": [4, 1]}, {}))
    assert moved == fresh


def test_the_course_values_hold_on_every_tab(exercises):
    scene = with_file((exercises / "ex1data1.txt").read_bytes())
    assert "h(x) = −3.89578 + 1.19303·x" in words(staged(model.TAB, {}, scene).frame())
    assert re.search(
        r"/ 2m \S+ 4\.47697 .* θ₀ = −3\.89578 and θ₁ = 1\.19303", words(staged(by_hand.TAB, {}, scene).frame())
    )
    assert "J = 32.0727" in words(staged(descent.TAB, {"step": 0}, scene).frame())
    last = staged(descent.TAB, {"step": 1500}, scene).frame()
    assert ("J = 4.48339" in words(last), "−3.63029 + 1.16636·x" in last.legend) == (True, True)
    for rate, state in ((0.02, "Overshooting"), (0.025, "Diverging")):
        assert re.match(
            rf"{state} .* α must be below 0\.02432\.",
            words(staged(descent.TAB, {"rate": rate, "step": 10}, scene).frame(), "cost"),
        )


@pytest.mark.parametrize("logistic", [False, True])
@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
def test_each_step_is_that_of_scikit_learns_batch_descent(logistic):
    x, y = (generate_passes() if logistic else generate_curve("line")).xy.T
    plain = {"solver": "sgd", "momentum": 0, "alpha": 0, "batch_size": 50, "learning_rate_init": 0.03, "max_iter": 1}
    theirs = (MLPClassifier if logistic else MLPRegressor)(hidden_layer_sizes=(), **plain).fit(x[:, None], y)
    theirs.intercepts_[0][:], theirs.coefs_[0][:] = 1.5, -0.5
    path = [[*theirs.partial_fit(x[:, None], y).intercepts_[0], *theirs.coefs_[0][0]] for _ in range(8)]
    kind = {"kind": "logistic", "logistic_rate": 0.03} if logistic else {"rate": 0.03}
    frame = staged(descent.TAB, kind | {"step": 7, "start0": "1,5", "start1": "−0.5"}).frame()
    shown = re.findall(r"= (\S+) − 0\.03·\S+ = (\S+)", words(frame, "arithmetic"))
    assert [[float(each.replace("−", "-")) for each in pair] for pair in shown] == pytest.approx(
        np.transpose(path[-2:]), rel=1e-5
    )


def test_a_start_counts_only_in_the_units_in_which_it_was_chosen():
    box = next(control for control in staged(descent.TAB).controls if control.key.endswith("start0"))
    chosen = settings_from_json(box, "7") | {"step": 0}
    assert "= 7 − " in words(staged(descent.TAB, chosen | {"regression.data": "wave"}).frame())
    for other in ({"regression.data": "iris"}, {"scaled": True}, {"kind": "logistic"}):
        assert "= 7 − " not in words(staged(descent.TAB, chosen | other).frame())


def test_a_new_table_is_plotted_on_its_own_target():
    rows = "".join(f"{i}.5,{i * 7 % 20}.1,{i * i}.3\n" for i in range(20))
    scene = with_file(rows).with_settings({"regression.y": "column 1"})
    assert model.TAB.stage(scene).points.axes[1] == "column 1"
    assert (
        model.TAB.stage(scene.with_table(OwnTable.of_file("2.csv", rows[:-20].encode()))).points.axes[1] == "column 3"
    )


def test_an_edit_of_the_first_example_follows_to_the_other_tabs():
    first = model.TAB.stage(Scene())
    scene = Scene().with_drawing(first.origin.key, first.points.take(np.arange(9)))
    assert (first.stores, len(by_hand.TAB.stage(scene.with_settings(model.TAB.stage(scene).stores)).points)) == ({}, 9)


def test_a_stochastic_step_follows_the_ringed_point():
    now, then = (staged(descent.TAB, {"method": "stochastic", "step": step}).frame() for step in (3, 4))
    ((x, y),) = now.marks[-1].xy
    theta, after = (np.array(re.findall(r"[\d.]+(?=[ ·])", frame.legend)[:2], dtype=float) for frame in (now, then))
    np.testing.assert_allclose(theta - 0.01 * (theta @ [1, x] - y) * np.array([1, x]), after, atol=1e-5)


@pytest.mark.parametrize(("logistic", "size"), [(False, 50), (True, 30), (True, 3000)])
def test_a_contour_joins_weights_of_one_cost(logistic, size):
    x, y = (generate_passes(size) if logistic else generate_curve("wave", size)).xy.T
    surface = Surface(x, y, logistic)
    X, lowest = surface.design(False), surface.costs(surface.centre)
    for ring in surface.converted(surface.contours(2.0)[:6], True, False):
        rises = np.array([cost(theta, X, y, logistic) for theta in ring]) - lowest
        assert np.ptp(rises) < (0.08 if logistic else 1e-9) * rises.mean()


@pytest.mark.parametrize(("logistic", "scaled"), list(product([False, True], repeat=2)))
def test_descent_is_said_to_fail_exactly_when_it_does(logistic, scaled):
    surface = Surface(*(generate_passes(noise=0.5) if logistic else generate_curve("line")).xy.T, logistic)
    near = surface.converted(surface.centre + 0.003, True, scaled)
    below, above = (
        Walk(surface, near, share * surface.highest_rate(scaled), scaled, False, 1500) for share in (0.97, 1.03)
    )
    assert (below.state, above.state) == ("Converged", "Oscillating" if logistic else "Diverging")
    assert 1.0001 * above.lowest < above.J


def test_runs_that_are_compared_start_from_one_line():
    x, y = generate_curve("line").xy.T
    first, second = Walk(Surface(x, y, False), np.array([3.0, -1.0]), 0.1, False, False, 0).compared("scaling")
    np.testing.assert_allclose(second.X @ second.start, 3 - x)
    assert pytest.approx(second.J) == first.J


def test_a_runaway_path_and_line_are_not_bent_on_their_way_out_of_view(exercises):
    frame = staged(descent.TAB, {"step": 20}, with_file((exercises / "ex1data2.txt").read_bytes())).frame()
    path = re.findall(r'points="([^"]*)"', frame.panels[0].content)[-1]
    across = [float(pair.split(",")[0]) for pair in path.split()]
    assert np.ptp(across) < 1  # θ₀ hardly moves, while θ₁ runs away
    assert all(np.abs(path[:, 0]).max() < 1 for path in frame.marks[-1].paths)  # the line is upright, at x = 0


def test_a_click_on_the_contours_has_the_axes_that_are_drawn():
    chart = staged(descent.TAB, {"start0": "7", "start1": "2"}).frame().panels[0].content
    left, top, right, bottom, axes = re.search(
        r'd="M(\d+) (\d+)H(\d+)V(\d+)H\d+z"[^>]*data-clicks="(.*?)"', chart
    ).groups()
    x, y = map(float, re.findall(r'points="([^ "]*)', chart)[-1].split(","))
    shares = (x - int(left)) / (int(right) - int(left)), (int(bottom) - y) / (int(bottom) - int(top))
    place = [
        low + share * (high - low)
        for share, (_, low, high) in zip(shares, json.loads(html.unescape(axes)), strict=True)
    ]
    assert place == pytest.approx([7, 2], abs=0.01)


@pytest.mark.parametrize(
    ("penalty", "theirs"),
    [("none", linear_model.LinearRegression()), ("lasso", linear_model.Lasso(1 / 50, tol=1e-12, max_iter=10**5))],
)
def test_the_degree_tab_is_scikit_learns_fit_of_the_solid_points(penalty, theirs):
    stage = staged(degree.TAB, {"degree": 7, "penalty": penalty, "strength": 1})
    frame, (x, y) = stage.frame(), stage.points.xy.T
    X, held = ((x[:, None] - 2) / 4) ** np.arange(1, 8), frame.hollow
    theirs.fit(X[~held], y[~held])
    assert scores(frame, "Held out") == errors(y[held], theirs.predict(X[held]))
    assert f"|θ|: {np.abs(theirs.coef_).sum():.3g}." in words(frame, "weights")
    assert (f"0: {(theirs.coef_ == 0).sum()} of 7" in words(frame, "weights")) == (penalty == "lasso")


_RANDOM = np.random.RandomState(0).normal(size=(30, 2))
AWKWARD = {
    "none": [],
    "one": [1, 1],
    "two": [1, 1, 2, 3],
    "one x": [1, 1, 1, 2, 1, 3],
    "one spot twice": [1, 1, 1, 1, 2, 0],
    "flat": [0, 0.1, 1, 0.1, 2, 0.1, 3, 0.1],
    "zero": [0, 0, 1, 0, 2, 0, 3, 0],
    "exact": [0, 1, 1, 3, 2, 5, 3, 7],
    "separated": [0, 0, 1, 0, 2, 1, 3, 1],
    "years": _RANDOM * [10, 1e5] + [2000, 3e5],
    "clock": _RANDOM * [100, 1] + [1.7e9, 0.5],
    "tiny": _RANDOM * 1e-30,
    "huge": _RANDOM * 1e90,
}


@every_tab
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_points_give_a_sound_frame_or_a_hint_at_every_end_of_every_control(tab, name):
    xy = np.reshape(AWKWARD[name], (-1, 2)).astype(float)
    scene = (
        with_file("x,y\n" + "".join(f"{x!r},{y!r}\n" for x, y in xy.tolist()))
        if len(xy) > 4
        else drawn(xy, reaching_past(xy))
    )
    assert len(staged(tab, {}, scene).points) == len(xy)
    waiting, seen = [{}], set()
    for settings in waiting:
        stage = staged(tab, settings, scene)
        if stage.origin.key.startswith("regression.passes"):
            stage = staged(tab, settings, scene.with_drawing(stage.origin.key, without_classes(xy, reaching_past(xy))))
        frame = stage.frame()
        assert frame.hint or not re.search(r"\b(nan|inf)\b", "".join(panel.content for panel in frame.panels))
        assert all(np.isfinite(path).all() for mark in frame.marks if isinstance(mark, Lines) for path in mark.paths)
        json.dumps(frame_json(frame, stage.points.view), allow_nan=False)
        for control in (each for each in stage.shown if each.key not in seen and each.key not in stage.data_keys):
            seen.add(control.key)
            ends = {
                Choice: lambda c: c.options,
                Slider: lambda c: (c.stops[0], c.stops[-1]),
                Switch: lambda c: [not c.default],
            }
            waiting += [settings | {control.key: value} for value in ends.get(type(control), lambda c: ())(control)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\nx,1.5\ny,2.5\nz,3.5\nx,4.1\n", "two numeric columns, and this table has only one"),
        ("a,b,c\n1.5,,u\n,2.5,v\n2.5,,w\n,3.5,u\n", "No row has"),
    ],
)
def test_a_table_that_cannot_go_on_the_board_says_why(content, message):
    assert message in staged(model.TAB, {}, with_file(content)).frame().hint


def test_a_table_of_two_classes_suits_logistic_regression_and_any_other_leaves_it_on_its_example():
    rows = "".join(f"{i * 1.5},{i % 7 + 0.5},{'yes' if i % 5 < i / 5 else 'no'}\n" for i in range(20))
    points = staged(descent.TAB, {"kind": "logistic"}, with_file(f"age,size,ill\n{rows}")).points
    assert (points.axes, points.xy[:, 1].sum()) == (("age", "ill = yes"), rows.count("yes"))
    assert staged(descent.TAB, {"kind": "logistic"}, Scene({"source": "iris"})).points.axes[1] == "passed"


PRIVATE = "name,<b>size</b>,salary,price\n" + "".join(f"P{i},{i * 7 % 30}.5,77{i}123,{i * i}.25\n" for i in range(30))


@every_tab
@pytest.mark.parametrize("erased", [False, True])
def test_a_link_and_a_slide_show_the_same_and_hold_only_the_points_on_show(tab, erased):
    scene = with_file(PRIVATE).with_settings({"regression.tab": tab.title})
    stage = tab.stage(scene)
    scene = scene.with_drawing(stage.origin.key, stage.points.take(np.arange(1, 30))) if erased else scene
    mine = tab.stage(scene)
    opened = open_token(link_token(excerpt(scene, "Regression"), "Regression"))
    step = slide_of_page("Regression", scene, "Mine").steps[0]
    for theirs in (beside(Scene(), opened).scene, Scene(step.settings, workspace_of(step.data))):
        assert (theirs.workspace.tables, len(theirs.workspace.drawings)) == ({}, 1)
        assert tab.stage(theirs).points.digest == mine.points.digest
        assert tab.stage(theirs).frame().panels == mine.frame().panels
        assert "salary" not in repr(theirs.settings)
    assert "<b>size" not in "".join(panel.content for panel in mine.frame().panels)


@pytest.mark.parametrize(
    "settings",
    [
        {"regression.data": "steps", "regression.noise": 0.5},
        {"regression.data": "blank"},
        {"regression.x": "salary"},
        {"kind": "logistic"},
        {"kind": "logistic", "regression.data": "blank"},
    ],
)
def test_my_work_opens_a_drawing_where_it_was_made(settings):
    scene = with_file(PRIVATE)
    stage = staged(descent.TAB, settings, scene)
    edited = without_classes(np.vstack([stage.points.xy, [[1, 1], [2, 0]]]), stage.points.view, stage.points.axes)
    scene = scene.with_drawing(key := stage.origin.key, edited).with_settings({"regression.data": "wave"})
    back = descent.TAB.stage(with_drawing_on_show(scene, key))
    assert (back.origin.key, back.points.digest) == (key, edited.digest)
    without_table = scene.with_workspace(scene.workspace.without(scene.source))
    assert descent.TAB.stage(with_drawing_on_show(without_table, key)).points.digest == edited.digest


def test_a_downloaded_drawing_opens_as_the_same_points():
    scene = drawn(generate_curve("wave").xy)
    again = with_file(csv_file(scene.workspace.drawings[BLANK.key]))
    np.testing.assert_array_equal(model.TAB.stage(again).points.xy, model.TAB.stage(scene).points.xy)


def test_the_examples_never_change():
    made = [generate_curve(key, 20, 0.5, 3) for key in ("line", "wave", "steps", "outlier")] + [
        generate_passes(20, 0.5, 3)
    ]
    assert [points.digest[:8] for points in made] == ["20be5fff", "30825d77", "b8e0a53d", "08131a2d", "67c7a7c0"]


def on_slide(title, step):
    lecture = library.lecture_of(library.supplied()["3"])
    position, slide = next((i, slide) for i, slide in enumerate(lecture.slides) if slide.title.startswith(title))
    return finished_stage(slide.view, Playback("3", lecture, "session", Pace()).scene(Place(position, step))).frame()


def test_the_lecture_shows_what_it_says():
    states = [on_slide("The learning rate", step).panels[1].title for step in range(3)]
    assert states == ["Descending", "Overshooting", "Diverging"]
    assert on_slide("Many steps", 1).panels[1].title == "Converged"
    unscaled, scaled = (float(re.search(r"J = (\S+)\. ", words(on_slide("Scaling", step)))[1]) for step in range(2))
    assert unscaled > 2 * scaled
    five, twelve = (on_slide("A high degree", step) for step in range(2))
    assert (
        scores(twelve, "Training")[0]
        < scores(five, "Training")[0]
        < scores(five, "Held out")[0]
        < scores(twelve, "Held out")[0]
    )
    assert re.search("exactly 0: [1-9]", words(on_slide("A penalty", 2)))


def test_the_limit_for_the_rate_is_not_given_before_the_steps_overshoot():
    def cost_panel(rate, step):
        return words(staged(descent.TAB, {"regression.data": "line", "rate": rate, "step": step}).frame(), "cost")

    assert not any("0.2286" in cost_panel(0.005, step) for step in (0, 15))
    assert all("α must be below 0.2286." in cost_panel(rate, 15) for rate in (0.2, 0.25))
