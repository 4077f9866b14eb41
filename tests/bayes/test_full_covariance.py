import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.data.builtin import load_table


@pytest.fixture(scope="module")
def iris():
    data = load_table("iris")
    return data.X.to_numpy()[20:], data.y.to_numpy(dtype=str)[20:]


class SampleCovariance:
    def fit(self, X):
        self.covariance_ = np.cov(X.T, ddof=1)
        return self


def test_it_agrees_with_scikit_learn_given_n_minus_one(iris):
    X, y = iris
    theirs = QuadraticDiscriminantAnalysis(solver="eigen", covariance_estimator=SampleCovariance()).fit(X, y)
    assert GaussianBayes().fit(X, y).predict_proba(X) == pytest.approx(theirs.predict_proba(X))


def test_scores_are_log_densities_and_correlations_are_pearson(iris):
    X, y = iris
    model = GaussianBayes(priors="uniform").fit(X, y)
    for c, label in enumerate(model.classes_):
        rows = X[y == label]
        expected = multivariate_normal(rows.mean(axis=0), np.cov(rows.T)).logpdf(X) - np.log(3)
        assert model.class_scores(X)[:, c] == pytest.approx(expected)
        assert model.correlations_[c] == pytest.approx(np.corrcoef(rows.T))


def test_a_copied_column_changes_nothing(iris):
    X, y = iris
    copied = X[:, [0, 1, 2, 3, 3]]
    model = GaussianBayes().fit(copied, y)
    assert model.predict_proba(copied) == pytest.approx(GaussianBayes().fit(X, y).predict_proba(X), abs=1e-6)
    assert "line or plane" in model.notes_[0]


@pytest.mark.parametrize("table", ["animals", "tax"])
def test_with_fewer_than_two_numbers_it_is_naive_bayes(table):
    data = load_table(table)
    expected = NaiveBayes().fit(data.X, data.y).predict_proba(data.X)
    assert GaussianBayes().fit(data.X, data.y).predict_proba(data.X) == pytest.approx(expected)


def test_a_gap_is_filled_with_the_training_mean(iris):
    X, y = iris
    model = GaussianBayes().fit(X, y)
    assert model.class_scores([[6, 3, None, 1]]) == pytest.approx(model.class_scores([[6, 3, X[:, 2].mean(), 1]]))
