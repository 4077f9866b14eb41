"""What several of these tabs show: a tree beside the choice at its root, or a tree with its scores."""

from __future__ import annotations

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.controls import Values
from iaa_core.data.points import Points
from iaa_core.evaluation.cross_validation import cross_validate
from iaa_core.evaluation.results import CrossValidation
from iaa_core.trees import DecisionTree
from iaa_core.trees.inspection import Inspection
from iaa_core.views.frame import Panel
from iaa_core.views.markup import Html, table
from iaa_core.views.trees.board import size_text
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.scoreboard import Scoreboard
from iaa_core.views.trees.tables import split_text


def tree_panel(model: DecisionTree, values: Values) -> Panel:
    diagram = Diagram(model.wording_, model.rules_.criterion, folded=values["folded"])
    return Panel(diagram.svg(), size_text(model.tree_), zoom=True)


def root_table(model: DecisionTree) -> Html:
    contenders = Inspection(model.table_, model.table_.all_rows, model.rules_).contenders()
    scores, splits = Scoreboard(contenders, model.rules_.criterion), [each.option.split for each in contenders]
    rows = [
        [split_text(split, model.schema_.attributes[split.attribute]), *scores.cells(contender)]
        for split, contender in zip(splits, contenders, strict=True)
    ]
    chosen = model.tree_.split
    used = [i for i, split in enumerate(splits) if chosen and split.attribute == chosen.attribute]
    return table(["Split", *scores.headings()], rows, used)


@cached
def fit_and_validate(blank: DecisionTree, X: Floats, points: Points) -> tuple[DecisionTree, CrossValidation]:
    return blank.unfitted().fit(X, points.labels), cross_validate(blank, X, points.labels)
