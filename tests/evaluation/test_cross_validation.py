import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import LeaveOneOut, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from iaa_core import SVM, DecisionTree, NaiveBayes, NeuralNetwork
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import cross_validate, fit_parts, score_folds
from iaa_core.evaluation.folds import make_folds
from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.neighbours import NearestNeighbours

RNG = np.random.default_rng(0)
Y = np.array(["x", "y", "z"])[RNG.integers(0, 3, 90)]
X = (RNG.normal(size=(90, 3)) + (Y == "x")[:, None]) * [1, 100, 0.01]


class NeedsRowZero(NearestNeighbours):
    def _fit(self, rows, y):
        if not (rows == X[0]).all(axis=1).any():
            raise FitError("Training diverged.")
        super()._fit(rows, y)


@pytest.mark.parametrize("stratified", [True, False])
def test_scores_agree_with_scikit_learn_on_the_same_folds(stratified):
    ours = cross_validate(NearestNeighbours(standardise=True), X, Y, k=12, seed=3, stratified=stratified)
    splits = [(ours.folds.training(i), rows) for i, rows in enumerate(ours.folds.held_out)]
    theirs = make_pipeline(StandardScaler(), KNeighborsClassifier())
    scores = cross_val_score(theirs, X, Y, cv=splits)
    assert ours.scores == pytest.approx(scores)
    assert (ours.mean, ours.sd) == pytest.approx((scores.mean(), scores.std(ddof=1)))
    assert (ours.predictions == cross_val_predict(theirs, X, Y, cv=splits)).all()


@pytest.mark.parametrize("model", [DecisionTree(), NaiveBayes(), SVM(), NeuralNetwork(epochs=5)], ids=repr)
@settings(max_examples=10, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6), k=st.integers(2, 14), stratified=st.booleans())
def test_folds_trained_in_batches_predict_as_if_trained_one_by_one(model, seed, k, stratified):
    rng = np.random.RandomState(seed)
    y = rng.permutation(45) % 3
    rows = rng.normal(size=(45, 2)) + y[:, None]
    result = cross_validate(model, rows, y, k, seed, stratified)
    for held_out, score in zip(result.folds.held_out, result.scores, strict=True):
        fitted = model.unfitted().fit(np.delete(rows, held_out, axis=0), np.delete(y, held_out))
        assert result.predictions[held_out].tolist() == fitted.predict(rows[held_out]).tolist()
        assert score == fitted.score(rows[held_out], y[held_out])


def test_leave_one_out_agrees_with_scikit_learn():
    ours = cross_validate(NearestNeighbours(), X[:30], Y[:30], k=30, stratified=False)
    assert (ours.predictions == cross_val_predict(KNeighborsClassifier(), X[:30], Y[:30], cv=LeaveOneOut())).all()


def test_rows_are_taken_by_position_whatever_the_index():
    index = RNG.permutation(90)
    framed = cross_validate(NearestNeighbours(), pd.DataFrame(X, index=index), pd.Series(Y, index=index))
    listed = cross_validate(NearestNeighbours(), X.tolist(), Y.tolist())
    assert framed.scores.tolist() == listed.scores.tolist() == cross_validate(NearestNeighbours(), X, Y).scores.tolist()


def test_a_fold_that_trains_on_one_class_answers_it():
    result = cross_validate(NearestNeighbours(k=1), [[1], [2], [3], [4], [50]], list("aaaab"), k=2)
    assert result.predictions.tolist() == list("aaaaa")
    assert sorted(result.scores) == pytest.approx([2 / 3, 1])
    assert any("trains on a single class" in note for note in result.notes)


def test_a_failed_fold_is_named_and_spares_the_whole_model():
    folds = make_folds(Y)
    failing = next(i for i, rows in enumerate(folds.held_out) if 0 in rows)
    whole, *rest = fit_parts(NeedsRowZero(), X, Y, [np.arange(len(Y)), *map(folds.training, range(5))])
    assert whole.score(X, Y) == NearestNeighbours().fit(X, Y).score(X, Y)
    with pytest.raises(FitError, match=f"Fold {failing + 1} has no score. Training diverged"):
        score_folds(rest, X, Y, folds)
    with pytest.raises(FitError, match=r"^Training diverged"):
        fit_parts(NeedsRowZero(), X, Y, [np.arange(1, len(Y))])[0].predict(X)


def test_what_a_model_says_about_its_fit_is_passed_on_once():
    notes = cross_validate(NearestNeighbours(k=500), X, Y).notes
    assert notes == ["Fold 1: k = 500 is more than the number of rows, so every row votes."]


def test_wrong_arguments_are_refused():
    with pytest.raises(DataError, match="90 rows but y has 89"):
        cross_validate(NearestNeighbours(), X, Y[1:])
    with pytest.raises(TypeError, match="classifiers"):
        cross_validate(NearestNeighbours, X, Y)


def test_each_fold_scores_the_setting_that_the_other_folds_chose():
    errors = np.array([[0.0, 0.4, 0.4], [0.3, 0.2, 0.3], [0.3, 0.3, 0.2], [np.nan, 0.0, 0.0]])
    # Without fold 1, the second and third tie. Without either of the others, the first wins. The last has no score.
    assert ErrorCurve(errors, errors).of_choosing == pytest.approx([0.3, 0.4, 0.4])
