import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.stats import norm
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB

from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.bayes.explanation import ALL_ZERO
from iaa_core.data.builtin import load_table
from iaa_core.errors import DataError, FitError

ANIMAL = ["yes", "no", "yes", "no"]


def fitted(table, **params):
    data = load_table(table)
    return NaiveBayes(**params).fit(data.X, data.y)


def test_the_animal_factor_by_factor():
    explanation = fitted("animals", smoothing="none").explain(ANIMAL)
    factors = np.exp([factor.logs for factor in explanation.factors])
    assert factors[:, 0] == pytest.approx([6 / 7, 6 / 7, 2 / 7, 2 / 7])
    assert factors[:, 1] == pytest.approx([1 / 13, 10 / 13, 3 / 13, 4 / 13])
    assert np.exp(explanation.log_products) == pytest.approx([0.020991, 0.002731], abs=5e-7)
    assert explanation.notes == []


@pytest.mark.parametrize(
    ("smoothing", "posterior"), [("none", 0.884876), ("laplace", 0.799907), ("m-estimate", 0.767184)]
)
def test_the_animal_under_each_smoothing(smoothing, posterior):
    model = fitted("animals", smoothing=smoothing, m=3)
    assert model.predict_proba([ANIMAL])[0, 0] == pytest.approx(posterior, abs=5e-7)
    assert model.explain(ANIMAL).posterior[0] == pytest.approx(posterior, abs=5e-7)
    assert model.priors_ == pytest.approx([7 / 20, 13 / 20])
    assert model.predict([ANIMAL]).tolist() == ["mammals"]


def test_the_tax_table():
    model = fitted("tax", smoothing="none")
    _, status, income = model.likelihoods_
    married = model.schema_.attributes[1].categories.index("Married")
    assert model.priors_ == pytest.approx([7 / 10, 3 / 10])
    assert status.probabilities[:, married] == pytest.approx([4 / 7, 0])
    assert income.means / 1000 == pytest.approx([110, 90])
    assert (income.sds / 1000) ** 2 == pytest.approx([2975, 25])
    products = np.exp(model.explain(["No", "Single", 95_000]).log_products)
    densities = norm.pdf(95_000, [110_000, 90_000], [1000 * 2975**0.5, 5000])
    assert products == pytest.approx(densities * [0.7 * 4 / 7 * 2 / 7, 0.3 * 3 / 3 * 2 / 3])


def test_gaussians_agree_with_scikit_learn_given_n_minus_one():
    data = load_table("wine")
    X, y = data.X.to_numpy(), data.y.to_numpy(dtype=str)
    theirs = GaussianNB(var_smoothing=0).fit(X, y)
    theirs.var_ *= (theirs.class_count_ / (theirs.class_count_ - 1))[:, None]
    assert NaiveBayes().fit(X, y).class_scores(X) == pytest.approx(theirs.predict_joint_log_proba(X))


def test_categories_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, [2, 3, 5, 7], (80, 4)), rng.integers(0, 3, 80)
    ours = NaiveBayes().fit(X.astype(str), y).predict_proba(X.astype(str))
    assert ours == pytest.approx(CategoricalNB().fit(X, y).predict_proba(X))


@pytest.mark.parametrize(("params", "alpha"), [({}, 1.0), ({"smoothing": "m-estimate", "m": 3}, 3 / 12)])
def test_word_counts_agree_with_scikit_learn(params, alpha):
    rng = np.random.default_rng(1)
    X, y = rng.poisson(rng.uniform(0, 2, 12), (40, 12)), rng.integers(0, 3, 40)
    X[:, 0] = 0
    queries = rng.poisson(1, (20, 12))
    ours = NaiveBayes(word_counts=True, **params).fit(X, y).predict_proba(queries)
    assert ours == pytest.approx(MultinomialNB(alpha=alpha).fit(X, y).predict_proba(queries))


def test_one_table_mixes_words_categories_and_numbers():
    X = pd.DataFrame({"win": [3, 1, 0, 0], "hi": [0, 1, 2, 1], "known": list("nnyn"), "size": [1, 3, 4, 8]})
    model = NaiveBayes(word_counts=["win", 1]).fit(X, ["spam", "spam", "ok", "ok"])
    products = np.exp(model.explain({"win": 2, "hi": 0, "known": "n", "size": 2}).log_products)
    ok, spam = (1 / 5) ** 2 * 2 / 4 * norm.pdf(2, 6, 8**0.5), (5 / 7) ** 2 * 3 / 4 * norm.pdf(2, 2, 2**0.5)
    assert products == pytest.approx([ok / 2, spam / 2])
    with pytest.raises(DataError, match=r"win.*negative"):
        model.predict([[-1, 0, "n", 2]])


def test_missing_values_are_left_out_of_counts_and_products():
    X = pd.DataFrame({"sky": ["sun", None, "rain", "rain", "rain", "sun"], "t": [1, 3, np.nan, 5, 6, 10]})
    model = NaiveBayes("none").fit(X, list("aaabbb"))
    assert model.likelihoods_[0].probabilities[0] == pytest.approx([1 / 2, 1 / 2])
    assert model.likelihoods_[1].means == pytest.approx([2, 7])
    assert model.predict_proba([["sun", None]])[0] == pytest.approx([0.6, 0.4])
    assert model.explain({}).posterior == pytest.approx([0.5, 0.5])
    assert model.explain({"sky": "sun"}).notes == []


