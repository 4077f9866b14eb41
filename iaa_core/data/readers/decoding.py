"""Bytes as text."""

from __future__ import annotations

import codecs
import re
import unicodedata

from iaa_core.data.readers.choices import Findings, quoted
from iaa_core.errors import DataError

ENCODINGS = {
    "utf-8": "UTF-8", "utf-16": "UTF-16", "cp1252": "Windows-1252", "cp1250": "Windows-1250",
    "cp1251": "Windows-1251", "cp1253": "Windows-1253", "cp1254": "Windows-1254", "mac_roman": "Mac Roman",
    "cp850": "DOS 850", "cp932": "Shift JIS", "gb18030": "GB 18030", "cp949": "Korean", "big5": "Big5",
}  # fmt: skip

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32", codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16", codecs.BOM_UTF8: "utf-8",
}  # fmt: skip
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ．－＋]+")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\xad"
_SPACES = "\xa0\u2007\u2009\u202f"
# Western text has accents one or two at a time, and no symbols or undefined bytes inside its words.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]|[a-z][\x82-\x8c\x8e\x9f\xa1-\xa9\xb3\xb9\xbf][a-z]")


def decode(content: bytes, encoding: str | None, findings: Findings) -> str:
    """The file's text, with every line ended by \\n."""
    chosen = encoding or _guess(content)
    findings.guesses["encoding"] = chosen
    name = ENCODINGS.get(chosen, chosen)
    try:
        text = content.decode(chosen)
    except LookupError:
        raise DataError(f"There is no text encoding called {quoted(chosen)}.") from None
    except UnicodeError as error:
        before = content[: getattr(error, "start", 0)]
        if not encoding and b"\0" in content and not chosen.startswith(("utf-16", "utf-32")):
            raise DataError("This is a binary file, not a table in a format that can be read.") from None
        line = _with_newlines(before.decode(chosen, "ignore")).count("\n") + 1
        cause = "the file is cut short" if len(content) - len(before) < 4 else "choose another encoding"
        raise DataError(f"Line {line:,} is not valid {name}: {cause}.") from None
    text = _with_newlines(text).rstrip("\x1a")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise DataError(f"Line {line:,} holds bytes that are not text: this is a binary file, or a damaged one.")
    if not encoding and not chosen.startswith("utf"):
        findings.notes.append(f"The text is not UTF-8, so it is read as {name}.")
    return tidy(text)


def tidy(text: str) -> str:
    """Text that looks the same is the same: no invisible marks, one kind of space, one form of each letter."""
    if text.isascii():
        return text
    for character in _INVISIBLE + _SPACES:
        text = text.replace(character, " " if character in _SPACES else "")
    text = _FULL_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def _with_newlines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _guess(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    start = content[:4096]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 5 > 8 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        content.decode()
    except UnicodeDecodeError as error:
        accents = len(content.decode(errors="ignore")) - len(content.decode("ascii", "ignore"))
        if b"\0" in content or accents > content.decode(errors="replace").count("\ufffd") * 4:
            return "utf-8"  # binary, or UTF-8 that is damaged: decoding will say where
        sample = content[max(0, error.start - 1000) :][:50_000].partition(b"\n")[2] if error.start > 1000 else start
        return _legacy(sample or start)
    return "utf-8"


def _legacy(sample: bytes) -> str:
    """Windows-1252 wherever it makes sense: on short Western text, detectors guess worse than that."""
    if not _NOT_WESTERN.search(sample):
        return "cp1252"
    from charset_normalizer import from_bytes

    whole_lines = sample.rpartition(b"\n")[0] or sample
    best = from_bytes(whole_lines, cp_isolation=[name for name in ENCODINGS if not name.startswith("utf")]).best()
    return best.encoding if best else "cp1252"
