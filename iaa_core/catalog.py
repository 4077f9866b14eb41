"""Each algorithm once: its controls, how they make a model, the views that explain it, and what it costs.

The Playground's controls, share links, exports, the Evaluate page and the Lab all follow from these entries. Links
store a control under "<algorithm key>.<control key>", so keys and stops may be added but never renamed or removed.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any

from iaa_core import effort
from iaa_core.base import Classifier
from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.controls import Choice, Control, Picked, Slider, Values, log_steps, resolve, within
from iaa_core.counterparts import bayes as sklearn_bayes
from iaa_core.counterparts import linear as sklearn_linear
from iaa_core.counterparts import neighbours as sklearn_neighbours
from iaa_core.counterparts import neural as sklearn_neural
from iaa_core.counterparts import trees as sklearn_trees
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation
from iaa_core.data.points import Box, Points
from iaa_core.effort import Effort
from iaa_core.errors import FitError
from iaa_core.evaluation.baseline import MajorityClass
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.neighbours import NearestNeighbours
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.trees import DecisionTree, RandomForest
from iaa_core.views.bayes.board import bayes_frame
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Areas, Frame, Tiles
from iaa_core.views.linear.board import logistic_frame, svm_frame
from iaa_core.views.models import (
    TableView,
    forest,
    full_covariance,
    linear,
    naive_bayes,
    neighbours,
    network,
    svm,
    tree,
)
from iaa_core.views.neighbours.board import neighbours_frame
from iaa_core.views.neural.board import network_frame, perceptron_frame
from iaa_core.views.regions import model_areas
from iaa_core.views.trees.board import forest_frame, tree_frame
from iaa_core.views.trees.regions import tiles


@dataclass(frozen=True)
class Algorithm:
    """`model` makes the unfitted model from the controls' values, and `view` draws the fitted one.

    `prior_knowledge` and `readable` are for the Compare tab: how a user can put what they know into the model, and
    how far a person can follow it. Most algorithms need none of the other fields:

        extras    more controls, which depend on the points
        widest    the parameters of a fit that contains the others, which the model's `replayed` then cuts down
        ceiling   for some controls, the largest value that these points allow
        whole     what the scores are of, if the view shows only a part of the model
        counting  more controls, which matter only where a table has categories or words to count

        regions      the fitted model's regions alone, in a box, on a grid of so many positions along each side
        table_view   how the Lab shows the model and explains a prediction
        counterpart  the same model in scikit-learn; without it there is no notebook
        effort       what it costs, and the limits that an app may set
    """

    key: str
    name: str
    summary: str
    controls: Sequence[Control]
    model: Callable[[Values], Classifier]
    view: Callable[[Fitted[Any]], Frame]
    prior_knowledge: str
    readable: str
    extras: Callable[[Points, Values], Sequence[Control]] = lambda points, values: ()
    widest: Callable[[Values], Mapping[str, Any]] = lambda values: {}
    ceiling: Callable[[Points, Values], Mapping[str, int]] = lambda points, values: {}
    whole: Callable[[Points], str] = lambda points: ""
    counting: Sequence[Control] = ()
    regions: Callable[[Any, Box, int], Tiles | Areas] = lambda model, view, size: model_areas(model, view, size=size)
    table_view: TableView = field(default_factory=TableView)
    counterpart: Callable[[Any, Facts], Translation] | None = None
    effort: Effort = field(default_factory=Effort)

    @cached_property
    def kind(self) -> type[Classifier]:
        return type(self.build({}))

    def values(self, settings: Values) -> dict[str, Any]:
        """This algorithm's controls, as a scene's settings have them."""
        return resolve(self.controls, within(self.key, settings))

    def build(self, values: Values) -> Classifier:
        """The unfitted model. Controls that `values` lacks take their defaults; "standardise" is off unless given."""
        model = self.model({**resolve(self.controls, {}), **values})
        if "standardise" in model.get_params():
            model.set_params(standardise=bool(values.get("standardise")))
        return model


def _depth(default: int | None) -> Slider:
    stops = (*range(1, 16), None)
    tip = "The most tests on the way from the root to a leaf."
    return Slider("max_depth", "Max depth", default, stops, names={None: "no limit"}, help=tip)


def _tree(values: Values) -> DecisionTree:
    variant, alpha, confidence = values["algorithm"], values["ccp_alpha"], values["confidence"]
    tree = DecisionTree(
        algorithm=variant,
        max_depth=values["max_depth"],
        min_samples_split=values["min_samples_split"],
        min_samples_leaf=values["min_cases" if variant == "c45" else "min_samples_leaf"],
    )
    if variant == "c45":
        return tree.set_params(pruning="error-based" if confidence else "none", confidence=confidence or 0.25)
    criterion = values["criterion" if variant == "cart" else "id3_criterion"]
    return tree.set_params(criterion=criterion, pruning="cost-complexity" if alpha else "none", ccp_alpha=alpha)


_NOT_C45 = {"algorithm": ("cart", "id3")}
_C45 = {"algorithm": ("c45",)}
_LEAF_SIZES = (*range(1, 11), 15, 20, 30, 50)
_LEAF_HELP = "A split must leave at least this many points in a branch."

TREE = Algorithm(
    "tree",
    "Decision tree",
    "A decision tree asks one question at a time, each about one axis.",
    (
        Choice("algorithm", "Method", "cart", {"cart": "CART", "id3": "ID3", "c45": "C4.5"}),
        Choice(
            "criterion", "Criterion", "gini", {"gini": "Gini", "entropy": "Entropy", "error": "Error"},
            when={"algorithm": ("cart",)}, help="How the impurity of a node is measured.",
        ),
        Choice(
            "id3_criterion", "Criterion", "entropy", {"entropy": "Gain", "gain-ratio": "Gain ratio"},
            when={"algorithm": ("id3",)},
            help="How a split is scored. Gain ratio gives a lower score to a split with many small branches.",
        ),
        _depth(3),
        Slider(
            "min_samples_split", "Min split", 2, (*range(2, 11), 15, 20, 30, 50, 100),
            help="A node with fewer points than this becomes a leaf.",
        ),
        Slider("min_samples_leaf", "Min leaf", 1, _LEAF_SIZES, when=_NOT_C45, help=_LEAF_HELP),
        Slider("min_cases", "Min leaf", 2, _LEAF_SIZES, when=_C45, help=_LEAF_HELP),
        Slider(
            "ccp_alpha", "Pruning α", 0.0, (0.0, *log_steps(0.001, 0.3, (1, 1.5, 2, 3, 5, 7))), names={0.0: "off"},
            when=_NOT_C45, help="Cost-complexity pruning: a leaf stays only if it lowers the impurity by this much.",
        ),
        Slider(
            "confidence", "Pruning confidence", 0.25, (None, 0.5, 0.4, 0.25, 0.15, 0.1, 0.05, 0.01, 0.001, 0.0001),
            names={None: "off"}, when=_C45, help="Error-based pruning: a lower confidence removes more of the tree.",
        ),
    ),
    _tree,
    tree_frame,
    prior_knowledge="Class weights, forced splits",
    readable="Yes: if-then rules",
    extras=lambda points, values: [Picked("folded", "Folded nodes", "")],
    widest=lambda values: {"max_depth": None, "pruning": "none", "ccp_alpha": 0.0, "confidence": 0.25},
    regions=lambda model, view, size: tiles(model.flat_, model.classes_),  # a grid would miss a deep tree's slivers
    table_view=TableView(tree.exhibits, tree.reasons, folds=True),
    counterpart=sklearn_trees.tree,
    effort=effort.TreeEffort(),
)  # fmt: skip

FOREST = Algorithm(
    "forest",
    "Random forest",
    "Many trees vote. Each tree learns from its own random sample of the points.",
    (
        Slider("n_trees", "Trees", 25, (1, 2, 3, 5, 7, 10, 15, 20, 25, 35, 50, 75, 100)),
        _depth(None),
        Choice(
            "max_features", "Features per split", "sqrt", {"sqrt": "√d", "all": "All"},
            help="Each split chooses among this many of the d columns, drawn at random. On the board, √d is one axis.",
        ),
    ),
    lambda values: RandomForest(
        n_trees=values["n_trees"],
        max_depth=values["max_depth"],
        max_features=values["max_features"],
    ),
    forest_frame,
    prior_knowledge="Little",
    readable="No: one tree at a time",
    extras=lambda points, values: [
        Slider("shown", "Show", 0, range(values["n_trees"] + 1), names=_tree_names(values["n_trees"]))
    ],
    widest=lambda values: {"n_trees": 25 if values["n_trees"] <= 25 else 100},
    whole=lambda points: "Whole forest",
    ceiling=lambda points, values: {
        "n_trees": effort.most_trees(points.xy, points.labels, values["max_features"], values["folds"] + 1)
    },
    table_view=TableView(forest.exhibits, forest.reasons),
    counterpart=sklearn_trees.forest,
    effort=effort.ForestEffort(),
)  # fmt: skip


def _tree_names(count: int) -> dict[int, str]:
    return {i: f"tree {i}" if i else "the vote" for i in range(count + 1)}


_PRIORS = Choice(
    "priors", "Priors", "data", {"data": "From data", "uniform": "Equal", "own": "My own"},
    help="How likely each class is before looking at a point.",
)  # fmt: skip


def _prior_sliders(points: Points, values: Values) -> list[Control]:
    stops, tip = log_steps(0.01, 100), "The weights are scaled to sum to one."
    return [
        Slider(f"prior_{label}", f"Weight of {points.classes[label]}", 1, stops, when={"priors": ("own",)}, help=tip)
        for label in points.present
    ]


def _priors(values: Values) -> Any:
    if values["priors"] != "own":
        return "uniform" if values["priors"] == "uniform" else None
    return {int(key.removeprefix("prior_")): w for key, w in values.items() if key.startswith("prior_")} or None


_SMOOTHING = (
    Choice(
        "smoothing", "Smoothing", "laplace", {"laplace": "Laplace", "m-estimate": "m-estimate", "none": "None"},
        help="Imagined rows keep a count of zero from giving a probability of zero.",
    ),
    Slider(
        "m", "m", 1.0, log_steps(0.1, 100_000, (1, 3)), when={"smoothing": ("m-estimate",)},
        help="How many rows or words are imagined in each class. They are spread evenly over the values.",
    ),
)  # fmt: skip


def _bayes(values: Values) -> NaiveBayes:
    for_tables = {name: values[name] for name in ("smoothing", "m", "text") if name in values}
    return NaiveBayes(priors=_priors(values), **for_tables)


BAYES = Algorithm(
    "bayes",
    "Naive Bayes",
    "It fits a bell curve to each class on each axis, and multiplies their heights by the class's prior.",
    (_PRIORS,),
    _bayes,
    bayes_frame,
    prior_knowledge="Yes: priors and smoothing",
    readable="Yes: its tables and curves",
    extras=_prior_sliders,
    counting=_SMOOTHING,
    table_view=TableView(naive_bayes.exhibits, naive_bayes.reasons),
    counterpart=sklearn_bayes.naive_bayes,
    effort=effort.BayesEffort(),
)

GAUSSIAN = Algorithm(
    "gaussian",
    "Full-covariance Bayes",
    "It fits one Gaussian to each class, on both axes together. So it can follow a correlation.",
    (_PRIORS,),
    lambda values: GaussianBayes(priors=_priors(values)),
    bayes_frame,
    prior_knowledge="Yes: priors",
    readable="Partly: means and covariances",
    extras=_prior_sliders,
    table_view=TableView(full_covariance.exhibits, full_covariance.reasons),
    counterpart=sklearn_bayes.gaussian_bayes,
    effort=effort.CovarianceEffort(),
)

LOGISTIC = Algorithm(
    "logistic",
    "Logistic regression",
    "It finds a line. The further a point is from the line, the higher the probability of that side's class.",
    (
        Slider(
            "l2", "Penalty λ", 1.0, (0.0, *log_steps(0.01, 10_000)),
            help="A larger penalty keeps the weights small, so the probabilities are less extreme.",
        ),
    ),
    lambda values: LogisticRegression(l2=values["l2"]),
    logistic_frame,
    prior_knowledge="Little: the penalty",
    readable="Yes: its weights",
    table_view=TableView(linear.logistic_exhibits, linear.reasons),
    counterpart=sklearn_linear.logistic,
    effort=effort.LogisticEffort(),
)  # fmt: skip


def _pair_choice(points: Points, values: Values) -> list[Control]:
    pairs = {f"{i}-{j}": f"{points.classes[i]} against {points.classes[j]}" for i, j in combinations(points.present, 2)}
    return [Choice("pair", "Margin of", next(iter(pairs)), pairs)] if len(pairs) > 1 else []


SUPPORT_VECTORS = Algorithm(
    "svm",
    "Support vector machine",
    "It looks for the boundary with the widest margin between the classes.",
    (
        Choice("kernel", "Kernel", "linear", {"linear": "Linear", "rbf": "RBF", "poly": "Polynomial"}),
        Slider(
            "C", "C", 1.0, log_steps(0.001, 1000, (1, 1.5, 2, 3, 5, 7)),
            help="The cost of a point inside the margin or on the wrong side. A larger C makes the margin narrower.",
        ),
        Slider(
            "gamma", "γ", 0.5, log_steps(0.01, 20), when={"kernel": ("rbf",)},
            help="With a larger γ, each support vector affects a smaller area around it.",
        ),
        Slider("degree", "Degree", 3, range(2, 7), when={"kernel": ("poly",)}),
    ),
    lambda values: SVM(
        C=values["C"],
        kernel=values["kernel"],
        gamma=values["gamma"] if values["kernel"] == "rbf" else "scale",
        degree=values["degree"],
    ),
    svm_frame,
    prior_knowledge="The choice of kernel",
    readable="Only with the linear kernel",
    extras=_pair_choice,
    whole=lambda points: "All classes" if len(points.present) > 2 else "",
    table_view=TableView(svm.exhibits, svm.reasons),
    counterpart=sklearn_linear.svm,
    effort=effort.SvmEffort(),
)  # fmt: skip

PERCEPTRON = Algorithm(
    "perceptron",
    "Perceptron",
    "It moves a line a little after each point that it gets wrong.",
    (
        Slider("epochs", "Epoch", 10, range(51), play=True, help="One epoch is one pass over the points."),
        Slider("rate", "Learning rate", 0.01, log_steps(0.001, 1), help="How far each mistake moves the weights."),
    ),
    lambda values: Perceptron(rate=values["rate"], epochs=values["epochs"]),
    perceptron_frame,
    prior_knowledge="Little",
    readable="Yes: its weights",
    widest=lambda values: {"epochs": 50},
    table_view=TableView(linear.perceptron_exhibits, linear.reasons),
    counterpart=sklearn_neural.perceptron,
    effort=effort.PerceptronEffort(),
)

NETWORK = Algorithm(
    "network",
    "Neural network",
    "Layers of neurons learn a curved boundary by backpropagation.",
    (
        Slider("epochs", "Epoch", 200, (*range(20), *range(20, 100, 2), *range(100, 501, 10)), play=True),
        Slider("layers", "Hidden layers", 2, range(1, 5)),
        Slider("units", "Units per layer", 8, range(1, 17)),
        Choice("activation", "Activation", "tanh", {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid"}),
        Slider(
            "rate", "Learning rate", 0.03, log_steps(0.001, 10, (1, 3)), help="How far the weights move in each step."
        ),
        Slider("l2", "L2 penalty", 0.0, (0.0, *log_steps(0.0001, 10, (1, 3))), help="A cost for large weights."),
    ),
    lambda values: NeuralNetwork(
        hidden=(values["units"],) * values["layers"],
        activation=values["activation"],
        rate=values["rate"],
        l2=values["l2"],
        epochs=values["epochs"],
    ),
    network_frame,
    prior_knowledge="The choice of layers",
    readable="No",
    widest=lambda values: {"epochs": 500},
    table_view=TableView(network.exhibits, network.reasons),
    counterpart=sklearn_neural.network,
    effort=effort.NetworkEffort(),
)

NEIGHBOURS = Algorithm(
    "neighbours",
    "k-nearest neighbours",
    "The closest points vote. To see them, point at the board, or tap it with the Move tool.",
    (Slider("k", "Neighbours", 5, (*range(1, 16), 21, 31, 51)),),
    lambda values: NearestNeighbours(k=values["k"]),
    neighbours_frame,
    prior_knowledge="The choice of distance",
    readable="One prediction at a time",
    table_view=TableView(neighbours.exhibits, neighbours.reasons),
    counterpart=sklearn_neighbours.neighbours,
    effort=effort.NeighboursEffort(),
)

ALGORITHMS = {
    algorithm.key: algorithm
    for algorithm in (TREE, FOREST, BAYES, GAUSSIAN, LOGISTIC, SUPPORT_VECTORS, PERCEPTRON, NETWORK, NEIGHBOURS)
}

_UNLISTED = Algorithm("", "", "", (), lambda values: MajorityClass(), lambda fitted: Frame(), "", "")


def algorithm_of(model: Classifier) -> Algorithm:
    """The entry of the model's class, or of its nearest base class. Any other model gets one with the defaults."""
    listed = (entry for kind in type(model).__mro__ for entry in ALGORITHMS.values() if entry.kind is kind)
    return next(listed, _UNLISTED)


def translated(model: Classifier, facts: Facts) -> Translation:
    """The model in scikit-learn's terms."""
    if facts.n_classes == 1:
        about = "The training rows are all of one class, so the model always answers that class."
        return Translation("DummyClassifier", {}, about, takes="table")
    if (counterpart := algorithm_of(model).counterpart) is None:
        raise FitError("This model has no counterpart in scikit-learn, so there is no notebook.")
    return counterpart(model, facts)
