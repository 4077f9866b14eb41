"""A random forest: what it relies on, its size, its out-of-bag score, and its vote on one record."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
import pandas as pd

from iaa_core.data.phrases import counted
from iaa_core.trees import RandomForest
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import join, note
from iaa_core.views.models.bars import vote_panel
from iaa_core.views.models.blanks import blanks_panel
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import Training
from iaa_core.views.models.tree import importances
from iaa_core.views.trees.board import forest_figures, out_of_bag_chart


def exhibits(model: RandomForest, classes: Classes) -> list[Exhibit]:
    curve = model.oob_curve_
    numbers = partial(pd.DataFrame, {"Trees": range(1, len(curve) + 1), "Out-of-bag score": curve})
    if math.isnan(curve[-1]):
        remark, figure = note("Every row is in every tree's sample, so there is no out-of-bag score."), None
    else:
        chart = out_of_bag_chart(curve)
        meaning = note("For this score, each training row is classed only by the trees that did not learn from it.")
        remark, figure = chart.html() + meaning, chart.figure
    return [
        importances(model, "A column's importance is its share of the impurity that a tree removes, on average."),
        Exhibit(Panel(join(forest_figures(model, curve[-1]), remark), "The forest", "forest"), numbers, figure),
    ]


def reasons(model: RandomForest, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    votes = np.rint(model.predict_proba(record)[0] * model.n_trees).astype(int)
    won = f"{votes.max()} of {counted(model.n_trees, 'vote')}"
    vote = vote_panel(classes, votes / model.n_trees, {"Votes": votes.tolist()}, "Each tree has one vote.", won)
    rule = note("At a test of a blank cell, a tree divides the record between the branches.")
    return [vote, blanks_panel(model, classes, record, rule)]
