"""Steps on a long column of texts, done on its bytes, because pandas would spend most of a file's time on them."""

from __future__ import annotations

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from iaa_core.arrays import Bools, Ints

_SAMPLE = 1_000
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)  # odd, so multiplying by them loses nothing
_FIRST_BYTES = np.array([2 ** (8 * count) - 1 for count in range(9)], dtype=np.uint64)


def in_one_piece(texts: pd.Index[str]) -> pa.LargeStringArray:
    """Arrow may hold a column in several pieces, and every `take` then copies them all."""
    cells = pa.array(texts.array, pa.large_string())
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def only_digits_and_signs(texts: pd.Index[str]) -> Bools:
    """Which texts hold nothing but digits, "-", "." and "/". These characters are neighbours in ASCII."""
    content, ends = _bytes(texts)
    others = content - np.uint8(ord("-")) > ord("9") - ord("-")
    if np.count_nonzero(others) > len(texts):  # a column of words has too many such bytes to look each one up
        return np.asarray(texts.str.lstrip("-./0123456789") == "")
    result = np.ones(len(texts), dtype=bool)
    result[np.searchsorted(ends, np.flatnonzero(others), side="right")] = False
    return result


def factorized(texts: pd.Index[str]) -> tuple[Ints, pd.Index[str]]:
    """As `pd.factorize`, which is slow where most texts differ. Sorting their hashes finds those that repeat."""
    if len(texts) <= _SAMPLE or len(in_one_piece(texts[:_SAMPLE]).unique()) < 0.99 * _SAMPLE:
        return pd.factorize(texts)
    row_bits = np.uint64(2 ** len(texts).bit_length() - 1)
    keys = np.sort(_hashes(texts) & ~row_bits | np.arange(len(texts), dtype=np.uint64))  # by hash, and then by row
    again = np.flatnonzero(keys[1:] ^ keys[:-1] <= row_bits) + 1
    run_starts = np.maximum.accumulate((again - 1) * (np.diff(again, prepend=-1) > 1))
    repeats, originals = ((keys[at] & row_bits).astype(np.intp) for at in (again, run_starts))
    cells = in_one_piece(texts)
    if not cells.take(repeats).equals(cells.take(originals)):  # different texts have the same hash
        return pd.factorize(texts)
    first = np.ones(len(texts), dtype=bool)
    first[repeats] = False
    codes = np.cumsum(first) - 1
    codes[repeats] = codes[originals]
    return codes, pd.Index(cells.filter(first), dtype="str")


def _hashes(texts: pd.Index[str]) -> NDArray[np.uint64]:
    """Of each text's first eight bytes and its last eight."""
    content, ends = _bytes(texts)
    lengths = np.diff(ends, prepend=0)
    padded = np.concatenate([content, np.zeros(8, np.uint8)])
    words = np.ndarray(len(content) + 1, "<u8", padded, strides=(1,))  # the eight bytes from each position on
    short = np.minimum(lengths, 8)
    mask = _FIRST_BYTES.take(short)
    head = (words[ends - lengths] & mask) * _MIXERS[0]
    return np.asarray((head ^ (head >> np.uint64(32)) ^ (words[ends - short] & mask)) * _MIXERS[1])


def _bytes(texts: pd.Index[str]) -> tuple[NDArray[np.uint8], Ints]:
    """The UTF-8 of all the texts, one after another, and where each ends."""
    cells = in_one_piece(texts)
    if len(cells) == 0:
        return np.zeros(0, np.uint8), np.zeros(0, np.intp)
    bounds = bounds_of(cells)
    return np.frombuffer(cells.buffers()[2], np.uint8)[bounds[0] : bounds[-1]], bounds[1:] - bounds[0]


def bounds_of(cells: pa.Array) -> Ints:
    """Text i is the bytes from `bounds[i]` to `bounds[i + 1]`."""
    bounds: Ints = np.frombuffer(cells.buffers()[1], "i4" if cells.type == pa.string() else "i8")
    return bounds[cells.offset :][: len(cells) + 1]
