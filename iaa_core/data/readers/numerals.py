"""Numbers as people write them: 1,234.5 and 1.234,5, .28, 125K, 45%, −3, €12, 70 kg."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from iaa_core.arrays import Bools, Floats

_EXPONENT = r"(?:[eE][-+]?[0-9]+|D[-+][0-9]{2})?"  # Fortran writes 1.5D+03
_CURRENCY = r"(?:R\$|US\$|[$€£¥₹]|EUR|USD|GBP|BRL)"
_UNIT = re.compile(r"[0-9]( [^\W\d_]{2,12}| ?(?:[mck]?[mgl]|m?s|h|min|lb|in|ft|°[CF]?))$")
_SIGNS = {"US$": "$", "USD": "$", "EUR": "€", "GBP": "£", "BRL": "R$"}
SEVERAL_CURRENCIES = "it has amounts in more than one currency"
_FEW = 500
_POWERS = {"K": 3, "k": 3, "M": 6, "%": -2}


def _written(group: str, mark: str) -> str:
    """The pattern of a number with this thousands separator and this decimal mark."""
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    grouped = grouped if group == "," else grouped.partition("|")[0]  # Indian grouping is only written with commas
    return rf"[-+]?(?:(?:[0-9]+|{grouped})(?:[{mark}][0-9]*)?|[{mark}][0-9]+){_EXPONENT}"


_WITH_POINT, _WITH_COMMA = _written(",", "."), _written(".", ",")
_LIKE_A_NUMBER = re.compile(
    rf"\(?[-+−]?(?:{_CURRENCY} ?)?(?:{_WITH_POINT}|{_WITH_COMMA})(?: ?(?:[KkM%]|{_CURRENCY}))?\)?(?<!,)"
)


@dataclass(frozen=True)
class Numerals:
    """Each text's value if the decimal mark is a point, and if it is a comma. NaN where it cannot be read that way."""

    point: Floats
    comma: Floats
    remark: str = ""  # what was done with a suffix or a unit
    unit: str = ""  # the unit or the currency that was dropped

    @cached_property
    def valid(self) -> Bools:
        return ~(np.isnan(self.point) & np.isnan(self.comma))

    @property
    def doubtful(self) -> Bools:
        """Such as 1,234: a number both ways, but not the same one."""
        return np.asarray((self.point < self.comma) | (self.point > self.comma))

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks without which some text would not be a number."""
        pairs = {".": (self.point, self.comma), ",": (self.comma, self.point)}
        return {mark for mark, (own, other) in pairs.items() if (~np.isnan(own) & np.isnan(other)).any()}

    def values(self, mark: str = ".") -> Floats:
        first, second = (self.point, self.comma) if mark == "." else (self.comma, self.point)
        return np.where(np.isnan(first), second, first) + 0.0


def is_number(text: str) -> bool:
    """A quick test for one cell."""
    return len(text) < 400 and _LIKE_A_NUMBER.fullmatch(text) is not None


def unambiguous(value: float) -> str:
    """A number as text that can be read in one way only: 1.2340, because 1.234 may be a thousand and more."""
    text = "" if value != value else repr(float(value)).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." and "e" not in text else text


def parse(texts: pd.Index[str]) -> Numerals:
    """Read a column's distinct texts."""
    remark = unit = ""
    point, comma = _both_ways(texts)
    others = texts.take(np.flatnonzero(np.isnan(point) & np.isnan(comma)))
    if len(others) and len(dressed := others[others.str.contains("[0-9]")]):
        texts, remark, unit = _undressed(texts, dressed)
        point, comma = _both_ways(texts)
    if np.array_equal(point, comma, equal_nan=True):  # a table keeps these arrays, so the usual cases take less room
        comma = point
    point, comma = (np.broadcast_to(np.nan, len(way)) if np.isnan(way).all() else way for way in (point, comma))
    return Numerals(point, comma, remark, unit)


def _both_ways(texts: pd.Index[str]) -> tuple[Floats, Floats]:
    point, comma = _plain_numbers(texts)
    if len(rest := np.flatnonzero(np.isnan(point))):
        others = texts.take(rest)
        point[rest] = _floats(others, _matching(others, _WITH_POINT), ",")
        comma[rest] = _floats(others, _matching(others, _WITH_COMMA), ".")
    return point, comma


