"""Is the first row a header?"""

from __future__ import annotations

from collections import Counter
from enum import IntEnum
from itertools import pairwise

import numpy as np

from iaa_core.data.readers.grid import Grid
from iaa_core.data.readers.numerals import is_number
from iaa_core.data.readers.vocabulary import is_class_name, may_be_missing

_ROWS, _COLUMNS = 200, 40  # how much of the table is looked at


class Evidence(IntEnum):
    NONE = 0
    LIKELY = 1  # its cells do not come again in their columns
    SURE = 2  # it has words where the rows below have numbers
    CERTAIN = 3  # it has words above every column of numbers, and there are several


def header_evidence(grid: Grid) -> Evidence:
    first = grid.row(0)
    body = grid[1:]
    if len(body) == 0:
        return Evidence.NONE if any(map(is_number, first)) else Evidence.LIKELY
    if _counts_columns(grid):
        return Evidence.LIKELY
    shift = int(len(first) == body.usual_width() - 1 and (body.extents > len(first)).any())  # R's row names
    sample = body[:: -(-len(body) // _ROWS)]
    words, numbers, fresh, seen = 0, [], [], 0
    fractions = False  # whether a column under a number holds more than whole numbers
    for j in sorted({*range(len(first))[:_COLUMNS], *range(len(first))[-3:]}):
        name = first[j]
        below = Counter(sample.cells_at(j + shift).tolist())
        known = {text: count for text, count in below.items() if not may_be_missing(text)}
        if not known or may_be_missing(name):
            continue
        if sum(count for text, count in known.items() if is_number(text)) > 0.8 * sum(known.values()):
            if is_number(name):
                numbers.append(name)
                fractions |= any("." in text or "," in text for text in known)
            else:
                words += 1
        elif name.casefold() in map(str.casefold, known) or recurs(grid, j):
            seen += 1
        else:
            fresh.append((name, min(known.values()) > 2))
    if words and (words > len(numbers) or any(repetitive for _, repetitive in fresh)):
        return Evidence.CERTAIN if words > 1 and not numbers else Evidence.SURE
    if words and not seen and len(first) == body.usual_width():
        return Evidence.LIKELY if words == len(numbers) or _numbers_are_names(numbers, fresh, True) else Evidence.NONE
    if numbers:
        return Evidence.LIKELY if not seen and _numbers_are_names(numbers, fresh, fractions) else Evidence.NONE
    return Evidence.LIKELY if len(fresh) > seen or (not seen and all(first)) else Evidence.NONE


def recurs(grid: Grid, j: int) -> bool:
    """Whether the first row's cell j comes again in its column."""
    codes = grid.codes_at(j)
    return bool(np.any(codes[1:] == codes[0]))


def _counts_columns(grid: Grid) -> bool:
    """Whether the first row is the 0, 1, 2, … that pandas writes for columns without names, and unlike the rest."""
    first = grid.row(0)
    index = int(not first[0])
    names = first[index:]
    if len(names) < 2 or names != list(map(str, range(len(names)))):
        return False
    for j in range(index, len(first))[-_COLUMNS:]:
        below = grid[1 : _ROWS + 1].column(j, "")
        labels = len(below.texts) <= len(below.codes) / 2
        if not recurs(grid, j) and ((labels and len(names) > 2) or not below.numbers.valid.any()):
            return True
    return bool(index and grid.row(1)[0] == "0")


def _numbers_are_names(numbers: list[str], fresh: list[tuple[str, bool]], fractions: bool) -> bool:
    """Years, wavelengths, or the 0, 1, 2, … that pandas writes for columns without names."""
    if any(is_class_name(name) and len(name) > 1 for name, _ in fresh):
        return True
    if len(numbers) < 2 or not all(number.isascii() and number.isdigit() for number in numbers):
        return False
    values = list(map(int, numbers))
    steps = {b - a for a, b in pairwise(values[:_COLUMNS])}
    if len(steps) > 1 or min(steps) <= 0:
        return False
    return any(repetitive for _, repetitive in fresh) or (fractions and len(values) > 2 and values[:2] == [0, 1])
