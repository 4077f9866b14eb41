"""The tests that a root could make, side by side, with a score that can stay hidden until the class has guessed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from iaa_core.controls import Choice, Control, Switch, Values, resolve, within
from iaa_core.formatting import number
from iaa_core.practice.marking import Number, OneOf, Part
from iaa_core.practice.shared_slips import split_information_slips
from iaa_core.trees.impurity import TOLERANCE, gain, gain_ratio, split_information
from iaa_core.trees.inspection import Option
from iaa_core.trees.overruling import overrule
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, styled, table
from iaa_core.views.trees.fan import fan
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.figures.examples import EXAMPLES, Root, root_of
from pages.workspace.scene import Scene

_KEY = "figures.candidate-tests"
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


def _asks(scene: Scene) -> list[Part]:
    """With no score, the best test is that of the highest gain ratio, which an identifier does not fool."""
    values = resolve(CONTROLS, within(_KEY, scene.settings))
    root, kind = root_of(values["table"]), values["score"]
    tests = {root.look.table.schema.names[each.option.split.attribute]: each.option for each in root.look.contenders()}
    scores = {name: _score(root, option, "ratio" if kind == "none" else kind) for name, option in tests.items()}
    right = [list(tests)[i] for i in _best(list(scores.values()), lowest=kind == "leaves")]
    if kind == "ratio":
        return _ratio_parts(tests, right)
    slips = {name: _slip(kind, tests[name], tests[right[0]], scores[name]) for name in tests if name not in right}
    label = {"none": "The best test", "gain": "The highest gain", "leaves": "The root that gives the fewest leaves"}
    return [OneOf(label[kind], list(tests), right, slips)]


def _slip(kind: str, option: Option, best: Option, score: float) -> str:
    if kind == "leaves":
        return f"Its branches stay mixed and need more tests, so that tree has {number(score)} leaves."
    if option.scores.gain > best.scores.gain - TOLERANCE:
        return "Its branches are pure enough, but many small branches say little about a new row."
    return f"Its branches stay more mixed, so its gain is only {number(option.scores.gain, 2)}."


def _ratio_parts(tests: Mapping[str, Option], highest: Sequence[str]) -> list[Part]:
    """About the test with the highest gain."""
    name, option = max(tests.items(), key=lambda test: test[1].scores.gain)
    if name in highest:
        right, slips = "Yes", {"No": "Every gain is divided by its split info, and that need not change the order."}
    else:
        right, slips = "No", {"Yes": "That looks only at the gain. Many branches make the split info large."}
    return [
        Number(f"Split info of {name}", option.scores.split_information, split_information_slips(option.children)),
        OneOf(f"Does {name} have the highest gain ratio?", ("Yes", "No"), [right], slips),
    ]


TAB = Tab(
    "Candidate tests",
    _KEY,
    "Each attribute offers one test for the root. **Choose a score**: the first of the best tests is marked.",
    Sheet(candidates_frame, CONTROLS),
    code=[gain, split_information, gain_ratio, overrule],
    asks=_asks,
)
