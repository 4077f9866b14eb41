"""Reduced-error pruning on a tree that is small enough to see whole."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.controls import Control, Slider, Values
from iaa_core.data.generators import generate
from iaa_core.trees.pruning.cuts import after_cuts, bottom_up
from iaa_core.trees.pruning.reduced_error import hold_out_a_third, reduced_error
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import join, stats, styled
from iaa_core.views.trees.diagram import Diagram
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.trees.chosen_tree import captioned
from pages.trees.common import FOLDED
from pages.trees.prune import PruningSteps, pruning_steps
from pages.trees.study import study_of

_POINTS = generate("moons", 60, 0.5, 20)
_NOISY = replace(_POINTS, xy=_POINTS.xy.round(1)).as_dataset()  # for short thresholds


def _pruning() -> PruningSteps:
    return pruning_steps(study_of(_NOISY), {"method": "reduced-error"})[0]


def _controls(stored: Values) -> list[Control]:
    return [Slider("cuts", "Cuts made", 0, range(len(_pruning().cuts) + 1), play=True), FOLDED]


def bottom_up_frame(values: Values) -> Frame:
    pruning = _pruning()
    tree, lit, remark = pruning.after(values["cuts"]), {}, "Any further cut would add held-out errors, so we stop."
    if coming := pruning.cuts[values["cuts"] :]:
        cut = coming[0]
        lit = {cut.path: "next cut"}
        remark = f"Held-out errors at the marked node: {cut.before:.0f} now, and {cut.after:.0f} as a leaf."
    leaves, *rates = pruning.measures(tree)
    sizes = len(pruning.model.table_.y), len(pruning.held_out.y)
    training, held_out = (f"{round(rate * n)} of {n}" for rate, n in zip(rates, sizes, strict=True))
    figures = stats(("Leaves", leaves), ("Training errors", training), ("Held-out errors", held_out))
    diagram = Diagram(pruning.model.wording_of(tree), "", folded=values["folded"], lit=lit).svg()
    card = styled("iaa-trees-record", figures)
    return Frame(panels=[Panel(join(card, captioned(diagram, remark)))])


TAB = Tab(
    "Pruning from the bottom up",
    "figures.bottom-up",
    "A subtree becomes a leaf if the leaf does as well on the held-out rows. **Step through the cuts.**",
    Sheet(bottom_up_frame, _controls),
    code=[hold_out_a_third, reduced_error, bottom_up, after_cuts],
)
