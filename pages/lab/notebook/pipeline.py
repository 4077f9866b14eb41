"""The Pipeline: the steps that prepare the columns, and then the classifier."""

from __future__ import annotations

from itertools import groupby

from iaa_core.counterparts.cells import Cell, bracketed, code, listing, markdown
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation

_NUMBERS = 'make_column_selector(dtype_include="number")'
_CATEGORIES = 'make_column_selector(dtype_exclude="number")'
_FILL = "SimpleImputer(keep_empty_features=True)"

_ONE_HOT = '''
class CommonOneHot(TransformerMixin, BaseEstimator):
    """A 0/1 column for each of the 100 commonest categories of a column."""

    def fit(self, X, y=None):
        self.common_ = {}
        for name in X:
            counts = X[name].value_counts().sort_index()
            self.common_[name] = sorted(counts.nlargest(100).index)
        return self

    def transform(self, X):
        is_value = [
            X[name].isin([value])
            for name, values in self.common_.items()
            for value in values
        ]
        return np.column_stack(is_value).astype(float)
'''


def helper_cells(translation: Translation, facts: Facts) -> list[Cell]:
    """What must be defined before the pipeline."""
    cells = []
    if _needs_own_encoder(translation, facts):
        why = (
            "The page gives a 0/1 column to each category, up to the 100 commonest of a column. Any other value, or a "
            "missing one, sets none of them. `OneHotEncoder` has other rules, so this small class takes its place."
        )
        cells += [markdown(why), code(_ONE_HOT)]
    return [*cells, *translation.helpers]


def about_steps(translation: Translation, facts: Facts) -> str:
    steps = []
    if translation.takes == "numbers" and facts.numbers:
        steps.append("fills a missing number with its column's mean")
    if translation.takes != "table" and facts.categories:
        steps.append("turns categories into 0/1 columns")
    if translation.scaled:
        steps.append("standardises every column")
    if not steps:
        return "This model takes the columns as they are, so the classifier is the only step of its pipeline."
    listed = " and ".join(filter(None, [", ".join(steps[:-1]), steps[-1]]))
    return (
        f"A **pipeline** is a series of steps that ends with a classifier. This one first {listed}. Each step learns "
        "only from the rows that the model is trained on, so no other row can influence the model."
    )


def pipeline(variable: str, translation: Translation, facts: Facts) -> str:
    lines, steps = [], []
    if preparing := preparation(translation, facts):
        lines.append(preparing)
        steps.append('("prepare", prepare)')
    if translation.scaled:
        steps.append('("scale", StandardScaler())')
    lines.append(translation.written("classifier = "))
    lines.append(bracketed(f"{variable} = Pipeline([", [*steps, '("classifier", classifier)'], "])"))
    return "\n".join(lines)


def preparation(translation: Translation, facts: Facts) -> str:
    """The code of the step that turns the table into numbers, if one is needed."""
    if translation.takes == "table" or (translation.takes == "gaps" and not facts.categories):
        return ""
    if not facts.categories:
        return f"prepare = {_FILL}"
    if _needs_own_encoder(translation, facts):
        one_hot = "CommonOneHot()"
    else:
        most = ", max_categories=100" * facts.has_rare_categories
        one_hot = f'OneHotEncoder(handle_unknown="ignore", sparse_output=False{most})'
    if not facts.numbers:
        return f"prepare = {one_hot}"
    fill = _FILL if translation.takes == "numbers" else '"passthrough"'
    if translation.ordered:
        runs = groupby(facts.columns, key=lambda name: name in facts.numbers)
        pairs = [listing(f"({'numbers' if is_number else 'categories'}, ", run) + ")" for is_number, run in runs]
    else:
        pairs = [f"(numbers, {_NUMBERS})", f"(categories, {_CATEGORIES})"]
    joined = bracketed("prepare = make_column_transformer(", pairs, ")")
    return f"numbers = {fill}\ncategories = {one_hot}\n{joined}"


def _needs_own_encoder(translation: Translation, facts: Facts) -> bool:
    if translation.takes != "numbers" or not facts.categories:
        return False
    return facts.has_rare_categories or facts.have_gaps(facts.categories)
