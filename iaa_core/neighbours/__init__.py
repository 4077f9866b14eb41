"""k-nearest neighbours: the reference that learns nothing and remembers everything."""

from iaa_core.neighbours.model import NearestNeighbours

__all__ = ["NearestNeighbours"]