@pytest.mark.parametrize("smoothing", ["none", "laplace"])
@pytest.mark.parametrize("declared", [None, ["fog", "rain", "sunny"]])
def test_an_unseen_value_is_skipped_and_said_to_be(smoothing, declared):
    X = pd.DataFrame({"sky": pd.Categorical(["sunny", "rain", "rain"], declared)})
    model = NaiveBayes(smoothing).fit(X, ["no", "yes", "yes"])
    assert model.predict_proba([["fog"]])[0] == pytest.approx([1 / 3, 2 / 3])
    assert model.explain(["fog"]).notes == ["“sky” is skipped: no training row has the value “fog”."]


@pytest.mark.parametrize("kind", [NaiveBayes, GaussianBayes])
class TestHardNumbers:
    @pytest.mark.parametrize("x", [1, 0.1, 0, 1e50])
    def test_a_constant_column_gives_the_priors(self, kind, x):
        model = kind().fit([[x]] * 4, list("aabb"))
        assert model.predict_proba([[x], [7]]).tolist() == [[0.5, 0.5]] * 2
        assert "same value in every row" in model.notes_[0]

    def test_the_variance_floor_is_per_feature(self, kind):
        model = kind().fit([[0.001, 1e6], [0.002, 3e6], [0.008, 1e6], [0.009, 3e6]], list("aabb"))
        assert model.predict_proba([[0.001, 2e6]])[0, 0] > 0.99

    @pytest.mark.parametrize("scale", [1e-200, 1e-9, 1e90])
    def test_units_do_not_matter(self, kind, scale):
        X, y = np.random.default_rng(2).normal(size=(30, 2)), np.arange(30) % 3
        scaled = X * [scale, 1]
        assert kind().fit(scaled, y).predict_proba(scaled) == pytest.approx(kind().fit(X, y).predict_proba(X))

    def test_a_class_of_one_point_keeps_a_region(self, kind):
        model = kind().fit([[0, 0], [1, 0], [0, 1], [1, 1], [5, 5]], list("aaaab"))
        assert model.predict([[4.5, 5.5]]).tolist() == ["b"]
        assert "borrows" in model.notes_[0]

    def test_scikit_learn_can_drive_it(self, kind):
        data = load_table("penguins")
        assert cross_val_score(clone(kind(priors="uniform")), data.X, data.y).mean() > 0.9


@pytest.mark.parametrize("kind", [NaiveBayes, GaussianBayes])
@given(
    X=arrays(float, (9, 3), elements=st.floats(-1e100, 1e100) | st.sampled_from([np.nan, 0, 1, 5e-324])),
    y=arrays(int, 6, elements=st.integers(0, 2)),
)
def test_posteriors_are_always_probabilities(kind, X, y):
    posteriors = kind().fit(X[:6], y).predict_proba(X)
    assert posteriors.sum(axis=1) == pytest.approx(np.ones(9))


def test_when_every_class_has_a_zero_the_fewest_zeros_win():
    X, y = [list("ppp"), list("qqq"), list("qqq")], list("abb")
    model = NaiveBayes("none").fit(X, y)
    assert model.predict_proba([list("ppq"), ["p", "q", None]]) == pytest.approx(np.array([[1, 0], [1 / 3, 2 / 3]]))
    assert model.explain(list("ppq")).notes == [ALL_ZERO]
    assert NaiveBayes("none", priors=[0, 1]).fit(X, y).predict([list("ppp")]).tolist() == ["b"]


def test_thousands_of_factors_do_not_underflow():
    rng = np.random.default_rng(3)
    y = np.arange(20) % 2
    X = rng.normal(y[:, None] * 100, 100, (20, 2000))
    assert NaiveBayes().fit(X, y).predict_proba(X) == pytest.approx(np.eye(2)[y])


@pytest.mark.parametrize(
    ("priors", "expected"),
    [("uniform", [0.5, 0.5]), ([1, 3], [0.25, 0.75]), ({"Yes": 1, "Maybe": 5, "No": 4}, [0.8, 0.2])],
)
def test_priors_can_be_set(priors, expected):
    assert fitted("tax", priors=priors).explain({}).posterior == pytest.approx(expected)


@pytest.mark.parametrize(
    ("params", "error", "message"),
    [
        ({"priors": [1]}, ValueError, "each of the 2 classes"),
        ({"priors": {"No": 1}}, ValueError, "no weight for the class 'Yes'"),
        ({"priors": [-1, 2]}, ValueError, "Each prior"),
        ({"priors": "equal"}, ValueError, "priors must be"),
        ({"priors": [0, 0]}, FitError, "prior of zero"),
        ({"smoothing": "add-one"}, ValueError, "smoothing must be"),
        ({"m": -1}, ValueError, "m must be"),
        ({"word_counts": ["Refund"]}, ValueError, "not one of the numeric"),
        ({"word_counts": "Refund"}, ValueError, "list of columns"),
    ],
)
def test_bad_parameters_are_named(params, error, message):
    with pytest.raises(error, match=message):
        fitted("tax", **params)


def test_a_misspelt_column_is_not_taken_for_a_blank():
    with pytest.raises(DataError, match="Refnud"):
        fitted("tax").explain({"Refnud": "No"})


@pytest.mark.parametrize("name", ["animals", "tax", "iris"])
def test_a_table_of_one_row_is_explained_as_that_row(name):
    data = load_table(name)
    model, row = NaiveBayes().fit(data.X, data.y), data.X.iloc[[4]]
    for record in (row, row.iloc[:, ::-1], row.to_numpy(), row.to_numpy().tolist()):
        assert model.explain(record).posterior == pytest.approx(model.predict_proba(row)[0])
    with pytest.raises(DataError, match="one record, not 2"):
        model.explain(data.X.head(2))
