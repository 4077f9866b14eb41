"""A tree, naive Bayes and a network on the same folds, in a table that is small enough for a slide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from iaa_core.catalog import BAYES, NETWORK, TREE
from iaa_core.controls import Slider, Values
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.folds import make_folds
from iaa_core.formatting import percent
from iaa_core.jobs import Job
from iaa_core.views import palette
from iaa_core.views.evaluation.measures import Accuracy
from iaa_core.views.evaluation.scores import mean_and_sd
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, bar, styled, table
from pages.evaluate import choices
from pages.evaluate.compare import NOISE, TIMED_ROWS, Measured, comparison_of, duration_text
from pages.evaluate.comparison import Comparison
from pages.evaluate.scoring import Validation
from pages.lessons.tab import Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene

FAMILIES = (TREE, BAYES, NETWORK)
_SHOWN = Slider("shown", "Lines shown", 6, range(7))
_MEASURE = Html('<div class="iaa-evaluation-measure"><b>{}</b>{}</div>')


def measured_frame(comparison: Comparison[Measured], noise: float, values: Values) -> Frame:
    scores, found = zip(*(comparison.results.get(i, (None, None)) for i in range(len(FAMILIES))), strict=True)
    failures = {FAMILIES[i].name: why for i, why in sorted(comparison.found.items()) if isinstance(why, str)}

    def times(seconds: Callable[[Measured], float]) -> list[object]:
        longest = max((seconds(each) for each in found if each), default=1.0)
        return [_time(seconds(each), longest) if each else "–" for each in found]

    lines: dict[str, Sequence[object]] = {
        "Accuracy ± sd": list(map(_score, scores)),
        f"With {percent(noise, 0)} wrong labels": [_score(each.noisy if each else None) for each in found],
        "Time to train": times(lambda each: each.cost.training),
        f"Time for {TIMED_ROWS:,} predictions": times(lambda each: each.cost.prediction),
        "Can we read it?": [family.readable for family in FAMILIES],
        "Can it use what we know?": [family.prior_knowledge for family in FAMILIES],
    }
    rows = [
        [name, *(cells if i < values["shown"] else "?" * len(cells))] for i, (name, cells) in enumerate(lines.items())
    ]
    listing = table(["Criterion", *(family.name for family in FAMILIES)], rows)
    return Frame(
        panels=[Panel(styled("iaa-evaluation-measured", listing), name="measured")],
        notes=[f"{name}: {why}" for name, why in failures.items()],
    )


def _score(validation: Validation | None) -> object:
    if validation is None:
        return "no model"
    return _MEASURE.format(mean_and_sd(validation.mean, validation.sd), bar(validation.mean))


def _time(seconds: float, longest: float) -> Html:
    return _MEASURE.format(duration_text(seconds), bar(seconds / longest, palette.CONTRAST))


def _view(scene: Scene) -> Work:
    rows, noise = choices.chosen_study(scene), NOISE.value(scene.settings) / 100
    setups = [choices.setup_of(scene, rows, family) for family in FAMILIES]
    study = rows.within_budget(*(setup.model for setup in setups))

    def job() -> Job[Sheet]:
        comparison = yield from comparison_of(study, setups, choices.scheme(scene), noise).job()
        return Sheet(partial(measured_frame, comparison, noise), [_SHOWN])

    return Work("Training the three families", job(), choices.caption(study))


TAB = Tab(
    "Three families, measured",
    "figures.measured",
    "A tree, naive Bayes and a network are scored on the same folds. **Change the data**, and the winner may change.",
    _view,
    code=[make_folds, fit_parts, Accuracy.of],
    inputs=lambda scene: choices.inputs(scene, NOISE),
)
