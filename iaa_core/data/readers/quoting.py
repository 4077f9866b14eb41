"""What the quotes in a text table mean: they may enclose a cell, or be part of its text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

NO_QUOTE = "\x01"
"""The quote character of a file whose quotes enclose nothing. No text holds it."""


def quote_character(sample: Sequence[str]) -> str:
    """Weka and some databases put text between apostrophes."""
    text = "\n".join(sample)
    wrapped = re.findall(r"(?:^|[,;\t ])'[^'\n]*'(?=$|[,;\t ])", text, re.MULTILINE)
    return "'" if '"' not in text and wrapped and 2 * len(wrapped) == text.count("'") else '"'


def are_plain_text(lines: Sequence[str], separator: str, quote: str) -> bool:
    """Whether some cell opens a quote that it does not close, although its line is a whole row.

    Text seldom holds tabs or bars, so many programs write such tables without quoting. Commas need it.
    """
    if separator not in ("\t", "|"):
        return False
    edge = re.escape(separator)
    cell = re.compile(rf"(?:^|{edge}) *+{quote}((?:[^{quote}]++|{quote}{quote})*+{quote} *+(?={edge}|$))?")
    with_quotes = [line for line in lines if quote in line]
    strays = [line for line in with_quotes if "" in cell.findall(line)]
    enclosing = sum(bool(cell.search(line)) for line in with_quotes) - len(strays)
    if not strays or 2 * enclosing >= sum(map(bool, lines)):  # a file that quotes on most lines is damaged instead
        return False
    return are_whole_rows([*strays, *(line for line in with_quotes if line.count(quote) % 2)], lines, separator)


def are_whole_rows(some: Sequence[str], lines: Sequence[str], separator: str) -> bool:
    """Whether each of some lines has as many separators as the file's other lines usually have."""
    doubted = set(some)
    counts = {line.count(separator) for line in doubted}
    others = Counter(line.count(separator) for line in lines if separator in line and line not in doubted)
    return len(counts) == 1 and min(counts) > 0 and all(usual in counts for usual, _ in others.most_common(1))
