"""Pieces of messages about a table: a value in quotes, a list of values, a count with its noun, a number."""

from __future__ import annotations

import re
from collections.abc import Iterable

from iaa_core.formatting import digits


def quoted(text: object) -> str:
    """A value on one line, short enough for a message. A space at its end stays, as it may be what is wrong."""
    shown = re.sub(r"\s+", " ", str(text)[:200])
    return f"“{shown if len(shown) <= 40 else shown[:39] + '…'}”"


def listed(texts: Iterable[object], most: int = 4) -> str:
    """“a”, “b” and “c”, cut short after `most`."""
    given = list(texts)
    items = [quoted(text) for text in given[:most]] + ([f"{len(given) - most:,} more"] if len(given) > most else [])
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def in_full(value: float) -> str:
    """A number as it was read, without the rounding errors in a float's last digits."""
    return digits(value, 15)
