"""Step 5: the class of a typed record, with the reason for it, or of every row of a file."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from iaa_core.arrays import Floats
from iaa_core.base import Classifier
from iaa_core.cache import cached
from iaa_core.catalog import algorithm_of
from iaa_core.controls import Choice, Control
from iaa_core.data.dataset import Dataset
from iaa_core.data.phrases import counted, quoted
from iaa_core.data.writing import table_csv
from iaa_core.evaluation.curves import confidence, gives_probabilities
from iaa_core.formatting import percent
from iaa_core.jobs import Job
from iaa_core.views import palette
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import bar, chip, join, note, shortened, stats, styled, table
from iaa_core.views.models import Training as Learnt
from pages.evaluate.study import Study
from pages.lab import rows
from pages.lab.fitting import Answers, Trained, answer, train
from pages.lab.training import caption, chosen_trial
from pages.lessons.records import RecordForm
from pages.lessons.tab import Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable

TYPED = "typed"
_MOST_ROWS, _MOST_COLUMNS, _MOST_CLASSES = 60, 12, 8


@dataclass(frozen=True, eq=False)
class Predictions:
    """`given` holds the rows as they were typed, or as their file has them."""

    name: str
    given: pd.DataFrame
    trained: Trained
    answers: Answers
    decimal: str = "."  # the mark with which `given` writes its numbers

    def numbers(self) -> pd.DataFrame:
        """The rows, then the predicted class, then each class's probability if the model gives one."""
        classes, target = self.trained.study.classes, self.trained.trial.training.target
        added = {f"predicted {target}": np.array(classes, dtype=object)[self.answers.labels]}
        if gives_probabilities(self.trained.model):
            added |= {f"P({name})": self.answers.confidence[:, k] for k, name in enumerate(classes)}
        return pd.concat([self.given, pd.DataFrame(added)], axis=1)

    def csv(self) -> bytes:
        return table_csv(self.numbers(), self.decimal)


@cached
def _as_table(study: Study) -> Dataset:
    table = Dataset(pd.DataFrame(study.X), pd.Series(study.labels))
    vars(table)["digest"] = study.digest  # it names the same rows, and is costly to work out again
    return table


_FORM = RecordForm("lab", rows.TABLE, lambda scene: _as_table(chosen_trial(scene).whole), free_text=True)


def _source(scene: Scene) -> Choice:
    tip = "To classify a file, open it with the button above."
    return Choice(
        rows.NEW_KEY, "Classify", TYPED, {TYPED: "A record that I type", **rows.other_tables(scene)}, help=tip
    )


def _verdict(trained: Trained, label: int, shares: Floats) -> Panel:
    classes = trained.study.classes
    parts = [stats((f"Predicted {shortened(trained.trial.training.target, 30)}", chip(label, classes[label])))]
    if gives_probabilities(trained.model):
        likeliest = np.argsort(-shares, kind="stable")[:_MOST_CLASSES]
        lines = [[chip(k, classes[k]), percent(shares[k]), bar(shares[k], palette.colour(k))] for k in likeliest]
        parts.append(table(["Class", "Probability", ""], lines))
    else:
        parts.append(note("This model gives a class, but no probability."))
    return Panel(join(*parts), name="prediction")


def _typed(scene: Scene, trained: Trained) -> Job[Sheet]:
    whole, study = trained.trial.whole, trained.study
    typed = _FORM.read(_as_table(whole), scene.settings)
    kinds = pd.DataFrame(whole.X).dtypes
    record = pd.DataFrame(
        {
            name: pd.Series([typed.values.get(j)], dtype=float if kinds[name].kind == "f" else object)
            for j, name in enumerate(whole.columns)
        }
    )
    answers = yield from answer(trained, record)
    learnt = Learnt(pd.DataFrame(study.X), study.labels, study.rows)
    panels = [_verdict(trained, int(answers.labels[0]), answers.confidence[0])]
    reasons = algorithm_of(trained.model).table_view.of_record(trained.model, study.classes, record, learnt)
    frame = Frame(panels=[*panels, *reasons], notes=_notes(trained))
    result = None if typed.hints else Predictions("record", record, trained, answers)
    return Sheet(lambda values: typed.with_hints(frame), result=result)


def _of_file(first: OwnTable, file: OwnTable, trained: Trained) -> Job[Sheet]:
    second, classes = rows.second_table(first, file), trained.study.classes
    second.require(trained.study.columns)
    answers = yield from answer(trained, second.frame)
    given = second.given
    counts, probable = np.bincount(answers.labels, minlength=len(classes)), gives_probabilities(trained.model)
    shares = [
        [chip(k, name), f"{counts[k]:,}", bar(counts[k] / counts.max(), palette.colour(k))]
        for k, name in enumerate(classes)
    ]
    start = given.iloc[:_MOST_ROWS, :_MOST_COLUMNS]
    lines = [
        [i + 1, chip(label, classes[label]), *([percent(answers.confidence[i, label])] if probable else []), *cells]
        for i, (label, cells) in enumerate(zip(answers.labels, start.to_numpy(), strict=False))
    ]
    listing = table(["Row", "Predicted", *(["Probability"] if probable else []), *start.columns], lines)
    if start.shape != given.shape:
        listing += note("This is only the start of the table. The download has every row and column.")
    notes = [*second.notes, *_notes(trained)]
    if len(blank := np.flatnonzero(second.frame[list(trained.study.columns)].isna().all(axis=1))):
        row = f"{blank[0] + 1:,}"
        which = f"Row {row} has" if len(blank) == 1 else f"{len(blank):,} rows, from row {row} on, have"
        notes.append(
            f"{which} no value that the model uses. Such a row gets the class for a row of which nothing is known."
        )
    if first.reading.target in second.frame and second.frame[first.reading.target].count():
        notes.append(
            f"The file's own {quoted(first.reading.target)} is not used. To score it, make it the test rows in step 1."
        )
    panels = [
        Panel(table(["Predicted", "Rows", ""], shares), f"{counted(len(given), 'row')} of {file.name}", "prediction"),
        Panel(styled("iaa-evaluate-rows", listing), name="rows"),
    ]
    return Sheet(
        lambda values: Frame(panels=panels, notes=notes),
        result=Predictions(file.name, given, trained, answers, second.decimal),
    )


def _notes(trained: Trained) -> list[str]:
    return [*trained.trial.sampling_notes(trained.trial.whole), *trained.model.notes_]


def _inputs(scene: Scene) -> list[Control]:
    source = _source(scene)
    return [source, *(_FORM.fields(scene) if source.value(scene.settings) == TYPED else [])]


def _view(scene: Scene) -> Work:
    trial, file = chosen_trial(scene), scene.workspace.tables.get(_source(scene).value(scene.settings))

    def job() -> Job[Sheet]:
        yield 0.0
        trained = train(trial)
        return (yield from _of_file(rows.table_of(scene), file, trained) if file else _typed(scene, trained))

    return Work("Predicting", job(), caption(scene, trial))


TAB = Tab(
    "5. Predict",
    "lab.predict",
    "Use the model on new data. **Type a record** and press Enter to see its class and the reason. Or open a file "
    "of rows that have no class yet.",
    _view,
    code=[Classifier.predict, confidence],
    inputs=_inputs,
)
