"""The perceptron and the network. Their results depend on their random first weights, so they get the page's."""

from __future__ import annotations

from typing import Any

from iaa_core.counterparts.cells import code, markdown
from iaa_core.counterparts.distances import Likeness
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation
from iaa_core.formatting import significant
from iaa_core.neural import NeuralNetwork, Perceptron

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

_PERCEPTRONS = '''
class PagePerceptron(ClassifierMixin, BaseEstimator):
    """One neuron for each class. The neuron with the largest sum wins."""

    def __init__(self, rate=0.01, epochs=10, rows_per_epoch=None, seed=0):
        self.rate, self.epochs = rate, epochs
        self.rows_per_epoch, self.seed = rows_per_epoch, seed

    def fit(self, X, y):
        self.classes_, y = np.unique(y, return_inverse=True)
        X = np.column_stack([X, -np.ones(len(X))])  # the last weight is the threshold
        random = np.random.default_rng(self.seed)
        self.weights_ = random.uniform(-1, 1, (len(self.classes_), X.shape[1]))
        order = random.permutation(len(y))
        per_epoch = min(len(y), self.rows_per_epoch or len(y))
        for row in np.resize(order, self.epochs * per_epoch):  # the rows take turns
            winner = (self.weights_ @ X[row]).argmax()
            if winner != y[row]:
                self.weights_[y[row]] += 2 * self.rate * X[row]
                self.weights_[winner] -= 2 * self.rate * X[row]
        return self

    def decision_function(self, X):
        return X @ self.weights_[:, :-1].T - self.weights_[:, -1]

    def predict(self, X):
        return self.classes_[self.decision_function(X).argmax(axis=1)]
'''

_NETWORK = '''
class PageNetwork(MLPClassifier):
    """scikit-learn's network, with the page's first weights and order of rows."""

    def fit(self, X, y):
        self.random_ = np.random.default_rng(self.random_state)
        order = np.random.default_rng(self.random_state).permutation(len(y))
        with warnings.catch_warnings():
            # The page also stops after a fixed number of epochs.
            warnings.simplefilter("ignore", ConvergenceWarning)
            # A fold has fewer rows than `batch_size`, and then uses them all.
            warnings.filterwarnings("ignore", "Got `batch_size`")
            return super().fit(X[order], np.asarray(y)[order])

    def _init_coef(self, inputs, units, dtype):
        """MLPClassifier calls this to get the first weights and biases of a layer."""
        limit = np.sqrt(6 / (inputs + units))
        weights = self.random_.uniform(-limit, limit, (units, inputs)).T
        return weights, self.random_.uniform(-limit, limit, units)
'''

_NETWORK_IN_BATCHES = '''
class PageSteps(MLPClassifier):
    """scikit-learn's network, with the page's first weights and penalties."""

    def _init_coef(self, inputs, units, dtype):
        """MLPClassifier calls this to get the first weights and biases of a layer."""
        limit = np.sqrt(6 / (inputs + units))
        weights = self.start.uniform(-limit, limit, (units, inputs)).T
        return weights, self.start.uniform(-limit, limit, units)

    def _backprop(self, *batch):
        """MLPClassifier calls this to get the gradients of one batch."""
        loss, of_weights, of_biases = super()._backprop(*batch)
        for gradient, weights in zip(of_weights, self.coefs_):
            gradient += self.l2 * weights + self.l1 * np.sign(weights)
        return loss, of_weights, of_biases


class PageBatchNetwork(ClassifierMixin, BaseEstimator):
    """Trains a PageSteps network on the same batches as the page."""

    def __init__(
        self, hidden=(8, 8), activation="tanh", solver="adam", rate=0.03, l2=0, l1=0,
        epochs=200, batch_size=None, rows_per_epoch=None, seed=0,
    ):
        self.hidden, self.activation, self.solver = hidden, activation, solver
        self.rate, self.l2, self.l1, self.epochs = rate, l2, l1, epochs
        self.batch_size, self.rows_per_epoch, self.seed = batch_size, rows_per_epoch, seed

    def fit(self, X, y):
        y, self.classes_ = np.asarray(y), np.unique(y)
        per_epoch = min(len(y), self.rows_per_epoch or len(y))
        batch = min(per_epoch, self.batch_size or per_epoch)
        self.model_ = model = PageSteps(
            self.hidden, self.activation, solver=self.solver, batch_size=batch,
            learning_rate_init=self.rate if self.epochs else 1e-300,  # it needs one epoch
            alpha=0, momentum=0, beta_2=0.99, shuffle=False,
        )
        model.start = np.random.default_rng(self.seed)
        model.l2, model.l1 = self.l2 / len(y), self.l1 / len(y)
        order = np.random.default_rng(self.seed).permutation(len(y))
        shuffled = np.random.RandomState(self.seed).permutation
        for rows in np.resize(order, (max(self.epochs, 1), per_epoch)):  # they take turns
            rows = shuffled(rows)
            model.partial_fit(X[rows], y[rows], classes=self.classes_)
        return self

    def predict_proba(self, X):
        return self.model_.predict_proba(X)

    def predict(self, X):
        return self.model_.predict(X)
'''

_ROUNDING = "The two programs round their numbers differently. Small differences can grow during training."
_ONE_NEURON = (
    "scikit-learn's `Perceptron` starts from weights of 0 and shuffles the rows in its own way. Both change the result "
    "a lot, so this small class sets them as the page does."
)
_MANY_NEURONS = (
    "With more than two classes, scikit-learn's `Perceptron` trains each class's neuron alone. The page trains them "
    "together: after a mistake, it corrects the neuron of the true class and the neuron that won. The two methods can "
    "give very different results, so the page's rule is written out here."
)


