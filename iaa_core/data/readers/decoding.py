"""Bytes as text."""

from __future__ import annotations

import re
import unicodedata

import chardet

from iaa_core.data.phrases import quoted
from iaa_core.data.readers.choices import Findings
from iaa_core.errors import DataError

ENCODINGS = {
    "utf-8": "UTF-8", "utf-16": "UTF-16", "cp1252": "Windows-1252", "cp1250": "Windows-1250",
    "cp1251": "Windows-1251", "cp1253": "Windows-1253", "cp1254": "Windows-1254", "mac_roman": "Mac Roman",
    "cp850": "DOS 850", "cp932": "Shift JIS", "gb18030": "GB 18030", "cp949": "Korean", "big5": "Big5",
}  # fmt: skip

_DETECTABLE = ("ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", *ENCODINGS)
# chardet's names for some of ENCODINGS. It gives None for what looks binary, which includes a table that starts "ID3".
_OUR_NAMES = {None: "utf-8", "ascii": "utf-8", "utf-8-sig": "utf-8", "mac-roman": "mac_roman", "big5hkscs": "big5"}
_CONTROLS = [*map(chr, range(0x09)), *map(chr, range(0x0E, 0x1A)), "\x1b"]
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ．－＋]+")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\xad"
_SPACES = "\xa0\u2007\u2009\u202f"


def decode(content: bytes, encoding: str | None, findings: Findings) -> str:
    """The file's text, with every line ended by \\n."""
    chosen = encoding or _detected(content)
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
    if controls := [at for character in _CONTROLS if (at := text.find(character)) >= 0]:
        line = text.count("\n", 0, min(controls)) + 1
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


def _detected(content: bytes) -> str:
    """`max_bytes` makes chardet check the whole file, because its only accent may be on the last line."""
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_DETECTABLE, compat_names=False)
    return _OUR_NAMES.get(found["encoding"], str(found["encoding"]))
