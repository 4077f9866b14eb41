"""The perceptron and the network, whose results depend on their random first weights."""

from __future__ import annotations

from typing import Any

from iaa_core.formatting import significant
from iaa_core.neural import NeuralNetwork, Perceptron
from pages.sharing.notebook.cells import code, markdown
from pages.sharing.notebook.distances import Likeness
from pages.sharing.notebook.facts import Facts
from pages.sharing.notebook.translation import Translation

_PERCEPTRON = '''
class PagePerceptron(ClassifierMixin, BaseEstimator):
    """scikit-learn's Perceptron, with the page's first weights and order of rows."""

    def __init__(self, rate=0.01, epochs=10, rows_per_epoch=None, seed=0):
        self.rate, self.epochs = rate, epochs
        self.rows_per_epoch, self.seed = rows_per_epoch, seed

    def fit(self, X, y):
        y = np.asarray(y)
        self.classes_ = np.unique(y)
        neurons = len(self.classes_) if len(self.classes_) > 2 else 1
        random = np.random.default_rng(self.seed)
        start = random.uniform(-1, 1, (neurons, X.shape[1] + 1))  # weights, threshold
        order = random.permutation(len(y))
        self.model_ = Perceptron(eta0=2 * self.rate, shuffle=False)  # y - ŷ is 2 or -2
        self.model_.partial_fit(X[:1], y[:1], self.classes_)  # this makes its attributes
        self.model_.coef_[:], self.model_.intercept_[:] = start[:, :-1], -start[:, -1]
        per_epoch = min(len(y), self.rows_per_epoch or len(y))
        for rows in np.resize(order, (self.epochs, per_epoch)):  # the rows take turns
            self.model_.partial_fit(X[rows], y[rows])
        return self

    def decision_function(self, X):
        return self.model_.decision_function(X)

    def predict(self, X):
        return self.model_.predict(X)
'''
_QUIET = """
# The page stops after a fixed number of epochs too, so this warning is no news.
warnings.simplefilter("ignore", ConvergenceWarning)
"""


def perceptron(model: Perceptron, facts: Facts) -> Translation:
    options: dict[str, Any] = {"rate": model.rate, "epochs": model.epochs, "rows_per_epoch": model.rows_per_epoch}
    differences = []
    if facts.n_classes > 2 and model.epochs:
        differences.append(
            "With more than two classes, the page corrects the neurons together: those of the true class and of the "
            "winner. scikit-learn trains each class's neuron alone, against all the other classes. A perceptron keeps "
            "its last weights, so the two can end far apart."
        )
    why = (
        "scikit-learn's `Perceptron` starts from weights of 0 and shuffles the rows in its own way. A perceptron's "
        "result depends much on both, so this small class sets them as the page does."
    )
    return Translation(
        "PagePerceptron",
        options | ({"seed": model.seed} if model.seed else {}),
        "`rate` is the learning rate. With `rows_per_epoch=None`, each epoch visits every row.",
        Likeness.UNSETTLED if differences else Likeness.SAME,
        differences,
        scaled=model.standardise,
        ordered=True,
        helpers=[markdown(why), code(_PERCEPTRON)],
    )


def network(model: NeuralNetwork, facts: Facts) -> Translation:
    n = max(map(len, facts.parts))
    batch = min(n, model.rows_per_epoch or n)
    passes = max(1, round(model.epochs * batch / n))
    options = {
        "hidden_layer_sizes": tuple(model.hidden),
        "activation": "logistic" if model.activation == "sigmoid" else model.activation,
        "alpha": significant(model.l2 * batch / n, 3),
        "learning_rate_init": model.rate if model.epochs else 1e-300,
        "beta_2": 0.99,
        "batch_size": batch,
        "max_iter": passes,
        "n_iter_no_change": passes,
        "random_state": model.seed,
    }
    about = (
        "`alpha` is the L2 penalty. `MLPClassifier` takes one Adam step for each `batch_size` rows, and `max_iter` "
        "counts its passes over the rows. The value of `n_iter_no_change` keeps it from stopping early."
    )
    differences = ["scikit-learn starts from other random weights, so training ends at another network."]
    if batch < n:
        differences.append(
            f"The page takes {model.epochs:,} steps, each on {batch:,} rows. scikit-learn makes only whole passes over "
            "the rows, so it takes about as many steps, and `alpha` is scaled to suit one batch."
        )
    if unsettled := _why_unsettled(model, facts):
        differences.append(f"{unsettled}, so the result depends much on those first weights.")
    quiet = _QUIET + 'warnings.filterwarnings("ignore", "Got `batch_size`")  # a fold has fewer rows'
    return Translation(
        "MLPClassifier",
        options,
        about,
        Likeness.UNSETTLED if unsettled else Likeness.RELATED,
        differences,
        scaled=model.standardise,
        helpers=[code(quiet)],
    )


def _why_unsettled(model: NeuralNetwork, facts: Facts) -> str:
    if model.epochs * model.rate < 1 or model.epochs < 50:
        return "Training is short for this learning rate"
    if model.rate > 0.1:
        return "The learning rate is high"
    if min(model.hidden) < 4 or (model.activation == "sigmoid" and len(model.hidden) > 2):
        return "A network of this shape often gets stuck"
    if not model.standardise and not 0.1 < facts.squared_length(False) / max(facts.inputs, 1) < 30:
        return "The numbers are far from 1 in size and are not standardised"
    return ""
