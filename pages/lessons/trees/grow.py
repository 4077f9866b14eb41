"""Grow: one node at a time, with its rows, its candidate splits and their arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from iaa_core.controls import Control, Picked, Slider, Values
from iaa_core.formatting import percent
from iaa_core.scene import Scene
from iaa_core.trees import DecisionTree
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.inspection import Contender, Inspection
from iaa_core.trees.pruning import importances
from iaa_core.trees.routing import answers
from iaa_core.trees.structure import Split, winners
from iaa_core.trees.wording import count_text
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chooses, join, note, paragraph, table
from iaa_core.views.trees.board import size_text
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.scoreboard import Scoreboard
from iaa_core.views.trees.tables import branch_names, importance_table, rows_table, rules_text, split_text
from iaa_core.views.trees.worked import charge_arithmetic, split_arithmetic
from pages.lessons.tab import Tab
from pages.lessons.trees.candidates import candidate_table, gain_chart
from pages.lessons.trees.common import AS_IN_GROW, GROW, GROW_TABLE, GROWN_TREE_FILES, chosen_study, with_first_step
from pages.lessons.trees.growth import SETTINGS, Growth, growth_of
from pages.lessons.trees.study import Study
from pages.live.stage import Sheet


def grow_controls(study: Study, values: Values) -> list[Control]:
    done = len(growth_of(study, values).steps) + 1
    return [
        Slider("step", "Step", 1, range(1, done + 1), names={done: "done"}, play=True, ahead=done <= 60),
        *SETTINGS,
        Picked("open", "Attribute whose splits are all listed", ""),
        Picked("folded", "Folded nodes", ""),
    ]


def grow_frame(study: Study, values: Values) -> Frame:
    growth = growth_of(study, values)
    done = values["step"] > len(growth.steps)
    panels = _finished(study, growth, values) if done else _one_step(study, growth, values)
    return Frame(panels=panels, notes=study.notes)


def _one_step(study: Study, growth: Growth, values: Values) -> list[Panel]:
    model, whole = growth.model, growth.model.grown_
    node, later = growth.steps[values["step"] - 1], np.array(growth.steps[values["step"] :], dtype=np.intp)
    tree = whole.cut(later)
    position = {key: i for i, key in enumerate(tree.keys.tolist())}
    keys = whole.keys.tolist()
    here, blank = position[keys[node]], {position[keys[n]] for n in later if keys[n] in position}
    remark = "your split" if keys[node] in growth.words else ""
    wording = study.wording(model, tree)
    tips = 6 if whole.n_leaves <= 6 else 4  # the panel is narrow
    diagram = Diagram(wording, model.rules_.criterion, study.labels, values["folded"], {here: remark}, blank, tips)

    look = growth.inspect(node)
    scores = Scoreboard(look.contenders(), look.rules.criterion, look.average)
    split = whole.split(node) if whole.branches[node] else None
    where = " and ".join(wording.conditions(here))
    rows = rows_table(model.data_, look.flow, study.chips(model), split.attribute if split else None)
    choices = candidate_table(growth, node, look, scores, values) if scores.contenders else note("None.")
    title = f"The {count_text(look.flow.weight.sum())} rows " + ("here" if where else "at the root")
    return [
        Panel(diagram.svg(), "The tree so far", zoom=True),
        Panel(join(note(f"Where {where}") if where else "", study.beside(tree, here, rows)), title, "rows"),
        Panel(choices, "Candidate splits", "candidates"),
        _arithmetic(study, look, scores, split, values["open"]),
    ]


def _arithmetic(study: Study, look: Inspection, scores: Scoreboard, split: Split | None, opened: str) -> Panel:
    contenders = scores.contenders
    if split is None:
        reason = "The rules allow none of these splits" if contenders else "These rows are alike in every attribute"
        verdict = paragraph(f"{reason}, so the node is a leaf of its majority class.")
        return Panel(join(verdict, _charge(look, contenders, None, opened)), "No split", "arithmetic")
    attributes = look.data.schema.attributes
    attribute = attributes[split.attribute]
    charge = next((each.charge for each in contenders if each.option.split.attribute == split.attribute), 0.0)
    names = branch_names(split, attribute)
    worked = split_arithmetic(look.option(split).children, names, look.rules.criterion, look.totals, charge)
    numeric = [j for j, each in enumerate(attributes) if each.is_numeric]
    charted = numeric if study.plane else [j for j in numeric if str(j) == opened or j == split.attribute][:2]
    charts = [gain_chart(look, j, split.cuts[0] if j == split.attribute else None, 125) for j in charted]
    blanks = note(scores.blanks()) if scores.blanks() else ""
    content = join(worked, blanks, _charge(look, contenders, split, opened), *charts)
    return Panel(content, split_text(split, attribute), "arithmetic")


def _charge(look: Inspection, contenders: Sequence[Contender], split: Split | None, opened: str) -> Html:
    """One of C4.5's charges worked out: that of the open attribute, of the split in use, or of the highest gain."""
    charged = {str(each.option.split.attribute): each for each in contenders if each.charge}
    if not charged:
        return Html()
    highest = max(charged.values(), key=lambda each: each.option.scores.gain)
    chosen = charged.get(opened) or charged.get(str(split.attribute) if split else "") or highest
    option = look.option(split) if split and split.attribute == chosen.option.split.attribute else chosen.option
    name = split_text(option.split, look.data.schema.attributes[option.split.attribute])
    return charge_arithmetic(name, option.scores.gain, chosen.charge, float(look.totals.sum()))


