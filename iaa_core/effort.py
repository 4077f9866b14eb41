"""What each kind of model costs, and how it can be asked to do less. An app decides whether to apply these limits.

Work is counted and never timed, so every machine gives the same model.
"""

from __future__ import annotations

import math
import sys
from typing import Any, NamedTuple

from iaa_core.arrays import Floats, Ints
from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.bayes.likelihoods import Bell
from iaa_core.cache import CACHE, cached, size_of
from iaa_core.data.points import Points
from iaa_core.errors import DataError
from iaa_core.linear import SVM, LinearRegression, LogisticRegression
from iaa_core.neighbours import NearestNeighbours
from iaa_core.neural import NeuralNetwork, Perceptron
from iaa_core.neural.fast.networks import work_of_a_row, work_of_a_step
from iaa_core.trees import DecisionTree, RandomForest

FEWEST_ROWS = 100  # a smaller sample would say too little, so a model that needs one is refused instead
_BOARD_FORESTS = 3e9  # about three seconds, for the forest of all the points and those of the folds
_TREE_FIT = 8_000_000  # about two seconds, when the labels are pure noise
_PENALISED_INPUTS = 500
_DEEP = 12  # the levels of a tree that has no limit
_TOO_MANY_TREES = "This forest would take too long on a table of this size. Use fewer trees or features."


class Size(NamedTuple):
    """How large a table is. A column of numbers is one input, and a column of categories is one for each value.

    A number to predict counts as one class.
    """

    rows: int
    columns: int
    inputs: int
    classes: int

    @classmethod
    def of(cls, points: Points) -> Size:
        return cls(len(points), 2, 2, len(points.present))

    @property
    def outputs(self) -> int:
        return self.classes if self.classes > 2 else 1


class Effort:
    """The answers for an ordinary model. A kind of model overrides those that do not suit it."""

    is_quick = False
    """Whether a fit to a small table takes only a few milliseconds."""

    def is_costly(self, model: Any, size: Size) -> bool:
        """Whether a fit is long enough to be worth showing before those of the folds."""
        return False

    def rows_in_a_step(self, model: Any, size: Size) -> int:
        """How many rows can be predicted in a few tenths of a second."""
        return 30_000

    def row_limit(self, model: Any, size: Size) -> dict[str, int]:
        """The parameter that makes the model learn from fewer rows, and the most that it should be."""
        return {}

    def solver_limit(self, model: Any, size: Size, fits: int) -> dict[str, float]:
        """The parameter that stops the solver early, if so many fits are made together. Most converge long before."""
        return {}

    def rows_in_time(self, model: Any, size: Size) -> int:
        """The most rows that can be fitted in a few seconds, where no parameter limits the work."""
        return _TREE_FIT

    def bytes_for_a_row(self, model: Any, size: Size) -> int:
        """At the peak of a fit. The inputs are held as floats, beside the table's rows and a few numbers a class."""
        return 8 * (size.inputs + 2 * size.columns + 4 * size.classes + 20)

    def limits_of_method(self, model: Any, size: Size) -> tuple[int, dict[str, float]]:
        """The most rows, and the solver's limit, that hold however long a visitor will wait."""
        return sys.maxsize, {}

    def check(self, model: Any, size: Size) -> None:
        """Raise DataError if even one fit is too much."""

    def check_time(self, model: Any, size: Size) -> None:
        """Raise DataError if one fit takes more than a few seconds."""

    def stored(self, model: Any) -> tuple[int, str]:
        """What a fitted model needs in order to predict, without what only explains it: a count, and its unit."""
        if hasattr(model, "coef_") and hasattr(model, "intercept_"):
            return model.coef_.size + model.intercept_.size, "weight"
        return size_of(model), "byte"


class TreeEffort(Effort):
    is_quick = True

    def is_costly(self, model: DecisionTree, size: Size) -> bool:
        return size.rows > 1_000 and size.rows * size.classes > 20_000

    def rows_in_time(self, model: DecisionTree, size: Size) -> int:
        return _rows_for_trees(2, size.columns, size)  # pruning may cost as much as growing

    def bytes_for_a_row(self, model: Any, size: Size) -> int:
        return 26 * size.columns + 25 * size.classes + (400 if size.classes > 1 else 650)

    def check_time(self, model: DecisionTree, size: Size) -> None:
        if self.rows_in_time(model, size) < size.rows:
            raise DataError(_TOO_MANY_TREES)

    def stored(self, model: DecisionTree) -> tuple[int, str]:
        return len(model.flat_), "node"


