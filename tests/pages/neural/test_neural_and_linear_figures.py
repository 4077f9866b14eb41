"""The slides' figures about networks and linear models, against the syllabus, scikit-learn and sums done by hand."""

import html
import re

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.svm import SVC

from iaa_core.controls import Choice, Slider, Switch
from iaa_core.data.points import Points
from iaa_core.views.frame import Label, Lines
from iaa_core.views.neural.losses import held_out_losses
from pages.neural import figures as neural
from pages.neural import neuron, train
from pages.neural.figures import boundaries, layers, sigmoid_unit, training, xor_line, xor_network
from pages.svm import figures as linear
from pages.svm.figures import (
    constraints,
    cost_curves,
    deleting,
    dimensions,
    several_lines,
    sigmoid_curve,
    total_cost,
    two_values_of_c,
)
from pages.svm.figures.common import EXAMPLES
from pages.workspace.scene import Scene

TABS = [*neural.TABS, *linear.TABS]
APART = EXAMPLES["Apart"]
DRAWINGS = {
    "empty": Points.empty(),
    "one class": Points(np.array([[0.0, 0], [1, 1]]), np.array([0, 0])),
    "two points": Points(np.array([[0.0, 0], [0, 1]]), np.array([0, 1])),
    "in a row": Points(np.array([[0.0, 0], [1, 0], [2, 0], [3, 0]]), np.array([1, 1, 0, 0])),
    "no line": Points(np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([0, 0, 1, 1])),
    "three classes": Points(np.array([[0.0, 0], [1, 1], [3, 1], [-2, 2]]), np.array([0, 1, 2, 2]), ("<b>", "B", "C")),
}


def frame(figure, **own):
    return figure.TAB.stage(Scene({f"{figure.TAB.key}.{key}": value for key, value in own.items()})).frame()


def text(figure, name="diagram", **own):
    panel = next(each for each in frame(figure, **own).panels if each.name == name)
    words = html.unescape(re.sub(r"<[^>]*>", " ", f"{panel.title} {panel.content}"))
    return " ".join(words.replace("\ufe0e", "").split())


def numbers(words):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", words.replace("−", "-"), re.ASCII)]


