"""The splits that one node could make, as a table to choose from and as a chart of gain against threshold."""

from __future__ import annotations

import math

import numpy as np

from iaa_core.controls import Values
from iaa_core.lessons.trees.growth import MOST_OVERRULED, Growth, overruling
from iaa_core.trees.dot import impurity_name
from iaa_core.trees.impurity import TOLERANCE
from iaa_core.trees.inspection import Contender, Inspection, Option
from iaa_core.views.chart import Axis, Series, chart
from iaa_core.views.markup import Html, chooses, join, note, table
from iaa_core.views.trees.tables import score_cells, score_headings, split_text

MOST_LISTED = 120
_DECIDES = {
    "entropy": "The highest gain wins.",
    "gain-ratio": "The highest ratio wins.",
    "gini": "The lowest Gini wins.",
    "error": "The lowest error wins, then the lowest Gini.",
}


def greedy_choice(contenders: list[Contender]) -> list[Contender]:
    """The contenders that tie for first place, the winner first."""
    best = max((contender.merit for contender in contenders), default=-math.inf)
    return [contender for contender in contenders if contender.merit >= best - TOLERANCE > -math.inf]


def candidate_table(growth: Growth, node: int, look: Inspection, contenders: list[Contender], values: Values) -> Html:
    """Each attribute's best split and, under the one that is "open", its other two-way splits. A click uses one."""
    tree, attributes, criterion = growth.model.grown_, look.data.schema.attributes, look.rules.criterion
    used, leaders = tree.split(node) if tree.branches[node] else None, greedy_choice(contenders)
    greedy, key = growth.forcing(node), int(tree.keys[node])
    full = len(greedy.split()) > MOST_OVERRULED
    rows: list[list[object]] = []
    marked = []

    def add(option: Option, position: int | None, remark: str, more: object = "") -> None:
        split = option.split
        is_greedy = bool(leaders) and split == leaders[0].option.split
        value = greedy if is_greedy or full else greedy + overruling(key, split.attribute, position)
        button = chooses("forced", value, split_text(split, attributes[split.attribute]), chosen=split == used)
        if split == used:
            marked.append(len(rows))
        tag = Html(" <small>{}</small>").format(remark) if remark else ""
        rows.append([join("" if position is None else "↳ ", button, tag), *score_cells(option, criterion), more])

    for contender in contenders:
        j = contender.option.split.attribute
        leads, is_open = any(contender is leader for leader in leaders), values["open"] == str(j)
        remark = contender.objection or (("tie" if len(leaders) > 1 else "best") if leads else "")
        if contender.charge:
            remark = f"{remark} (charged {contender.charge:.3f})".strip()
        has_more = attributes[j].is_numeric or look.data.n_values[j] > 2
        more = chooses("open", "" if is_open else str(j), "all", chosen=is_open)
        add(contender.option, None, remark, more if has_more else "")
        if is_open:
            others = [(i, other) for i, other in enumerate(look.two_way(j)) if other.split != contender.option.split]
            comparable = leaders and not look.rules.c45  # its safeguards weigh whole attributes, not single splits
            every = math.ceil(len(others) / MOST_LISTED) or 1
            for i, other in others[::every]:
                add(other, i, "tie" if comparable and _ties(other, leaders[0].option, criterion) else "")
            if every > 1 or not others:
                rows.append([note(f"One threshold in {every} is listed." if others else "No others to list.")])

    rule = "The highest ratio wins, among gains that reach the average." if look.rules.c45 else _DECIDES[criterion]
    return join(
        table(["Split (click to use)", *score_headings(criterion), "List"], rows, marked),
        note(rule, " A tie goes to the first listed." if len(leaders) > 1 else ""),
        note(f"No more than {MOST_OVERRULED} splits can be overruled.") if full else "",
    )


def gain_chart(look: Inspection, attribute: int, cut: float | None, height: int) -> Html:
    """The gain of every threshold of a number."""
    options = look.two_way(attribute)
    if not options:
        return Html()
    cuts, gains = np.array([(option.split.cuts[0], option.scores.drop) for option in options]).T
    series = [Series(cuts, gains), *([Series(cuts, gains, style="dots")] if len(cuts) <= 25 else [])]
    title = "gain" if impurity_name(look.rules.criterion) == "entropy" else f"{look.rules.criterion} gain"
    x = Axis(f"threshold on {look.data.schema.names[attribute]}")
    return chart(series, x, Axis(title, (0, 1.05 * gains.max() or 1)), cursor=cut, width=360, height=height)


def _ties(one: Option, other: Option, criterion: str) -> bool:
    score = "ratio" if criterion == "gain-ratio" else "drop"
    return bool(abs(getattr(one.scores, score) - getattr(other.scores, score)) <= TOLERANCE)