class ForestEffort(TreeEffort):
    is_quick = False

    def is_costly(self, model: Any, size: Size) -> bool:
        return True

    def rows_in_time(self, model: Any, size: Size) -> int:
        tried = math.isqrt(size.columns) if model.max_features == "sqrt" else size.columns
        return _rows_for_trees(model.n_trees, tried, size)

    def bytes_for_a_row(self, model: Any, size: Size) -> int:
        """A deep tree keeps some bytes for each row. Growing and asking many at once takes some more."""
        kept = min(5 if size.classes == 2 else 20, 100 * 2 ** min(model.max_depth or 30, 30) / size.rows)
        return super().bytes_for_a_row(model, size) + int(model.n_trees * kept) + min(400, 15_000_000 // size.rows)

    def rows_in_a_step(self, model: Any, size: Size) -> int:
        return 700_000 // max(model.n_trees, 25)

    def stored(self, model: Any) -> tuple[int, str]:
        return sum(map(len, model.flat_.batches)), "node"


class BoostingEffort(ForestEffort):
    """A level of a boosted tree tries every column, and costs about a twelfth of a whole tree of a forest."""

    def is_costly(self, model: Any, size: Size) -> bool:
        return 20 * size.rows > self.rows_in_time(model, size) or model.max_depth not in (1, 2)

    def rows_in_time(self, model: Any, size: Size) -> int:
        levels: int = model.n_trees * (model.max_depth or _DEEP)
        return _TREE_FIT * _DEEP // (levels * (size.columns + 2) * (size.classes + 2))

    def check_time(self, model: Any, size: Size) -> None:
        if self.rows_in_time(model, size) < size.rows:
            raise DataError("Boosting would take too long on so many columns and classes. Use fewer rounds or levels.")

    def stored(self, model: Any) -> tuple[int, str]:
        return int((model.flat_.root < len(model.alphas_)).sum()), "node"


def _rows_for_trees(trees: int, tried: int, size: Size) -> int:
    """A tree's work grows with rows × the columns tried at each node × classes."""
    return _TREE_FIT // max(1, trees * (tried + 2) * (size.classes + 2))


@cached
def most_trees(X: Floats, y: Ints, max_features: str, forests: int) -> int:
    """The most trees in each of so many forests, if all are to grow in time and fit in the cache.

    Noisy rows make every tree deep, so one tree is grown to find out what a tree costs.
    """
    if len(y) <= 400:
        return 100
    (probe,) = RandomForest(1, max_features=max_features).fit_batch([(X, y)])
    tree = probe.tree(0)
    visits = tree.weight[~tree.is_leaf].sum()  # of a row to a test
    work = visits * (50 + 20 * len(probe.classes_)) * (1 if max_features == "sqrt" else 1.5)
    return max(1, int(min(_BOARD_FORESTS / max(work, 1), 0.45 * CACHE.budget / size_of(tree)) / forests))


class BayesEffort(Effort):
    is_quick = True

    def bytes_for_a_row(self, model: Any, size: Size) -> int:
        return 8 * (2 * size.columns + 4 * size.classes + 12) + 500 * len(getattr(model, "text", ()))

    def stored(self, model: NaiveBayes | GaussianBayes) -> tuple[int, str]:
        own = sum(2 * len(of.means) if isinstance(of, Bell) else of.probabilities.size for of in model.likelihoods_)
        return own + len(model.priors_), "number"


class CovarianceEffort(BayesEffort):
    def check(self, model: GaussianBayes, size: Size) -> None:
        if size.classes * size.columns**2 > 3_000_000:
            raise DataError("A covariance matrix for each class would take too much memory. Set some columns aside.")

    def stored(self, model: Any) -> tuple[int, str]:
        return super().stored(model)[0] + len(model.priors_) * math.comb(len(model.joint_), 2), "number"


class LinearEffort(Effort):
    def bytes_for_a_row(self, model: Any, size: Size) -> int:
        """Its solver has a copy of the inputs."""
        return super().bytes_for_a_row(model, size) + 8 * (size.inputs + 3 * size.classes)


class LogisticEffort(LinearEffort):
    is_quick = True

    def solver_limit(self, model: LogisticRegression, size: Size, fits: int) -> dict[str, float]:
        """A fit may take 4 × 10⁹ arithmetic operations."""
        step = max(size.rows * (size.inputs + 40) * (size.classes + 10), 400 * (size.classes - 1) * (size.inputs + 1))
        return {"max_steps": min(2_000, max(150, int(4e9 / step)))}


class LeastSquaresEffort(Effort):
    """A fit of n rows and d inputs takes about nd² operations, and a penalty adds d³."""

    is_quick = True

    def rows_in_time(self, model: LinearRegression, size: Size) -> int:
        return int(2e9) // size.inputs**2

    def check(self, model: LinearRegression, size: Size) -> None:
        if (model.l1 or model.l2) and size.inputs > _PENALISED_INPUTS:
            raise DataError(
                f"A penalty would take too long on {size.inputs:,} inputs. The limit is {_PENALISED_INPUTS}, with one "
                "for each value of a category. Untick some Columns."
            )


class SvmEffort(LinearEffort):
    def is_costly(self, model: SVM, size: Size) -> bool:
        return size.rows > (1_000 if model.kernel == "linear" else 400)

    def rows_in_a_step(self, model: SVM, size: Size) -> int:
        return super().rows_in_a_step(model, size) if model.kernel == "linear" else 2_000

    def row_limit(self, model: SVM, size: Size) -> dict[str, int]:
        """Each row belongs to so many machines. Without a kernel, it costs each of them about d² at each step."""
        d, machines = size.inputs, max(size.classes - 1, 1)
        if model.kernel == "linear":
            return {"max_rows": max(int(6e8 / (machines * (d * d + 2_000))), min(500, int(2e7 / (machines * (d + 1)))))}
        return {"max_rows": min(int(6_000 / max(1, d / 20) ** 0.5), 25_000 // machines)}

    def solver_limit(self, model: SVM, size: Size, fits: int) -> dict[str, float]:
        """More than four fits, as in cross-validation, share the work of four."""
        return {} if model.kernel == "linear" else {"max_work": 4e8 * min(1.0, 4 / fits)}

    def limits_of_method(self, model: SVM, size: Size) -> tuple[int, dict[str, float]]:
        """With a kernel, the work grows with the square of the rows, or faster."""
        if model.kernel == "linear":
            return super().limits_of_method(model, size)
        return self.row_limit(model, size)["max_rows"], self.solver_limit(model, size, 1)

    def stored(self, model: SVM) -> tuple[int, str]:
        return super().stored(model) if model.kernel == "linear" else (len(model.support_), "support vector")


class PerceptronEffort(LinearEffort):
    def is_costly(self, model: Perceptron, size: Size) -> bool:
        return size.rows > 1_000

    def row_limit(self, model: Perceptron, size: Size) -> dict[str, int]:
        if (size.inputs, size.outputs) == (2, 1):  # one neuron on a plane has a much quicker loop
            return {}
        return {"rows_per_epoch": min(1_500, max(100, 600_000 // (size.outputs * (size.inputs + 1))))}


class NetworkEffort(Effort):
    def is_costly(self, model: NeuralNetwork, size: Size) -> bool:
        return True

    def row_limit(self, model: NeuralNetwork, size: Size) -> dict[str, int]:
        """An epoch may take about half a millisecond, or up to twice that in batches. Its batches are then all full."""
        sizes = (size.inputs, *model.hidden, size.outputs)
        rows = max(100, round(130_000 // work_of_a_row(sizes), -2))
        if model.batch_size is not None and model.batch_size < rows:
            steps = 200_000 // work_of_a_step(sizes, model.batch_size)
            rows = model.batch_size * max(1, min(rows // model.batch_size, steps))
        return {"rows_per_epoch": rows}

    def stored(self, model: NeuralNetwork) -> tuple[int, str]:
        return sum(W.size + b.size for W, b in model.layers_), "weight"


class NeighboursEffort(Effort):
    is_quick = True

    def rows_in_a_step(self, model: NearestNeighbours, size: Size) -> int:
        return int(1e10) // (size.rows * (size.inputs + 40))

    def bytes_for_a_row(self, model: Any, size: Size) -> int:
        """Its search has the inputs again, at half the precision, and a block of distances."""
        return super().bytes_for_a_row(model, size) + 4 * size.inputs + 256

    def stored(self, model: NearestNeighbours) -> tuple[int, str]:
        return len(model.labels_), "row"
