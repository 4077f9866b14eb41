"""What the figures about linear models share."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.data.generators import generate
from iaa_core.views.markup import Html, styled
from pages.svm.examples import APART, NARROW, OUTLIER, OVERLAPPING

# The slides use y for the class, so the axes need other names.
EXAMPLES = {
    name: replace(points, axes=("x₁", "x₂"))
    for name, points in {
        "Apart": APART,
        "Narrow gap": NARROW,
        "One outlier": OUTLIER,
        "Overlapping": OVERLAPPING,
        "Circles": generate("circles", 80, 0.15),
    }.items()
}
SEPARABLE = {name: EXAMPLES[name] for name in ("Apart", "One outlier")}


def centred(*parts: Html) -> Html:
    return styled("iaa-linear-figure", *parts)
