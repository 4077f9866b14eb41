"""The model that the visitor has set up, with the training rows that it is to learn from."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from iaa_core.arrays import Ints
from iaa_core.base import Model
from iaa_core.cache import cached_for_owner
from iaa_core.catalog import BAYES
from iaa_core.controls import Checklist, Choice, Control, Slider, Switch, Values, resolve, within
from iaa_core.data.dataset import Dataset
from iaa_core.data.phrases import listed
from iaa_core.data.text import hold_free_text
from iaa_core.errors import DataError
from iaa_core.evaluation.balance import balanced_rows
from iaa_core.views.evaluation.measures import ACCURACY, OF_A_CLASS, RMSE, Measure, OfClass
from pages.evaluate.choices import positive_choice
from pages.evaluate.held_out import Scheme
from pages.evaluate.scoring import Scoring
from pages.evaluate.setup import Setup
from pages.evaluate.study import Study, as_array, whole_table
from pages.lab.rows import Training
from pages.live import budget
from pages.workspace.board_settings import BALANCE
from pages.workspace.scene import FOLDS
from pages.workspace.source import digest_of

PREFIX = "lab"
_STANDARDISE = Switch(
    "standardise", "Standardise", True, help="Rescale each column to mean 0 and sd 1, using only the training rows."
)
_FOLDS = replace(FOLDS, ahead=False)
_SMALL_TABLE = 50_000  # cells
_RARE = "Rare classes"
_BALANCE = replace(
    BALANCE, fold=_RARE, help="Give every class the same say. It is done inside each fold, to its training rows alone."
)
_MEASURE = Choice(
    "measure", "Score by", ACCURACY.key, {ACCURACY.key: "Accuracy", **OF_A_CLASS}, fold=_RARE,
    help="If one class is rare, accuracy rewards a model that ignores it. F1, recall and ROC area are for one class.",
)  # fmt: skip
UNBALANCED = {f"{PREFIX}.{_BALANCE.key}": _BALANCE.default}


@dataclass(frozen=True, eq=False)
class Trial:
    """`whole` has the chosen columns of every training row. Its `rows` are positions in the table."""

    training: Training
    whole: Study
    setup: Setup
    scheme: Scheme
    measure: Measure
    settings: Values  # all that makes this trial, by the keys under which a scene stores it

    @classmethod
    def of(cls, training: Training, settings: Values) -> Trial:
        stored = within(PREFIX, settings)
        algorithm, columns, texts = _choices(training, stored)
        whole = _study(training, columns, _BALANCE.value(stored) if training.classes else _BALANCE.default)
        setup = Setup.of(training.kind.algorithms[algorithm], whole, stored, _STANDARDISE.value(stored))
        if counted := [name for name in texts if name in whole.columns]:
            setup = setup.changed({"text": counted})
        values = resolve(_controls(training, stored, setup), stored)
        kept = {f"{PREFIX}.{key}": value for key, value in values.items()}
        return cls(training, whole, setup, Scheme(_FOLDS.value(stored)), _measure(training, values), kept)

    @cached_property
    def model(self) -> Model:
        model: Model = self.setup.model
        return model

    @cached_property
    def identity(self) -> str:
        """Equal for trials that give the same fitted model. The record of runs stores it."""
        setup = self.setup
        shown = [(c.key, setup.values[c.key]) for c in setup.controls if c.applies(setup.values)]
        rescaled = self.model.get_params().get("standardise")
        parts = self.training.digest, self.whole.columns, setup.algorithm.key, shown, rescaled, *self._balancing
        return digest_of(repr(parts).encode())

    @property
    def _balancing(self) -> list[str]:
        return [] if self.whole.balance == _BALANCE.default else [self.whole.balance]

    @property
    def summary(self) -> str:
        """The settings in words."""
        rescaled = self.model.get_params().get("standardise")
        texts = self.setup.values.get("text")
        parts = [self.setup.summary, "" if rescaled is None else "Standardised" if rescaled else "Not standardised"]
        parts += [_BALANCE.options[method] for method in self._balancing]
        return " · ".join(filter(None, [*parts, f"Words of {listed(texts)}" if texts else ""]))

    @cached_property
    def learnt(self) -> Ints:
        """The positions of the training rows that the model is given. After oversampling, some repeat."""
        return self.whole.rows_to_learn(self.model, np.arange(len(self.whole)))

    @property
    def n_learnt(self) -> int:
        return len(np.unique(self.learnt))

    @cached_property
    def scoring(self) -> Scoring:
        """Every model of these rows has the same folds."""
        study, classes = self.whole, self.training.classes
        if len(study) * len(study.columns) <= _SMALL_TABLE:
            study = replace(as_array(study), digest=f"{study.digest}/array", view=None)
        others: list[Measure] = []
        if classes:
            positive = int(positive_class(self.training).value(self.settings))
            others = [ACCURACY, *(OfClass(kind, positive, classes[positive]) for kind in OF_A_CLASS)]
        return Scoring(study, self.scheme, self.measure, others)

    @property
    def estimate(self) -> Trial | None:
        """The same trial on a sample that is soon learnt, if the table is long enough for that to help."""
        if len(self.whole) <= 2 * budget.ESTIMATE_ROWS:
            return None
        sample = self.whole.sampled(min(budget.ESTIMATE_ROWS, budget.evaluate_rows(self.whole.size, [self.model])))
        return replace(self, whole=replace(sample, in_full=False, notes=()))

    def with_setup(self, setup: Setup) -> Trial:
        changes = {f"{PREFIX}.{setup.algorithm.key}.{each.key}": setup.values[each.key] for each in setup.controls}
        return Trial.of(self.training, {**self.settings, **changes})

    def on(self, training: Training) -> Trial:
        """The same model and columns, on other rows of the table."""
        return replace(self, training=training, whole=_study(training, self.whole.columns, self.whole.balance))

    def is_sampled(self, model: Model) -> bool:
        whole = self.whole
        return whole.in_full and budget.lab_rows(whole.size, model) < len(balanced_rows(whole.labels, whole.balance))

    def notes_on_rows(self, *models: Model) -> list[str]:
        """On the columns that are left out, and on a limit to the rows of these models, or of the trial's own."""
        whole = self.whole
        heaviest = min(models or [self.model], key=lambda model: budget.lab_rows(whole.size, model))
        most = budget.lab_rows(whole.size, heaviest)
        if not self.is_sampled(heaviest):
            return list(whole.notes)
        return [
            *whole.notes,
            f"{'Some of these models' if models else 'This model'} would take too much memory or time with all "
            f"{len(whole):,} training rows, and {'learn' if models else 'learns'} from a {self.training.kind.drawn} "
            f"sample of {most:,} rows. A fold's model has the same limit, but is scored on every row of the fold.",
        ]


