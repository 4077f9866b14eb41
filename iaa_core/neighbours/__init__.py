"""k-nearest neighbours: the reference that learns nothing and remembers everything."""

from iaa_core.neighbours.model import NearestNeighbours
from iaa_core.neighbours.regression import RegressionNeighbours

__all__ = ["NearestNeighbours", "RegressionNeighbours"]
