"""Grow: one node at a time, with its rows, its candidate splits and their arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from iaa_core.controls import Control, Picked, Slider, Values, within
from iaa_core.data.builtin import class_hint
from iaa_core.formatting import percent
from iaa_core.trees import induction
from iaa_core.trees.importance import importances
from iaa_core.trees.impurity import IMPURITIES, gain
from iaa_core.trees.inspection import Contender, Inspection
from iaa_core.trees.node import Node, NodePath, Split
from iaa_core.trees.thresholds import split_number
from iaa_core.trees.wording import count_text
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chooses, join, note, paragraph, table
from iaa_core.views.trees.board import size_text
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.scoreboard import Scoreboard
from iaa_core.views.trees.tables import branch_names, importance_table, rows_table, rules_text, split_text
from iaa_core.views.trees.worked import charge_arithmetic, split_arithmetic
from pages.lessons.tab import Focus, Tab
from pages.trees.candidates import candidate_table, gain_chart
from pages.trees.common import (
    AS_IN_GROW,
    FOLDED,
    GROW,
    GROW_TABLE,
    chosen_study,
    error_rate,
    study_sheet,
    tree_files,
    with_first_step,
)
from pages.trees.lesson_tree import SETTINGS, LessonTree, lesson_tree
from pages.trees.study import Study
from pages.workspace.scene import Scene


def grow_controls(study: Study, values: Values) -> list[Control]:
    done = len(lesson_tree(study, values).steps) + 1
    return [
        Slider("step", "Step", 1, range(1, done + 1), names={done: "done"}, play=True, ahead=done <= 60),
        *SETTINGS,
        Picked("open", "Attribute whose splits are all listed", ""),
        FOLDED,
    ]


def grow_frame(study: Study, values: Values) -> Frame:
    lesson = lesson_tree(study, values)
    done = values["step"] > len(lesson.steps)
    panels = _finished(study, lesson, values) if done else _one_step(study, lesson, values)
    return Frame(panels=panels, notes=study.notes)


def _one_step(study: Study, lesson: LessonTree, values: Values) -> list[Panel]:
    path, later = lesson.steps[values["step"] - 1], set(lesson.steps[values["step"] :])
    model, so_far = lesson.model, lesson.cut_back(lambda node: node.path in later).root
    remark = "your split" if path in lesson.overruled else ""
    wording = lesson.wording(so_far)
    tips = 6 if lesson.root.n_leaves <= 6 else 4  # the panel is narrow
    diagram = Diagram(wording, model.rules_.criterion, study.labels, values["folded"], {path: remark}, later, tips)

    look = lesson.inspect(path)
    scores = Scoreboard(look.contenders(), look.rules.criterion, look.average)
    split = so_far.at(path).split
    where = " and ".join(wording.conditions(so_far.at(path)))
    tested = split.attribute if split else None
    rows = rows_table(model.table_, look.rows, study.chips(model), tested, class_hint(study.data.y))
    choices = candidate_table(lesson, path, look, scores, values) if scores.contenders else note("None.")
    title = f"The {count_text(look.rows.weight.sum())} rows " + ("here" if where else "at the root")
    return [
        Panel(diagram.svg(), "The tree so far", zoom=True),
        Panel(join(note(f"Where {where}") if where else "", study.beside(so_far, path, rows)), title, "rows"),
        Panel(choices, "Candidate splits", "candidates"),
        _arithmetic(study, look, scores, split, values["open"]),
    ]


def _arithmetic(study: Study, look: Inspection, scores: Scoreboard, split: Split | None, opened: str) -> Panel:
    contenders = scores.contenders
    if split is None:
        reason = "The rules allow none of these splits" if contenders else "These rows are alike in every attribute"
        verdict = paragraph(f"{reason}, so the node is a leaf of its majority class.")
        return Panel(join(verdict, _charge(look, contenders, None, opened)), "No split", "arithmetic")
    attributes = look.table.schema.attributes
    attribute = attributes[split.attribute]
    charge = next((each.charge for each in contenders if each.option.split.attribute == split.attribute), 0.0)
    names = branch_names(split, attribute)
    worked = split_arithmetic(look.option(split).children, names, look.rules.criterion, look.counts, charge)
    numeric = [j for j, each in enumerate(attributes) if each.is_numeric]
    charted = numeric if study.plane else [j for j in numeric if str(j) == opened or j == split.attribute][:2]
    charts = [gain_chart(look, j, split.thresholds[0] if j == split.attribute else None) for j in charted]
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
    name = split_text(option.split, look.table.schema.attributes[option.split.attribute])
    return charge_arithmetic(name, option.scores.gain, chosen.charge, float(look.counts.sum()))


def _finished(study: Study, lesson: LessonTree, values: Values) -> list[Panel]:
    model, tree = lesson.model, lesson.root

    def drawn(root: Node, lit: dict[NodePath, str]) -> Html:
        return Diagram(lesson.wording(root), model.rules_.criterion, study.labels, values["folded"], lit).svg()

    def accuracy(root: Node) -> str:
        return percent(1 - error_rate(root, model.table_))

    shares = importances(tree, IMPURITIES[model.rules_.criterion], len(model.schema_.names))
    rules = Panel(rules_text(lesson.wording()), "As if-then rules", "rules")
    if not lesson.overruled:
        summary = join(
            paragraph(f"It gets {accuracy(tree)} of its training rows right. ", study.key(model)),
            importance_table(model.schema_.names, shares),
            note("Importance is an attribute's share of all the impurity that the tests remove."),
        )
        greedy = Panel(drawn(tree, {}), f"The greedy tree: {size_text(tree)}", zoom=True)
        return [greedy, rules, Panel(study.beside(tree, None, summary), "Which attributes it uses", "summary")]
    trees = {"Yours": tree, "Greedy": model.grown_}
    rows = [[name, root.n_leaves, root.height, accuracy(root)] for name, root in trees.items()]
    comparison = join(
        table(["Tree", "Leaves", "Depth", "Rows right"], rows),
        note("Many trees fit the same rows. The greedy one is not always the smallest."),
        paragraph(chooses("forced", "", "Undo my splits")),
    )
    return [
        Panel(drawn(tree, dict.fromkeys(lesson.overruled, "your split")), "Your tree", zoom=True),
        Panel(drawn(trees["Greedy"], {}), "The greedy tree", "greedy", zoom=True),
        replace(rules, title="Your rules"),
        Panel(comparison, "Side by side", "summary"),
    ]


def _on_show(scene: Scene) -> Scene:
    """Prune starts on an example of its own until a tree has been grown here."""
    if scene.settings.get(AS_IN_GROW.key) is None:
        scene = scene.with_settings({AS_IN_GROW.key: True})
    return with_first_step(scene)


TAB = Tab(
    "Grow",
    GROW,
    "At each node the tree scores every split, takes the best, and does the same in each branch. **Step through**, or "
    "**click any split** to use it instead. The last step compares the two trees.",
    study_sheet(grow_frame, grow_controls),
    code=[induction.grow, induction.best_split, induction.candidate, split_number, gain, induction.divide],
    inputs=GROW_TABLE.inputs,
    files=tree_files(lambda scene, most: lesson_tree(chosen_study(scene), within(GROW, scene.settings)).dot(most)),
    on_show=_on_show,
    focus=Focus(("diagram", "candidates"), (".step", ".method")),
)