def settings(stage):
    """Each option of each control, and a few stops of each slider."""
    for control in stage.shown:
        if isinstance(control, Slider):
            values = {control.stops[0], control.stops[len(control.stops) // 2], control.stops[-1]}
        else:
            values = control.options if isinstance(control, Choice) else [True, False] * isinstance(control, Switch)
        yield from ({control.key: value} for value in values if control.key not in stage.data_keys)


def oracle(points, C=1e6):
    return SVC(kernel="linear", C=C, tol=1e-8).fit(points.xy, points.labels)


@pytest.mark.parametrize("tab", TABS, ids=lambda tab: tab.key)
def test_a_figure_is_drawn_across_the_range_of_each_control(tab):
    for setting in settings(tab.stage(Scene())):
        drawn = tab.stage(Scene(setting)).frame()
        assert (bool(drawn.panels), drawn.hint) == (True, ""), setting


@pytest.mark.parametrize("points", DRAWINGS.values(), ids=DRAWINGS)
@pytest.mark.parametrize("tab", [tab for tab in TABS if tab.stage(Scene()).editable], ids=lambda tab: tab.key)
def test_an_edited_board_gives_a_figure_or_a_hint(tab, points):
    scene = Scene().with_drawing(tab.stage(Scene()).origin.key, points)
    for setting in [{}] if tab is training.TAB else settings(tab.stage(scene)):
        drawn = tab.stage(scene.with_settings(setting)).frame()
        assert drawn.panels or drawn.hint


def test_the_majority_has_the_sums_of_the_syllabus():
    sums = [numbers(text(neuron, gate="majority", row=row).split("z = ")[-1])[-3] for row in (0, 1, 3, 7)]
    assert sums == [-0.4, -0.1, 0.2, 0.5]
    assert "8 of 8 right" in text(neuron, "scores", gate="majority")
    assert "5 of 8 right" in text(neuron, "cut", gate="majority", t=0.7)


def test_no_line_solves_xor_but_one_solves_or():
    for start, end in np.random.RandomState(0).uniform(-0.6, 1.6, (40, 2, 2)).tolist():
        assert "4 of 4" not in frame(xor_line, start=start, end=end, reason=False).legend
    assert "4 of 4" in frame(xor_line, data="OR").legend
    assert frame(xor_line, start=[0, 0], end=[0, 0]).hint


def test_the_reason_why_xor_fails_can_be_hidden():
    lines = [sum(isinstance(mark, Lines) for mark in frame(xor_line, reason=shown).marks) for shown in (False, True)]
    assert lines == [1, 3]


@pytest.mark.parametrize("row", range(4))
def test_the_printed_weights_solve_xor_as_the_slide_says(row):
    words, x = text(xor_network, row=row), np.array(divmod(row, 2))
    *weights, v1, v2, _, _, h1, t1, h2, t2, output, t = numbers(words)[2:]
    h = expit(np.reshape(weights, (2, 2)) @ x - (t1, t2))
    assert [h1, h2, output] == pytest.approx([*h, expit(h @ (v1, v2) - t)], abs=0.01)
    assert (h.round().tolist(), round(output)) == ([x.sum() < 1, x.sum() < 2], x.sum() == 1)
    assert ("ŷ = +1" in words) == (x.sum() == 1)


def test_one_unit_by_hand():
    assert text(sigmoid_unit).endswith("σ(1.1) = 0.750")


def test_the_layers_fill_in_turn():
    assert [len(numbers(text(layers, reached=reached))) for reached in range(4)] == [0, 4, 8, 11]
    assert re.search(r"0\.9\d versicolor", text(layers))


def test_only_the_network_surrounds_a_class():
    assert numbers(text(boundaries, "perceptron", shape="circles"))[0] < 70
    assert numbers(text(boundaries, "network", shape="circles")) == [100]


@pytest.mark.parametrize("start", range(1, 7))
def test_the_error_falls_from_every_start(start):
    first, last = (numbers(text(training, "errors", data="Circles", rate=0.01, start=start, epoch=e)) for e in (0, 500))
    assert last[0] < first[0] / 5


def test_the_held_out_error_rises_late_in_training():
    own = {"data": "Noisy moons", "layers": 2, "units": 12, "hold_out": True}
    network = training.network(own | {"start": 1, "rate": 0.03})
    errors = held_out_losses(train.at_epoch(500, training.EXAMPLES["Noisy moons"], network))
    assert errors[-1] > 1.2 * errors.min()


def test_three_lines_separate_the_points_and_the_second_is_the_widest():
    first, best, third = lines = several_lines.three_lines(APART)
    for line in lines:
        distances = (2 * APART.labels - 1) * (APART.xy @ line.w + line.b) / np.hypot(*line.w)
        assert distances.min() == pytest.approx(line.width / 2)
    assert best.width == pytest.approx(2 / np.hypot(*oracle(APART).coef_[0]), rel=1e-4)
    assert best.width > 2 * max(first.width, third.width)
    assert [numbers(frame(several_lines, line=line, noise=0.8).legend)[0] > 0 for line in (1, 2)] == [True, False]


def test_nothing_tells_the_three_lines_apart_until_one_is_chosen():
    asked = frame(several_lines, line=0)
    assert len({(mark.width, mark.opacity, mark.dash) for mark in asked.marks if isinstance(mark, Lines)}) == 1
    assert (numbers(asked.legend), text(several_lines, "widths").count("?")) == ([], 3)


@pytest.mark.parametrize(("deleted", "outcome"), [("other", "stays"), ("others", "stays"), ("support", "moves")])
def test_only_deleting_a_support_vector_moves_the_boundary(deleted, outcome):
    drawn = frame(deleting, deleted=deleted)
    kept = ~(APART.xy[:, None] == drawn.wrong).all(axis=2).any(axis=1)
    w = oracle(Points(APART.xy[kept], APART.labels[kept])).coef_[0]
    assert outcome in drawn.legend
    assert np.allclose(w, oracle(APART).coef_[0], atol=1e-4) == (outcome == "stays")
    assert not re.search("stays|moves", frame(deleting).legend)


@pytest.mark.parametrize("features", [2, 3, 4])
def test_the_boundary_has_a_weight_for_each_feature(features):
    X, y, model = dimensions.trained(features)
    assert model.coef_ == pytest.approx(oracle(Points(X, y), 100).coef_, abs=1e-2)
    assert (model.coef_.shape, model.score(X, y)) == ((1, features), 1)


def test_the_sigmoid_is_named_only_when_asked_for():
    assert ["σ" in str(frame(sigmoid_curve, named=named).panels[0]) for named in (False, True)] == [False, True]


def test_the_probability_of_a_new_point():
    points = EXAMPLES["Overlapping"]
    wanted = LogisticRegression(tol=1e-10).fit(points.xy, points.labels).predict_proba([[-1.5, 1]])[0, 1]
    assert numbers(text(sigmoid_curve, "working", x=[-1.5, 1]))[-2] == pytest.approx(wanted, abs=1e-3)


def test_the_cost_of_one_example_by_hand():
    assert re.search(r"h\(x\) = 0.13 .*cost₁\(z\) = 0.00", text(cost_curves, "positive", z=2))
    assert re.search(r"h\(x\)\) = 2.13 .*cost₀\(z\) = 3.00", text(cost_curves, "negative", z=2))


@pytest.mark.parametrize("penalty", [1, 100])
def test_the_whole_logistic_cost(penalty):
    model = LogisticRegression(C=1 / penalty, tol=1e-10).fit(APART.xy, APART.labels)
    errors, weights = log_loss(APART.labels, model.predict_proba(APART.xy)), penalty / 48 * (model.coef_**2).sum()
    wanted = [*model.intercept_, *model.coef_[0], errors, weights, errors + weights]
    assert numbers(text(total_cost, "terms", penalty=penalty))[-6:] == pytest.approx(wanted, abs=1e-3)


def test_the_whole_svm_cost():
    model, y = oracle(APART, 0.05), APART.labels
    z = model.decision_function(APART.xy)
    errors = 0.05 * (y * np.maximum(0, 1 - z) + (1 - y) * np.maximum(0, 1 + z)).sum()
    weights = (model.coef_**2).sum() / 2
    wanted = [*model.intercept_, *model.coef_[0], errors, weights, errors + weights]
    assert numbers(text(total_cost, "terms", model="svm", C=0.05))[-6:] == pytest.approx(wanted, abs=1e-3)


def test_the_large_c_is_narrower_and_fits_better_but_generalises_worse():
    small, large = (np.array(numbers(text(two_values_of_c, name))) for name in ("first", "second"))
    assert (large > small).tolist() == [True, False, True, False]


def test_each_equation_stands_on_its_own_line():
    labels = [mark for mark in frame(constraints).marks if isinstance(mark, Label) and "=" in mark.text]
    assert [numbers(label.text) for label in labels] == [[-1], [0], [1]]
    assert oracle(APART).decision_function([[each.x, each.y] for each in labels]) == pytest.approx([-1, 0, 1], abs=1e-3)
