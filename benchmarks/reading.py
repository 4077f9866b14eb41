"""Reading the largest table that the app takes, beside pandas, which makes no guesses and keeps no cell's text."""

from __future__ import annotations

import io
import time
import zipfile
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np
import openpyxl
import pandas as pd
from openpyxl.utils import get_column_letter

from benchmarks.report import Row, slower
from iaa_core import read_dataset

ROWS, COLUMNS = 100_000, 20
TRIALS = 9


def numbers_csv(seed: int = 0) -> bytes:
    """About 18 MB: numbers with six decimals, and a class."""
    random = np.random.RandomState(seed)
    table = pd.DataFrame(random.randn(ROWS, COLUMNS - 1).round(6)).add_prefix("x")
    table["class"] = np.where(table["x0"] + random.randn(ROWS) > 0, "yes", "no")
    return table.to_csv(index=False).encode()


def mixed_csv() -> bytes:
    """Numbers with empty cells, and categories with quotes and question marks."""
    random = np.random.RandomState(0)
    table = pd.DataFrame(random.randn(ROWS, 12).round(4)).add_prefix("x").mask(random.rand(ROWS, 12) < 0.03)
    for j in range(COLUMNS - 13):
        table[f"c{j}"] = random.choice(["red", "green, dark", "blue", "?", "not given"], ROWS)
    table["class"] = random.choice(["yes", "no"], ROWS)
    return table.to_csv(index=False).encode()


def large_workbook(seed: int = 0, rows: int = 90_000, columns: int = 50) -> bytes:
    """About 13 MB: digits, and a class of 0 or 1. The rows are written as XML, because openpyxl takes a minute."""
    book = openpyxl.Workbook()
    book.worksheets[0].append([*(f"x{j}" for j in range(columns - 1)), "class"])
    book.save(header_only := io.BytesIO())
    digits = np.random.RandomState(seed).randint([10] * (columns - 1) + [2], size=(rows, columns))
    cells = "".join(f'<c r="{get_column_letter(j)}{{0}}"><v>{{{j}}}</v></c>' for j in range(1, columns + 1))
    body = "".join(f'<row r="{{0}}">{cells}</row>'.format(i, *row) for i, row in enumerate(digits.tolist(), 2))
    with (
        zipfile.ZipFile(header_only) as parts,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as whole,
    ):
        for name in parts.namelist():
            whole.writestr(name, parts.read(name).decode().replace("</sheetData>", f"{body}</sheetData>"))
    return file.getvalue()


def _milliseconds(read: Callable[[io.BytesIO], object], content: bytes) -> float:
    start = time.process_time()
    read(io.BytesIO(content))
    return 1000 * (time.process_time() - start)


def measure() -> Iterator[Row]:
    for name, content in (("numbers and a class", numbers_csv()), ("with categories and gaps", mixed_csv())):
        trials = [(_milliseconds(read_dataset, content), _milliseconds(pd.read_csv, content)) for _ in range(TRIALS)]
        ours, theirs = map(median, zip(*trials, strict=True))
        yield slower(f"`read_dataset`, {ROWS:,} × {COLUMNS}, {name}", ours, theirs)
