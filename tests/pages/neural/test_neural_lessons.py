import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.catalog import NETWORK
from iaa_core.controls import Slider, resolve
from iaa_core.data.generators import generate
from iaa_core.data.points import Box, Points
from iaa_core.errors import DataError, FitError
from pages.neural import backpropagation, hidden, learning, neuron, train
from pages.workspace.scene import Scene


def panel_frame(lesson, **values):
    return lesson.TAB.stage(Scene({f"{lesson.TAB.key}.{key}": value for key, value in values.items()})).frame()


def board_frame(lesson, points, **values):
    controls = lesson.controls(points, values) if lesson is learning else lesson.CONTROLS
    return lesson.render(points, resolve(controls, values))


def column(panel, j):
    rows = re.findall("<tr[^>]*>(<td>.*?)</tr>", panel.content)
    return [float(re.findall("<td>(.*?)</td>", row)[j].replace("−", "-")) for row in rows]


def settings(controls):
    stops = {c.key: list(c.stops if isinstance(c, Slider) else c.options) for c in controls}
    return st.fixed_dictionaries({key: st.sampled_from(values) for key, values in stops.items()})


def test_the_lectures_majority_neuron():
    truth = panel_frame(neuron, gate="majority", w1=0.3, w2=0.3, w3=0.3, t=0.4).panels[-1]
    assert truth.title == "8 of 8 right"
    assert column(truth, 3) == [-0.4, -0.1, -0.1, 0.2, -0.1, 0.2, 0.2, 0.5]


def test_or_needs_a_lower_threshold_than_and():
    titles = [panel_frame(neuron, gate=g, t=t).panels[-1].title for g, t in [("and", 0.4), ("or", 0.4), ("or", 0.2)]]
    assert titles == ["4 of 4 right", "2 of 4 right", "4 of 4 right"]


@given(settings(neuron.CONTROLS))
def test_any_neuron_is_drawn_and_none_computes_xor(values):
    assert "nan" not in panel_frame(neuron, **values).panels[1].content
    assert panel_frame(neuron, **values | {"gate": "xor"}).panels[-1].title != "4 of 4 right"


@pytest.mark.parametrize("name", ["AND", "OR", "Diagonal"])
def test_the_last_update_leaves_every_point_right(name):
    points = learning.EXAMPLES[name]
    last = learning.controls(points, {})[0].stops[-1]
    assert len(board_frame(learning, points, step=last - 1).wrong) > 0
    frame = board_frame(learning, points, step=last)
    assert len(frame.wrong) == 0
    assert "Settled" in frame.panels[-1].content


def test_xor_never_settles_because_its_diagonals_cross():
    points = learning.EXAMPLES["XOR"]
    assert learning.overlap(points) == pytest.approx([0.5, 0.5])
    assert learning.overlap(learning.EXAMPLES["AND"]) is None
    assert all(len(board_frame(learning, points, step=step).wrong) for step in range(0, 101, 7))
    assert "never settles" in board_frame(learning, points).panels[-1].content


@pytest.mark.parametrize("name", hidden.EXAMPLES)
def test_two_hidden_units_solve_it_by_the_equations_shown(name):
    points = hidden.EXAMPLES[name]
    units, output = hidden.neurons(hidden.trained(points))
    places = np.column_stack([1 / (1 + np.exp(-unit.sums(points.xy))) for unit in units])
    np.testing.assert_allclose(places, hidden.trained(points).hidden_outputs(points.xy)[0], atol=1e-9)
    assert (output.sums(places) > 0).tolist() == (points.labels == 1).tolist()
    assert len(board_frame(hidden, points).wrong) == 0


def error_by_hand(w, x1, x2, target):
    def sigmoid(z):
        return 1 / (1 + math.exp(-z))

    h1, h2 = sigmoid(w[0] * x1 + w[1] * x2 + w[4]), sigmoid(w[2] * x1 + w[3] * x2 + w[5])
    return (sigmoid(w[6] * h1 + w[7] * h2 + w[8]) - target) ** 2 / 2


