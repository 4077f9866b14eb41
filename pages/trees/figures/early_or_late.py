"""Pre-pruning beside post-pruning, on the same points."""

from __future__ import annotations

from iaa_core.controls import Choice, Control, Slider, Values
from iaa_core.data.generators import generate
from iaa_core.formatting import percent
from iaa_core.trees.decision_tree import PlainTree
from iaa_core.trees.induction import grow, merits
from iaa_core.trees.pruning.cost_complexity import cost_complexity
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.thumbnails import thumbnail
from iaa_core.views.trees.regions import tiles
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_ROWS, _NEW_ROWS, _NOISE = 200, 2000, 0.35
CONTROLS: list[Control] = [
    Choice("shape", "Data", "moons", {"moons": "Moons", "xor": "XOR"}),
    Slider("min_gain", "Minimum gain", 0.05, (0.0, 0.01, 0.02, 0.05, 0.1, 0.2)),
    Slider("alpha", "Price of a leaf, α", 0.015, (0.0, 0.005, 0.01, 0.015, 0.03, 0.1)),
]


def pruning_frame(values: Values) -> Frame:
    points, new = generate(values["shape"], _ROWS, _NOISE, 3), generate(values["shape"], _NEW_ROWS, _NOISE, 100)
    models = {
        "full": ("Not pruned", PlainTree()),
        "early": ("Pre-pruned", PlainTree(min_gain=values["min_gain"])),
        "late": ("Post-pruned", PlainTree(ccp_alpha=values["alpha"])),
    }
    panels = []
    for name, (title, model) in models.items():
        leaves = model.fit(points.xy, points.labels).n_leaves_
        right = f"{percent(model.score(new.xy, new.labels))} of new points right"
        picture = thumbnail(points, tiles(model.flat_, model.classes_), caption=right)
        panels.append(Panel(picture, f"{title}: {leaves} {'leaf' if leaves == 1 else 'leaves'}", name))
    return Frame(panels=panels)


TAB = Tab(
    "Pre-pruning and post-pruning",
    "figures.early-or-late",
    "One tree stops growing when a test gains too little. The other grows fully and is then cut back. **Try XOR.**",
    Sheet(pruning_frame, CONTROLS),
    code=[grow, merits, cost_complexity],
)
