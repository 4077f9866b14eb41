"""Logistic regression and the SVM. Each has one optimum, which scikit-learn looks for with solvers of its own."""

from __future__ import annotations

import math
from typing import Any

from iaa_core.counterparts.cells import code, markdown
from iaa_core.counterparts.distances import Likeness
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation
from iaa_core.formatting import significant
from iaa_core.linear import SVM, LogisticRegression
from iaa_core.linear.checks import NOT_CONVERGED

_NEWTON_WEIGHTS = 1_500  # with more, the matrix of second derivatives takes too long
_FEW_STEPS = 100
_SVC_ROWS = 8_000  # with more, SVC needs minutes for each fit
_SVC_STEPS = 1_000_000
_HARD = 1e4  # C × K(x, x). Above this, SVC may not finish within its steps
_RENAMED = (
    "From version 1.10, scikit-learn prefers `alpha`, which is λ, to `C`. This notebook uses `C`, which older versions "
    "know too, and turns the warning off. Version 1.14 is to remove `C`: write `alpha` = 1/`C` there."
)

_SAMPLED = '''
class SampledSVC(SVC):
    """An SVC that learns from the same sample of the rows as the page did."""

    def fit(self, X, y):
        y = np.asarray(y)
        shuffled = np.random.default_rng(0).permutation(len(y))
        shares = np.ceil(np.bincount(y) * MAX_ROWS / len(y)).astype(int)
        chosen = [shuffled[y[shuffled] == k][:share] for k, share in enumerate(shares)]
        rows = np.sort(np.concatenate(chosen))
        return super().fit(X[rows], y[rows])
'''


def logistic(model: LogisticRegression, facts: Facts) -> Translation:
    is_small = facts.inputs * (facts.n_classes if facts.n_classes > 2 else 1) <= _NEWTON_WEIGHTS
    options = {
        "C": significant(1 / model.l2, 12) if model.l2 else 1e10,
        "solver": "newton-cholesky" if is_small else "lbfgs",
        "tol": 1e-10 if is_small else 1e-6,
        "max_iter": 1_000,
    }
    likeness, differences = Likeness.SAME, []
    if model.l2 == 0:
        likeness = Likeness.TIES
        differences.append(
            "With λ = 0 there is no optimum if a line separates some classes perfectly. The page and scikit-learn then "
            "stop at different weights. A huge `C` stands for λ = 0 here."
        )
    if not is_small or model.max_steps < _FEW_STEPS:
        likeness = Likeness.TIES
        differences.append(
            "This table is large, so the page and scikit-learn may each stop a little before the optimum."
        )
    if not model.standardise and facts.squared_length(False) > 1e8:
        likeness = Likeness.RELATED
        differences.append("The numbers are large and not standardised, so scikit-learn may not reach the optimum.")
    about = "scikit-learn's `C` is 1/λ, where λ is the page's penalty. A small `tol` lets it reach the optimum."
    helpers = [markdown(_RENAMED), code("""warnings.filterwarnings("ignore", "'C' was deprecated")""")]
    return Translation(
        "LogisticRegression", options, about, likeness, differences, scaled=model.standardise, helpers=helpers
    )


def svm(model: SVM, facts: Facts) -> Translation:
    is_sampled = model.max_rows is not None and max(map(len, facts.parts)) > model.max_rows
    if model.kernel == "linear" and min(len(facts.X), model.max_rows or math.inf) > _SVC_ROWS:
        return _long_linear_svm(model, is_sampled)
    options: dict[str, Any] = {"C": model.C, "kernel": model.kernel}
    about = "`SVC` solves the same problem as the page, with the same `C`."
    if model.kernel != "linear":
        options["gamma"] = model.gamma
    if model.kernel == "poly":
        options |= {"degree": model.degree, "coef0": model.coef0}
        about += " The kernel is (γ x·z + `coef0`) to the power `degree`."
    about += " If the solver needs more than `max_iter` steps, it stops early and prints a warning."
    likeness = Likeness.ROUNDING
    differences = ["Both solvers stop very near the optimum, so a row that is almost on the boundary may change sides."]
    if facts.n_classes > 2:
        likeness = Likeness.TIES
        differences.append(
            "Each pair of classes has a vote. When the votes are tied, the page takes the class whose worst result is "
            "best, and scikit-learn takes the first class."
        )
    if model.C * _kernel_size(model, facts) > _HARD:
        likeness = Likeness.UNSETTLED
        differences.append(
            "With this `C` and numbers of this size, a solver can need hours. If `max_iter` stops scikit-learn "
            "early, its model may be much worse. Standardising or a smaller `C` helps."
        )
    elif any(NOT_CONVERGED in note for note in facts.notes):
        likeness = Likeness.UNSETTLED
        differences.append("The page stopped its solver before the optimum. scikit-learn goes on for longer.")
    elif model.kernel != "linear" and model.max_work is not None and len(facts.X) > 2_000:
        likeness = Likeness.TIES
        differences.append("On so many rows the page may stop its solver early. scikit-learn goes on to the optimum.")
    helpers = []
    if is_sampled:
        why = f"To save time, the page learnt from a sample of about {model.max_rows:,} rows. This class does the same."
        helpers = [markdown(why), code(f"MAX_ROWS = {model.max_rows}", "", _SAMPLED)]
    options |= {"tol": 1e-5, "max_iter": _SVC_STEPS}
    name = "SampledSVC" if is_sampled else "SVC"
    return Translation(name, options, about, likeness, differences, scaled=model.standardise, helpers=helpers)


def _kernel_size(model: SVM, facts: Facts) -> float:
    """About K(x, x) for a usual row."""
    if model.kernel == "linear":
        return facts.squared_length(model.standardise)
    if model.kernel == "rbf":
        return 1.0
    scaled_length = 1.0  # γ‖x‖², where γ is 1 / (columns × variance)
    if not model.standardise and not facts.categories:
        values = facts.X.fillna(facts.X.mean()).fillna(0).to_numpy()
        scaled_length = min(float((values**2).mean() / max(values.var(), 1e-100)), 1e9)
    return float((scaled_length + model.coef0) ** model.degree)


def _long_linear_svm(model: SVM, is_sampled: bool) -> Translation:
    differences = [
        "`LinearSVC` also penalises the intercept, and it stops after `max_iter` passes, with a warning, even if it "
        "has not reached the optimum."
    ]
    if is_sampled:
        differences.append(f"The page learnt from a sample of about {model.max_rows:,} rows. This uses every row.")
    is_hard = not model.standardise or model.C > 10
    if is_hard:
        differences.append("With a large `C`, or without standardising, it may stop far from the optimum.")
    return Translation(
        "LinearSVC",
        {"C": model.C, "loss": "hinge", "max_iter": 10_000, "random_state": 0},
        "`SVC` would need many minutes for so many rows, so this uses `LinearSVC`, once for each pair of classes.",
        Likeness.UNSETTLED if is_hard else Likeness.TIES,
        differences,
        scaled=model.standardise,
        wrapper="OneVsOneClassifier",
    )