def _plain_numbers(texts: pd.Index[str]) -> tuple[Floats, Floats]:
    """Texts such as -12.5, read both ways without the patterns, which are slow. Any other text is left as NaN."""
    cells = in_one_piece(texts)
    length = np.asarray(pc.binary_length(cells))
    plain = only_digits_and_signs(texts) & (length > 1)  # "-" and "." may mark a missing cell
    point = np.full(len(texts), np.nan)
    with suppress(pa.ArrowInvalid):  # such as a date
        point[plain] = pc.cast(cells if plain.all() else cells.filter(plain), pa.float64())
    # A number with more than three decimals surely has a point, and its place does not matter.
    thousandths, dot = 1000 * point.clip(-1e9, 1e9), np.zeros_like(length)
    short = ~(np.abs(thousandths - thousandths.round()) > 0.01)
    dot[short] = pc.find_substring(cells if short.all() else cells.filter(short), ".")
    comma = np.where(dot < 0, point, np.nan)
    # Beside a decimal comma, the point in 1.234 marks thousands. It follows one to three digits, the first not 0.
    at = np.flatnonzero(length - dot == 4)
    digits = dot[at] - np.signbit(point[at])
    at = at[(digits >= 1) & (digits <= 3) & (np.abs(point[at]) >= 10.0 ** (digits.clip(1, 3) - 1))]
    comma[at] = np.round(1000 * point[at])
    return point, comma


def only_digits_and_signs(texts: pd.Index[str]) -> Bools:
    return ~np.asarray(pc.binary_length(pc.ascii_ltrim(in_one_piece(texts), "-./0123456789")), dtype=bool)


def in_one_piece(texts: pd.Index[str]) -> pa.LargeStringArray:
    """Arrow may hold a column in several pieces, and every `take` then copies them all."""
    cells = pa.array(texts.array, pa.large_string())
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def _matching(texts: pd.Index[str], pattern: str) -> Bools:
    """pandas compiles a pattern anew for each call, which takes longer than matching a few texts."""
    if len(texts) > _FEW or max(map(len, few := texts.tolist())) > _FEW:
        return np.asarray(texts.str.fullmatch(pattern))
    return np.array([re.fullmatch(pattern, text) is not None for text in few])


def _floats(texts: pd.Index[str], fits: Bools, group: str) -> Floats:
    values = np.full(len(texts), np.nan)
    if fits.any():
        joined = "\n".join(texts[fits].tolist())
        for separator in f"{group} '’":
            joined = joined.replace(separator, "")
        values[fits] = list(map(float, joined.replace(",", ".").replace("D", "e").split()))
    return values


def _undressed(texts: pd.Index[str], dressed: pd.Index[str]) -> tuple[pd.Index[str], str, str]:
    """The texts without currency signs and units, and with 125K as 125e3, which rounds better than 125 × 1000."""
    remarks, dropped = [], ""
    unit = _UNIT.search(dressed[0][-20:])
    if unit and dressed.str.endswith(unit[1].strip()).all() and 2 * len(dressed) > texts.str.contains("[0-9]").sum():
        dropped = unit[1].strip()
        texts = texts.str.removesuffix(dropped).str.rstrip()
        remarks.append(f"the unit “{dropped}” is dropped")
    signs = {_SIGNS.get(sign, sign) for sign in re.findall(_CURRENCY, " ".join(dressed.tolist()))}
    if len(signs) > 1:
        return texts, SEVERAL_CURRENCIES, ""
    if signs:
        (dropped,) = signs
        texts = texts.str.replace(f"^([-+−(]?){_CURRENCY} ?", r"\1", regex=True)
        texts = texts.str.replace(rf" ?{_CURRENCY}(\)?)$", r"\1", regex=True)
        remarks.append("currency signs are dropped")
    if dressed.str.fullmatch(r"\(.*\)").any():
        texts = texts.str.replace(r"^\((.*)\)$", r"-\1", regex=True)
        remarks.append("a number in brackets is negative")
    texts = texts.str.replace("[−–]", "-", regex=True).str.replace("^(.*[.,][0-9]+)-$", r"-\1", regex=True)
    for suffix, power in _POWERS.items():
        if dressed.str.endswith(suffix).any():
            texts = texts.str.replace(f"([0-9]) ?{suffix}$", rf"\1e{power}", regex=True)
            remarks.append(f"1{suffix} means {10**power:,}")
            dropped = "%" if suffix == "%" else dropped
    return texts, " and ".join(remarks), _SIGNS.get(dropped, dropped)
