"""Prune: a full tree loses one subtree at a time, while held-out rows show whether that helps.

The tree is grown by the method that is `followed`, which is the Grow tab's, or else by the control "algorithm".
Grow's own tree has seen every row, so it would have none to hold out. Only the user's splits are taken from it.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from iaa_core.arrays import Floats
from iaa_core.cache import cached
from iaa_core.controls import Choice, Control, Slider, Values, resolve, within
from iaa_core.data.dataset import Dataset
from iaa_core.data.generators import generate
from iaa_core.data.phrases import counted
from iaa_core.errors import DataError
from iaa_core.evaluation.cross_validation import cross_validate
from iaa_core.formatting import number, percent
from iaa_core.trees import DecisionTree
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.dot_file import to_dot
from iaa_core.trees.fast.conversion import as_flat
from iaa_core.trees.impurity import IMPURITIES
from iaa_core.trees.node import Node, NodePath
from iaa_core.trees.pruning.cost_complexity import weakest_links
from iaa_core.trees.pruning.cuts import Cut, after_cuts, bottom_up
from iaa_core.trees.pruning.description_length import minimum_description_length
from iaa_core.trees.pruning.error_based import best_cut, collapse, error_based
from iaa_core.trees.pruning.minimum_gain import least_gains
from iaa_core.trees.pruning.reduced_error import reduced_error
from iaa_core.trees.table import LabelledTable
from iaa_core.trees.wording import gain_name
from iaa_core.views import palette
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join, note, paragraph, table
from iaa_core.views.trees.board import size_text
from iaa_core.views.trees.diagram import Diagram
from iaa_core.views.trees.tables import MOST_ROWS, rows_table
from iaa_core.views.trees.worked import operands
from pages.lessons.tab import Focus, Tab
from pages.lessons.table_choice import TableChoice
from pages.live.stage import Sheet
from pages.trees.common import (
    AS_IN_GROW,
    FOLDED,
    GROW,
    GROW_TABLE,
    answers,
    chosen_study,
    error_rate,
    tree_files,
    with_first_step,
)
from pages.trees.lesson_tree import GivenSplit, Method, method_in_grow, with_given_splits
from pages.trees.study import Study
from pages.workspace.scene import Scene

_NOISY = generate("moons", 300, 0.45, 1).as_dataset()
EXAMPLE = Dataset(_NOISY.X, _NOISY.y, name="Noisy moons")
KEY = "trees.prune"
_OWN_TABLE = TableChoice("trees.prune.table", GROW_TABLE.built_in, {"noisy": EXAMPLE}, needs_classes=True)

_METHODS = {  # the name, what it compares at a node, and how it works
    "reduced-error": (
        "Reduced error",
        "Held-out errors here",
        "A subtree is removed if a leaf does as well on the held-out rows. "
        "These rows choose the cuts, so they cannot also test them.",
    ),
    "error-based": (
        "Error-based (C4.5)",
        "Estimated errors here",
        "Each leaf gets a pessimistic estimate of its errors. The simpler tree is chosen unless its estimate is more "
        "than 0.1 higher.",
    ),
    "cost-complexity": (
        "Cost-complexity",
        "Impurity R here",
        "The first cut is the one that adds the least impurity for each leaf saved. The held-out error shows when to "
        "stop.",
    ),
    "mdl": (
        "MDL",
        "Bits here",
        "A subtree stays only if it and its mistakes take fewer bits to describe than a leaf and its mistakes.",
    ),
    "min-gain": (
        "Minimum gain (pre-pruning)",
        "Impurity here",
        "Growth stops at any test that gains too little, so the good tests below it are lost too.",
    ),
}
_SETTINGS: list[Control] = [
    Choice("method", "Pruning", "reduced-error", {key: method[0] for key, method in _METHODS.items()}),
    Slider(
        "confidence", "Confidence", 0.25, (0.5, 0.4, 0.25, 0.15, 0.1, 0.05, 0.01, 0.001),
        when={"method": ("error-based",)}, help="The lower it is, the more pessimistic the estimate.",
    ),
    Choice("algorithm", "Grown by", "cart", {"cart": "CART", "id3": "ID3", "c45": "C4.5"}),
    Slider("seed", "Held-out rows", 0, range(10), names={n: f"draw {n + 1}" for n in range(10)}),
]  # fmt: skip
_MOST_MEASURED = 40  # trees on the chart
_FEW_HELD_OUT = 10  # rows


@dataclass(frozen=True, eq=False)
class PruningSteps:
    """The `full` tree, which `model` grew on two thirds of the rows, and the cuts that one method makes in it."""

    model: DecisionTree
    held_out: LabelledTable
    full: Node
    cuts: list[Cut]
    own: Sequence[NodePath] = ()  # where `full` has a split of the user's

    def after(self, n_cuts: int) -> Node:
        return after_cuts(self.full, self.cuts[:n_cuts], self.model.table_)

    def measures(self, tree: Node) -> tuple[int, float, float]:
        """The leaves, the training error and the held-out error."""
        flat = as_flat(tree)
        return flat.n_leaves, error_rate(flat, self.model.table_), error_rate(flat, self.held_out)


def pruning_steps(study: Study, values: Values, followed: Method | None = None) -> tuple[PruningSteps, Floats]:
    """The cuts, and `PruningSteps.measures` along the way."""
    values = resolve(_SETTINGS, values)
    params = followed.params if followed else {"algorithm": values["algorithm"]}
    blank = PlainTree(**params).set_params(pruning="reduced-error", seed=values["seed"])
    return _pruning_steps(study, blank, followed.given if followed else (), values["method"], values["confidence"])


@cached
def _pruning_steps(
    study: Study, blank: DecisionTree, given: Sequence[GivenSplit], method: str, confidence: float
) -> tuple[PruningSteps, Floats]:
    model = blank.unfitted().fit(study.data.X, study.data.y)
    if model.held_out_ is None:
        raise DataError("Pruning needs at least three rows, so that one can be held out.")
    rows, impurity = model.table_, IMPURITIES[model.rules_.criterion]
    tree, placed = with_given_splits(model, given)
    own = [each.path for each in given if each.is_own and each.path in placed]
    if model.rules_.c45 and not own:
        tree = after_cuts(tree, collapse(tree), rows)
    if method == "reduced-error":
        cuts = reduced_error(tree, model.held_out_)
    elif method == "error-based":
        cuts = error_based(tree, rows, confidence)
    elif method == "cost-complexity":
        cuts = weakest_links(tree, impurity)
    elif method == "mdl":
        cuts = minimum_description_length(tree, len(model.schema_.names))
    else:
        cuts = least_gains(tree, impurity)
    pruning = PruningSteps(model, model.held_out_, tree, cuts, own)
    steps = np.unique(np.rint(len(cuts) * (1 - np.linspace(0, 1, _MOST_MEASURED) ** 2)).astype(int))
    steps = np.arange(len(cuts) + 1) if len(cuts) < _MOST_MEASURED else steps
    return pruning, np.array([pruning.measures(pruning.after(step)) for step in steps.tolist()])


def prune_controls(study: Study, values: Values, followed: Method | None = None) -> list[Control]:
    cuts = len(pruning_steps(study, values, followed)[0].cuts)
    step = Slider("step", "Cuts made", 0, range(cuts + 1), play=True, ahead=cuts <= 60)
    settings = [control for control in _SETTINGS if not (followed and control.key == "algorithm")]
    return [step, *settings, FOLDED]


def pruned_dot(study: Study, values: Values, most: int | None, followed: Method | None = None) -> str:
    """The tree after the cuts made so far."""
    pruning = pruning_steps(study, values, followed)[0]
    step = resolve(prune_controls(study, values, followed), values)["step"]
    return to_dot(pruning.model.wording_of(pruning.after(step)), pruning.model.rules_.criterion, most)


def prune_frame(study: Study, values: Values, followed: Method | None = None) -> Frame:
    pruning, curve = pruning_steps(study, values, followed)
    model, step = pruning.model, values["step"]
    tree, lit = pruning.after(step), {}
    if step < len(pruning.cuts):
        lit = {pruning.cuts[step].path: "next cut"}
        title, account = f"Cut {step + 1} of {len(pruning.cuts)}", _next_cut(pruning, tree, values)
    else:
        rows = zip(_MEASURES, *(_cells(pruning.measures(each)) for each in (pruning.full, tree)), strict=True)
        title, account = "No more cuts" if step else "Nothing to cut", table(["Whole tree", "Full", "Pruned"], rows)
    leaves, training, held_out = curve.T
    series = [
        Series(leaves, 100 * held_out, f"Held out ({len(pruning.held_out.y):,} rows)", palette.HELD_OUT),
        Series(leaves, 100 * training, f"Training ({len(model.table_.y):,})", palette.TRAINING, "dashed"),
    ]
    series.append(Series([tree.n_leaves] * 2, 100 * np.array(pruning.measures(tree)[1:]), "", "currentColor", "dots"))
    errors = Axis("error, %", (0, 105 * curve[:, 1:].max() or 10))
    listed = followed or len(pruning.held_out.y) <= MOST_ROWS
    width = 330 if listed else 500  # the list leaves the chart a narrower panel
    plot = Chart(series, Axis("leaves", whole=True), errors, cursor=tree.n_leaves, width=width, height=200).html()
    remarks = dict.fromkeys(_still_there(pruning, tree), "your split") | lit
    diagram = Diagram(model.wording_of(tree), model.rules_.criterion, study.labels, values["folded"], remarks, tips=6)
    whose = ["Your tree"] * bool(pruning.own) + ([followed.name] if followed else [])
    few = note(f"Only {len(pruning.held_out.y)} of the rows can be held out, so their error is a rough guide.")
    return Frame(
        panels=[
            Panel(diagram.svg(), " · ".join([*whose, size_text(tree)]), zoom=True),
            Panel(
                join(study.beside(tree, next(iter(lit), None), account), note(_about(study, pruning, values))),
                title,
                "cut",
            ),
            Panel(join(plot, few if len(pruning.held_out.y) < _FEW_HELD_OUT else ""), "Error against size", "errors"),
            *([_held_out_rows(study, pruning, tree, followed)] if listed else []),
        ],
        notes=study.notes,
    )


def _about(study: Study, pruning: PruningSteps, values: Values) -> str:
    about = _METHODS[values["method"]][2]
    if values["method"] == "reduced-error" and not pruning.own:
        with suppress(DataError):
            return f"{about} The cross-validation error of this method is {percent(_fair_error(study, pruning.model))}."
    return about


@cached
def _fair_error(study: Study, model: DecisionTree) -> float:
    return 1 - cross_validate(model, study.data.X, study.data.y).mean


def _still_there(pruning: PruningSteps, tree: Node) -> list[NodePath]:
    """The user's splits that no cut has removed or replaced."""
    nodes = (node for node in tree.nodes() if node.path in pruning.own)
    return [node.path for node in nodes if node.split == pruning.full.at(node.path).split]


