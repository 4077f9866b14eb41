"""Compare: every algorithm on the same folds: its score, what it costs, and how it stands up to wrong labels."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from iaa_core.base import Classifier
from iaa_core.cache import cached
from iaa_core.catalog import ALGORITHMS, Algorithm, algorithm_of
from iaa_core.controls import Slider
from iaa_core.data.phrases import counted
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.folds import make_folds
from iaa_core.evaluation.rows import take
from iaa_core.formatting import number, percent, significant
from iaa_core.jobs import Job, part_of
from iaa_core.views.evaluation.measures import ACCURACY, Accuracy
from iaa_core.views.evaluation.scores import unbroken
from iaa_core.views.frame import Areas, Frame, Panel, Tiles
from iaa_core.views.markup import Html, note
from iaa_core.views.thumbnails import gallery, thumbnail
from pages.evaluate import choices
from pages.evaluate.comparison import Comparison, Entrant
from pages.evaluate.held_out import NO_PICTURE, THUMBNAIL, Scheme, boundary, folds_of
from pages.evaluate.scoring import Scoring, Validation
from pages.evaluate.setup import Setup
from pages.evaluate.study import Study
from pages.lessons.tab import Tab
from pages.live import budget
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene

T = TypeVar("T")

_PERCENTS = (10, 20, 30, 40)
NOISE = Slider(
    "evaluate.compare.noise", "Wrong labels", 20, _PERCENTS, names={n: f"{n}%" for n in _PERCENTS}, ahead=False
)
TIMED_ROWS = 1_000
_SHORTEST_TIMING = 0.02  # seconds; longer than one tick of the processor clock on Windows


class Cost(NamedTuple):
    """Processor seconds to train on every row and to predict `TIMED_ROWS` rows, and what the model holds."""

    training: float
    prediction: float
    size: str


class Measured(NamedTuple):
    """All but a model's own scores."""

    noisy: Validation | None  # None if training failed on the wrong labels alone
    cost: Cost
    regions: Tiles | Areas | None


def comparison_of(study: Study, setups: Sequence[Setup], scheme: Scheme, noise: float) -> Comparison[Measured]:
    def entrant(setup: Setup) -> Entrant[Measured]:
        name, model = setup.algorithm.name, setup.model
        title = Html('<span title="{}">{}</span>').format(setup.summary, name)
        return Entrant(name, title, partial(measure, study, model, scheme, noise), budget.is_costly(study.size, model))

    return Comparison(list(map(entrant, setups)), ACCURACY)


def model_size(model: Classifier) -> str:
    return counted(*algorithm_of(model).effort.stored(model))


def measure(study: Study, model: Classifier, scheme: Scheme, noise: float) -> Job[tuple[Validation, Measured]]:
    clean, noisy = (yield from part_of(Scoring(study, scheme, ACCURACY).validate(model), 0.0, 0.5)), None
    with suppress(DataError, FitError):
        noisy = yield from part_of(Scoring(study, scheme, ACCURACY, noise=noise).validate(model), 0.5, 1.0)
    return clean, Measured(noisy, _cost(study, model), boundary(study, model, size=THUMBNAIL))


@cached
def _cost(study: Study, model: Classifier) -> Cost:
    """Training is timed through `fit_batch`, which is each model's quickest way."""
    model, queries = budget.limited(model, study.size), take(study.X, np.arange(TIMED_ROWS) % len(study))
    training, (fitted,) = _timed(lambda: model.fit_batch([(study.X, study.labels)]))
    prediction, _ = _timed(lambda: fitted.predict(queries))
    return Cost(training, prediction, model_size(fitted))


def _timed(work: Callable[[], T]) -> tuple[float, T]:
    """This thread's processor time for one call, which other visitors' work does not add to, and the call's result."""
    start = time.thread_time()
    result, calls = work(), 1
    while (spent := time.thread_time() - start) < _SHORTEST_TIMING:
        work()
        calls += 1
    return spent / calls, result


def comparison_frame(
    study: Study, setups: Sequence[Setup], scheme: Scheme, comparison: Comparison[Measured], noise: float
) -> Frame:
    """The comparison may still be under way."""

    def cells(i: int, found: Measured | None) -> list[object]:
        algorithm, figures = setups[i].algorithm, [*("–" if i in comparison.found else "…") * 4]
        assert isinstance(algorithm, Algorithm)
        if found:
            noisy, cost = percent(found.noisy.mean) if found.noisy else "no model", found.cost
            figures = [noisy, duration_text(cost.training), duration_text(cost.prediction), cost.size]
        return [*map(unbroken, figures), algorithm.prior_knowledge, algorithm.readable]

    header = [f"{percent(noise, 0)} wrong labels", "Training", f"Predicting {TIMED_ROWS:,} rows", "Size"]
    content = comparison.table("Algorithm", [*header, "Prior knowledge", "Can be read"], cells)
    if (points := study.points) is None:
        content += note(NO_PICTURE)
    else:
        regions = {i: found.regions for i, (_, found) in comparison.results.items()}
        pictures = [thumbnail(points, regions.get(i), caption=each.name) for i, each in enumerate(comparison.entrants)]
        content = gallery(pictures, 5.7) + content
    shared = folds_of(study, scheme).notes if comparison.results else []
    return Frame(panels=[Panel(content, name="comparison")], notes=[*shared, *comparison.notes])


def duration_text(seconds: float) -> str:
    return f"{number(significant(1000 * seconds, 2))} ms"


def _view(scene: Scene) -> Work:
    rows, noise = choices.chosen_study(scene), NOISE.value(scene.settings) / 100
    setups = [choices.setup_of(scene, rows, algorithm) for algorithm in ALGORITHMS.values()]
    study = rows.within_budget(*(setup.model for setup in setups))
    comparison = comparison_of(study, setups, choices.scheme(scene), noise)
    frame = partial(comparison_frame, study, setups, choices.scheme(scene), comparison, noise)

    def so_far() -> Frame | None:
        return frame() if comparison.found else None

    def job() -> Job[Sheet]:
        yield from comparison.job()
        return Sheet(lambda values: frame())

    return Work("Training every algorithm", job(), choices.caption(study, "each algorithm's parameters"), so_far=so_far)


TAB = Tab(
    "Compare",
    "evaluate.compare",
    "Every algorithm on the **same folds**, then again with some training labels made wrong. Scores within about one "
    "sd of each other may differ only by chance, and the winner changes with the data.",
    _view,
    code=[make_folds, fit_parts, Accuracy.of],
    inputs=lambda scene: choices.inputs(scene, NOISE),
)
