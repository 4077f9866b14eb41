"""The Playground's settings that belong to no one algorithm. They are folded away until they are asked for."""

from __future__ import annotations

from iaa_core.controls import Choice, Slider, Switch, Toggles, steps
from iaa_core.formatting import percent
from iaa_core.terms import FEATURES, MOST_DEGREE, Terms

_FEATURES, _EXPERIMENTS = "Features", "Experiments"
_SHARES = steps(0, 0.9, 0.05)

DEGREE = Slider(
    "degree", "Polynomial degree", 1, range(1, MOST_DEGREE + 1), fold=_FEATURES,
    help="Above 1, the model learns from every product of x and y up to this degree, such as x²y.",
)  # fmt: skip
FEATURE_LIST = Toggles(
    "features", "Features", ["x", "y"], dict(zip(FEATURES, Terms(FEATURES).names(), strict=True)),
    when={"degree": (1,)}, fold=_FEATURES,
    help="The model learns from these. x is the horizontal axis. A stronger colour is a higher value.",
)  # fmt: skip
TEST = Slider(
    "test", "Held-out points", 0.0, _SHARES, names={share: percent(share, 0) for share in _SHARES}, fold=_EXPERIMENTS,
    help="These points are drawn hollow. They are used only to score the model, and not for training or for the folds.",
)  # fmt: skip
BALANCE = Choice(
    "balance", "Balance", "none",
    {"none": "No balancing", "weights": "Class weights", "oversample": "Oversampling", "undersample": "Undersampling"},
    fold=_EXPERIMENTS, help="Give every class the same say. It is done inside each fold, to its training points alone.",
)  # fmt: skip
RESAMPLES = Switch(
    "resamples", "Show 20 resamples", False, fold=_EXPERIMENTS,
    help="What if the sample were another? Train on 20 random resamples of the points, and draw each boundary.",
)  # fmt: skip
GALLERY = Switch(
    "gallery", "All algorithms at once", False, fold=_EXPERIMENTS,
    help="A small board and a score for each algorithm, with the settings that it has now.",
)  # fmt: skip

BOARD_SETTINGS = (DEGREE, FEATURE_LIST, TEST, BALANCE, RESAMPLES, GALLERY)
