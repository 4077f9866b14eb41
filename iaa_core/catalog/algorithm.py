"""What the app knows of an algorithm: its controls, its model, the views that explain it, and what it costs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from iaa_core.arrays import Floats, Rows
from iaa_core.base import Classifier, Model
from iaa_core.controls import Control, Values, resolve, within
from iaa_core.counterparts import Counterpart, Training
from iaa_core.data.points import Box, Points
from iaa_core.effort import Effort
from iaa_core.terms import Terms
from iaa_core.views.fitted import Fitted
from iaa_core.views.frame import Areas, Frame, Tiles
from iaa_core.views.models import TableView
from iaa_core.views.regions import model_areas

M = TypeVar("M", bound=Model, covariant=True)


class Several(NamedTuple):
    parameter: str
    answers: Callable[[Any, Rows, Sequence[int]], list[Floats]]  # a fit's probabilities or numbers, for each value


@dataclass(frozen=True)
class Method(Generic[M]):
    """A classifier or a regressor, as the Lab knows it. `model` makes the unfitted model from the controls' values.

    extras       more controls, which depend on the points
    counting     more controls, which matter only where a table has categories or words to count
    widest       the parameters of a fit that contains the others, which the model's `replayed` then cuts down
    nested       more such parameters, which are worth the wider fit only if a search varies them
    several      one of those parameters, if a fit can answer for several of its values at once
    table_view   how the Lab shows the model and explains a prediction
    counterpart  the nearest model in scikit-learn; without it there is no notebook
    effort       what it costs, and the limits that an app may set
    """

    key: str
    name: str
    summary: str
    controls: Sequence[Control]
    model: Callable[[Values], M]
    _: KW_ONLY
    extras: Callable[[Points, Values], Sequence[Control]] = lambda points, values: ()
    counting: Sequence[Control] = ()
    widest: Callable[[Values], Mapping[str, Any]] = lambda values: {}
    nested: Mapping[str, Any] = field(default_factory=dict)
    several: Several | None = None
    table_view: TableView = field(default_factory=TableView)
    counterpart: Callable[[Any, Training], Counterpart] | None = None
    effort: Effort = field(default_factory=Effort)

    @cached_property
    def kind(self) -> type[M]:
        return type(self.build({}))

    def values(self, settings: Values) -> dict[str, Any]:
        """This algorithm's controls, as a scene's settings have them."""
        return resolve(self.controls, within(self.key, settings))

    def build(self, values: Values) -> M:
        """The unfitted model. Controls that `values` lacks take their defaults; "standardise" is off unless given."""
        model = self.model({**resolve(self.controls, {}), **values})
        if "standardise" in model.get_params():
            model.set_params(standardise=bool(values.get("standardise")))
        return model


def _regions(model: Classifier, view: Box, size: int, terms: Terms) -> Areas:
    return model_areas(model, view, size=size, terms=terms)


@dataclass(frozen=True)
class Algorithm(Method[Classifier]):
    """A classifier, which the Playground has too. `view` draws the fitted model on its board.

    `prior_knowledge` and `readable` are for the Compare tab: how a user can put what they know into the model, and
    how far a person can follow it. Most algorithms need none of the other fields:

        ceiling   for some controls, the largest value that these points allow
        whole     what the scores are of, if the view shows only a part of the model
        regions   the fitted model's regions alone, in a box, on a grid of so many positions along each side
    """

    view: Callable[[Fitted[Any]], Frame]
    prior_knowledge: str
    readable: str
    ceiling: Callable[[Points, Values], Mapping[str, int]] = lambda points, values: {}
    whole: Callable[[Points], str] = lambda points: ""
    regions: Callable[[Any, Box, int, Terms], Tiles | Areas] = _regions
