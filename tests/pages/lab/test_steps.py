"""The Lab's steps, against scikit-learn and against counting."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from iaa_core.catalog import ALGORITHMS
from iaa_core.data.builtin import TABLES
from iaa_core.data.writing import table_csv
from iaa_core.errors import DataError
from iaa_core.jobs import finished
from pages.lab import opening, rows, tuning
from pages.lab.fitting import train
from pages.lab.training import chosen_trial
from pages.live import budget
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.lab.doing import STEPS, Lab, csv_of, file_of
from tests.pages.live.browser import UNHURRIED


@pytest.fixture(scope="module")
def diabetes(samples):
    return file_of(samples / "diabetes.arff")


def parts(lab):
    training, test = rows.training_rows(lab.scene), rows.rows_for_test(lab.scene)
    return training.X, training.y, test.X, test.y


def folds(lab):
    trial = chosen_trial(lab.scene)
    made = trial.scoring.folds
    return [(made.training(i), made.held_out[i]) for i in range(len(made))]


def neighbours(k):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(k))


def test_the_scores_of_training_are_those_of_scikit_learn(diabetes):
    lab = Lab(diabetes, algorithm="neighbours", **{"neighbours.k": 7})
    X, y, _, _ = parts(lab)
    lab.go("train")
    assert f"Training {neighbours(7).fit(X, y).score(X, y):.1%}" in lab.panel("scores")
    assert f"validation {cross_val_score(neighbours(7), X, y, cv=folds(lab)).mean():.1%} ±" in lab.panel("scores")


def test_tuning_finds_the_setting_that_scikit_learn_finds_and_can_use_it(diabetes):
    lab = Lab(diabetes, algorithm="neighbours")
    X, y, _, _ = parts(lab)
    lab.go("tune")
    searched = lab.finished().searched
    scores = {k: cross_val_score(neighbours(k), X, y, cv=folds(lab)).mean() for (k,) in searched.found.stops if k % 2}
    assert len(scores) >= 5
    ours = dict(zip(searched.found.stops, searched.scores.held_out, strict=True))
    assert {k: ours[k,] for k in scores} == pytest.approx(scores)  # with an even k, ties are settled differently
    (best,) = max(ours, key=ours.get)
    lab.go("tune").press(f"Use the best: Neighbours {best}")
    assert (chosen_trial(lab.scene).model.k, lab.step.control("The best is in use")["enabled"]) == (best, False)


def test_each_cell_of_the_heat_map_is_the_score_that_training_shows_for_it():
    lab = Lab()
    lab.go("tune").set("Second parameter", "min_samples_leaf")
    (cells,) = (trace for trace in lab.step.stage.plot.figure.data if trace.type == "heatmap")
    depths, leaves = tuning.last_search(lab.scene, chosen_trial(lab.scene))[0].axes
    assert np.shape(cells.z) == (len(leaves), len(depths))
    for i, j in [(0, 0), (0, -1), (-1, 2), (3, 1)]:
        lab.go("train", {"lab.tree.min_samples_leaf": leaves[i], "lab.tree.max_depth": depths[j]})
        assert f"validation {cells.z[i][j]:.1%} ±" in lab.panel("scores")


def test_of_settings_that_tie_the_simplest_wins():
    lab = Lab(algorithm="logistic", **{"rows.table": "wine"})
    lab.go("tune")
    searched = lab.finished().searched
    scores = searched.scores
    tied = np.isclose(scores.held_out, scores.held_out.max())
    assert tied[searched.best_at]
    assert scores.training[searched.best_at] == scores.training[tied].min() < scores.training[tied].max()


def test_a_search_can_be_stopped_and_taken_up_again():
    lab = Lab(algorithm="logistic")
    step = lab.go("tune", pace=UNHURRIED._replace(between_reports=-1))
    while step.last["progress"]["share"] < 0.4:
        step.ask(need=True)
    step.press("Stop")
    lab.go("tune")
    done, total = map(int, re.search(r"after (\d+) of (\d+) settings", lab.notes).groups())
    assert (0 < done < total, lab.panel("search").count("±")) == (True, done)
    assert len(lab.finished().searched.found.stops) == done
    lab.go("tune").press("Try the other settings")
    assert (lab.panel("search").count("±"), "You stopped" in lab.notes) == (total, False)


def test_long_work_goes_on_to_its_end_without_a_pause():
    step = Lab(algorithm="logistic").go("tune", pace=UNHURRIED._replace(between_reports=-1, before_pause=-1))
    while "progress" in step.last:
        assert "Keep going" not in step.labels
        step.ask(need=True)
    assert step.stage.plot


def test_the_measures_of_the_test_are_those_of_scikit_learn(diabetes):
    lab = Lab(diabetes, algorithm="logistic", **{"logistic.l2": 1.0})
    X, y, X_test, y_test = parts(lab)
    model = make_pipeline(StandardScaler(), LogisticRegression(C=1, tol=1e-9)).fit(X, y)
    said, right = model.predict(X_test), (model.predict(X_test) == y_test).sum()
    assert f"right on {right} of the 154 test rows" in lab.test()
    assert re.search(f"always .. tested_negative {np.mean(y_test == 0):.1%}", lab.panel("accuracy"))
    tables = {each.panel.name: each.table() for each in lab.finished().sections[-1].exhibits}
    assert tables["matrix"].iloc[:, 1:].to_numpy().tolist() == metrics.confusion_matrix(y_test, said).tolist()
    expected = np.column_stack(metrics.precision_recall_fscore_support(y_test, said)[:3])
    assert tables["measures"][["Precision", "Recall", "F1"]].to_numpy()[:2] == pytest.approx(expected)
    area = metrics.auc(tables["roc"]["False positive rate"], tables["roc"]["Recall"])
    assert area == pytest.approx(metrics.roc_auc_score(y_test, model.decision_function(X_test)), abs=1e-3)
    assert tables["rows"]["Row"].tolist() == (rows.rows_for_test(lab.scene).rows[said != y_test] + 1).tolist()


def test_no_test_score_is_shown_until_it_is_asked_for():
    lab = Lab()
    for step in STEPS:
        assert "accuracy" not in [panel.name for panel in lab.go(step).stage.frame().panels]
    assert "Test accuracy" in lab.test()
    assert "Test this model" in lab.go("test", {"lab.tree.max_depth": 1}).labels


def test_a_files_predictions_come_with_its_own_cells(diabetes):
    lab = Lab(diabetes, algorithm="neighbours")
    X, y, X_new, _ = parts(lab)
    new = X_new.iloc[:, ::-1].assign(note="=1+1")
    saved = pd.read_csv(io.BytesIO(table_csv(lab.open_to_predict(csv_of(new)).stage.result.numbers())))
    model, classes = neighbours(5).fit(X, y), np.array(["tested_negative", "tested_positive"])
    assert saved["predicted class"].tolist() == classes[model.predict(X_new)].tolist()
    assert saved["P(tested_positive)"].to_numpy() == pytest.approx(model.predict_proba(X_new)[:, 1])
    assert (saved[X.columns].equals(X_new), saved["note"][0].startswith("=")) == (True, False)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_typed_record_gets_the_class_that_its_row_gets_in_a_file_and_a_reason(samples, algorithm):
    lab = Lab(file_of(samples / "titanic_train.csv"), algorithm=algorithm, **{"forest.n_trees": 5})
    record = {"Pclass": "1", "Sex": "female", "Age": "", "SibSp": "0", "Parch": "1", "Fare": "80", "Embarked": "C"}
    step = lab.go("predict")
    for name, value in record.items():
        step.set(name, value)
    typed = step.stage.result.answers
    assert len(step.stage.frame().panels) >= 2
    from_file = lab.open_to_predict(csv_of(pd.DataFrame([record] * 2))).stage.result.answers
    assert (typed.predicted[0], typed.confidence[0]) == (from_file.predicted[0], pytest.approx(from_file.confidence[0]))


def test_a_model_that_is_trained_on_a_sample_says_so_and_still_answers_every_row(monkeypatch, diabetes):
    monkeypatch.setattr(budget, "lab_rows", lambda size, model: 200)
    monkeypatch.setattr(budget, "predictions_in_a_step", lambda size, model: 50)
    lab, note = Lab(diabetes), "all 614 training rows, and learns from a stratified sample of 200 rows"
    assert ("of the 154 test rows" in lab.test(), note in lab.notes) == (True, True)
    assert note in " ".join(lab.finished().sections[1].sentences)
    assert len(lab.open_to_predict(csv_of(diabetes.dataset.X)).stage.result.numbers()) == 768
    assert note in lab.notes
    lab.go("train")
    assert note in lab.notes
    lab.go("tune")
    assert lab.panel("runs").endswith(" 200 Tested")


@pytest.mark.parametrize("table", TABLES)
def test_the_defaults_work_at_every_step_on_every_built_in_table(table):
    lab = Lab(**{"rows.table": table})
    lab.test()
    assert [lab.go(step).stage.frame().hint for step in STEPS] == [""] * 6


def test_a_second_file_joins_the_first_and_a_new_first_file_starts_afresh(diabetes):
    lab = Lab(diabetes, csv_of(diabetes.dataset.X.assign(**{"class": diabetes.dataset.y})[:50], "test.csv"))
    assert lab.panel("split").startswith("Training rows 718 Test rows 50")
    other = opening.with_table_in_use(lab.scene.with_table(csv_of(pd.DataFrame({"x": range(20), "y": [*"ab"] * 10}))))
    assert (len(rows.training_rows(other)), len(other.workspace.tables)) == (16, 3)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda frame: frame.drop(columns="class"), "no class column “class”. .* open it in step 5"),
        (lambda frame: frame.assign(**{"class": "maybe"}), "has only “maybe”"),
    ],
)
def test_a_file_that_cannot_be_tested_on_is_refused_with_the_reason(diabetes, change, named):
    with pytest.raises(DataError, match=named):
        Lab(diabetes, csv_of(change(diabetes.dataset.X.assign(**{"class": diabetes.dataset.y}))))


def test_the_training_file_is_not_taken_as_its_own_test(diabetes):
    with pytest.raises(DataError, match="same file"):
        Lab(diabetes, OwnTable.of_file("copy.arff", diabetes.source.file.unpacked()))


def test_rows_that_the_test_file_has_copies_of_are_not_learnt_from(diabetes):
    frame = diabetes.dataset.X.assign(**{"class": diabetes.dataset.y})
    overlapping, apart = (Lab(csv_of(frame[:end]), csv_of(frame[500:600], "test.csv")) for end in (590, 500))
    assert "copies of 90 rows" in overlapping.notes
    assert "copies" not in apart.notes
    assert overlapping.test() == apart.test()
    with pytest.raises(DataError, match="Too few other rows"):
        Lab(csv_of(frame), csv_of(frame[::-1], "test.csv"))


def test_a_test_that_is_too_small_says_what_it_cannot_show():
    lab = Lab(csv_of(pd.DataFrame({"x": np.arange(21) / 2, "class": [*"a" * 10, *"b" * 10, "c"]})))
    assert "No test row has the class “c”" in lab.notes
    assert "So few rows cannot show" in lab.test()


def test_a_test_file_that_lacks_a_column_serves_the_models_that_do_not_use_it(diabetes):
    file = csv_of(diabetes.dataset.X.iloc[:, :-1].assign(**{"class": diabetes.dataset.y})[:50])
    lab = Lab(diabetes, file)
    assert "no column “age”" in lab.notes
    assert "no column “age”" in lab.go("test").stage.frame().hint
    lab.go("train").set("Columns", list(range(7)))
    assert "of the 50 test rows" in lab.test()


def test_only_naive_bayes_takes_free_text_and_the_others_say_so(lab_files):
    lab = Lab(file_of(lab_files / "SMSSpamCollection"))
    assert chosen_trial(lab.scene).model.text == list(rows.training_rows(lab.scene).texts) != []
    assert "Choose naive Bayes to count the words" in lab.go("train", {"lab.algorithm": "tree"}).stage.frame().hint
    assert "Algorithm" in lab.step.labels


def test_the_lab_leaves_the_playgrounds_model_alone():
    lab = Lab()
    lab.go("train").set("Algorithm", "svm")
    assert lab.scene.algorithm is Scene().algorithm


def test_a_classifier_can_learn_from_all_the_rows_before_it_predicts():
    step = Lab().go("predict")
    model = finished(train(step.stage.result.trial))
    step.set("Learn from", "all")
    assert (model.tree_.weight, finished(train(step.stage.result.trial)).tree_.weight) == pytest.approx((275, 344))
