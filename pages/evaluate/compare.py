"""Compare: every algorithm on the same folds: its score, what it costs, and how it stands up to wrong labels."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from iaa_core.base import Classifier
from iaa_core.cache import cached
from iaa_core.catalog import ALGORITHMS, Algorithm, algorithm_of
from iaa_core.controls import Slider
from iaa_core.data.phrases import counted
from iaa_core.errors import DataError, FitError
from iaa_core.evaluation.cross_validation import fit_parts, predict_fold
from iaa_core.evaluation.results import CrossValidation
from iaa_core.evaluation.rows import take
from iaa_core.formatting import number, percent, significant
from iaa_core.jobs import Job, each, part_of
from iaa_core.views.evaluation.scores import mean_and_sd, unbroken
from iaa_core.views.frame import Areas, Frame, Panel, Tiles
from iaa_core.views.markup import Html, join, note, table
from iaa_core.views.thumbnails import gallery, thumbnail
from pages.evaluate import choices
from pages.evaluate.held_out import NO_PICTURE, THUMBNAIL, Scheme, boundary, hold_out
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


@dataclass(frozen=True)
class Measured:
    clean: CrossValidation
    noisy: CrossValidation | None  # None if training failed on the wrong labels alone
    cost: Cost
    regions: Tiles | Areas | None


def compare(
    study: Study, setups: Sequence[Setup], scheme: Scheme, noise: float, found: dict[int, Measured | str] | None = None
) -> Job[list[Measured | str]]:
    """For each setup, its measurements or the reason why it has none. Each is put in `found`, the quick ones first."""
    results = {} if found is None else found

    def one(i: int) -> Job[None]:
        results[i] = yield from measure(study, setups[i].model, scheme, noise)

    yield from each(sorted(range(len(setups)), key=lambda i: budget.is_costly(study.size, setups[i].model)), one)
    return [results[i] for i in range(len(setups))]


def model_size(model: Classifier) -> str:
    return counted(*algorithm_of(model).effort.stored(model))


def measure(study: Study, model: Classifier, scheme: Scheme, noise: float) -> Job[Measured | str]:
    try:
        clean, noisy = (yield from part_of(hold_out(study, model, scheme), 0.0, 0.5)).validation, None
        with suppress(DataError, FitError):
            noisy = (yield from part_of(hold_out(study, model, scheme, noise), 0.5, 1.0)).validation
        return Measured(clean, noisy, _cost(study, model), boundary(study, model, size=THUMBNAIL))
    except (DataError, FitError) as error:
        return str(error)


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
    study: Study, setups: Sequence[Setup], results: Sequence[Measured | str | None], noise: float
) -> Frame:
    """A result that is None is still to come."""
    pictures, rows, notes = [], [], []
    scored = {i: result.clean for i, result in enumerate(results) if isinstance(result, Measured)}
    shared = next(iter(scored.values())).folds.notes if scored else []
    for setup, result in zip(setups, results, strict=True):
        algorithm = setup.algorithm
        assert isinstance(algorithm, Algorithm)
        if result is None:
            figures = [*"……………"]
        elif isinstance(result, str):
            figures = ["no model", *"––––"]
            notes.append(f"{algorithm.name}: {result}")
        else:
            figures = [
                mean_and_sd(result.clean.mean, result.clean.sd),
                percent(result.noisy.mean) if result.noisy else "no model",
                duration_text(result.cost.training),
                duration_text(result.cost.prediction),
                result.cost.size,
            ]
            notes += [f"{algorithm.name}: {remark}" for remark in result.clean.notes if remark not in shared][:1]
        name = Html('<span title="{}">{}</span>').format(setup.summary, algorithm.name)
        rows.append([name, *map(unbroken, figures), algorithm.prior_knowledge, algorithm.readable])
        if study.points is not None:
            regions = result.regions if isinstance(result, Measured) else None
            pictures.append(thumbnail(study.points, regions, caption=algorithm.name))
    top = max((validation.mean for validation in scored.values()), default=0.0)
    with_noise = f"{percent(noise, 0)} wrong labels"
    header = ["Algorithm", "Score ± sd", with_noise, "Training", f"Predicting {TIMED_ROWS:,} rows", "Size"]
    leaders = [i for i, validation in scored.items() if validation.mean > top - 1e-9 and None not in results]
    summary = table([*header, "Prior knowledge", "Can be read"], rows, leaders)
    content = join(gallery(pictures, 6.5), summary) if pictures else join(summary, note(NO_PICTURE))
    return Frame(panels=[Panel(content, name="comparison")], notes=[*shared, *notes])


def duration_text(seconds: float) -> str:
    return f"{number(significant(1000 * seconds, 2))} ms"


def _view(scene: Scene) -> Work:
    rows, noise = choices.chosen_study(scene), NOISE.value(scene.settings) / 100
    setups = [choices.setup_of(scene, rows, algorithm) for algorithm in ALGORITHMS.values()]
    study = rows.within_budget(*(setup.model for setup in setups))

    found: dict[int, Measured | str] = {}

    def so_far() -> Frame | None:
        return comparison_frame(study, setups, [found.get(i) for i in range(len(setups))], noise) if found else None

    def job() -> Job[Sheet]:
        results = yield from compare(study, setups, choices.scheme(scene), noise, found)
        return Sheet(lambda values: comparison_frame(study, setups, results, noise))

    return Work("Training every algorithm", job(), choices.caption(study, "each algorithm's parameters"), so_far=so_far)


TAB = Tab(
    "Compare",
    "evaluate.compare",
    "Every algorithm on the **same folds**, then again with some training labels made wrong. Scores within about one "
    "sd of each other may differ only by chance, and the winner changes with the data.",
    _view,
    code=[fit_parts, predict_fold, CrossValidation.of],
    inputs=lambda scene: choices.inputs(scene, NOISE),
)
