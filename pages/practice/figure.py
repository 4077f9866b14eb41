"""A Practice problem and its worked solution, for a class to solve together."""

from __future__ import annotations

import re
from contextlib import suppress

from iaa_core.controls import Button
from iaa_core.errors import DataError
from iaa_core.practice.choosing import seed_to_deal
from iaa_core.practice.kinds import KINDS, checked_kind, checked_seed, make_problem
from iaa_core.practice.problem import worked_answer
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, join
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.workspace.scene import Scene

KIND, SEED = "practice.problem.kind", "practice.problem.seed"
_LINES_BESIDE_THE_QUESTION = 10


def has_long_solution(scene: Scene) -> bool:
    """Such a solution needs a whole slide. It is then set in two columns."""
    solution = make_problem(*_chosen(scene)).solution()
    return len(re.findall('<p|<li|<tr|<svg|"iaa-formula"', solution)) > _LINES_BESIDE_THE_QUESTION


def _chosen(scene: Scene) -> tuple[str, int]:
    kind = next(iter(KINDS))
    with suppress(DataError):
        kind = checked_kind(scene.settings.get(KIND, kind))
        return kind, checked_seed(scene.settings.get(SEED))
    return kind, seed_to_deal(kind, 1)


def _view(scene: Scene) -> Sheet:
    kind, seed = _chosen(scene)
    problem = make_problem(kind, seed)
    asked = Html("<ol>{}</ol>").format(join(*(Html("<li>{}</li>").format(part.label) for part in problem.parts())))
    panels = [
        Panel(problem.question(), name="question"),
        Panel(asked, "Find", "parts"),
        Panel(worked_answer(problem), "The solution", "solution"),
    ]
    another = Button("another", "Another problem", sets={SEED: seed_to_deal(kind, seed + 1)})
    return Sheet(lambda values: Frame(panels=panels), [another])


TAB = Tab(
    "A practice problem",
    "figures.practice",
    "Solve it first. Then read the solution.",
    _view,
    code=[make_problem],
    asks=lambda scene: make_problem(*_chosen(scene)).parts(),
)
