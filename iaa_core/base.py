"""What every model shares: parameters, checked input, and the calls that scikit-learn's tools expect."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from functools import cache
from numbers import Integral, Real
from typing import Any, Self, TypeAlias

import numpy as np

from iaa_core.arrays import Floats, Ints, Labels, Rows, RowWeights, Targets
from iaa_core.data.encoding import Encoder, Layout, Scaler
from iaa_core.data.labels import check_finite, label_notes, match_labels
from iaa_core.data.matching import positions
from iaa_core.data.schema import Schema, as_table, encode_labels
from iaa_core.data.scikit_learn import not_fitted, tags, warn_of_column
from iaa_core.data.targets import as_numbers, r_squared
from iaa_core.data.text import free_text_notes
from iaa_core.data.weights import checked_weights
from iaa_core.errors import DataError
from iaa_core.jobs import Job, each, finished

ONE_CLASS = "The training rows are all of one class, so that class is always predicted."

Sample: TypeAlias = tuple[Floats, Labels, RowWeights]
"""Training rows as a model works on them: the matrix, each row's class or number, and the weights."""


class Model:
    """A model's parameters are the arguments of its `__init__`, stored as given and checked by `fit`."""

    schema_: Schema
    n_features_in_: int
    feature_names_in_: Labels
    """Only if the columns of the training rows had names."""
    notes_: list[str]
    """What a user should know about this fit, in plain sentences: that it did not converge, for example."""

    def fit(self, X: Rows, y: Targets) -> Self:
        raise NotImplementedError

    def fit_batch(self, samples: Sequence[tuple[Rows, Targets]]) -> list[Self]:
        """One fitted copy for each (X, y). A model that can train several at once overrides this."""
        return [self.unfitted().fit(X, y) for X, y in samples]

    def fit_in_steps(
        self, samples: Sequence[tuple[Rows, Targets]], row_weights: Sequence[Floats] = ()
    ) -> Generator[Any, None, list[Self]]:
        """`fit_batch` as a job (see `jobs`). A model whose fit can be long overrides this, and pauses often.

        A model that takes row weights may be given some for each sample. They must all be above 0.
        """
        yield 0.0
        if not row_weights:
            return self.fit_batch(samples)
        model: Any = self
        return [model.unfitted().fit(X, y, weights) for (X, y), weights in zip(samples, row_weights, strict=True)]

    def predict(self, X: Rows) -> Labels:
        raise NotImplementedError

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _defaults(type(self).__init__)}

    def set_params(self, **params: Any) -> Self:
        known = _defaults(type(self).__init__)
        for name, value in params.items():
            if name not in known:
                raise ValueError(f"{type(self).__name__} has no parameter {name!r}; it has {', '.join(known)}.")
            setattr(self, name, value)
        return self

    def unfitted(self, **changes: Any) -> Self:
        """A fresh model with the same parameters, but for `changes`."""
        return type(self)(**(self.get_params() | changes))

    def __repr__(self) -> str:
        defaults = _defaults(type(self).__init__)
        changed = (f"{k}={v!r}" for k, v in self.get_params().items() if repr(v) != repr(defaults[k]))
        return f"{type(self).__name__}({', '.join(changed)})"

    def _repr_html_(self) -> str:
        """What Jupyter shows."""
        from iaa_core.display.models import model_html

        return model_html(self)

    def _learn_columns(self, X: Rows, n_targets: int, row_weights: RowWeights = None) -> Floats:
        """Begin a fit: remember the columns, and return the rows as a matrix (see `data.schema`)."""
        self.schema_, self.notes_ = Schema.of(X), []
        self.n_features_in_ = len(self.schema_.attributes)
        vars(self).pop("feature_names_in_", None)
        if self.schema_.named:
            self.feature_names_in_ = np.array(self.schema_.names, dtype=object)
        values = self.schema_.encode(X)
        check_lengths(len(values), n_targets)
        if n_targets == 0:
            raise DataError("There are no rows to learn from.")
        self.notes_ += free_text_notes(self.schema_, values, self._text_columns())
        return values

    def _prepare(self, X: Rows, y: Targets, row_weights: RowWeights = None) -> tuple[Floats, Labels]:
        raise NotImplementedError

    def _prepare_copies(
        self, samples: Sequence[tuple[Rows, Targets]], row_weights: Sequence[Floats | None]
    ) -> Iterator[tuple[Self, Sample]]:
        """Begin `fit_in_steps`: a fresh model for each sample, and the arguments of its `_fit`."""
        for (X, y), given in zip(samples, row_weights or [None] * len(samples), strict=True):
            model, weights = self.unfitted(), None if given is None else checked_weights(given, np.size(y))
            if weights is not None and not weights.all():
                raise DataError("A fit in steps needs a weight above zero for every row.")
            weights = None if weights is None or (weights == 1).all() else weights
            yield model, (*model._prepare(X, y, weights), weights)

    def _text_columns(self) -> list[int]:
        """The columns whose words the model counts. Any other text is a category."""
        return []

    def _encode(self, X: Rows) -> Floats:
        """New rows, in the form that the training rows were given."""
        self._check_fitted()
        return self.schema_.encode(X)

    def _check_fitted(self) -> None:
        if not hasattr(self, "schema_"):
            raise not_fitted(f"This {type(self).__name__} is not fitted yet: call fit(X, y) first.")


