"""The page's split and folds, written with one character for each row so that a long table still takes one line."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from iaa_core.arrays import Ints
from iaa_core.counterparts.cells import Cell, code, data, markdown
from pages.lab.notebook.plan import Plan

_ROWS = """
def rows_marked(letter, marks):
    return [row for row, mark in enumerate(marks) if mark == letter]


assert len(table) == len(SPLIT), "This is not the table that the page used."
"""


def split_cells(plan: Plan) -> list[Cell]:
    n, test = len(plan.table.frame), plan.test if plan.test is not None else np.arange(0)
    if plan.test is None and len(plan.training) == n:
        return [
            markdown("The model learns from every row. There are no test rows."),
            code("training_rows = table.index"),
        ]
    words = ["`SPLIT` has one letter for each row of the table. The training rows are marked `L`, for “learn”."]
    values = [f'SPLIT = "{_marks(n, {"L": plan.training, "T": test[:0] if plan.second else test})}"']
    lines = [_ROWS + 'training_rows = rows_marked("L", SPLIT)']
    if plan.test is None:
        lines.append('print(len(training_rows), "training rows")')
    else:
        if plan.second:
            words.append("`TEST_SPLIT` does the same for the test table.")
            values.append(f'TEST_SPLIT = "{_marks(len(plan.second.frame), {"T": test})}"')
            lines.append('assert len(test_table) == len(TEST_SPLIT), "This is not the page\'s test table."')
        words.append("The test rows are marked `T`.")
        lines.append(f'test_rows = rows_marked("T", {"TEST_SPLIT" if plan.second else "SPLIT"})')
        lines.append('print(len(training_rows), "training rows and", len(test_rows), "test rows")')
    if any("-" in value for value in values):
        words.append("A row marked `-` is not used: it has no class, or the page took a sample without it.")
    return [markdown(" ".join(words)), data(*values), code(*lines)]


def fold_cells(name: str, variable: str, folds: Sequence[Ints], n_rows: int) -> tuple[Cell, str]:
    """A cell that holds the folds, and the code that makes a Series of each row's fold from it."""
    is_short = len(folds) <= 10
    numbers = _marks(n_rows, {str(i): rows for i, rows in enumerate(folds)}, between="" if is_short else " ")
    marks = f"list({name})" if is_short else f"{name}.split()"
    lines = f'{variable} = pd.Series({marks})\n{variable} = {variable}[{variable} != "-"].astype(int)'
    return data(f'{name} = "{numbers}"'), lines


def _marks(n_rows: int, marked: dict[str, Ints], between: str = "") -> str:
    marks = np.full(n_rows, "-", dtype=object)
    for mark, rows in marked.items():
        marks[rows] = mark
    return between.join(marks)
