"""The tests that a root could make, side by side, with a score that can stay hidden until the class has guessed."""

from __future__ import annotations

from collections.abc import Sequence

from iaa_core.controls import Choice, Control, Switch, Values
from iaa_core.formatting import number
from iaa_core.trees.impurity import TOLERANCE, gain, gain_ratio, split_information
from iaa_core.trees.inspection import Option
from iaa_core.trees.overruling import overrule
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, styled, table
from iaa_core.views.trees.fan import fan
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.figures.examples import EXAMPLES, Root, root_of

_SCORES = {"none": "None", "gain": "Gain", "ratio": "Gain ratio", "leaves": "Leaves"}
CONTROLS: list[Control] = [
    Choice("table", "Table", "twenty", EXAMPLES),
    Choice("score", "Score", "gain", _SCORES),
    Switch("answer", "Show the scores", True),
]


def candidates_frame(values: Values) -> Frame:
    root, kind, shown = root_of(values["table"]), values["score"], values["answer"]
    options = [each.option for each in root.look.contenders()]
    scores = [_score(root, option, kind) for option in options]
    best = _best(scores, lowest=kind == "leaves") if shown and kind != "none" else []
    texts = [f"{_SCORES[kind]}: {number(score) if shown else '?'}" if kind != "none" else "" for score in scores]
    for i in best if len(best) > 1 else ():
        texts[i] += " (tie)"
    fans = [
        fan(option, root.look.table.schema.attributes[option.split.attribute], score=texts[i], lit=i in best[:1])
        for i, option in enumerate(options)
    ]
    return Frame(
        panels=[
            Panel(join(styled("iaa-trees-fans", *fans), root.key)),
            Panel(_ratios(root, options, shown), name="ratios"),
        ]
    )


def _score(root: Root, option: Option, kind: str) -> float:
    if kind == "leaves":
        return overrule(root.model.grown_, root.look.table, root.look.rules, (), option.split).n_leaves
    return option.scores.ratio if kind == "ratio" else option.scores.gain


def _best(scores: Sequence[float], lowest: bool = False) -> list[int]:
    """All the positions that tie for first place."""
    best = min(scores) if lowest else max(scores)
    return [i for i, score in enumerate(scores) if abs(score - best) <= TOLERANCE]


def _ratios(root: Root, options: Sequence[Option], shown: bool) -> Html:
    """Each test's gain ratio, beside the two numbers that it is made of."""
    rows = [
        [
            root.look.table.schema.names[split.attribute],
            split.n_branches,
            number(scores.gain, fixed=True),
            *(number(each, fixed=True) if shown else "?" for each in (scores.split_information, scores.ratio)),
        ]
        for split, _, scores in options
    ]
    best = _best([option.scores.ratio for option in options])[:1] if shown else []
    listing = table(["Test", "Branches", "Gain", "Split info", "Gain ratio"], rows, best)
    return styled("iaa-trees-roomy", listing)


TAB = Tab(
    "Candidate tests",
    "figures.candidate-tests",
    "Each attribute offers one test for the root. **Choose a score**: the first of the best tests is marked.",
    Sheet(candidates_frame, CONTROLS),
    code=[gain, split_information, gain_ratio, overrule],
)
