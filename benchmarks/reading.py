"""Reading the largest table that the app takes, beside pandas, which makes no guesses and keeps no cell's text."""

from __future__ import annotations

import io
import time
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np
import pandas as pd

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


def _milliseconds(read: Callable[[io.BytesIO], object], content: bytes) -> float:
    start = time.process_time()
    read(io.BytesIO(content))
    return 1000 * (time.process_time() - start)


def measure() -> Iterator[Row]:
    for name, content in (("numbers and a class", numbers_csv()), ("with categories and gaps", mixed_csv())):
        trials = [(_milliseconds(read_dataset, content), _milliseconds(pd.read_csv, content)) for _ in range(TRIALS)]
        ours, theirs = map(median, zip(*trials, strict=True))
        yield slower(f"`read_dataset`, {ROWS:,} × {COLUMNS}, {name}", ours, theirs)