class Classifier(Model):
    """A subclass writes `_fit` and `_scores`. A tie between classes goes to the first in `classes_`."""

    classes_: Labels
    learnt_classes_: Labels
    """`classes_` without those whose rows all had weight 0. The model's own arrays follow these."""
    _label_notes: list[str]  # a model that writes its `notes_` afresh begins with these

    def fit(self, X: Rows, y: Targets) -> Self:
        self._fit(*self._prepare(X, y))
        return self

    def class_scores(self, X: Rows) -> Floats:
        """An (n, classes) matrix whose largest entry in each row is the predicted class."""
        return self._for_every_class(self._scores(self._encode(X)))

    def predict(self, X: Rows) -> Labels:
        winners: Ints = self.class_scores(X).argmax(axis=1)
        return self.classes_[winners]

    def score(self, X: Rows, y: Targets, sample_weight: Any = None) -> float:
        """The share of rows classed correctly. A row of a class that the training rows lacked is always wrong."""
        winners, labels = self.class_scores(X).argmax(axis=1), match_labels(y, self.classes_)
        check_lengths(len(winners), len(labels))
        if len(labels) == 0:
            raise DataError("There are no rows to score.")
        row_weights = None if sample_weight is None else checked_weights(sample_weight, len(labels))
        return float(np.average(winners == labels, weights=row_weights))

    def replayed(self, *args: Any, **params: Any) -> Self:
        """What a fit with these parameters would give. A model that can cut that out of this fit overrides this."""
        raise NotImplementedError(f"A {type(self).__name__} cannot be replayed. Fit it with the new parameters.")

    def _prepare(self, X: Rows, y: Targets, row_weights: RowWeights = None) -> tuple[Floats, Ints]:
        """Begin a fit: the rows as a matrix, and each row's position in `classes_`."""
        self.classes_, labels = encode_labels(y)
        self.learnt_classes_ = self.classes_
        check_finite(self.classes_)
        warn_of_column(y)
        values = self._learn_columns(X, len(labels), row_weights)
        self.notes_ += label_notes(self.classes_, len(labels))
        self._label_notes = list(self.notes_)
        return values, labels

    def _fit(self, X: Floats, y: Ints) -> None:
        raise NotImplementedError

    def _scores(self, X: Floats) -> Floats:
        raise NotImplementedError

    def _for_every_class(self, scores: Floats) -> Floats:
        """A class that was not learnt keeps its column, because tools that join models match columns by position."""
        if self.learnt_classes_ is self.classes_:
            return scores
        every = np.repeat(self._score_of_unlearnt(scores)[:, None], len(self.classes_), axis=1)
        every[:, self._learnt_columns] = scores
        return every

    @property
    def _learnt_columns(self) -> Ints:
        return positions(self.learnt_classes_, self.classes_)

    def _score_of_unlearnt(self, scores: Floats) -> Floats:
        """So far below each row's other scores that its softmax is 0. It is finite, so that it can be calibrated."""
        return np.asarray(scores.min(axis=1) - 1_000)

    def __sklearn_tags__(self) -> Any:
        return tags("classifier")


class WeightedClassifier(Classifier):
    """A classifier whose method can give some rows more say than others (see `data.weights`)."""

    def fit(self, X: Rows, y: Targets, sample_weight: Any = None) -> Self:
        """A row of weight 0 is removed before anything is learnt, so `_fit` is given only weights above 0."""
        if sample_weight is None:
            return super().fit(X, y)
        table, (classes, labels) = as_table(X), encode_labels(y)
        check_lengths(len(table), len(labels))
        warn_of_column(y)
        weights = checked_weights(sample_weight, len(labels))
        kept = weights > 0
        X, y, row_weights = table[kept], classes[labels[kept]], weights[kept]
        if (row_weights == 1).all():
            super().fit(X, y)
        else:
            self._fit(*self._prepare(X, y, row_weights), row_weights)
        self.classes_ = classes if len(classes) > len(self.classes_) else self.classes_
        return self

    def _fit(self, X: Floats, y: Ints, row_weights: RowWeights = None) -> None:
        raise NotImplementedError


class Regressor(Model):
    """It predicts a number. A subclass writes `_fit` and `_predict`."""

    def fit(self, X: Rows, y: Targets) -> Self:
        self._fit(*self._prepare(X, y))
        return self

    def predict(self, X: Rows) -> Floats:
        return self._predict(self._encode(X))

    def score(self, X: Rows, y: Targets, sample_weight: Any = None) -> float:
        """R²: 1 for perfect predictions, and 0 for predictions that are only as good as the mean of this y."""
        predicted, truth = self.predict(X), as_numbers(y)
        check_lengths(len(predicted), len(truth))
        if len(truth) == 0:
            raise DataError("There are no rows to score.")
        return r_squared(
            truth, predicted, None if sample_weight is None else checked_weights(sample_weight, len(truth))
        )

    def _prepare(self, X: Rows, y: Targets, row_weights: RowWeights = None) -> tuple[Floats, Floats]:
        """Begin a fit: the rows as a matrix, and the number to predict for each."""
        target = as_numbers(y)
        warn_of_column(y)
        return self._learn_columns(X, len(target), row_weights), target

    def _fit(self, X: Floats, y: Floats) -> None:
        raise NotImplementedError

    def _predict(self, X: Floats) -> Floats:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        return tags("regressor")