def inputs(training: Training, settings: Values) -> list[Control]:
    """The controls of the Train step. Those that choose the columns stay even if no model can be made."""
    stored = within(PREFIX, settings)
    try:
        trial = Trial.of(training, settings)
    except DataError:
        return [control.under(PREFIX) for control in _controls(training, stored, None)]
    ahead = is_instant(trial)
    controls = [control.under(PREFIX) for control in _controls(training, stored, trial.setup)]
    return [replace(c, ahead=ahead and c.ahead, play=False) if isinstance(c, Slider) else c for c in controls]


def positive_class(training: Training) -> Choice:
    """The test rows have no say in it."""
    return replace(positive_choice(training.y, training.classes), key=f"{PREFIX}.test.positive")


def measure_inputs(training: Training) -> list[Control]:
    return [replace(control, fold="").under(PREFIX) for control in _measure_controls(training)]


def _measure_controls(training: Training) -> list[Control]:
    if not training.classes:
        return []
    return [
        _MEASURE,
        replace(positive_class(training), key="test.positive", when={_MEASURE.key: [*OF_A_CLASS]}, fold=_RARE),
    ]


def _measure(training: Training, values: Values) -> Measure:
    if (kind := values.get(_MEASURE.key)) not in OF_A_CLASS:
        return ACCURACY if training.classes else RMSE
    positive = int(values["test.positive"])
    return OfClass(kind, positive, training.classes[positive])


def is_instant(trial: Trial) -> bool:
    return "text" not in trial.setup.values and budget.is_instant(trial.whole.size, trial.model)


