"""Balancing, the measures of one class, and tuning over a choice, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from iaa_core import cross_validate
from iaa_core.catalog import ALGORITHMS
from iaa_core.evaluation.balance import METHODS, Balanced
from iaa_core.jobs import finished
from pages.lab import rows, tuning
from pages.lab.fitting import train, train_and_score
from pages.lab.training import chosen_trial
from tests.pages.lab.doing import Lab, csv_of


def rare(n=300, share=0.15):
    random = np.random.RandomState(0)
    ill = np.arange(n) < share * n
    X = pd.DataFrame((random.randn(n, 3) + np.outer(ill, [1.5, 1, 0])).round(3), columns=list("abc"))
    return csv_of(X.assign(**{"class": np.where(ill, "sick", "fine")}))


def theirs(lab, model, scoring):
    trial = chosen_trial(lab.scene)
    cv = [(trial.scoring.folds.training(i), held_out) for i, held_out in enumerate(trial.scoring.folds.held_out)]
    model = make_pipeline(StandardScaler(), model)
    return cross_val_score(model, trial.training.X, trial.training.y, cv=cv, scoring=scoring)


def searched(lab):
    lab.go("tune")
    return finished(tuning.searching(lab.scene, *tuning.last_search(lab.scene, chosen_trial(lab.scene)), []))


@pytest.mark.parametrize("measure", ["accuracy", "f1", "recall", "roc_auc"])
def test_a_search_by_each_measure_has_scikit_learns_scores_and_its_winner(measure):
    lab = Lab(rare(), algorithm="neighbours", measure=measure)
    found = searched(lab)
    ours = dict(zip(found.found.stops, found.scores.held_out_by_fold, strict=True))
    for k in (1, 7, 21):
        assert ours[k,] == pytest.approx(theirs(lab, KNeighborsClassifier(k), measure))
    assert ours[found.best].mean() == pytest.approx(found.scores.held_out.max())
    training, test = rows.training_rows(lab.scene), rows.rows_for_test(lab.scene)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier()).fit(training.X, training.y)
    name = chosen_trial(lab.scene).measure.name
    assert f"Test {name} {get_scorer(measure)(model, test.X, test.y):.1%}" in lab.test()


def test_class_weights_are_scikit_learns_and_find_more_of_the_rare_class():
    recalls = []
    for balance, weight in (("none", None), ("weights", "balanced")):
        lab = Lab(rare(), algorithm="logistic", measure="recall", balance=balance, standardise=False)
        scores = finished(train_and_score(trial := chosen_trial(lab.scene))).validation.scores
        cv = [(trial.scoring.folds.training(i), rows) for i, rows in enumerate(trial.scoring.folds.held_out)]
        model = LogisticRegression(class_weight=weight, tol=1e-9)
        assert scores == pytest.approx(
            cross_val_score(model, trial.training.X, trial.training.y, cv=cv, scoring="recall")
        )
        recalls.append(scores.mean())
    assert recalls[1] > recalls[0] + 0.2


@pytest.mark.parametrize("balance", METHODS)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_balancing_is_done_inside_each_fold_and_every_step_shows_it(algorithm, balance):
    quick = {"forest.n_trees": 3, "boosting.n_trees": 3, "network.epochs": 5, "folds": 2}
    lab = Lab(rare(100), algorithm=algorithm, balance=balance, **quick)
    trial = chosen_trial(lab.scene)
    X, y, model = trial.training.X, trial.training.y, Balanced(trial.model, balance)
    assert finished(train_and_score(trial)).validation.scores == pytest.approx(cross_validate(model, X, y, 2).scores)
    assert finished(train(trial)).class_scores(X) == pytest.approx(model.fit(X, y).class_scores(X))
    assert len(lab.go("predict").stage.frame().panels) >= 2
    assert trial.n_learnt == (24 if balance == "undersample" else 80)


def test_going_back_to_a_run_of_an_earlier_release_takes_the_balance_and_the_groups_away():
    lab = Lab()
    lab.go("train").press("Add to your runs")
    kept, (run,) = chosen_trial(lab.scene).identity, lab.scene.settings["lab.runs"]
    old = {key: value for key, value in run[3].items() if key not in ("lab.balance", "lab.rows.split")}
    changes = {"lab.runs": [[*run[:3], old, *run[4:11]]], "lab.balance": "weights", "lab.rows.split": "group"}
    lab.go("tune", changes).set("Chosen run", "1")
    assert "earlier version" in lab.panel("runs")
    lab.step.press("Go back to run 1")
    assert chosen_trial(lab.scene).identity == kept


def test_a_fold_without_the_positive_class_is_named():
    lab = Lab(rare(100, 0.04), measure="recall")
    lab.go("train")
    assert "has no row of that class, so it has no recall of “sick”. Use fewer folds" in lab.panel("scores")
    assert "Use fewer folds" in lab.go("tune").stage.frame().hint
    assert lab.go("take", {"lab.folds": 2}).stage.frame().hint == ""


@pytest.mark.parametrize("algorithm", ["forest", "boosting"])
def test_sizes_that_are_asked_about_at_once_score_as_fresh_fits_do(algorithm):
    found = searched(Lab(rare(100), algorithm=algorithm, folds=2, **{f"tune.{algorithm}.second": "max_depth"}))
    training = found.grid.trial.training
    for cell, scores in list(zip(found.found.stops, found.scores.held_out_by_fold, strict=True))[::5]:
        assert scores == pytest.approx(cross_validate(found.grid.setup(cell).model, training.X, training.y, 2).scores)


def test_the_kernel_is_tuned_alone_and_with_c():
    lab = Lab(rare(150), algorithm="svm", **{"tune.svm.first": "kernel"})
    found = searched(lab)
    assert found.found.stops == [("linear",), ("rbf",), ("poly",)]
    assert found.scores.held_out_by_fold[1] == pytest.approx(theirs(lab, SVC(gamma=0.5), "accuracy"))
    lab.step.set("Second parameter", "gamma")
    found = searched(lab)
    kernels = {cell: found.grid.setup(cell).model.kernel for cell in found.found.stops}
    assert (len(kernels), all(cell[0] == kernel for cell, kernel in kernels.items())) == (21, True)
    assert found.grid.words(("linear", 0.01)) == "Kernel Linear"
