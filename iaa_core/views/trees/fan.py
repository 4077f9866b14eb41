"""One test and its branches, with a marker for each row, so that a reader can see how mixed each branch is."""

from __future__ import annotations

from collections.abc import Sequence

from iaa_core.arrays import Floats
from iaa_core.data.schema import Attribute
from iaa_core.trees.inspection import Option
from iaa_core.trees.wording import count_text
from iaa_core.views import palette
from iaa_core.views.markup import Html, chip, join
from iaa_core.views.trees.tables import branch_names

_MOST_MARKERS = 20
_CROWDED = 6  # branches; more than this have no room for their outcomes


def rows_box(counts: Floats, as_numbers: bool = False) -> Html:
    """A node: a marker for each of its rows or, `as_numbers`, the count of each class."""
    if as_numbers:
        parts = [chip(k, count_text(count)) for k, count in enumerate(counts) if count]
    else:
        marker = Html('<span style="color:{}">{}</span>')
        parts = [marker.format(palette.colour(k), palette.glyph(k)) * int(count) for k, count in enumerate(counts)]
    box = Html('<div class="iaa-trees-node{}" role="img" aria-label="Rows of each class: {}">{}</div>')
    kind = " iaa-trees-counted" if as_numbers else ""
    return box.format(kind, ", ".join(map(count_text, counts)), join(*parts) if counts.any() else "none")


def fan(
    option: Option, attribute: Attribute, remarks: Sequence[object] = (), score: object = "", lit: bool = False
) -> Html:
    """Each branch has one of the `remarks` under it, and the `score` stands beside the attribute's name."""
    names, as_numbers = branch_names(option.split, attribute), option.children.sum() > _MOST_MARKERS
    crowded = len(names) > _CROWDED
    branch = Html("<div><span>{}</span>{}<small>{}</small></div>")
    branches = [
        branch.format("" if crowded else name, rows_box(counts, as_numbers), remarks[v] if remarks else "")
        for v, (name, counts) in enumerate(zip(names, option.children.T, strict=True))
    ]
    kinds = " iaa-trees-crowded" * crowded + " iaa-trees-lit" * lit
    return Html(
        '<div class="iaa-trees-fan{}"><div class="iaa-trees-test"><strong>{}</strong>{}</div>'
        '<div class="iaa-trees-branches">{}</div></div>'
    ).format(kinds, attribute.name, Html("<small>{}</small>").format(score) if score else "", join(*branches))


def class_key(names: Sequence[object]) -> Html:
    """Which marker is which class."""
    return Html('<p class="iaa-trees-key">{}</p>').format(join(*(chip(k, name) for k, name in enumerate(names))))
