"""The k nearest neighbours."""

from __future__ import annotations

from iaa_core import counterparts, effort
from iaa_core.catalog.algorithm import Algorithm, Several
from iaa_core.controls import Slider
from iaa_core.neighbours import NearestNeighbours
from iaa_core.views.models import TableView, neighbours
from iaa_core.views.neighbours.board import neighbours_frame
from iaa_core.views.neighbours.regions import vote_regions

K = Slider("k", "Neighbours", 5, (*range(1, 16), 21, 31, 51))

NEIGHBOURS = Algorithm(
    "neighbours",
    "k-nearest neighbours",
    "The closest points vote. To see them, point at the board, or tap it with the Move tool.",
    (K,),
    lambda values: NearestNeighbours(k=values["k"]),
    neighbours_frame,
    prior_knowledge="The choice of distance",
    readable="One prediction at a time",
    nested={"k": K.stops[-1]},
    several=Several("k", NearestNeighbours.class_scores_for),
    regions=vote_regions,
    table_view=TableView(neighbours.exhibits, neighbours.reasons),
    counterpart=counterparts.neighbours,
    effort=effort.NeighboursEffort(),
)
