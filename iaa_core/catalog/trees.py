"""The decision tree, and the ensembles of trees."""

from __future__ import annotations

from dataclasses import replace

from iaa_core import counterparts, effort
from iaa_core.catalog.algorithm import Algorithm, Several
from iaa_core.controls import Choice, Picked, Slider, Values, log_steps
from iaa_core.trees import AdaBoost, DecisionTree, RandomForest
from iaa_core.views.models import TableView, boosting, forest, tree
from iaa_core.views.trees.board import forest_frame, tree_frame
from iaa_core.views.trees.boosting import boosting_frame
from iaa_core.views.trees.regions import boosting_regions, forest_regions, tree_regions


def depth_slider(default: int | None) -> Slider:
    stops = (*range(1, 16), None)
    tip = "The most tests on the way from the root to a leaf."
    return Slider("max_depth", "Max depth", default, stops, names={None: "no limit"}, help=tip)


def leaf_slider(default: int) -> Slider:
    tip = "A split must leave at least this many points in a branch."
    return Slider("min_samples_leaf", "Min leaf", default, (*range(1, 11), 15, 20, 30, 50), help=tip)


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


_FOLDED = Picked("folded", "Folded nodes", "")
_NOT_C45 = {"algorithm": ("cart", "id3")}
_C45 = {"algorithm": ("c45",)}
N_TREES = Slider("n_trees", "Trees", 25, (1, 2, 3, 5, 7, 10, 15, 20, 25, 35, 50, 75, 100))

TREE = Algorithm(
    "tree",
    "Decision tree",
    "A decision tree asks one question at a time, each about one feature.",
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
        depth_slider(3),
        Slider(
            "min_samples_split", "Min split", 2, (*range(2, 11), 15, 20, 30, 50, 100),
            help="A node with fewer points than this becomes a leaf.",
        ),
        replace(leaf_slider(1), when=_NOT_C45),
        replace(leaf_slider(2), key="min_cases", when=_C45),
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
    extras=lambda points, values: [_FOLDED],
    widest=lambda values: {"max_depth": None, "pruning": "none", "ccp_alpha": 0.0, "confidence": 0.25},
    regions=tree_regions,
    table_view=TableView(tree.exhibits, tree.reasons, folds=True),
    counterpart=counterparts.tree,
    effort=effort.TreeEffort(),
)  # fmt: skip

FOREST = Algorithm(
    "forest",
    "Random forest",
    "Many trees vote. Each tree learns from its own random sample of the points.",
    (
        N_TREES,
        depth_slider(None),
        Choice(
            "max_features", "Features per split", "sqrt", {"sqrt": "√d", "all": "All"},
            help="Each split chooses among this many of the d features, drawn at random. √d is rounded down.",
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
        Slider("shown", "Show", 0, range(values["n_trees"] + 1), names=_tree_names(values["n_trees"])),
        _FOLDED,
    ],
    widest=lambda values: {"n_trees": 25 if values["n_trees"] <= 25 else 100},
    nested={"max_depth": None},
    several=Several("n_trees", RandomForest.predict_proba_for),
    whole=lambda points: "Whole forest",
    ceiling=lambda points, values: {
        "n_trees": effort.most_trees(points.xy, points.labels, values["max_features"], values["folds"] + 1)
    },
    regions=forest_regions,
    table_view=TableView(forest.exhibits, forest.reasons),
    counterpart=counterparts.forest,
    effort=effort.ForestEffort(),
)  # fmt: skip


def _tree_names(count: int) -> dict[int, str]:
    return {i: f"tree {i}" if i else "the vote" for i in range(count + 1)}


_ROUNDS = (*range(1, 21), *range(22, 51, 2), *range(55, 101, 5))

BOOSTING = Algorithm(
    "boosting",
    "Boosting",
    "AdaBoost: small trees vote. Each new tree gives more weight to the points that the last one got wrong.",
    (
        Slider("n_trees", "Rounds", 50, _ROUNDS, play=True, help="Each round adds one tree to the vote."),
        Slider(
            "max_depth", "Max depth", 1, range(1, 5),
            help="The most tests on the way from the root to a leaf. A tree with one test is called a stump.",
        ),
    ),
    lambda values: AdaBoost(n_trees=values["n_trees"], max_depth=values["max_depth"]),
    boosting_frame,
    prior_knowledge="Row weights",
    readable="Partly: one rule a round",
    extras=lambda points, values: [_FOLDED],
    widest=lambda values: {"n_trees": 50 if values["max_depth"] > 1 and values["n_trees"] <= 50 else 100},
    several=Several("n_trees", AdaBoost.predict_proba_for),
    regions=boosting_regions,
    table_view=TableView(boosting.exhibits, boosting.reasons),
    counterpart=counterparts.boosting,
    effort=effort.BoostingEffort(),
)  # fmt: skip
