"""The model that the visitor has set up, with the training rows that it is to learn from."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from iaa_core.base import Model
from iaa_core.cache import cached
from iaa_core.catalog import BAYES
from iaa_core.controls import Checklist, Choice, Control, Slider, Switch, Values, resolve, within
from iaa_core.data.dataset import Dataset
from iaa_core.data.phrases import listed
from iaa_core.data.text import hold_free_text
from iaa_core.errors import DataError
from pages.evaluate.held_out import Scheme
from pages.evaluate.setup import Setup
from pages.evaluate.study import Study, for_folds, whole_table
from pages.lab.rows import Training
from pages.live import budget
from pages.workspace.scene import FOLDS
from pages.workspace.source import digest_of

PREFIX = "lab"
_STANDARDISE = Switch(
    "standardise", "Standardise", True, help="Rescale each column to mean 0 and sd 1, using only the training rows."
)
_FOLDS = replace(FOLDS, ahead=False)


@dataclass(frozen=True, eq=False)
class Trial:
    """`whole` has the chosen columns of every training row. Its `rows` are positions in the table."""

    training: Training
    whole: Study
    setup: Setup
    scheme: Scheme
    settings: Values  # all that makes this trial, by the keys under which a scene stores it

    @classmethod
    def of(cls, training: Training, settings: Values) -> Trial:
        stored = within(PREFIX, settings)
        algorithm, columns, texts = _choices(training, stored)
        whole = _study(training, columns)
        setup = Setup.of(training.kind.algorithms[algorithm], whole, stored, _STANDARDISE.value(stored))
        if counted := [name for name in texts if name in whole.columns]:
            setup = setup.changed({"text": counted})
        values = resolve(_controls(training, stored, setup), stored)
        scheme = Scheme(_FOLDS.value(stored))
        return cls(training, whole, setup, scheme, {f"{PREFIX}.{key}": value for key, value in values.items()})

    @property
    def model(self) -> Model:
        model: Model = self.setup.model
        return model

    @cached_property
    def identity(self) -> str:
        """Equal for trials that give the same fitted model. The record of runs stores it."""
        setup = self.setup
        shown = [(c.key, setup.values[c.key]) for c in setup.controls if c.applies(setup.values)]
        rescaled = self.model.get_params().get("standardise")
        return digest_of(
            repr((self.training.digest, self.whole.columns, setup.algorithm.key, shown, rescaled)).encode()
        )

    @property
    def summary(self) -> str:
        """The settings in words."""
        rescaled = self.model.get_params().get("standardise")
        texts = self.setup.values.get("text")
        parts = [self.setup.summary, "" if rescaled is None else "Standardised" if rescaled else "Not standardised"]
        return " · ".join(filter(None, [*parts, f"Words of {listed(texts)}" if texts else ""]))

    @property
    def for_model(self) -> Study:
        """The rows that the model is trained on."""
        return _sampled(self.whole, budget.lab_rows(self.whole.size, self.model))

    def for_folds(self, *models: Model) -> Study:
        """The rows that cross-validation uses, for these models or else for the trial's own."""
        return _for_folds(self.whole).within_budget(*(models or [self.model]))

    def with_setup(self, setup: Setup) -> Trial:
        changes = {f"{PREFIX}.{setup.algorithm.key}.{each.key}": setup.values[each.key] for each in setup.controls}
        return Trial.of(self.training, {**self.settings, **changes})

    def on(self, training: Training) -> Trial:
        """The same model and columns, on other rows of the table."""
        return replace(self, training=training, whole=_study(training, self.whole.columns))

    def sampling_notes(self, for_folds: Study, *, of_model: bool = True) -> list[str]:
        """What the budget has changed."""
        notes, total = list(self.whole.notes), f"{len(self.whole):,} training rows"
        sample = f"a {self.training.kind.drawn} sample"
        if of_model and len(model := self.for_model) < len(self.whole):
            notes.append(f"To stay quick, the model is trained on {sample} of {len(model):,} of the {total}.")
        if len(for_folds) < len(self.whole):
            notes.append(f"To stay quick, cross-validation uses {sample} of {len(for_folds):,} of the {total}.")
        return notes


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


def is_instant(trial: Trial) -> bool:
    return "text" not in trial.setup.values and budget.is_instant(trial.whole.size, trial.model)


def unused_text_note(trial: Trial) -> list[str]:
    """Free text is never taken as a category."""
    if not (names := trial.training.texts) or trial.setup.algorithm is BAYES:
        return []
    return [f"{hold_free_text(names)}, which this algorithm cannot use. {trial.training.kind.for_text}"]


def _controls(training: Training, stored: Values, setup: Setup | None) -> list[Control]:
    checklist, switches = _checklist(training), _text_switches(training)
    columns = [*([checklist] if checklist.options else []), *switches]
    rescales = setup and "standardise" in setup.model.get_params()
    own = [*(setup.model_controls if setup else []), *([_STANDARDISE] if rescales else [])]
    algorithm = _algorithm(training)
    summary = training.kind.algorithms[algorithm.value(stored)].summary
    return [replace(algorithm, help=summary), *columns, *own, _FOLDS]


def _algorithm(training: Training) -> Choice:
    """It starts on naive Bayes if that is on the menu, and there are words to count."""
    menu, has_words = training.kind.menu, set(training.features) & set(training.texts)
    return replace(menu, default=BAYES.key) if has_words and menu.allows(BAYES.key) else menu


def _checklist(training: Training) -> Checklist:
    names = [str(name) for name in training.X.columns if name not in training.texts]
    usual = [j for j, name in enumerate(names) if name in training.features]
    tip = "The columns that the model learns from. Those that the Data page sets aside start without a tick."
    return Checklist(f"columns.{_short_key(names)}", "Columns", usual, names, len(names), help=tip)


def _text_switches(training: Training) -> list[Switch]:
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
    switches = zip(training.texts, _text_switches(training), strict=True)
    texts = [name for name, switch in switches if algorithm == BAYES.key and switch.value(stored)]
    chosen = {*(checklist.options[j] for j in checklist.value(stored)), *texts}
    if not chosen and training.texts and not checklist.default:
        advice = "Switch on “Count the words”." if algorithm == BAYES.key else training.kind.for_text
        raise DataError(f"{hold_free_text(training.texts)}, and no other column is chosen. {advice}")
    if not chosen:
        raise DataError("No column is chosen. Under Train, tick at least one of the Columns.")
    return algorithm, [str(name) for name in training.X.columns if name in chosen], texts


@cached
def _study(training: Training, columns: Sequence[str]) -> Study:
    y = pd.Series(training.y, name=training.target)
    whole = whole_table(Dataset(training.X[list(columns)], y, task=training.kind.task), training.originals)
    digest = digest_of(repr((training.digest, whole.digest)).encode())
    return replace(whole, classes=training.classes, rows=training.rows, digest=digest)


@cached
def _for_folds(whole: Study) -> Study:
    study = for_folds(whole)
    return replace(study, digest=f"{study.digest}/folds", view=None)


_sampled = cached(Study.sampled)