def _held_out_rows(study: Study, pruning: PruningSteps, tree: Node, followed: Method | None) -> Panel:
    rows, remarks = pruning.held_out, ["A row is marked if the tree gets it wrong."]
    if followed:
        kept = "Your splits are kept. The other tests" if pruning.own else "The tests"
        remarks.append(f"{kept} were chosen without these rows, so they may differ from those in Grow.")
        if sum(each.is_own for each in followed.given) > len(pruning.own):
            remarks.append("A split of yours that no training row can use is left out.")
    listing = rows_table(rows, rows.all_rows, study.chips(pruning.model), answers=answers(tree, rows))
    return Panel(join(listing, note(" ".join(remarks))), f"The {counted(len(rows.y), 'held-out row')}", "held-out")


_MEASURES = ("Leaves", "Training error", "Held-out error")


def _cells(measures: tuple[int, float, float]) -> list[str]:
    return [f"{measures[0]:,}", percent(measures[1]), percent(measures[2])]


def _next_cut(pruning: PruningSteps, tree: Node, values: Values) -> Html:
    cut = pruning.cuts[values["step"]]
    wording, node = pruning.model.wording_of(tree), tree.at(cut.path)
    tested, answer = wording.tested(node).name, wording.answer(node)
    what = f"becomes a leaf of class {answer}" if cut.raised is None else "is replaced by its largest branch"
    before, after = (pruning.measures(each) for each in (tree, pruning.after(values["step"] + 1)))
    rows = [
        (_METHODS[values["method"]][1], number(round(cut.before, 9)), number(round(cut.after, 9))),
        *zip(_MEASURES, _cells(before), _cells(after), strict=True),
    ]
    return join(
        paragraph(f"The marked test of {tested} {what}."),
        table(["Measure", "Before", "After"], rows, [0]),
        _price(values["method"], pruning.model.rules_.criterion, cut, before[0] - after[0]),
    )


