"""What several of the figures about Bayes use."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.likelihoods import Counts
from iaa_core.cache import cached
from iaa_core.controls import Choice
from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError
from iaa_core.views.bayes.counts import commonest
from iaa_core.views.markup import Html, styled
from pages.bayes.tables import categorical_columns, fit

_MOST_ATTRIBUTES, _MOST_VALUES = 12, 6
UNKNOWN = Html('<b class="iaa-bayes-unknown">?</b>')


class Fact(NamedTuple):
    """That one categorical attribute has one value. `model` has counted that attribute alone, without smoothing."""

    column: int
    attribute: str
    target: str  # the name of the class column
    value: object
    model: NaiveBayes
    counts: Counts
    at: int  # the value's position in `counts`

    @property
    def text(self) -> str:
        return f"{self.attribute} = {self.value}"


@cached
def facts(data: Dataset) -> dict[str, Fact]:
    """The common values of the first categorical attributes, each under its own text."""
    found = []
    for j in categorical_columns(data)[:_MOST_ATTRIBUTES]:
        model = fit(data, [j], NaiveBayes("none"))
        attribute, counts = model.schema_.attributes[0], model.likelihoods_[0]
        if isinstance(counts, Counts):
            for at in commonest(counts, _MOST_VALUES):
                value = (attribute.categories or ())[counts.values.codes[at]]
                found.append(Fact(j, attribute.name, str(data.y.name), value, model, counts, at))
    if not found:
        raise DataError("This figure needs a categorical attribute, and this table has none. Try the animals.")
    return {fact.text: fact for fact in found}


def fact_choice(data: Dataset) -> Choice:
    texts = list(facts(data))
    return Choice("fact", "What we see", texts[0], {text: text for text in texts})


def divided_bar(pieces: Iterable[tuple[float, str]]) -> Html:
    """A bar of several pieces, each given as its share of the width and its colour."""
    piece = Html('<span style="width:{:.1f}%;background:{}"></span>')
    return styled("iaa-bayes-shares", *(piece.format(100 * max(share, 0.0), colour) for share, colour in pieces))
