"""Count: the tables that naive Bayes learns, and the rows behind any one cell."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from iaa_core.arrays import Bools
from iaa_core.bayes import NaiveBayes
from iaa_core.bayes.classifier import class_priors
from iaa_core.bayes.likelihoods import Bell, Counts, Smoothing
from iaa_core.bayes.likelihoods.bell import means_and_variances
from iaa_core.bayes.naive import learn_likelihoods
from iaa_core.controls import Choice, Control, Picked, Values
from iaa_core.data.builtin import class_hint
from iaa_core.data.dataset import Dataset
from iaa_core.formatting import number
from iaa_core.views.bayes.bells import bell_chart
from iaa_core.views.bayes.counts import Wrap, attribute_table, commonest, prior_table
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html, chip, chooses, join, note, paragraph, shortened, table
from pages.bayes.tables import TABLE, by_hand, fit
from pages.lessons.tab import Tab

AT_ONCE = 6
MOST_ROWS = 50
PRIOR = -1
_LONGEST_CELL = 40


class Cell(NamedTuple):
    """`column` is a position among the attributes on show, or PRIOR."""

    column: int
    label: int
    value: int

    @property
    def key(self) -> str:
        return f"{self.column}:{self.label}:{self.value}"


def count_controls(data: Dataset) -> list[Control]:
    names = data.X.columns
    pages = {str(j): f"{names[j]} … {names[j : j + AT_ONCE][-1]}" for j in range(0, len(names), AT_ONCE)}
    return [Picked("cell", "Chosen cell", ""), *([Choice("from", "Attributes", "0", pages)] if len(pages) > 1 else [])]


def count_frame(data: Dataset, values: Values) -> Frame:
    columns = list(range(data.X.shape[1]))[int(values.get("from", 0)) :][:AT_ONCE]
    model = fit(data, columns, NaiveBayes("none"))
    cells = _cells(model)
    chosen = next((cell for cell in cells if cell.key == values["cell"]), cells[0])

    def buttons(column: int) -> Wrap:
        return lambda c, at, text: chooses("cell", Cell(column, c, at).key, text, chosen=(column, c, at) == chosen)

    tables = [prior_table(model, buttons(PRIOR))]
    tables += [attribute_table(model, j, buttons(j)) for j in range(len(columns))]
    boxes = join(*map(Html("<div>{}</div>").format, tables))
    grid = Html('<div class="iaa-bayes-tables" style="--classes:{}">{}</div>').format(len(model.classes_), boxes)
    behind = _behind(data, columns, model, chosen)
    panels = [Panel(grid, "P(value | class)"), Panel(behind, "The rows that were counted", "rows")]
    return Frame(panels=panels, notes=model.notes_)


def _cells(model: NaiveBayes) -> list[Cell]:
    """Every cell on show. The first, which is chosen to begin with, is a bell if there is one."""
    classes, cells = range(len(model.classes_)), []
    for j, likelihood in sorted(enumerate(model.likelihoods_), key=lambda pair: not isinstance(pair[1], Bell)):
        positions = commonest(likelihood) if isinstance(likelihood, Counts) else [0]
        cells += [Cell(j, c, at) for at in positions for c in classes]
    return cells + [Cell(PRIOR, c, 0) for c in classes]


def _behind(data: Dataset, columns: Sequence[int], model: NaiveBayes, cell: Cell) -> Html:
    name = model.classes_[cell.label]
    of_class, who = (data.y == name).to_numpy(dtype=bool), chip(cell.label, name)
    if cell.column == PRIOR:
        sentence = paragraph(f"{of_class.sum():,} of the {len(of_class):,} rows are ", who, ".")
        return join(sentence, _rows(data, [], np.ones_like(of_class), of_class))
    attribute, likelihood = model.schema_.attributes[cell.column], model.likelihoods_[cell.column]
    column = data.X.iloc[:, columns[cell.column]]
    counted = of_class & column.notna().to_numpy()
    blanks = np.count_nonzero(of_class & ~counted)
    left_out = f" Left out because the cell is blank: {blanks:,}." if blanks else ""
    if isinstance(likelihood, Counts):
        value = (attribute.categories or ())[likelihood.values.codes[cell.value]]
        matching = counted & (column == value).to_numpy(dtype=bool)
        words = f"{matching.sum():,} of the {counted.sum():,} ", who, f" rows have {attribute.name} = {value}."
        return join(paragraph(*words, left_out), _rows(data, [columns[cell.column]], counted, matching))
    assert isinstance(likelihood, Bell)
    return join(
        bell_chart(likelihood, attribute.name, range(len(model.classes_)), height=150),
        paragraph(f"The {counted.sum():,} ", who, " values. Their variance divides by n − 1, as by hand.", left_out),
        _rows(data, [columns[cell.column]], counted, np.zeros_like(counted)),
    )


def _rows(data: Dataset, columns: Sequence[int], counted: Bools, matching: Bools) -> Html:
    """The rows of a denominator, with those of the numerator first and ticked."""
    shown = np.concatenate([np.flatnonzero(matching), np.flatnonzero(counted & ~matching)])[:MOST_ROWS]
    sources = [column for _, column in data.aside.iloc[:, :1].items()]
    sources += [*(column for _, column in by_hand(data, columns).items()), data.y]
    rows = [[f"{i + 1}{' ✓' if matching[i] else ''}", *(_text(source.iloc[i]) for source in sources)] for i in shown]
    rest = counted.sum() - len(shown)
    header = ["Row", *(source.name for source in sources)]
    if hint := class_hint(data.y):
        header[-1] = f"{data.y.name} ({hint})"
    listing = table(header, rows, marked=np.flatnonzero(matching[shown]).tolist())
    return join(listing, note(f"… and {rest:,} more.") if rest else "")


def _text(value: object) -> str:
    if isinstance(value, float) or value is None or value is pd.NA:
        return number(value if isinstance(value, float) else np.nan, grouped=True)
    return shortened(value, _LONGEST_CELL)


TAB = Tab(
    "Count",
    "bayes.count",
    "Training is only counting: how common each class is, and how common each value is within each class. A number "
    "gets a bell curve (a Gaussian) instead. **Choose any cell** to see the rows that it comes from.",
    TABLE.sheet(count_frame, count_controls),
    code=[learn_likelihoods, class_priors, Counts.of, Smoothing.probabilities, means_and_variances],
    inputs=TABLE.inputs,
)
