"""On a long table, all that is recorded comes from every training row, and nothing is worked out twice."""

import gc
import json
from contextvars import copy_context

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from iaa_core.cache import CACHE, OWNER
from iaa_core.catalog import ALGORITHMS
from iaa_core.stored import json_text
from pages.evaluate.study import Study
from pages.lab import logbook, rows
from pages.lab.training import chosen_trial
from pages.lessons.excerpt import excerpt
from pages.live.admission import MODELS, RESULTS
from pages.workspace.scene import Scene
from tests.pages.lab.doing import Lab, csv_of, file_of, words
from tests.pages.live.browser import UNHURRIED

QUICK = {"folds": 2, "forest.n_trees": 3, "boosting.n_trees": 3, "network.epochs": 3, "perceptron.epochs": 2}


def long_table(seed=0, n=5_000, name="long.csv"):
    random = np.random.RandomState(seed)
    X = pd.DataFrame(random.randn(n, 6).round(3), columns=list("abcdef"))
    return csv_of(X.assign(**{"class": np.where(X.a + X.b * X.c + random.randn(n) > 1, "yes", "no")}), name)


@pytest.fixture
def fits(monkeypatch):
    """The number of rows of each fit that the Lab makes in full."""
    sizes, fitting = [], Study.fitting

    def counted(study, model, parts, labels=None):
        sizes.extend(map(len, parts * study.in_full))
        return fitting(study, model, parts, labels)

    monkeypatch.setattr(Study, "fitting", counted)
    CACHE.clear()
    return sizes


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_model_learns_from_every_row(fits, algorithm):
    lab = Lab(long_table(), algorithm=algorithm, **QUICK)
    lab.test()
    assert (sorted(fits), lab.notes.count("rows")) == ([2_000, 2_000, 4_000], 0)
    assert logbook.stored_runs(lab.scene.settings)[0].rows == 4_000


def test_a_kernel_svm_says_how_many_rows_it_had_and_is_scored_on_the_same_folds(fits):
    lab = Lab(long_table(n=8_000), algorithm="svm", **QUICK, **{"svm.kernel": "rbf"})
    lab.go("train").press("Add to your runs")
    assert "all 6,400 training rows, and learns from a stratified sample of 6,000 rows" in lab.notes
    assert (fits, logbook.stored_runs(lab.scene.settings)[0].rows) == ([6_000, 3_200, 3_200], 6_000)


def test_an_estimate_comes_first_and_is_marked_but_cannot_be_recorded():
    CACHE.clear()
    step, titles = Lab(long_table()).go("train", pace=UNHURRIED._replace(between_reports=-1)), set()
    while "progress" in step.last:
        assert "Add to your runs" not in step.labels
        titles |= {panel["title"] for panel in step.last.get("frame", {"panels": []})["panels"]}
        step.ask(need=True)
    assert "An estimate from 1,500 of the 4,000 training rows" in titles
    assert all("estimate" in title for title in titles)
    assert "estimate" not in json.dumps(step.frame)


def test_nothing_is_trained_again_once_tables_and_models_have_pushed_all_else_out(fits):
    lab = Lab(long_table())
    step = lab.go("tune")
    step.press(next(label for label in step.labels if label.startswith("Use the best")))
    searching = len(fits)
    lab.test()
    assert fits[searching:] == [4_000]  # its folds were trained in the search
    CACHE.shrink(0)
    MODELS.shrink(0)
    fits.clear()
    for step in ("train", "tune", "test", "take"):
        assert lab.go(step).stage.frame().panels
    lab.go("tune", {"lab.measure": "roc_auc"})
    assert fits == []


def test_the_browser_keeps_a_search_through_a_restart_but_no_link_has_its_scores(fits):
    lab = Lab(long_table(), algorithm="logistic", folds=2)
    lab.go("tune")
    lab.test()
    before = lab.finished().searched
    CACHE.clear()
    fits.clear()
    after = Lab(scene=Scene(json.loads(json_text(lab.scene.settings)), lab.scene.workspace)).finished().searched
    assert sorted(fits) == [2_000, 2_000, 4_000]  # the tested model alone
    assert (after.best, after.fair.scores.tolist()) == (before.best, before.fair.scores.tolist())
    assert [key for key in excerpt(lab.scene, "Lab").settings if "found" in key] == []