class WeightedRegressor(Regressor):
    """A regressor whose method can give some rows more say than others, as a `WeightedClassifier` does."""

    def fit(self, X: Rows, y: Targets, sample_weight: Any = None) -> Self:
        if sample_weight is None:
            return super().fit(X, y)
        table, target = as_table(X), as_numbers(y)
        check_lengths(len(table), len(target))
        weights = checked_weights(sample_weight, len(target))
        kept = weights > 0
        row_weights = None if (weights[kept] == 1).all() else weights[kept]
        self._fit(*self._prepare(table[kept], target[kept], row_weights), row_weights)
        return self

    def _fit(self, X: Floats, y: Floats, row_weights: RowWeights = None) -> None:
        raise NotImplementedError


class FittedInSteps(Model):
    """A model whose fit can be long. A subclass writes `_fit_steps`, which is `_fit` as a job."""

    def fit_in_steps(
        self, samples: Sequence[tuple[Rows, Targets]], row_weights: Sequence[Floats] = ()
    ) -> Generator[Any, None, list[Self]]:
        """It yields the share that is done. Only one sample at a time is held as a matrix."""
        copies = self._prepare_copies(samples, row_weights)

        def fit_next(_: object) -> Job[Self]:
            model, sample = next(copies)
            yield 0.0
            yield from model._fit_steps(*sample)
            yield 1.0
            return model

        return each(samples, fit_next)

    def _fit(self, X: Floats, y: Labels, row_weights: RowWeights = None) -> None:
        finished(self._fit_steps(X, y, row_weights))

    def _fit_steps(self, X: Floats, y: Labels, row_weights: RowWeights = None) -> Job[None]:
        raise NotImplementedError


class NumericModel(Model):
    """A model that needs plain numbers: categories become indicators and gaps are filled.

    Columns are standardised only if `standardise` is set. Weights then refer to the standardised columns.
    The matrix that `_fit` is given is the model's own, so it may keep it or change it.
    """

    standardise: bool
    encoder_: Encoder
    scaler_: Scaler
    _layout: Layout = "F"  # of the training rows; a model that reads them one at a time is quicker with "C"

    def _learn_columns(self, X: Rows, n_targets: int, row_weights: RowWeights = None) -> Floats:
        check_choice("standardise", self.standardise, (False, True))
        values = super()._learn_columns(X, n_targets)
        self.encoder_ = Encoder.of(self.schema_, values, row_weights)
        numbers = self.encoder_.transform(values, self._layout)
        self.scaler_ = Scaler.of(numbers, row_weights) if self.standardise else Scaler.identity(numbers.shape[1])
        return self._scaled(numbers)

    def _encode(self, X: Rows) -> Floats:
        values = super()._encode(X)
        return self._scaled(self.encoder_.transform(values))

    def _scaled(self, numbers: Floats) -> Floats:
        return self.scaler_.transform(numbers, in_place=True) if self.standardise else numbers


class NumericClassifier(NumericModel, Classifier):
    """A classifier that needs plain numbers."""


class NumericRegressor(NumericModel, Regressor):
    """A regressor that needs plain numbers."""


def check_lengths(n_rows: int, n_labels: int) -> None:
    """Refuse X and y unless there is one label for each row."""
    if n_rows != n_labels:
        raise DataError(f"X has {n_rows} row{'' if n_rows == 1 else 's'} but y has {n_labels}.")


def check_number(
    name: str, value: object, low: float, high: float = math.inf, *, whole: bool = False, above: bool = False
) -> None:
    """Refuse a parameter unless it is a finite number from `low` (or, with `above`, greater than it) to `high`."""
    if isinstance(value, Integral if whole else Real) and not isinstance(value, bool):
        number = float(value)
        if math.isfinite(number) and low <= number <= high and not (above and number == low):
            return
    bounds = f"{'above' if above else 'of at least'} {low:g}" + (f" and at most {high:g}" if high < math.inf else "")
    raise ValueError(f"{name} must be a {'whole ' if whole else ''}number {bounds}, not {value!r}.")


def seed_of(params: Mapping[str, Any], most: float = math.inf) -> int:
    """A model's seed. A `random_state`, which scikit-learn's ensembles give to each copy, takes its place."""
    name = "seed" if params.get("random_state") is None else "random_state"
    check_number(name, params[name], 0, most, whole=True)
    return int(params[name])


def check_choice(name: str, value: object, options: Collection[object]) -> None:
    """Refuse a parameter unless it is one of the options."""
    if value not in list(options):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")


@cache
def _defaults(init: Callable[..., None]) -> dict[str, Any]:
    _, *parameters = inspect.signature(init).parameters.values()
    return {p.name: p.default for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
