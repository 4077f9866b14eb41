"""The regressors in scikit-learn. Where its method is not ours, the one sentence in `differences` says how."""

from __future__ import annotations

from typing import Any

from iaa_core.counterparts.cells import code
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation
from iaa_core.counterparts.trees import needs_scaling
from iaa_core.formatting import significant
from iaa_core.linear import LinearRegression
from iaa_core.neighbours import RegressionNeighbours
from iaa_core.neural import RegressionNetwork
from iaa_core.trees import RegressionForest, RegressionTree

_QUIET = code(
    "# Training stops after the page's epochs, and each step uses every row.",
    'warnings.filterwarnings("ignore", category=ConvergenceWarning)',
    'warnings.filterwarnings("ignore", "Got `batch_size`")',
)


def linear(model: LinearRegression, facts: Facts) -> Translation:
    if model.l1:
        options = {"alpha": significant(model.l1 / (2 * len(facts.X)), 10), "max_iter": 100_000, "tol": 1e-8}
        about = "`Lasso`'s `alpha` is λ divided by twice the number of training rows."
        differences = [_unlike("lowers λ for a fold, which has fewer rows", "errors of cross-validation")]
        return Translation("Lasso", options, about, differences=differences, scaled=model.standardise)
    if model.l2:
        return Translation("Ridge", {"alpha": model.l2}, "`Ridge`'s `alpha` is λ.", scaled=model.standardise)
    return Translation("LinearRegression", {}, "", scaled=model.standardise)


def tree(model: RegressionTree, facts: Facts) -> Translation:
    return _trees("DecisionTreeRegressor", {}, model, facts, "chooses at random between splits that are equally good")


def forest(model: RegressionForest, facts: Facts) -> Translation:
    options = {"n_estimators": model.n_trees}
    return _trees("RandomForestRegressor", options, model, facts, "draws other random rows for its trees")


def _trees(
    name: str, options: dict[str, Any], model: RegressionTree | RegressionForest, facts: Facts, chance: str
) -> Translation:
    options |= {"max_depth": model.max_depth, "min_samples_leaf": model.min_samples_leaf, "random_state": 0}
    ways = [chance, *["separates one category at a time"] * (facts.most_values > 2)]
    ways += ["sends a missing value down one branch"] * facts.have_gaps(facts.columns)
    differences = [_unlike(" and ".join(filter(None, [", ".join(ways[:-1]), ways[-1]])))]
    return Translation(name, options, "", differences=differences, takes="gaps", scaled=needs_scaling(facts))


def neighbours(model: RegressionNeighbours, facts: Facts) -> Translation:
    k = min(model.k, *map(len, facts.parts))
    way = "does not share the last places among rows that are equally far away"
    way = way if k == model.k else f"refuses a k that is more than the number of rows, and has k = {k} here"
    differences = [_unlike(way)]
    return Translation("KNeighborsRegressor", {"n_neighbors": k}, "", differences=differences, scaled=model.standardise)


def network(model: RegressionNetwork, facts: Facts) -> Translation:
    options = {
        "hidden_layer_sizes": tuple(model.hidden),
        "activation": "logistic" if model.activation == "sigmoid" else model.activation,
        "learning_rate_init": model.rate,
        "alpha": model.l2,
        "batch_size": len(facts.X),
        "max_iter": max(1, model.epochs),
        "n_iter_no_change": 1_000,
        "random_state": 0,
    }
    ways = "starts from other random weights" + " and uses every row in each epoch" * bool(model.rows_per_epoch)
    ways += " and trains for at least one epoch" * (model.epochs == 0)
    return Translation(
        "MLPRegressor",
        options,
        "As on the page, the network learns the standardised target.",
        differences=[_unlike(ways)],
        scaled=model.standardise,
        helpers=[_QUIET],
        wrapper="TransformedTargetRegressor",
        wrapper_options=", transformer=StandardScaler()",
    )


def _unlike(way: str, errors: str = "errors") -> str:
    return f"Unlike the page, scikit-learn {way}, so the {errors} may differ."