def unused_text_note(trial: Trial) -> list[str]:
    """Free text is never taken as a category."""
    if not (names := trial.training.texts) or trial.setup.algorithm is BAYES:
        return []
    return [f"{hold_free_text(names)}, which this algorithm cannot use. {trial.training.kind.for_text}"]


def _controls(training: Training, stored: Values, setup: Setup | None) -> list[Control]:
    checklist, switches = _checklist(training), text_switches(training)
    columns = [*([checklist] if checklist.options else []), *switches]
    rescales = setup and "standardise" in setup.model.get_params()
    own = [*(setup.model_controls if setup else []), *([_STANDARDISE] if rescales else [])]
    algorithm = _algorithm(training)
    summary = training.kind.algorithms[algorithm.value(stored)].summary
    for_classes = [_BALANCE, *_measure_controls(training)] if training.classes else []
    return [replace(algorithm, help=summary), *columns, *own, _FOLDS, *for_classes]


def _algorithm(training: Training) -> Choice:
    """It starts on naive Bayes if that is on the menu, and there are words to count."""
    menu, has_words = training.kind.menu, set(training.features) & set(training.texts)
    return replace(menu, default=BAYES.key) if has_words and menu.allows(BAYES.key) else menu


def _checklist(training: Training) -> Checklist:
    names = [str(name) for name in training.X.columns if name not in training.texts]
    usual = [j for j, name in enumerate(names) if name in training.features]
    tip = "The columns that the model learns from. Those that the Data page sets aside start without a tick."
    return Checklist(f"columns.{_short_key(names)}", "Columns", usual, names, len(names), help=tip)


def text_switches(training: Training) -> list[Switch]:
    tip = "This column holds free text. Each of its words is used as evidence."
    when = {training.kind.menu.key: (BAYES.key,)}
    return [
        Switch(
            f"words.{_short_key([name])}", f"Count the words of {name}", name in training.features, help=tip, when=when
        )
        for name in training.texts
    ]


def _short_key(names: Sequence[str]) -> str:
    """So that the choices for one table do not pass to another."""
    return f"{zlib.crc32(repr(list(names)).encode()):08x}"


def _choices(training: Training, stored: Values) -> tuple[str, list[str], list[str]]:
    """The algorithm's key, all the chosen columns, and those of them whose words are counted."""
    algorithm, checklist = _algorithm(training).value(stored), _checklist(training)
    switches = zip(training.texts, text_switches(training), strict=True)
    texts = [name for name, switch in switches if algorithm == BAYES.key and switch.value(stored)]
    chosen = {*(checklist.options[j] for j in checklist.value(stored)), *texts}
    if not chosen and training.texts and not checklist.default:
        advice = "Switch on “Count the words”." if algorithm == BAYES.key else training.kind.for_text
        raise DataError(f"{hold_free_text(training.texts)}, and no other column is chosen. {advice}")
    if not chosen:
        raise DataError("No column is chosen. Under Train, tick at least one of the Columns.")
    return algorithm, [str(name) for name in training.X.columns if name in chosen], texts


def _study(training: Training, columns: Sequence[str], balance: str) -> Study:
    """It shares the memory of the training rows."""
    facts, kind = _facts(training, columns), training.apart.kind
    return Study(
        training.X[list(facts["columns"])],
        training.y if training.classes else np.zeros(len(training), dtype=np.intp),
        training.classes,
        rows=training.rows,
        digest=digest_of(
            repr((training.digest, facts["columns"], balance, hash(training.originals.tobytes()))).encode()
        ),
        originals=training.originals,
        numbers=None if training.classes else training.y,
        groups=training.marks if kind == "group" else None,
        times=training.marks if kind == "time" else None,
        balance=balance,
        in_full=True,
        owner=training.owner,
        **facts,
    )


@cached_for_owner
def _facts(training: Training, columns: Sequence[str]) -> dict[str, Any]:
    y = pd.Series(training.y, name=training.target)
    whole = whole_table(Dataset(training.X[list(columns)], y, task=training.kind.task), training.originals)
    return {name: getattr(whole, name) for name in ("columns", "inputs", "notes", "has_categories")}
