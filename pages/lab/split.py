"""Step 1: setting the test rows aside."""

from __future__ import annotations

from iaa_core.controls import Picked
from iaa_core.data.phrases import counted
from iaa_core.data.sampling import stratified_sample
from iaa_core.errors import DataError
from iaa_core.evaluation.split import rows_alone, split_rows
from iaa_core.views.data.summary import distribution
from iaa_core.views.exhibit import Exhibit
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chooses, join, note, paragraph, shortened, stats, table
from pages.lab import rows
from pages.lab.apart import Apart, gap_notes
from pages.lab.exhibits import exhibits_for
from pages.lab.rows import Part, Training
from pages.lessons.tab import Tab
from pages.live.stage import Sheet
from pages.workspace.scene import Scene

_MOST_COLUMNS = 200
_FEW_TEST_ROWS = 30
_COLUMN = Picked("column", "Chosen column", "")


def split_exhibit(training: Training, test: Part) -> Exhibit:
    """How many rows the two parts have, and what their targets are like."""
    targets, numbers = exhibits_for(training).split(training, test)
    shares = Html('<div class="iaa-lab-split" aria-hidden="true"><i style="flex:{}"></i><i style="flex:{}"></i></div>')
    content = join(
        stats(("Training rows", f"{len(training):,}"), ("Test rows", f"{len(test):,}")),
        shares.format(len(training), len(test)),
        targets,
    )
    return Exhibit(Panel(content, "The split", "split"), table=lambda: numbers)


def split_notes(scene: Scene, training: Training) -> list[str]:
    """On a split by a group or in time order."""
    how, notes = training.apart, gap_notes(rows.table_of(scene), training.apart)
    if how.sentences and rows.file_for_test(scene):
        return ["The test rows come from their own file, so this is true of the folds alone:", *how.sentences, *notes]
    return [*how.sentences, *notes]


def _column_panels(training: Training, picked: str) -> list[Panel]:
    """The list of the columns, and the values of the one that was picked in it."""
    names, lines = list(training.X.columns), []
    chosen = picked if picked in names else next(iter(training.features), names[0])
    for name, column in list(training.X.items())[:_MOST_COLUMNS]:
        kind = "free text" if name in training.texts else "number" if column.dtype.kind == "f" else "category"
        role = "feature" if name in training.features else "set aside"
        role = "group" if training.apart == Apart("group", str(name)) else role
        lines.append(
            [
                chooses("column", str(name), shortened(name, 30), chosen=name == chosen),
                kind,
                role,
                f"{column.isna().sum():,}",
            ]
        )
    more = [note(f"Listing {_MOST_COLUMNS} of {training.X.shape[1]:,} columns.")] * (training.X.shape[1] > len(lines))
    content = join(table(["Column", "Type", "Role", "Missing"], lines), *more)
    values = distribution(training.X[chosen], training.y, training.classes)
    return [
        Panel(content, "The columns. Press one to see its values", "columns"),
        Panel(values, f"{shortened(chosen, 30)} in the training rows", "distribution"),
    ]


def _view(scene: Scene) -> Sheet:
    training, first, file = rows.training_rows(scene), rows.table_of(scene), rows.file_for_test(scene)
    try:
        test = rows.rows_for_test(scene)
    except DataError as error:
        advice = "Choose other Test rows, or open another file."
        panel = Panel(paragraph(str(error)) + paragraph(advice), "The test rows do not fit", "mismatch")
        return Sheet(lambda values: Frame(panels=[panel, *_column_panels(training, values[_COLUMN.key])]), [_COLUMN])
    notes = [*training.giveaway_note(training.features), *split_notes(scene, training)]
    notes += [*first.dataset.notes, *test.notes]
    if file:
        try:
            rows.second_table(first, file).require(training.features)
        except DataError as error:
            notes.append(f"{error} A model that uses such a column cannot be tested on this file.")
    notes += exhibits_for(test).split_notes(test)
    if len(test) < _FEW_TEST_ROWS:
        notes.append(f"With only {counted(len(test), 'test row')}, the test score will be very uncertain.")
    panel = split_exhibit(training, test).panel
    return Sheet(
        lambda values: Frame(panels=[panel, *_column_panels(training, values[_COLUMN.key])], notes=notes), [_COLUMN]
    )


TAB = Tab(
    "1. Set test rows aside",
    "lab.split",
    "First, put some rows away. Steps 2 and 3 never see these **test rows**, so their score tells you how well the "
    "model does on new data.",
    _view,
    code=[split_rows, stratified_sample, rows_alone],
    inputs=rows.inputs,
)
