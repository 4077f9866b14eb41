"""Noise features: among many useless columns, one fits by luck."""

from __future__ import annotations

import numpy as np

from iaa_core.arrays import Floats, Ints
from iaa_core.cache import cached
from iaa_core.controls import Control, Slider, Values
from iaa_core.data.generators import generate
from iaa_core.data.pca import PCA
from iaa_core.formatting import percent
from iaa_core.trees import DecisionTree
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, note, stats
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_NOISE_COLUMNS = (0, 2, 5, 10, 20, 50, 100)
_TRAINING, _FRESH, _DRAWS = 80, 400, 20
CONTROLS: list[Control] = [
    Slider("columns", "Noise columns", 50, _NOISE_COLUMNS),
    Slider(
        "spread", "Spread of the noise", 0.2, (0.1, 0.2, 0.4, 0.6, 1.0),
        help="Its standard deviation. Those of the two useful columns are about 1.5 and 0.8.",
    ),
]  # fmt: skip


def noise_frame(values: Values) -> Frame:
    training, plain, on_noise = np.array([_with_noise(n, values["spread"], False) for n in _NOISE_COLUMNS]).T
    reduced = np.array([_with_noise(n, values["spread"], True)[1] for n in _NOISE_COLUMNS])
    series = [
        Series(_NOISE_COLUMNS, 100 * plain, "Tree on every column", palette.CONTRAST),
        Series(_NOISE_COLUMNS, 100 * reduced, "Tree on two principal components", style="dashed"),
    ]
    axes = Axis("noise columns"), Axis("new rows right, %", (45, 100))
    i = _NOISE_COLUMNS.index(values["columns"])
    content = join(
        stats(("Training rows right", percent(training[i])), ("Tests that use noise", percent(on_noise[i], 0))),
        stats(("New rows right", percent(plain[i])), ("With PCA first", percent(reduced[i]))),
        note(f"XOR in two useful columns, {_TRAINING} training rows; the mean of {_DRAWS} draws."),
        note(
            "PCA is fitted on the training rows and never sees their classes. It keeps whatever varies most, "
            "so it stops helping when the noise spreads as widely as the useful columns."
        ),
    )
    plot = Chart(series, *axes, cursor=values["columns"], height=300).html()
    return Frame(panels=[Panel(plot, "Accuracy on new rows"), Panel(content, "At this setting", "summary")])


@cached
def _with_noise(columns: int, spread: float, reduce: bool) -> list[float]:
    """The mean training accuracy, accuracy on new rows, and share of tests that are on noise."""
    draws = [_noisy_rows(columns, spread, seed) for seed in range(_DRAWS)]
    if reduce:
        draws = [(PCA.of(X[:_TRAINING], standardise=False).transform(X), y) for X, y in draws]
    models = DecisionTree().fit_batch([(X[:_TRAINING], y[:_TRAINING]) for X, y in draws])
    results = [
        (
            model.score(X[:_TRAINING], y[:_TRAINING]),
            model.score(X[_TRAINING:], y[_TRAINING:]),
            np.mean(model.flat_.attribute[~model.flat_.is_leaf] >= 2),
        )
        for model, (X, y) in zip(models, draws, strict=True)
    ]
    return list(np.array(results).mean(axis=0).tolist())


def _noisy_rows(columns: int, spread: float, seed: int) -> tuple[Floats, Ints]:
    xor = generate("xor", _TRAINING + _FRESH, 0.2, seed)
    noise = np.random.default_rng(seed).normal(0, spread, (columns, len(xor))).T
    return np.column_stack([xor.xy / (1.7, 3.0), noise]), xor.labels


TAB = Tab(
    "Noise features",
    "trees.noise",
    "Among many useless columns, one will fit a few rows by chance, and the tree uses it. **Add noise columns**, and "
    "compare with a tree that sees only two principal components.",
    Sheet(noise_frame, CONTROLS),
    code=[PCA.of, PCA.transform],
)
