"""What Classify and the figures of a whole tree share: the controls that choose the tree, and its diagram."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from iaa_core.controls import Choice, Control, Slider, Values
from iaa_core.trees.node import NodePath
from iaa_core.views.markup import Html, join, shortened
from iaa_core.views.trees.diagram import Diagram
from pages.trees.common import FOLDED
from pages.trees.lesson_tree import METHODS, LessonTree, forced_word, lesson_tree
from pages.trees.study import Study

METHOD = Choice("method", "Method", "cart", {key: method[0] for key, method in METHODS.items()})
DEPTH = Slider("depth", "Max depth", None, (1, 2, 3, 4, 5, None), names={None: "no limit"})
_MOST_ROOTS, _MOST_IN_KEY = 24, 8
_POINTS_IN_AN_EM = 9  # at least, so that labels of 12 points are not much larger than the text around them


def root_choice(study: Study, key: str = "root", label: str = "Test at the root") -> Choice:
    """An attribute is named by its position."""
    names = {str(j): shortened(name, 24) for j, name in enumerate(study.data.X.columns[:_MOST_ROOTS])}
    return Choice(key, label, "best", {"best": "The method's choice"} | names)


def tree_controls(study: Study) -> list[Control]:
    return [METHOD, root_choice(study), DEPTH, FOLDED]


def chosen_tree(study: Study, values: Values) -> LessonTree:
    """The tree of a "method", with the attribute "root" tested first, and no deeper than "depth"."""
    lesson = lesson_tree(study, {"method": values["method"]})
    if values["root"] != "best":
        forced = f"{lesson.stamp} {forced_word(0, int(values['root']), None)}"
        lesson = lesson_tree(study, {"method": values["method"], "forced": forced})
    return lesson.cut_back(lambda node: node.depth == values["depth"])


def plain_diagram(
    study: Study,
    lesson: LessonTree,
    values: Values,
    lit: Mapping[NodePath, str] | None = None,
    blank: Collection[NodePath] = (),
) -> Html:
    """Its nodes show their counts, but no impurity."""
    return Diagram(lesson.wording(), "", study.labels, values["folded"], lit or {}, blank).svg()


def captioned(diagram: Html, caption: object) -> Html:
    """A diagram with a line of words under it. A small tree is not blown up to fill its panel."""
    widest = int(re.findall(r' width="(\d+)pt"', diagram)[0]) // _POINTS_IN_AN_EM
    figure = Html('<div class="iaa-trees-figure"><div style="max-width:{}em">{}</div><p>{}</p></div>')
    return figure.format(widest, diagram, caption)


def named_key(study: Study, lesson: LessonTree) -> Html:
    """The name of the class column, and which marker is which class."""
    return join(f"{study.data.y.name}:", *study.chips(lesson.model)[:_MOST_IN_KEY], between="\u2003")
