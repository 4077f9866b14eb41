"""Labels that differ only in how they are written. Yes, yes and YES are one label, but AA, Aa and aa are three."""

from __future__ import annotations

import numpy as np
import pandas as pd

from iaa_core.arrays import Bools
from iaa_core.data.matching import case_is_meant, plain_spelling
from iaa_core.data.phrases import listed, quoted
from iaa_core.data.readers.table import Column
from iaa_core.errors import Question

_SHORT_WORDS = {"no", "ok", "si", "sí", "ja", "da", "ne", "on", "up"}
_INITIALS = ({"y", "n"}, {"s", "n"}, {"j", "n"}, {"t", "f"}, {"m", "f"})  # of yes and no, true and false, and the sexes


def same_or_different(message: str) -> Question:
    return Question(message, {"They are the same": {"merge_case": True}, "They are different": {"merge_case": False}})


def commonest_spellings(column: Column, known: Bools, remarks: list[str], *, chosen: bool, ask: bool) -> pd.Index[str]:
    """The column's texts, in which labels that differ only in case, spacing or a final full stop take one spelling.

    Unless that was `chosen`, it is done only for words. Codes such as A and a stay apart, or it will `ask` about them.
    """
    texts, groups = column.texts.tolist(), dict[str, list[str]]()
    for code in np.argsort(-column.counts, kind="stable").tolist():
        if known[code]:
            groups.setdefault(plain_spelling(texts[code]), []).append(texts[code])
    if len(groups) == 1:  # with one label left, the spelling must be meant
        return column.texts
    twins = {key: group for key, group in groups.items() if len(group) > 1}
    if not chosen and set(groups) not in _INITIALS:
        codes = [key for key, group in twins.items() if _may_differ(key, group)]
        if codes and ask and not any(map(case_is_meant, codes)):
            raise same_or_different(f"Do {listed(twins[codes[0]])} in {quoted(column.name)} mean the same?")
        if codes:
            remarks.append(f"In {quoted(column.name)}, {listed(twins[codes[0]])} are different labels.")
        twins = {key: group for key, group in twins.items() if key not in codes}
    changed = {other: usual for usual, *others in twins.values() for other in others}
    if not changed:
        return column.texts
    shown = ", ".join([*(f"{quoted(old)} is {quoted(changed[old])}" for old in list(changed)[:3]), "…"][: len(changed)])
    remarks.append(f"In {quoted(column.name)}, different spellings of a label are merged: {shown}.")
    return pd.Index([changed.get(text, text) for text in texts], dtype="str")


def _may_differ(key: str, spellings: list[str]) -> bool:
    """Whether their capitals could carry a meaning. So could the ß that tells Maße from Masse."""
    bare = {"".join(spelling.removesuffix(".").split()) for spelling in spellings}
    is_code = case_is_meant(key) or (len(key) < 3 and key not in _SHORT_WORDS)
    return len({spelling.lower() for spelling in bare}) > 1 or (is_code and len(bare) > 1)