@given(settings(backpropagation.CONTROLS))
def test_the_backpropagation_view_shows_finite_differences(values):
    example = values["x1"], values["x2"], float(values["target"])
    w = backpropagation.descent(*example, values["rate"])[values["steps"]].theta
    slopes = (
        np.array([error_by_hand(w + h, *example) - error_by_hand(w - h, *example) for h in 1e-6 * np.eye(9)]) / 2e-6
    )
    diagram, gradients = panel_frame(backpropagation, **values | {"stage": 3}).panels
    np.testing.assert_allclose([column(gradients, 2), column(gradients, 3)], [slopes, slopes], atol=5.1e-5)
    on_edges = [float(text.replace("−", "-")) for text in re.findall('y="-8">(.*?)<', diagram.content)]
    np.testing.assert_allclose(on_edges, slopes[[0, 1, 2, 3, 6, 7]], atol=5.1e-5)
    stepped = column(panel_frame(backpropagation, **values | {"stage": 4}).panels[1], 2)
    np.testing.assert_allclose(stepped, w - values["rate"] * slopes, atol=5.1e-5)
    assert error_by_hand(stepped, *example) < error_by_hand(w, *example) + 1e-7


def test_the_worked_lines_add_up():
    checked = 0
    for stage in (1, 2):
        content = panel_frame(backpropagation, stage=stage, steps=3).panels[1].content.replace("−", "-")
        for working, result in re.findall(r"= ([-+·(). \d]+) = <b>(.*?)</b>", content):
            assert eval(working.replace("·", "*")) == pytest.approx(float(result), abs=2e-4)
            checked += 1
    assert checked == 8


@pytest.mark.parametrize("loss", ["cross-entropy", "squared-error"])
def test_the_spirals_preset_solves_the_spirals(loss):
    points = train.EXAMPLES["Spirals"]
    assert len(board_frame(train, points, preset="spirals", units=1, loss=loss).wrong) <= len(points) // 100


def test_overfitting_shows_and_the_penalty_holds_it_back():
    points = train.EXAMPLES["Noisy moons"]
    assert "overfits" in board_frame(train, points).panels[-1].content
    assert "overfits" not in board_frame(train, points, preset="smooth").panels[-1].content
    assert "overfits" not in board_frame(train, train.EXAMPLES["Spirals"], layers=3).panels[-1].content


def test_held_out_points_do_not_reach_training():
    points, model = generate("moons", 30), train.network(resolve(train.CONTROLS, {"units": 2}))
    moved = Points(np.where(train.hold_out(points)[:, None], 4.0, points.xy), points.labels)
    np.testing.assert_array_equal(
        train.at_epoch(9, points, model).model.losses_, train.at_epoch(9, moved, model).model.losses_
    )


def test_the_held_out_points_are_the_hollow_ones():
    points = train.EXAMPLES["Noisy moons"]
    unseen = train.at_epoch(0, points, train.network(resolve(train.CONTROLS, {}))).unseen
    np.testing.assert_array_equal(points.xy[board_frame(train, points).hollow], unseen.xy)


@pytest.mark.parametrize(
    ("stored", "hidden"),
    [
        ({}, (8, 8)),
        ({"layers": 3, "units": 5, "l2": 0.01}, (5, 5, 5)),
        ({"layers": 3, "units": 5, "units_2": 9, "units_4": 1}, (5, 9, 5)),
        ({"batch_size": 16, "optimiser": "descent", "l1": 0.1}, (8, 8)),
    ],
)
def test_train_and_the_playground_make_the_same_network(stored, hidden):
    model = train.network(resolve(train.CONTROLS, stored))
    assert repr(model) == repr(NETWORK.build(stored | {"epochs": 500, "standardise": True}))
    assert model.hidden == hidden
    assert all(getattr(model, key) == stored[key] for key in stored.keys() & model.get_params())