def _price(method: str, criterion: str, cut: Cut, saved: int) -> Html:
    """The setting from which a method makes this cut, which saves so many leaves."""
    if method == "cost-complexity":
        rise = " − ".join(operands([cut.after, cut.before], lambda a, b: (a - b) / saved))
        return paragraph(f"α = ({rise}) / {saved} = {number(round(cut.price, 12))}")
    if method == "min-gain":
        fall = " − ".join(operands([cut.after, cut.before], lambda a, b: a - b))
        return paragraph(f"{gain_name(criterion)} = {fall} = {number(cut.price)}, so any higher minimum stops here.")
    return Html()


def _tables(scene: Scene) -> TableChoice:
    return GROW_TABLE if AS_IN_GROW.value(scene.settings) else _OWN_TABLE


def _followed(scene: Scene) -> Method | None:
    follows = AS_IN_GROW.value(scene.settings)
    return method_in_grow(chosen_study(scene), within(GROW, scene.settings)) if follows else None


def _view(scene: Scene) -> Sheet:
    study, followed = chosen_study(scene, _tables(scene)), _followed(scene)
    return Sheet(partial(prune_frame, study, followed=followed), partial(prune_controls, study, followed=followed))


def _dot(scene: Scene, most: int | None) -> str:
    return pruned_dot(chosen_study(scene, _tables(scene)), within(KEY, scene.settings), most, _followed(scene))


TAB = Tab(
    "Prune",
    KEY,
    "A full tree also learns its rows' noise. This one grew on two thirds of the table, and the rest is held out. "
    "**Step through the cuts**: training error rises, but held-out error often falls.",
    _view,
    code=[bottom_up, reduced_error, best_cut, weakest_links, minimum_description_length, least_gains],
    inputs=lambda scene: [AS_IN_GROW, _tables(scene).control(scene)],
    files=tree_files(_dot),
    on_show=lambda scene: with_first_step(scene, KEY, _tables(scene)),
    focus=Focus(controls=(".step",)),
)