def _finished(study: Study, growth: Growth, values: Values) -> list[Panel]:
    model, tree = growth.model, growth.model.grown_
    yours = dict.fromkeys(
        np.flatnonzero(np.isin(tree.keys, np.array(list(growth.words), np.uint64))).tolist(), "your split"
    )

    def drawn(model: DecisionTree, lit: dict[int, str]) -> Html:
        wording = study.wording(model, model.grown_)
        return Diagram(wording, model.rules_.criterion, study.labels, values["folded"], lit).svg()

    shares = importances(tree, IMPURITIES[model.rules_.criterion], len(model.schema_.names))
    rules = Panel(rules_text(study.wording(model, tree)), "As if-then rules", "rules")
    if not growth.words:
        summary = join(
            paragraph(f"It gets {percent(_accuracy(model))} of its training rows right. ", study.key(model)),
            importance_table(model.schema_.names, shares),
            note("Importance is an attribute's share of all the impurity that the tests remove."),
        )
        greedy = Panel(drawn(model, {}), f"The greedy tree: {size_text(tree)}", zoom=True)
        return [greedy, rules, Panel(study.beside(tree, None, summary), "What it relies on", "summary")]
    rows = [
        [name, each.grown_.n_leaves, len(each.grown_.levels) - 1, percent(_accuracy(each))]
        for name, each in (("Yours", model), ("Greedy", growth.greedy))
    ]
    comparison = join(
        table(["Tree", "Leaves", "Depth", "Rows right"], rows),
        note("Many trees fit the same rows. The greedy one is not always the smallest."),
        paragraph(chooses("forced", "", "Undo my splits")),
    )
    return [
        Panel(drawn(model, yours), "Your tree", zoom=True),
        Panel(drawn(growth.greedy, {}), "The greedy tree", "greedy", zoom=True),
        replace(rules, title="Your rules"),
        Panel(comparison, "Side by side", "summary"),
    ]


def _accuracy(model: DecisionTree) -> float:
    return float(np.mean(winners(answers(model.grown_, model.data_.X)) == model.data_.y))


def _view(scene: Scene) -> Sheet:
    study = chosen_study(scene)
    return Sheet(partial(grow_frame, study), partial(grow_controls, study))


def _on_show(scene: Scene) -> Scene:
    """Prune starts on an example of its own until a tree has been grown here."""
    if scene.settings.get(AS_IN_GROW.key) is None:
        scene = scene.with_settings({AS_IN_GROW.key: True})
    return with_first_step(scene)


TAB = Tab(
    "Grow",
    GROW,
    "At each node the tree scores every split, takes the best, and does the same in each branch. **Step through**, or "
    "**click any split** to overrule it. The last step compares the two trees.",
    _view,
    code=[Inspection.contenders],
    inputs=GROW_TABLE.inputs,
    files=GROWN_TREE_FILES,
    on_show=_on_show,
)
