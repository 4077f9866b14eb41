"""Step 5: the prediction for a typed record, with the reason for it, or for every row of a file."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from iaa_core.base import Classifier
from iaa_core.catalog import method_of
from iaa_core.controls import Choice, Control
from iaa_core.data.dataset import Dataset
from iaa_core.data.phrases import counted, quoted
from iaa_core.data.writing import table_csv
from iaa_core.evaluation.curves import confidence
from iaa_core.jobs import Job
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import note, styled, table
from iaa_core.views.models import Training as Learnt
from pages.evaluate.answers import Answers, answer
from pages.evaluate.study import Study
from pages.lab import rows
from pages.lab.exhibits import exhibits_for
from pages.lab.fitting import predict, train
from pages.lab.training import caption, chosen_trial, working
from pages.lab.trial import Trial
from pages.lessons.records import RecordForm
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable

TYPED = "typed"
_MOST_ROWS, _MOST_COLUMNS = 60, 12
_LEARNS_FROM = Choice(
    "lab.predict.rows", "Learn from", "training", {"training": "Training rows", "all": "All rows"},
    help="Once a model has been tested, it is usual to train it again on every row, with the same settings.",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Predictions:
    """`given` holds the rows as they were typed, or as their file has them."""

    name: str
    given: pd.DataFrame
    trial: Trial
    answers: Answers
    decimal: str = "."  # the mark with which `given` writes its numbers

    def numbers(self) -> pd.DataFrame:
        """The rows, and then the answers."""
        added = exhibits_for(self.trial.training).answer_columns(self.trial, self.answers)
        return pd.concat([self.given, pd.DataFrame(added)], axis=1)

    def csv(self) -> bytes:
        return table_csv(self.numbers(), self.decimal)


def _as_table(study: Study) -> Dataset:
    table = Dataset(pd.DataFrame(study.X), pd.Series(study.labels))
    vars(table)["digest"] = study.digest  # it names the same rows, and is costly to work out again
    return table


_FORM = RecordForm("lab", rows.TABLE, lambda scene: _as_table(chosen_trial(scene).whole), free_text=True)


def _source(scene: Scene) -> Choice:
    tip = "To predict the rows of a file, open it with the button above."
    return Choice(rows.NEW_KEY, "Predict", TYPED, {TYPED: "A record that I type", **rows.other_tables(scene)}, help=tip)


def _typed(scene: Scene, trial: Trial, notes: list[str]) -> Job[Sheet]:
    whole, study, model = chosen_trial(scene).whole, trial.whole, (yield from train(trial))
    typed = _FORM.read(_as_table(whole), scene.settings)
    kinds = pd.DataFrame(whole.X).dtypes
    record = pd.DataFrame(
        {
            name: pd.Series([typed.values.get(j)], dtype=float if kinds[name].kind == "f" else object)
            for j, name in enumerate(whole.columns)
        }
    )
    answers, at = (yield from answer(study, model, record)), trial.learnt
    learnt = Learnt(pd.DataFrame(study.X).take(at).reset_index(drop=True), study.y[at], study.rows[at])
    verdict = Panel(exhibits_for(trial.training).verdict(trial, answers), name="prediction")
    reasons = method_of(model).table_view.of_record(model, study.classes, record, learnt)
    frame = Frame(panels=[verdict, *reasons], notes=[*notes, *model.notes_])
    result = None if typed.hints else Predictions("record", record, trial, answers)
    return Sheet(lambda values: typed.with_hints(frame), result=result)


def _of_file(first: OwnTable, file: OwnTable, trial: Trial, about_model: list[str]) -> Job[Sheet]:
    second, training = rows.second_table(first, file), trial.training
    second.require(trial.whole.columns)
    answers, remarks = yield from predict(trial, second.frame, file.owner)
    given, exhibits = second.given, exhibits_for(training)
    start = given.iloc[:_MOST_ROWS, :_MOST_COLUMNS]
    said = exhibits.answer_cells(trial, Answers(*(part[:_MOST_ROWS] for part in answers)))
    lines = [[i + 1, *(column[i] for column in said.values()), *cells] for i, cells in enumerate(start.to_numpy())]
    listing = table(["Row", *said, *start.columns], lines)
    if start.shape != given.shape:
        listing += note("This is only the start of the table. The download has every row and column.")
    notes = [*second.notes, *about_model, *remarks]
    if len(blank := np.flatnonzero(second.frame[list(trial.whole.columns)].isna().all(axis=1))):
        row = f"{blank[0] + 1:,}"
        which = f"Row {row} has" if len(blank) == 1 else f"{len(blank):,} rows, from row {row} on, have"
        notes.append(
            f"{which} no value that the model uses. Such a row gets the answer for a row of which nothing is known."
        )
    if first.reading.target in second.frame and second.frame[first.reading.target].count():
        notes.append(
            f"The file's own {quoted(first.reading.target)} is not used. To score it, make it the test rows in step 1."
        )
    panels = [
        Panel(exhibits.overview(trial, answers), f"{counted(len(given), 'row')} of {file.name}", "prediction"),
        Panel(styled("iaa-evaluate-rows", listing), name="rows"),
    ]
    return Sheet(
        lambda values: Frame(panels=panels, notes=notes),
        result=Predictions(file.name, given, trial, answers, second.decimal),
    )


def _inputs(scene: Scene) -> list[Control]:
    source = _source(scene)
    learns_from = [] if rows.file_for_test(scene) else [_LEARNS_FROM]  # the table has no test rows to add
    return [source, *learns_from, *(_FORM.fields(scene) if source.value(scene.settings) == TYPED else [])]


def _final_trial(scene: Scene) -> tuple[Trial, list[str]]:
    """The trial whose model predicts. No other step ever sees the one of all the rows."""
    trial = chosen_trial(scene)
    if rows.file_for_test(scene) or _LEARNS_FROM.value(scene.settings) != "all":
        return trial, []
    every = rows.every_row(scene)
    return trial.on(every), [
        f"This model's training rows are all {len(every):,} rows of the table, including the test rows. Step 4 tests "
        f"another model, which has the same settings but only {counted(len(trial.whole), 'training row')}."
    ]


def _view(scene: Scene) -> Work:
    (trial, said), file = _final_trial(scene), scene.workspace.tables.get(_source(scene).value(scene.settings))
    notes = [*said, *trial.notes_on_rows()]
    job = _of_file(rows.table_of(scene), file, trial, notes) if file else _typed(scene, trial, notes)
    return working("Predicting", job, caption(scene, trial))


TAB = Tab(
    "5. Predict",
    "lab.predict",
    "Use the model on new data. **Type a record** and press Enter to see the prediction and the reason for it. Or "
    "open a file of rows to predict.",
    _view,
    code=[Classifier.class_scores, confidence],
    inputs=_inputs,
    focus=Focus(controls=("lab.record.*",)),
)
