"""The splits that one node could make, as a table to choose from and as a chart of gain against threshold."""

from __future__ import annotations

import math

import numpy as np

from iaa_core.controls import Values
from iaa_core.trees.inspection import Contender, Inspection
from iaa_core.trees.keys import key_of
from iaa_core.trees.node import NodePath
from iaa_core.trees.wording import gain_name
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.markup import Html, chooses, join, note, table
from iaa_core.views.trees.scoreboard import Scoreboard
from iaa_core.views.trees.tables import split_text
from pages.trees.lesson_tree import MOST_OVERRULED, LessonTree, forced_word

MOST_LISTED = 120


def candidate_table(lesson: LessonTree, path: NodePath, look: Inspection, scores: Scoreboard, values: Values) -> Html:
    """Each attribute's best split and, under the one that is "open", its other two-way splits. A click uses one."""
    used, attributes = lesson.root.at(path).split, look.table.schema.attributes
    greedy, key = lesson.forced_without(path), key_of(path)
    full = len(greedy.split()) > MOST_OVERRULED
    rows: list[list[object]] = []
    marked, remarks = [], []

    def add(contender: Contender, position: int | None, remark: str, more: object = "") -> None:
        split = contender.option.split
        is_greedy = bool(scores.leaders) and split == scores.leaders[0].option.split
        value = greedy if is_greedy or full else f"{greedy} {forced_word(key, split.attribute, position)}"
        button = chooses("forced", value, split_text(split, attributes[split.attribute]), chosen=split == used)
        if split == used:
            marked.append(len(rows))
        tag = Html(" <small>{}</small>").format(remark) if remark else ""
        name = button if position is None else Html('<span class="iaa-trees-other">↳ {}</span>').format(button)
        rows.append([join(name, tag), *scores.cells(contender), more])

    for contender in scores.contenders:
        j = contender.option.split.attribute
        is_open, has_more = values["open"] == str(j), attributes[j].is_numeric or look.table.n_categories[j] > 2
        more = chooses("open", "" if is_open else str(j), "hide" if is_open else "list", chosen=is_open)
        add(contender, None, scores.remark(contender), more if has_more else "")
        if is_open:
            others = [(i, other) for i, other in enumerate(look.two_way(j)) if other.split != contender.option.split]
            every = math.ceil(len(others) / MOST_LISTED) or 1
            for i, option in others[::every]:
                other = Contender(option, -math.inf, contender.charge)
                # C4.5's safeguards weigh whole attributes, not single splits.
                add(other, i, "tie" if not look.rules.c45 and scores.ties(other) else "")
            if every > 1 or not others:
                rows.append([note(f"One threshold in {every} is listed." if others else "No others to list.")])
            if others:
                remarks.append("Splits marked ↳ do not compete: the method offers one split for each attribute.")
    if full:
        remarks.append(f"No more than {MOST_OVERRULED} splits can be overruled.")
    listing = table(["Split (click to use)", *scores.headings(), "Other splits"], rows, marked)
    return join(note(scores.rule()), listing, *map(note, remarks))


def gain_chart(look: Inspection, attribute: int, threshold: float | None) -> Html:
    """The gain of every threshold of a number."""
    options = look.two_way(attribute)
    if not options:
        return Html()
    criterion = look.rules.criterion
    places, gains = np.array([(each.split.thresholds[0], each.scores.gain_in(criterion)) for each in options]).T
    series = [Series(places, gains, with_dots=len(places) <= 25)]
    x = Axis(f"threshold on {look.table.schema.names[attribute]}")
    y = Axis(gain_name(criterion), (0, 1.05 * gains.max() or 1))
    return Chart(series, x, y, cursor=threshold, width=360, height=125).html()
