"""What Grow, Classify and Prune share: the choice of table, the step that goes with it, and the tree as a file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.controls import Control, Picked, Switch, Values
from iaa_core.errors import DataError
from iaa_core.trees.fast.conversion import as_flat
from iaa_core.trees.fast.flat_tree import FlatTree
from iaa_core.trees.fast.routing import flat_class_shares
from iaa_core.trees.impurity import winners
from iaa_core.trees.node import Node
from iaa_core.trees.table import LabelledTable
from iaa_core.views.frame import Frame
from iaa_core.views.layout import svg_file
from pages.lessons.tab import File
from pages.lessons.table_choice import TableChoice
from pages.live.stage import Sheet
from pages.trees.study import Study, study_of
from pages.workspace.scene import Scene

GROW = "trees.grow"
GROW_TABLE = TableChoice("trees.grow.table", ("tax", "weather"), needs_classes=True)
AS_IN_GROW = Switch(
    "trees.prune.follow", "As in Grow", False,
    help="Use the table, the method and your own splits from the Grow tab. The other tests are chosen again, without "
    "the held-out rows. Turn this off for other tables, such as Noisy moons.",
)  # fmt: skip
FOLDED = Picked("folded", "Folded nodes", "")
_MOST_DRAWN = 600  # nodes in an SVG: laying out more would hold the server


def chosen_study(scene: Scene, tables: TableChoice = GROW_TABLE) -> Study:
    return study_of(tables.table(scene), scene.points)


def study_sheet(
    frame: Callable[[Study, Values], Frame], controls: Callable[[Study, Values], Sequence[Control]]
) -> Callable[[Scene], Sheet]:
    """The view of a tab that needs nothing but the Grow tab's table."""
    return lambda scene: Sheet(partial(frame, study := chosen_study(scene)), partial(controls, study))


def with_first_step(scene: Scene, key: str = GROW, tables: TableChoice = GROW_TABLE) -> Scene:
    """The scene with the tab `key` back at its first step, if it last showed another table."""
    try:
        digest, before = chosen_study(scene, tables).digest, scene.settings.get(f"{key}.rows")
    except DataError:  # the tab's view says why
        return scene
    if digest == before:
        return scene
    return scene.with_settings({f"{key}.rows": digest} | ({} if before is None else {f"{key}.step": None}))


def error_rate(tree: Node | FlatTree, rows: LabelledTable) -> float:
    """The share of these rows that the tree classes wrongly."""
    return float(np.mean(answers(tree, rows) != rows.y))


def answers(tree: Node | FlatTree, rows: LabelledTable) -> Ints:
    return winners(flat_class_shares(as_flat(tree), rows.X))


def tree_files(dot: Callable[[Scene, int | None], str]) -> list[File]:
    """`dot` writes a scene's tree, with at most so many nodes."""
    return [
        File("SVG", "tree.svg", lambda scene: svg_file(dot(scene, _MOST_DRAWN))),
        File("DOT", "tree.dot", lambda scene: dot(scene, None)),
    ]
