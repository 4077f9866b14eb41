"""k-nearest neighbours in scikit-learn, which differs only where rows are equally far away."""

from __future__ import annotations

from iaa_core.counterparts.distances import Likeness
from iaa_core.counterparts.facts import Facts
from iaa_core.counterparts.translation import Translation
from iaa_core.neighbours import NearestNeighbours


def neighbours(model: NearestNeighbours, facts: Facts) -> Translation:
    k = min(model.k, *map(len, facts.parts))
    differences = [
        "When several rows are exactly as far away as the last of the k neighbours, the page shares the last votes "
        "among them all. scikit-learn takes some of them, and leaves out the others."
    ]
    ties_are_rare = any(facts.X[name].nunique() > 0.8 * len(facts.X) for name in facts.numbers)
    likeness = Likeness.ROUNDING if ties_are_rare else Likeness.TIES if facts.numbers else Likeness.RELATED
    if k < model.k:
        likeness = Likeness.UNSETTLED
        differences.append(f"scikit-learn refuses a k that is more than the number of rows, so k is {k} here.")
    about = "Both use the Euclidean distance, and give each neighbour one vote."
    return Translation(
        "KNeighborsClassifier", {"n_neighbors": k}, about, likeness, differences, scaled=model.standardise
    )
