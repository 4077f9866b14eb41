"""Boosting: what it relies on, its error after each round, each round's tree, and its vote on one record."""

from __future__ import annotations

from functools import partial

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.formatting import number, percent
from iaa_core.trees import AdaBoost
from iaa_core.trees.fast.conversion import root_view
from iaa_core.trees.node import NO_BRANCH
from iaa_core.trees.wording import Wording
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Panel
from iaa_core.views.markup import join, note, shortened, stats
from iaa_core.views.models.bars import MOST_ROWS, cut_note, largest, listing, vote_panel
from iaa_core.views.models.classes import Classes
from iaa_core.views.models.record import Training
from iaa_core.views.models.tree import importances
from iaa_core.views.trees.boosting import error_chart, tree_name

_LONGEST_RULE = 110


def exhibits(model: AdaBoost, classes: Classes) -> list[Exhibit]:
    curve, kind, count = model.error_curve_, tree_name(model), len(model.alphas_)
    chart = error_chart(model, {"The vote, on the training rows": curve})
    figures = stats(("Rounds", count), ("Training error", percent(curve[-1])))
    meaning = note(
        f"In each round, the rows have new weights. ε is the share of the weight that its {kind} gets wrong."
    )
    numbers = partial(pd.DataFrame, {"Round": range(1, count + 1), "Training error": curve, "ε": model.errors_})
    shown = min(count, MOST_ROWS)
    rows = [
        [i + 1, shortened(_first_test(model, classes, i), _LONGEST_RULE), percent(error), number(alpha, 2, fixed=True)]
        for i, (error, alpha) in enumerate(zip(model.errors_[:shown], model.alphas_, strict=False))
    ]
    rounds = join(
        listing(["Round", _test_title(model), "Error ε", "Say α"], rows),
        note(f"α is the weight of a {kind}'s vote. A smaller error gives a larger say."),
        cut_note(shown, count, "rounds, from the first"),
    )
    return [
        importances(
            model, f"A column's importance is its share of the impurity that a {kind} removes, averaged by their say."
        ),
        Exhibit(
            Panel(join(figures, chart.html(), meaning), "Error after each round", "boosting"), numbers, chart.figure
        ),
        Exhibit(Panel(rounds, f"Its {kind}s", "rounds"), partial(_all_rounds, model, classes)),
    ]


def reasons(model: AdaBoost, classes: Classes, record: pd.DataFrame, training: Training) -> list[Panel]:
    answers, shares, kind = model.ballots(record)[:, 0], model.class_scores(record)[0], tree_name(model)
    columns = {
        f"{kind.capitalize()}s": np.bincount(answers, minlength=len(classes)).tolist(),
        "Sum of α": [number(say, 2, fixed=True) for say in shares * model.alphas_.sum()],
    }
    rule, won = f"Each {kind} votes with its say α.", f"{percent(shares.max())} of all the say"
    row, loudest = model.schema_.encode(record)[0], largest(model.alphas_).tolist()
    voters = [
        [
            i + 1,
            _way(_wording(model, classes, i), row),
            classes.chip(answers[i]),
            number(model.alphas_[i], 2, fixed=True),
        ]
        for i in loudest
    ]
    ways = join(
        listing(["Round", "Because", "Vote", "Say α"], voters),
        cut_note(len(voters), len(answers), f"{kind}s, those with the most say"),
    )
    return [vote_panel(classes, shares, columns, rule, won), Panel(ways, f"How the {kind}s vote", "voters")]


def _wording(model: AdaBoost, classes: Classes, i: int) -> Wording:
    return Wording(root_view(model.tree(i)), model.schema_.attributes, classes.names)


def _test_title(model: AdaBoost) -> str:
    return "Rule" if model.max_depth == 1 else "First test"


def _first_test(model: AdaBoost, classes: Classes, i: int) -> str:
    """The whole rule of a stump, or the test at the root of a deeper tree."""
    wording = _wording(model, classes, i)
    if not (root := wording.tree).split:
        return wording.rule(root)
    test = f"{wording.tested(root).name} {wording.outcomes(root, brief=True)[0]}"
    left, right = map(wording.answer, root.children)
    if model.max_depth != 1:
        return test
    return f"if {test} then {left}, else {right}" if left != right else f"{left} on both sides of {test}"


def _all_rounds(model: AdaBoost, classes: Classes) -> pd.DataFrame:
    count = len(model.alphas_)
    tests = [_first_test(model, classes, i) for i in range(count)]
    return pd.DataFrame(
        {"Round": range(1, count + 1), _test_title(model): tests, "ε": model.errors_, "α": model.alphas_}
    )


def _way(wording: Wording, row: Floats) -> str:
    """The answers that the record gives to a tree's tests, up to any that it cannot answer."""
    node, steps = wording.tree, []
    while node.split:
        name, value = shortened(wording.tested(node).name, 24), row[[node.split.attribute]]
        (branch,) = node.split.branch_of(value)
        if branch == NO_BRANCH:
            steps.append(f"{name} is blank, so both branches count" if np.isnan(value[0]) else f"{name} has no branch")
            break
        steps.append(shortened(f"{name} {wording.outcomes(node, brief=True)[branch]}", 70))
        node = node.children[branch]
    return " and ".join(steps) or "It has no test"
