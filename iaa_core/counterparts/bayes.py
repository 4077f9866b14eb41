"""The Bayes classifiers. scikit-learn has one for each kind of column, so the notebook defines a class to join them."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any

from iaa_core.bayes import GaussianBayes, NaiveBayes
from iaa_core.counterparts.cells import Cell, code, markdown
from iaa_core.counterparts.distances import Likeness
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation
from iaa_core.data.text import words_of

_BELL = '''
class Bell:
    """A column of numbers: one bell curve for each class."""

    def __init__(self, column, y):
        groups = column.groupby(y)
        means, variances = groups.mean(), groups.var()  # pandas skips missing values{thin}
        self.model = GaussianNB(priors=np.full(len(means), 1 / len(means)))
        self.model.fit(column.fillna(0).to_frame(), y)
        # GaussianNB cannot skip a value, and it divides by n where the page has n - 1.
        self.model.theta_[:, 0] = means
        self.model.var_[:, 0] = variances.clip(lower=1e-9 * column.var())

    def logs(self, column):
        column = column.astype(float)
        logs = self.model.predict_joint_log_proba(column.fillna(0).to_frame())
        return np.where(column.notna().to_frame(), logs, 0)
'''
_BORROWING = """
        # A class with one value borrows the variance of the other classes.
        # A class with none borrows the bell of the whole column.
        spare = (groups.count() - 1).clip(lower=0)
        if spare.any():
            pooled = (variances * spare).sum() / spare.sum()
            variances = variances.mask(groups.count() == 1, pooled)
        means, variances = means.fillna(column.mean()), variances.fillna(column.var())"""

_COUNTS = '''
class Counts:
    """A column of categories: how often each class has each value."""

    def __init__(self, column, y, m):
        self.values = pd.Index(column.dropna().unique(), dtype=object)
        codes = self.values.get_indexer(column)  # -1 for a missing or unknown value
        alpha = 1 if m is None else m / len(self.values)
        self.model = CategoricalNB(alpha=alpha, fit_prior=False)
        self.model.partial_fit(codes[codes >= 0, None], y[codes >= 0], np.unique(y))

    def logs(self, column):
        codes = self.values.get_indexer(column)[:, None]
        return np.where(codes >= 0, self.model.predict_joint_log_proba(codes.clip(0)), 0)
'''

_WORDS = '''
class Words:
    """A column of free text: how often each class uses each word."""

    def __init__(self, column, y, m):
        self.counter = CountVectorizer(analyzer=words_of)
        counts = self.counter.fit_transform(column.fillna(""))
        alpha = 1 if m is None else m / counts.shape[1]
        self.model = MultinomialNB(alpha=alpha, fit_prior=False).fit(counts, y)

    def logs(self, column):
        counts = self.counter.transform(column.fillna(""))
        return self.model.predict_joint_log_proba(counts)
'''

_JOINT = '''
class JointBell:
    """All the columns of numbers together: one Gaussian for each class."""

    def __init__(self, table, y):
        self.mean = table.mean()
        self.sd = table.fillna(self.mean).std()
        self.classes = []
        for _, rows in self.standardised(table).groupby(y):
            covariance = rows.cov().to_numpy()  # pandas divides by n - 1
            if len(rows) <= table.shape[1]:  # too few rows: no correlations
                covariance = np.diag(rows.var().fillna(self.pooled(table, y)))
            variances, axes = np.linalg.eigh(covariance)
            self.classes.append((rows.mean(), variances.clip(1e-9), axes))

    def standardised(self, table):
        return ((table.astype(float) - self.mean) / self.sd).fillna(0)

    def pooled(self, table, y):
        """The variance within the classes, for a class that has only one row."""
        z, spare = self.standardised(table), len(y) - y.nunique()
        return ((z - z.groupby(y).transform("mean")) ** 2).sum() / spare if spare else 1

    def logs(self, table):
        z = self.standardised(table)
        return -0.5 * np.column_stack([
            (np.dot(z - mean, axes) ** 2 / variances + np.log(variances)).sum(axis=1)
            for mean, variances, axes in self.classes
        ])
'''

_CLASSIFIER = '''
class {name}(ClassifierMixin, BaseEstimator):
    """Multiplies each class's prior by the factors of the columns, by adding logarithms."""

    def __init__(self, {parameters}):
{stored}

    def fit(self, X, y):
        self.classes_, counts = np.unique(y, return_counts=True)
        weights = counts if self.priors is None else np.take(self.priors, self.classes_)
        self.priors_ = weights / weights.sum()
        X = X.loc[:, X.nunique() > 1]  # a constant column says nothing about the class
        self.parts_ = []
{parts}
        return self

    def predict_proba(self, X):
        logs = np.tile(np.log(self.priors_), (len(X), 1))
        for columns, part in self.parts_:
            logs += part.logs(X[columns])
        products = np.exp(logs - logs.max(axis=1, keepdims=True))
        return products / products.sum(axis=1, keepdims=True)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
