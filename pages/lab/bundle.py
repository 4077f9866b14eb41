"""The files of a finished lab: the report, each table and diagram on its own, and one ZIP of everything."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import pandas as pd

from iaa_core.data.writing import table_csv
from iaa_core.views.exhibit import Exhibit, Section
from pages.lab import notebook
from pages.lab.exhibits import exhibits_for
from pages.lab.fitting import Tested
from pages.lab.notebook_plan import plan_of
from pages.lab.report import report
from pages.lab.take_away import Finished
from pages.workspace.conclusions import Conclusions


class SingleFile(NamedTuple):
    label: str
    name: str
    content: Callable[[], str | bytes]


def report_of(lab: Finished, written: Conclusions) -> bytes:
    conclusions = [Section("Conclusions", [written.text], [])] if written.text else []
    return report(f"Lab report: {lab.table_name}", [*lab.sections, *conclusions], written.author)


def predictions_csv(tested: Tested) -> bytes:
    """Each test row with its place in its table, its true answer and the model's."""
    test, trial = tested.test, tested.scored.trial
    answers = pd.DataFrame(exhibits_for(test).answer_columns(trial, tested.answers))
    truth = pd.Series(test.answers, name=trial.training.target)
    return table_csv(pd.concat([pd.Series(test.rows + 1, name="Row"), test.X, truth, answers], axis=1))


def single_files(lab: Finished) -> list[SingleFile]:
    files = [
        SingleFile("The test rows' predictions (CSV)", "test predictions.csv", partial(predictions_csv, lab.tested))
    ]
    for exhibit in lab.exhibits:
        title, name = exhibit.panel.title, exhibit.panel.name
        if exhibit.table:
            files.append(SingleFile(f"{title} (CSV)", f"{name}.csv", partial(_csv, exhibit)))
        if exhibit.svg:
            files.append(SingleFile(f"{title} (SVG)", f"{name}.svg", exhibit.svg))
    return files


def notebook_files(plan: notebook.Plan) -> dict[str, str | bytes]:
    return {"notebook.ipynb": notebook.notebook(plan), **notebook.files(plan)}


def everything(lab: Finished, written: Conclusions) -> bytes:
    def files() -> Iterator[tuple[str, str | bytes]]:
        """Each is made when its turn comes, to spare memory."""
        yield "report.html", report_of(lab, written)
        yield from notebook_files(plan_of(lab)).items()
        yield from ((f"results/{file.name}", file.content()) for file in single_files(lab))

    return zipped(files())


def zipped(files: Iterable[tuple[str, str | bytes]]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return packed.getvalue()


def _csv(exhibit: Exhibit) -> bytes:
    assert exhibit.table is not None
    return table_csv(exhibit.table())
