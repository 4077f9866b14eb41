"""A model's own view, which is made of the panels that the Lab shows of it."""

from __future__ import annotations

import copy

from iaa_core.base import Classifier, Model
from iaa_core.catalog import method_of
from iaa_core.data.matching import positions
from iaa_core.data.phrases import counted
from iaa_core.display.output import output
from iaa_core.evaluation.balance import Balanced
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, bold, chip, join, note, paragraph, shortened, styled

_MOST_CLASSES = 12  # in the key to their markers
_LONGEST_PANEL = 100_000  # characters; only a model of very many classes has more


def model_html(model: Model) -> str:
    heading = shortened(repr(model), 300)
    if not hasattr(model, "schema_"):
        return output(heading, ["This model is not fitted yet. Call fit(X, y) to see what it learns."])
    model = unwrapped(model)
    cards = styled("iaa-cards", *(_card(exhibit.panel) for exhibit in _exhibits(model)))
    return output(heading, model.notes_, _summary(model), cards)


def unwrapped(model: Model) -> Model:
    """The fitted model inside a `Balanced`, or else the model itself."""
    return unwrapped(model.model_) if isinstance(model, Balanced) and hasattr(model, "model_") else model


def _summary(model: Model) -> Html:
    source = f"From {counted(len(model.schema_.names), 'column')}, it predicts "
    if not isinstance(model, Classifier):
        return paragraph(source, "a number.")
    chips = [chip(label, shortened(name, 24)) for label, name in enumerate(model.classes_[:_MOST_CLASSES])]
    more = len(model.classes_) - len(chips)
    return paragraph(source, "a class: ", join(*chips, between=", "), f" and {more:,} more." if more else ".")


def _exhibits(model: Model) -> list[Exhibit]:
    view = method_of(model).table_view
    if not isinstance(model, Classifier):
        return view.of_model(model, ())
    numbered = copy.copy(model)  # the views take a model whose labels are positions in a list of names
    numbered.classes_ = numbered.learnt_classes_ = positions(model.learnt_classes_, model.classes_)
    return view.of_model(numbered, list(map(str, model.classes_)))


def _card(panel: Panel) -> Html:
    content = panel.content if len(panel.content) <= _LONGEST_PANEL else note("This is too large to show here.")
    return styled("iaa-card", paragraph(bold(panel.title)), content)