'''
_BELL_PARTS = """\
        for name in X.select_dtypes("number"):
            self.parts_.append((name, Bell(X[name], y)))"""
_JOINT_PART = """\
        if numbers := list(X.select_dtypes("number")):
            self.parts_.append((numbers, JointBell(X[numbers], y)))"""
_COUNTS_PARTS = """\
        for name in X.select_dtypes(exclude="number"):
            self.parts_.append((name, Counts(X[name], y, self.m)))"""
_MIXED_PARTS = """\
        for name in X.select_dtypes(exclude="number"):
            kind = Words if name in self.text else Counts
            self.parts_.append((name, kind(X[name], y, self.m)))"""

_ALMOST_NONE = 1e-200
_ABOUT_PRIORS = "`priors` gives each class a weight. With `None`, a class's prior is its share of the training rows."
_SKIPPING = "Each part below gives the logarithm of P(value | class), which is 0 for a value that it must skip."


def naive_bayes(model: NaiveBayes, facts: Facts) -> Translation:
    text = [facts.columns[column] if isinstance(column, int) else column for column in model.text]
    # All the notebook's models share one class, so it must count words if any of them does.
    has_text = any(isinstance(each, NaiveBayes) and len(each.text) > 0 for each in (model, *facts.models))
    options: dict[str, Any] = {"priors": _priors(model, facts)}
    about, differences = [_ABOUT_PRIORS], []
    if facts.categories:
        m = {"laplace": None, "none": 0, "m-estimate": model.m}[model.smoothing]
        options["m"] = _ALMOST_NONE if m == 0 else m
        about.append("`m` is the number of imagined rows in the m-estimate, and `None` stands for Laplace's rule.")
        if m == 0:
            differences.append(
                "Without smoothing, a row can get a probability of 0 in every class. The page then compares the "
                "classes with the fewest zeros. Here a tiny `m` takes the place of 0, which can favour another class."
            )
    if has_text:
        options["text"] = text
    return Translation(
        "MixedNaiveBayes",
        options,
        " ".join(about),
        Likeness.TIES if differences else Likeness.SAME,
        differences,
        takes="table",
        helpers=_naive_helpers(facts, has_text=has_text),
    )


def gaussian_bayes(model: GaussianBayes, facts: Facts) -> Translation:
    why = (
        "scikit-learn calls this method `QuadraticDiscriminantAnalysis`. That class takes no categories, refuses a "
        "class whose rows lie on a line, and may divide by n where the page divides by n − 1. So the method is "
        "written out here."
    )
    parts = {_JOINT: _JOINT_PART} | ({_COUNTS: _COUNTS_PARTS} if facts.categories else {})
    classifier = _classifier("FullCovarianceBayes", ["priors", *["m"] * bool(facts.categories)], list(parts.values()))
    helpers = [markdown(why), *map(code, parts), classifier]
    return Translation(
        "FullCovarianceBayes", {"priors": _priors(model, facts)}, _ABOUT_PRIORS, takes="table", helpers=helpers
    )


def _priors(model: NaiveBayes | GaussianBayes, facts: Facts) -> list[float] | None:
    positions = range(len(facts.classes))
    if isinstance(model.priors, Mapping):
        return [model.priors.get(position, 0) for position in positions]
    if isinstance(model.priors, str):
        return [1 for _ in positions]
    return None if model.priors is None else list(model.priors)


def _naive_helpers(facts: Facts, *, has_text: bool) -> list[Cell]:
    kinds, parts, parameters = [], [], ["priors"]
    if facts.numbers:
        kinds.append(_BELL.format(thin=_BORROWING if facts.has_thin_class else ""))
        parts.append(_BELL_PARTS)
    if facts.categories:
        kinds += [_COUNTS, inspect.getsource(words_of), _WORDS] if has_text else [_COUNTS]
        parts.append(_MIXED_PARTS if has_text else _COUNTS_PARTS)
        parameters += ["m", "text"] if has_text else ["m"]
    why = (
        "scikit-learn has one naive Bayes for numbers, one for categories and one for words. None of them skips a "
        "missing value or a new category, as the page does. So each column gets a part of its own, and a small "
        "class joins the parts."
    )
    return [markdown(why, _SKIPPING), *map(code, kinds), _classifier("MixedNaiveBayes", parameters, parts)]


def _classifier(name: str, parameters: list[str], parts: list[str]) -> Cell:
    return code(
        _CLASSIFIER.format(
            name=name,
            parameters=", ".join(f"{parameter}={'()' if parameter == 'text' else None}" for parameter in parameters),
            stored="\n".join(f"        self.{parameter} = {parameter}" for parameter in parameters),
            parts="\n".join(parts),
        )
    )