@pytest.mark.parametrize("damage", [7, [], ["x", 1, [], []], "short", "none", "negative"])
def test_damaged_scores_of_a_search_are_worked_out_again(damage):
    lab = Lab(algorithm="neighbours", **{"rows.table": "iris"})
    lab.go("tune")
    lab.test()
    stored, good = lab.finished().searched.stored(), lab.finished().searched.scores.held_out
    scores = {"short": stored[2][1:], "none": [None] * len(stored[2]), "negative": [-1] * len(stored[2])}
    broken = [*stored[:2], scores[damage], []] if isinstance(damage, str) else damage
    searched = lab.go("take", {"lab.tune.found.neighbours": broken}).stage.result.searched
    assert searched.scores.held_out.tolist() == good.tolist()


def test_students_with_the_same_file_share_its_fits_which_go_when_the_last_of_them_does(fits):
    def student(name, seed=7):
        OWNER.set(name)
        lab = Lab(long_table(seed, name=f"{name}.csv"))
        lab.go("tune")
        return lab, lab.test()

    first, second = (copy_context().run(student, name) for name in ("one", "two"))
    alone = len(fits)
    other = copy_context().run(student, "three", 8)
    assert (len(fits), first[1] == second[1] != other[1]) == (2 * alone, True)
    del first, other
    gc.collect()
    CACHE.drop_departed()
    assert RESULTS.size > 0
    del second
    gc.collect()
    CACHE.drop_departed()
    assert RESULTS.size == MODELS.size == 0


def test_on_adult_the_tuned_tree_and_logistic_regression_score_as_scikit_learns_do(lab_files):
    lab = Lab(file_of(lab_files / "adult-train.csv"), file_of(lab_files / "adult-test.csv"))
    training, test = rows.training_rows(lab.scene), rows.rows_for_test(lab.scene)
    encoder = make_column_transformer(
        (StandardScaler(), make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore"),
    ).fit(training.X)
    X, X_test = (encoder.transform(part.X).toarray() for part in (training, test))
    folds = chosen_trial(lab.scene).scoring.folds
    cv = [(folds.training(i), held_out) for i, held_out in enumerate(folds.held_out)]
    searches = {
        "tree": GridSearchCV(DecisionTreeClassifier(random_state=0), {"max_depth": range(7, 12)}, cv=cv),
        "logistic": GridSearchCV(LogisticRegression(max_iter=500), {"C": [0.1, 1]}, cv=cv),
    }
    for algorithm, search in searches.items():
        step = lab.go("tune", {"lab.algorithm": algorithm})
        for label in [label for label in step.labels if label.startswith("Use the best")]:
            step.press(label)
        theirs = search.fit(X, training.y).score(X_test, test.y)
        assert lab.finished().tested.score == pytest.approx(theirs, abs=0.003)
    assert {run.rows for run in logbook.stored_runs(lab.scene.settings)} == {32_561}


def test_runs_are_compared_on_the_same_folds_and_a_tuned_one_by_its_fair_score(fits):
    lab = Lab(long_table(n=600), algorithm="logistic")
    lab.go("train").press("Add to your runs")
    lab.go("tune", {"lab.algorithm": "tree"})
    fair = lab.panel("best").split("search ")[1].split(" Best")[0]
    fits.clear()
    lab.go("tune", {"lab.tune.show": "runs"})
    assert (fair in lab.panel("comparison"), lab.panel("comparison").count(" 480 "), fits) == (True, 2, [])
    lab.step.set("Score by", "f1")
    trial, folds = chosen_trial(lab.scene), chosen_trial(lab.scene).scoring.folds
    cv = [(folds.training(i), rows) for i, rows in enumerate(folds.held_out)]
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-9))
    scores = cross_val_score(model, trial.training.X, trial.training.y, cv=cv, scoring="f1")
    assert f"{scores.mean():.1%} ± {100 * scores.std(ddof=1):.1f}" in lab.panel("comparison")
    assert ", ".join(f"{score:.1%}" for score in scores) in lab.step.stage.frame().panels[0].content
    assert "Run 2, Decision tree: It was tuned by another score" in words(lab.notes)
