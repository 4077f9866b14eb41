"""The names of a tree's parts, and the vote in a leaf."""

from __future__ import annotations

from iaa_core.controls import Choice, Values
from iaa_core.formatting import number
from iaa_core.trees.impurity import mistakes
from iaa_core.trees.induction import grow
from iaa_core.trees.node import Node, NodePath
from iaa_core.trees.wording import count_text
from iaa_core.views.frame import Frame, Panel
from pages.lessons.tab import Tab
from pages.trees.chosen_tree import captioned, chosen_tree, named_key, plain_diagram, tree_controls
from pages.trees.common import GROW_TABLE, study_sheet
from pages.trees.study import Study

_PART = Choice("part", "Show", "root", {"root": "Root", "children": "Children", "leaves": "Leaves", "vote": "A vote"})
_MOST_NAMED = 12


def parts_frame(study: Study, values: Values) -> Frame:
    lesson = chosen_tree(study, values)
    caption: object = named_key(study, lesson)
    if values["part"] == "vote":
        leaf = _most_mixed_leaf(lesson.root)
        votes = f"{count_text(leaf.counts[leaf.majority])} of its {count_text(leaf.weight)} rows"
        caption = f"{votes} are {lesson.wording().answer(leaf)}: a probability of {number(leaf.shares.max())}."
    diagram = plain_diagram(study, lesson, values, _named(lesson.root, values["part"]))
    return Frame(panels=[Panel(captioned(diagram, caption))], notes=study.notes)


def _named(tree: Node, part: str) -> dict[NodePath, str]:
    """The nodes to mark, each with its name."""
    if part == "root":
        return {(): "ROOT"}
    if part == "children":
        parent = next((node for node in tree.children if node.split), tree)
        return {parent.path: "PARENT"} | {child.path: "CHILD" for child in parent.children}
    if part == "leaves":
        return {node.path: "LEAF" for node in [node for node in tree.nodes() if not node.split][:_MOST_NAMED]}
    return {_most_mixed_leaf(tree).path: "MAJORITY"}


def _most_mixed_leaf(tree: Node) -> Node:
    return max((node for node in tree.nodes() if not node.split), key=lambda node: float(mistakes(node.counts)))


TAB = Tab(
    "The parts of a tree",
    "figures.tree-parts",
    "A tree has a root, inner nodes and leaves. **Choose a part** to see where it is.",
    study_sheet(parts_frame, lambda study, stored: [_PART, *tree_controls(study)]),
    code=[grow, Node.majority],
    inputs=GROW_TABLE.inputs,
)
