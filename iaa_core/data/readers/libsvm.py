"""LIBSVM's sparse lines: a label, then index:value pairs. An index that is left out means 0."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from iaa_core.data.phrases import quoted
from iaa_core.data.readers.choices import Findings
from iaa_core.data.readers.delimited import trimmed
from iaa_core.data.readers.grid import Grid, Rows
from iaa_core.data.readers.limits import Limits
from iaa_core.data.readers.table import Table
from iaa_core.errors import DataError

_PAIR = r"[0-9]{1,9}+:[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_LINE = re.compile(rf"[^\s:,;]++(?:\s++qid:[0-9]++)?((?:\s++{_PAIR})*+)")
_INDEX_0 = re.compile(r"\s0+:")
_LAST_INDEX = re.compile(r"([0-9]{1,9}):\S*$")


def is_libsvm(text: str) -> bool:
    """A header, or a time of day in a table of spaces, does not pass: the first rows must be labels and pairs."""
    lines = [line for _, line in _content(text[:200_000].split("\n")[:100])][:3]
    starts = [" ".join(line.split()[:10]) for line in lines]
    if not starts or not _LINE.fullmatch(starts[0]) or re.search(r"\s0[0-9]:|:0[0-9]", " ".join(starts)):
        return False
    return any(":" in start and _LINE.fullmatch(start) for start in starts) and (
        ":" in starts[0] or starts[0].lstrip("+-").isdigit()
    )


def read_libsvm(text: str, findings: Findings, limits: Limits) -> Table:
    lines = list(_content(trimmed(text, limits).split("\n")))
    last = max((int(match[1]) for _, line in lines if (match := _LAST_INDEX.search(line[-60:]))), default=0)
    first = 0 if any(_INDEX_0.search(line) for _, line in lines) else 1
    limits.check_shape(len(lines), last - first + 2)
    grid = Grid.of(Rows.of(_rows(lines, first, last), limits), limits)
    columns = (grid.column(j - first + 1, f"x{j}") for j in range(first, last + 1))
    features = (replace(column, kind="number", role="feature") for column in columns)
    findings.notes.append("A value that a line leaves out is 0, as LIBSVM means it.")
    label = replace(grid.column(0, "label"), role="class")
    return Table((label, *features), grid.lines, literal=True, sparse=True)


def _content(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if content := line.partition("#")[0].strip():
            yield number, content


def _rows(lines: list[tuple[int, str]], first: int, last: int) -> Iterator[tuple[int, list[str]]]:
    for number, line in lines:
        match = _LINE.match(line)
        if not match or match.end() < len(line):
            rest = line[match.end() if match else 0 :].split()[0]
            raise DataError(f"Line {number:,} has {quoted(rest)} where a label or an index:value pair should be.")
        cells = [line.split(maxsplit=1)[0]] + ["0"] * (last - first + 1)
        parts = match[1].replace(":", " ").split()
        previous = -1
        for index, value in zip(map(int, parts[::2]), parts[1::2], strict=True):
            if not max(previous, first - 1) < index <= last:
                raise DataError(f"Line {number:,} has its indices out of order: they must rise from left to right.")
            cells[index - first + 1], previous = value, index
        yield number, cells
