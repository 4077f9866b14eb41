"""Bars for the panels and the figures: shares of a whole, and amounts that favour one of two classes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from iaa_core.arrays import Floats, Ints
from iaa_core.formatting import number, percent
from iaa_core.views import palette
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.figures import figure, literal
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, bar, join, note, paragraph, shortened, styled, table
from iaa_core.views.models.classes import Classes

MOST_ROWS = 10
"""So many rows fit in a panel."""
MOST_BARS = 40
"""So many bars can be read in a figure."""


class Sides(NamedTuple):
    """Two classes. A negative amount favours the `left` one, and a positive amount the `right` one."""

    classes: Classes
    left: int
    right: int

    def favoured(self, amount: float) -> int:
        return self.right if amount > 0 else self.left

    def chips(self) -> tuple[Html, Html]:
        return self.classes.chip(self.left), self.classes.chip(self.right)


def two_best(classes: Classes, scores: Floats) -> Sides:
    """The predicted class and its closest rival, in the order of the classes."""
    left, right = sorted(np.argsort(-scores, kind="stable")[:2].tolist())
    return Sides(classes, left, right)


def largest(amounts: Floats, most: int = MOST_ROWS) -> Ints:
    """The positions of the amounts that are largest in size, largest first."""
    return np.argsort(-np.abs(amounts), kind="stable")[:most]


def signed(amount: float) -> str:
    return f"+{number(amount)}" if amount > 0 else number(amount)


def cut_note(shown: int, total: int, what: str) -> Html:
    """`what` follows “10 of the 25”."""
    return note(f"Showing {shown:,} of the {total:,} {what}.") if shown < total else Html()


def listing(header: Sequence[object], rows: Sequence[Sequence[object]], marked: Sequence[int] = ()) -> Html:
    """A table that leaves room in its panel for a few sentences."""
    return styled("iaa-models-table", table(header, rows, marked))


def scrolling(content: Html) -> Html:
    return Html('<div class="iaa-models-scroll" tabindex="0">{}</div>').format(content)


def two_sided(
    header: Sequence[object], rows: Sequence[Sequence[object]], amounts: Sequence[float], sides: Sides, total: bool
) -> Html:
    """A table with a bar after each row, which points towards the class that the row's amount favours.

    With `total`, the last row is the result of the others.
    """
    longest = max((abs(amount) for amount in amounts if math.isfinite(amount)), default=0.0) or 1.0
    ends = Html('<span class="iaa-models-ends">{}{}</span>').format(*sides.chips())
    block = Html('<span class="iaa-models-push"><i style="left:{:.1f}%;width:{:.1f}%;background:{}"></i></span>')
    cells = []
    for row, amount in zip(rows, amounts, strict=True):
        width = 50 * min(abs(amount) / longest, 1.0)
        colour = sides.classes.colour(sides.favoured(amount))
        cells.append([*row, block.format(50 if amount > 0 else 50 - width, width, colour)])
    return styled("iaa-models-sides", table([*header, ends], cells, [len(rows) - 1] if total else []))


def shares_exhibit(names: Sequence[str], shares: Floats, measure: str, meaning: str, title: str, name: str) -> Exhibit:
    """Each column's share of something, largest first. `meaning` is a sentence that says of what."""
    shown = largest(shares)
    rows = [[shortened(names[j], 28), percent(shares[j]), bar(shares[j])] for j in shown]
    content = join(
        listing(["Column", measure, "Share"], rows),
        note(meaning),
        cut_note(len(shown), len(names), "columns, those with the largest shares"),
    )
    return Exhibit(
        Panel(content, title, name),
        table=lambda: (
            pd.DataFrame({"Column": names, measure: shares}).iloc[largest(shares, len(names))].reset_index(drop=True)
        ),
        figure=lambda: bar_figure(names, shares, measure),
    )


def class_counts(classes: Classes, header: Sequence[str], texts: Sequence[Sequence[object]], shares: Floats) -> Html:
    """A row for each class: its `texts`, and a bar."""
    rows = [[classes.chip(c), *texts[c], bar(shares[c], classes.colour(c))] for c in range(len(classes))]
    return listing(["Class", *header, "Share"], rows)


def vote_panel(classes: Classes, shares: Floats, columns: Mapping[str, Sequence[object]], rule: str, won: str) -> Panel:
    """The classes that get a share of a vote, the winner first. `rule` says how votes count, and `won` what it gets."""
    order = [c for c in largest(shares, len(shares)).tolist() if shares[c]]
    rows = [[classes.chip(c), *(of[c] for of in columns.values()), bar(shares[c], classes.colour(c))] for c in order]
    content = join(
        paragraph(f"{rule} ", classes.chip(order[0]), f" gets {won}."),
        listing(["Class", *columns, "Share"], rows, [0]),
        note("Classes tie here, and a tie goes to the first in order.") if (shares == shares.max()).sum() > 1 else "",
        note("The other classes get no vote.") if len(classes) - len(order) > 1 else "",
    )
    return Panel(content, "The vote", "votes")


def class_figure(classes: Classes, amounts: Floats, measure: str) -> go.Figure:
    return bar_figure(classes.names, amounts, measure, [classes.colour(c) for c in range(len(classes))])


def bar_figure(names: Sequence[str], amounts: Floats, measure: str, colours: Sequence[str] = ()) -> go.Figure:
    """Level bars, the largest at the top."""
    shown = largest(amounts, MOST_BARS)
    cut = f" (the {len(shown)} largest of {len(names):,})" if len(shown) < len(names) else ""
    ticks = [literal(shortened(names[i], 40)) for i in shown]  # of positions, because Plotly would merge equal names
    drawn = figure(measure + cut, height=max(220, 110 + 22 * len(shown)))
    drawn.update_yaxes(tickvals=list(range(len(shown))), ticktext=ticks, autorange="reversed", zeroline=False)
    colour = [colours[i] for i in shown] if colours else palette.ACCENT
    return drawn.add_bar(x=amounts[shown], y=np.arange(len(shown)), orientation="h", marker_color=colour, hoverinfo="x")
