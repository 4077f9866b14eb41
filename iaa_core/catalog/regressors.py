"""The models that predict a number, each with its controls."""

from __future__ import annotations

from iaa_core import counterparts, effort
from iaa_core.base import Regressor
from iaa_core.catalog.algorithm import Method, Several
from iaa_core.catalog.neighbours import K
from iaa_core.catalog.neural import NETWORK_CONTROLS
from iaa_core.catalog.trees import N_TREES, depth_slider, leaf_slider
from iaa_core.controls import Choice, Slider, log_steps
from iaa_core.linear import LinearRegression
from iaa_core.neighbours import RegressionNeighbours
from iaa_core.neural import RegressionNetwork
from iaa_core.trees import RegressionForest, RegressionTree
from iaa_core.views.models import NumberView
from iaa_core.views.models import regressors as views

RegressionAlgorithm = Method[Regressor]

STRENGTHS = log_steps(1e-4, 1e6, (1, 3))
PENALTY = Choice(
    "penalty", "Penalty", "none", {"none": "None", "ridge": "Ridge", "lasso": "Lasso"},
    help="A cost for large weights θ. Ridge adds λ·Σθ² to the squared errors, and the lasso adds λ·Σ|θ|.",
)  # fmt: skip
STRENGTH = Slider(
    "strength", "Strength λ", 1.0, STRENGTHS, when={"penalty": ("ridge", "lasso")},
    help="A larger λ gives smaller weights. The lasso sets some of them to exactly 0.",
)  # fmt: skip


def penalised(penalty: str, strength: float) -> LinearRegression:
    return LinearRegression(l2=strength * (penalty == "ridge"), l1=strength * (penalty == "lasso"))


LINEAR = RegressionAlgorithm(
    "linear",
    "Linear regression",
    "It finds the weights that make the sum of the squared errors smallest.",
    (PENALTY, STRENGTH),
    lambda values: penalised(values["penalty"], values["strength"]),
    table_view=NumberView(views.linear_exhibits, views.linear_reasons),
    counterpart=counterparts.linear,
    effort=effort.LeastSquaresEffort(),
)
TREE = RegressionAlgorithm(
    "tree",
    "Regression tree",
    "It asks one question at a time, and a leaf answers with the mean of its points.",
    (depth_slider(3), leaf_slider(1)),
    lambda values: RegressionTree(values["max_depth"], values["min_samples_leaf"]),
    table_view=NumberView(views.tree_exhibits, views.tree_reasons, folds=True),
    counterpart=counterparts.regression_tree,
    effort=effort.TreeEffort(),
)
FOREST = RegressionAlgorithm(
    "forest",
    "Random forest",
    "It answers with the mean of many trees. Each tree learns from its own random sample of the points.",
    (N_TREES, depth_slider(None), leaf_slider(5)),
    lambda values: RegressionForest(values["n_trees"], values["max_depth"], values["min_samples_leaf"]),
    table_view=NumberView(views.forest_exhibits, views.forest_reasons),
    counterpart=counterparts.forest,
    effort=effort.ForestEffort(),
)
NEIGHBOURS = RegressionAlgorithm(
    "neighbours",
    "k-nearest neighbours",
    "It answers with the mean of the closest points.",
    (K,),
    lambda values: RegressionNeighbours(values["k"]),
    nested={"k": K.stops[-1]},
    several=Several("k", RegressionNeighbours.predictions_for),
    table_view=NumberView(views.neighbours_exhibits, views.neighbours_reasons),
    counterpart=counterparts.neighbours,
    effort=effort.NeighboursEffort(),
)
NETWORK = RegressionAlgorithm(
    "network",
    "Neural network",
    "Layers of neurons learn a curve by backpropagation.",
    NETWORK_CONTROLS,
    lambda values: RegressionNetwork(
        (values["units"],) * values["layers"], values["activation"], values["rate"], values["l2"], values["epochs"]
    ),
    widest=lambda values: {"epochs": 500},
    table_view=NumberView(views.network_exhibits, views.network_reasons),
    counterpart=counterparts.network,
    effort=effort.NetworkEffort(),
)

REGRESSORS = {algorithm.key: algorithm for algorithm in (LINEAR, TREE, FOREST, NEIGHBOURS, NETWORK)}
