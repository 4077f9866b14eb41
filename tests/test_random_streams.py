"""A link must show the same points, folds and models for ever, so random numbers must not change with NumPy.

NumPy freezes the stream of `np.random.RandomState`, but not that of `np.random.default_rng`. The older uses of
`default_rng` stay, because replacing them would change today's links. Their values are frozen here instead.
"""

import ast
import re
from collections import Counter

import numpy as np
import pytest

from iaa_core import SVM, NeuralNetwork, Perceptron
from iaa_core.data.generators import generate
from iaa_core.evaluation.folds import make_folds
from pages.evaluate.held_out import mislabelled
from pages.live import budget
from pages.neural.examples import gate_points
from pages.neural.train import hold_out
from pages.trees.limits.extrapolation import regression_frame
from pages.trees.limits.noise import noise_frame
from tests.conftest import ROOT

OLDER_USES = {
    "iaa_core/evaluation/folds.py": 1,
    "pages/evaluate/held_out.py": 1,
    "pages/neural/examples.py": 1,
    "pages/neural/train.py": 1,
    "pages/trees/limits/extrapolation.py": 1,
    "pages/trees/limits/noise.py": 1,
    "iaa_core/linear/max_rows.py": 1,
    "iaa_core/neural/perceptron.py": 1,
    "iaa_core/neural/training.py": 2,
}
WHAT_TO_DO = (
    "These random values have changed, so old links would show something else. Do not update the numbers here. "
    "If the code changed, make it draw the same numbers in the same order as before. If NumPy changed, keep "
    "requirements.txt below this version until the code reproduces the old stream of default_rng by itself."
)
X, Y = generate("moons", 12).xy, np.arange(12) % 2


def figures(frame):
    """The numbers in a lesson's summary."""
    summary = next(panel for panel in frame.panels if panel.name == "summary")
    return [float(figure) for figure in re.findall(r"<dd[^>]*>([\d.]+)", str(summary.content))]


def folds():
    return np.concatenate(make_folds(Y, k=3, seed=7).held_out)


def wrong_labels():
    return mislabelled(np.arange(12) % 4, 0.5, seed=7)


def points_around_a_gate():
    return gate_points("xor", copies=2).xy[[0, -1]].ravel()


def points_held_out_from_the_network():
    return np.flatnonzero(hold_out(generate("moons", 24)))


def noise_columns():
    return figures(noise_frame({"columns": 5, "spread": 1.0}))


def regression_rows():
    return figures(regression_frame({"depth": 3, "reach": 6}))


def sample_of_a_long_table():
    return SVM(max_rows=8).fit(np.arange(100)[:, None], np.arange(100) % 2).machines_[0].rows


def shuffle_in_the_svms_solver():
    """It picks a path to the optimum, and moves f(x) no more than rounding does. So this is the stream itself."""
    return np.random.default_rng(0).random(3)


def first_weights_of_the_perceptron():
    model = Perceptron(epochs=0, seed=7).fit(X, Y)
    return [*model.coef_[0], *model.intercept_]


def order_of_the_perceptrons_rows():
    return [row for _, row, _ in Perceptron(epochs=2, seed=7).updates(X, Y)]


def first_weights_of_the_network():
    layers = NeuralNetwork(hidden=(1,), epochs=0, seed=7).fit(X, Y).layers_
    return np.concatenate([part.ravel() for layer in layers for part in layer])


def turns_of_a_long_table_in_the_network():
    points = generate("moons", 5_000)
    model = budget.limited(NeuralNetwork(hidden=(16, 16), epochs=2, seed=7), budget.Size.of(points))
    model.fit(points.xy, points.labels)
    assert "take turns" in model.notes_[0]
    return model.losses_


FROZEN = {
    folds: [3, 4, 6, 11, 0, 7, 9, 10, 1, 2, 5, 8],
    wrong_labels: [2, 1, 2, 3, 0, 1, 0, 0, 1, 1, 3, 1],
    points_around_a_gate: [0.01, -0.01, 0.86, 0.92],
    points_held_out_from_the_network: [2, 3, 8, 11, 13, 18, 20, 21],
    noise_columns: [100.0, 40.0, 71.7, 51.0],
    regression_rows: [8.0, 6.28, 0.24, 1.9],
    sample_of_a_long_table: [5, 13, 16, 20, 36, 82, 83, 93],
    shuffle_in_the_svms_solver: [0.6369617, 0.2697867, 0.0409735],
    first_weights_of_the_perceptron: [0.2501909, 0.7944276, -0.5513714],
    order_of_the_perceptrons_rows: [3, 11, 1, 0, 7, 5, 2, 3, 6, 8, 1, 0, 5],
    first_weights_of_the_network: [0.3538234, 1.1234903, 0.7797569, -0.9519102, -0.6922443],
    turns_of_a_long_table_in_the_network: [0.641388, 0.3773019, 0.2990398],
}


@pytest.mark.parametrize("values", FROZEN, ids=lambda values: values.__name__)
def test_the_random_values_are_those_of_the_first_release(values):
    assert list(values()) == pytest.approx(FROZEN[values], abs=1e-6), WHAT_TO_DO


def unfrozen_uses(source):
    """How often the code names one of NumPy's sources of random numbers that may change."""
    nodes = ast.walk(ast.parse(source))
    names = [getattr(node, field, None) for node in nodes for field in ("attr", "id", "name")]
    return sum(name in ("default_rng", "PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64") for name in names)


def test_new_random_numbers_come_from_a_frozen_stream():
    paths = [ROOT / "app.py", *ROOT.glob("iaa_core/**/*.py"), *ROOT.glob("pages/**/*.py")]
    uses = Counter({path.relative_to(ROOT).as_posix(): unfrozen_uses(path.read_text("utf-8")) for path in paths})
    assert dict(+uses) == OLDER_USES, (
        "NumPy may change the stream of default_rng. Take new random numbers from np.random.RandomState(seed). "
        "Change OLDER_USES only if you have moved or removed an older use."
    )