def test_a_preset_ignores_the_settings_that_it_hides():
    own = {"preset": "smooth", "units_1": 2, "batch_size": 4, "optimiser": "descent", "l1": 1.0}
    values = resolve(train.CONTROLS, own)
    assert [control.key for control in train.CONTROLS if control.applies(values)] == ["epoch", "preset", "loss"]
    assert repr(train.network(values)) == "NeuralNetwork(l2=0.3, epochs=500, standardise=True)"


def test_tiny_batches_learn_from_fewer_points_in_an_epoch_and_say_so():
    frame = board_frame(train, train.EXAMPLES["XOR"], batch_size=1, layers=1, units=2)
    assert re.search(r"each epoch learns from \d\d of the 134 rows", frame.notes[0])


def test_divergence_gives_no_frame():
    with pytest.raises(FitError, match="diverged"):
        board_frame(train, train.EXAMPLES["XOR"], rate=10, l2=10)


@pytest.mark.parametrize("lesson", [learning, hidden, train])
@pytest.mark.parametrize("labels", [[], [0], [0, 0], [0, 1]])
def test_too_little_to_learn_gets_a_hint(lesson, labels):
    with pytest.raises(DataError, match="points"):
        board_frame(lesson, Points(np.zeros((len(labels), 2)), np.array(labels, dtype=np.intp)))


@pytest.mark.parametrize("lesson", [learning, hidden, train])
@given(
    rows=st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2), st.integers(0, 3)), max_size=12),
    scale=st.sampled_from([1e-9, 1, 1e90]),
)
def test_awkward_points_give_a_frame(lesson, rows, scale):
    table = np.array([(0, 0, 1), (1, 0, 3), *rows])
    xy = table[:, :2] * float(scale)
    points = Points(xy, table[:, 2], ("<u>", "<u>b", "<u>c", "<u>d"), ("<u>x", "y"), Box.around(xy))
    frame = board_frame(lesson, points, layers=1, units=2, activation="relu")
    assert frame.regions.outlines
    assert not any(re.search(r"<u>|[ ,\"]nan", panel.content) for panel in frame.panels)


def test_a_line_that_has_left_the_board_is_said_to_have():
    xy = np.array([[37.0, 20], [50, 18]])
    assert "off the board" in board_frame(learning, Points(xy, np.arange(2), view=Box.around(xy))).legend
    assert "off the board" not in board_frame(learning, learning.EXAMPLES["AND"]).legend


@pytest.mark.parametrize("gate", neuron.GATES)
def test_the_words_are_about_the_gate_on_show(gate):
    words = " ".join(re.sub("<.*?>", " ", panel.content) for panel in panel_frame(neuron, gate=gate).panels)
    assert [name.lower() for name in re.findall(r"\b(?:AND|OR|XOR|majority)\b", words)] == [gate]
    assert ("Every row is right" in words) == (gate in ("and", "majority"))


def test_what_is_said_of_a_hidden_layers_example_ends_with_an_edit():
    xor, both = hidden.EXAMPLES["XOR"], hidden.EXAMPLES["AND"]
    shown = [xor, both, replace(xor, xy=xor.xy[1:], labels=xor.labels[1:])]
    words = [board_frame(hidden, points).panels[0].content for points in shown]
    assert [re.findall("One line (cannot|is enough)", each) for each in words] == [["cannot"], ["is enough"], []]


def test_the_loss_is_said_to_rise_only_where_it_does():
    assert "Then it rises" in board_frame(train, train.EXAMPLES["Noisy moons"]).panels[-1].content
    assert "Then it rises" not in board_frame(train, train.EXAMPLES["Spirals"], preset="spirals").panels[-1].content


def test_no_sum_on_paper_has_rounding_noise():
    frames = [panel_frame(neuron, gate="majority", w1=0.1, w2=0.2, w3=-0.3, t=t) for t in (0.0, 0.1, 0.3)]
    frames += [board_frame(learning, learning.EXAMPLES["XOR"], step=step) for step in range(0, 101, 4)]
    assert not any(re.search(r"\de−\d\d", panel.content) for frame in frames for panel in frame.panels)