def perceptron(model: Perceptron, facts: Facts) -> Translation:
    options: dict[str, Any] = {"rate": model.rate, "epochs": model.epochs, "rows_per_epoch": model.rows_per_epoch}
    why, definition = (_MANY_NEURONS, _PERCEPTRONS) if facts.n_classes > 2 else (_ONE_NEURON, _PERCEPTRON)
    differences = []
    if facts.n_classes > 2 and any(facts.classes_in(rows) == 2 for rows in facts.parts):
        differences.append(
            "One fold learns from only two classes. The page then trains one neuron, and this trains two."
        )
    return Translation(
        "PagePerceptron",
        options | ({"seed": model.seed} if model.seed else {}),
        "`rate` is the learning rate. With `rows_per_epoch=None`, each epoch visits every row.",
        Likeness.UNSETTLED if differences else Likeness.SAME,
        differences,
        scaled=model.standardise,
        ordered=True,
        helpers=[markdown(why), code(definition)],
    )


def network(model: NeuralNetwork, facts: Facts) -> Translation:
    if model.batch_size is not None or model.optimiser != "adam" or model.l1:
        return _network_in_batches(model, facts)
    n = max(map(len, facts.parts))
    batch = min(n, model.rows_per_epoch or n)
    passes = max(1, round(model.epochs * batch / n))
    options = {
        "hidden_layer_sizes": tuple(model.hidden),
        "activation": _activation(model),
        "alpha": significant(model.l2 * batch / n, 3),
        "learning_rate_init": model.rate if model.epochs else 1e-300,
        "beta_2": 0.99,
        "batch_size": batch,
        "shuffle": False,
        "max_iter": passes,
        "n_iter_no_change": passes,
        "random_state": model.seed,
    }
    why = (
        "scikit-learn's `MLPClassifier` learns in the same way as the page's network, but it starts from other random "
        "weights. That changes the result, so this small class gives it the page's."
    )
    about = (
        "`alpha` is the L2 penalty. The network takes one step for each `batch_size` rows, and `max_iter` counts its "
        "passes over all the rows. `beta_2` is a setting of Adam, the method that chooses the size of each step. "
        "`n_iter_no_change` is set so that training does not stop early."
    )
    if not model.epochs:
        about += " scikit-learn cannot train for 0 epochs, so the learning rate is too small to change any weight."
    likeness = Likeness.ROUNDING
    differences = [_ROUNDING]
    if batch < n:
        likeness = Likeness.RELATED
        differences.append(
            f"The page takes {model.epochs:,} steps, each on {batch:,} rows. scikit-learn makes only whole passes over "
            "the rows, so its steps are not exactly the same. `alpha` is made smaller, to suit one batch of rows."
        )
    if model.epochs and (unsettled := _why_unsettled(model, facts, takes_turns=batch < n)):
        likeness = Likeness.UNSETTLED
        differences.append(f"{unsettled}, so a small difference can change the result a lot.")
    return Translation(
        "PageNetwork",
        options,
        about,
        likeness,
        differences,
        scaled=model.standardise,
        ordered=True,
        helpers=[markdown(why), code(_NETWORK)],
    )


def _network_in_batches(model: NeuralNetwork, facts: Facts) -> Translation:
    options = {
        "hidden": tuple(model.hidden),
        "activation": _activation(model),
        "solver": "adam" if model.optimiser == "adam" else "sgd",
        "rate": model.rate,
        "l2": model.l2,
        "l1": model.l1,
        "epochs": model.epochs,
        "batch_size": model.batch_size,
        "rows_per_epoch": model.rows_per_epoch,
    }
    why = (
        "scikit-learn's `MLPClassifier` has no L1 penalty, and its L2 penalty depends on the size of a batch. It also "
        "starts from other random weights, and makes other batches. These two classes do all that as the page does."
    )
    about = (
        '`rate` is the learning rate, and `solver="sgd"` means plain gradient descent. The network takes one step for '
        "each `batch_size` rows. `None` means all the rows, for `batch_size` and for `rows_per_epoch`."
    )
    unsettled = model.epochs and (_why_unsettled(model, facts, takes_turns=False) or _why_jittery(model))
    return Translation(
        "PageBatchNetwork",
        options | ({"seed": model.seed} if model.seed else {}),
        about,
        Likeness.UNSETTLED if unsettled else Likeness.ROUNDING,
        [_ROUNDING, *([f"{unsettled}, so a small difference can change the result a lot."] if unsettled else [])],
        scaled=model.standardise,
        ordered=True,
        helpers=[markdown(why), code(_NETWORK_IN_BATCHES)],
    )


def _activation(model: NeuralNetwork) -> str:
    return "logistic" if model.activation == "sigmoid" else model.activation


def _why_jittery(model: NeuralNetwork) -> str:
    """Adam's steps stay long even where the gradient is faint, so they magnify what rounding has changed."""
    if model.optimiser != "adam":
        return ""
    return "Adam takes many steps on small batches" if model.batch_size else "With L1, Adam's weights swing around 0"


def _why_unsettled(model: NeuralNetwork, facts: Facts, *, takes_turns: bool) -> str:
    if model.rate > 0.1:
        return "The learning rate is high"
    if not model.standardise and facts.squared_length(False) / max(facts.inputs, 1) > 30:
        return "The numbers are large and are not standardised"
    if takes_turns and (model.epochs * model.rate < 1 or model.epochs < 50):
        return "Training is short for this learning rate"
    return ""
