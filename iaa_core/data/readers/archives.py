"""The file inside a ZIP archive or a compressed file. It may be as large as a file that is opened directly."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from iaa_core.data.phrases import listed, quoted
from iaa_core.data.readers.limits import Limits
from iaa_core.errors import DataError

_MOST_MEMBERS = 5_000
ZIP = (b"PK\x03\x04", b"PK\x05\x06")

_COMPRESSORS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open, rb"BZh[1-9]1AY&SY": bz2.open, rb"\xfd7zXZ\x00": lzma.open,
}  # fmt: skip
# What an operating system or an editor leaves beside the files.
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.[^./]|~\$|thumbs\.db$|desktop\.ini$)|/$", re.IGNORECASE)
_NO_TABLE = re.compile(
    r"(^|/)(read_?me[^/]*|(licen[cs]e|copying|citation)(\.txt|\.cff)?|index)$"
    r"|\.(names?|info|md|rst|pdf|docx?|pptx?|rtf|html?|xml|png|jpe?g|gif|svg|py|ipynb|r|m|iwa|plist)$",
    re.IGNORECASE,
)
_ARCHIVE = re.compile(r"\.(zip|gz|tgz|bz2|xz|z|tar|7z|rar)$", re.IGNORECASE)
_NESTED = "This archive holds another archive. Unpack it on your computer, and open the table that is inside."


def is_compressed(content: bytes) -> bool:
    return any(re.match(signature, content) for signature in _COMPRESSORS)


def decompressed(content: bytes, limits: Limits) -> bytes:
    open_file = next(opener for signature, opener in _COMPRESSORS.items() if re.match(signature, content))
    with _unpacking("compressed file"), open_file(io.BytesIO(content)) as file:
        return _checked(limits.read(file), "The file inside", limits)


def members(content: bytes) -> dict[str, int]:
    """The names of the files in a ZIP archive, with their unpacked sizes."""
    if content.count(b"PK\x01\x02") > _MOST_MEMBERS:  # each has such an entry, and listing them takes memory
        raise DataError(f"The archive holds more files than the limit of {_MOST_MEMBERS:,}.")
    with _unpacking("archive or workbook"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {entry.filename: entry.file_size for entry in archive.infolist() if not _CLUTTER.search(entry.filename)}


def purpose(names: list[str]) -> Literal["workbook", "NumPy file", "files"]:
    """Workbooks and NumPy's .npz files are ZIP archives too."""
    if any(re.match(r"content\.xml$|xl[/\\].*\.(xml|bin)$", name) for name in names):
        return "workbook"
    if "[Content_Types].xml" in names:
        raise DataError("This is a document, not a workbook. Copy its table into a spreadsheet, and save that.")
    return "NumPy file" if names and all(name.endswith(".npy") for name in names) else "files"


def tables(names: list[str]) -> list[str]:
    """The members that may be tables, to judge by their names."""
    others = [name for name in names if not _NO_TABLE.search(name)]
    if found := [name for name in others if not _ARCHIVE.search(name)]:
        return found
    raise DataError(_NESTED if others else f"The archive holds no table; it has {listed(names) or 'no files'}.")


def chosen(sizes: dict[str, int], wanted: str | int | None) -> tuple[str, str | None]:
    """The member that is wanted, by default the largest, and the sheet within it if one is named."""
    names = list(sizes)
    if wanted is None:
        return max(names, key=sizes.__getitem__), None
    if not isinstance(wanted, str) and -len(names) <= wanted < len(names):
        return names[wanted], None
    name, _, sheet = str(wanted).rpartition("/")
    matches = [member for member in names if member == wanted] or [m for m in names if m.endswith(f"/{wanted}")]
    if len(matches) == 1:
        return matches[0], None
    if name in names:
        return name, sheet
    raise DataError(f"The archive has no table {quoted(wanted)}; it has {listed(names, 12)}.")


def extracted(content: bytes, name: str, limits: Limits) -> bytes:
    with _unpacking("archive"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        entry = archive.getinfo(name)
        if entry.flag_bits & 1:
            raise DataError("The archive is protected by a password. Unpack it on your computer, and open the table.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others are unpacked without limit
            raise DataError("The archive is compressed in an unusual way. Unpack it on your computer first.")
        limits.check_bytes(entry.file_size, f"{quoted(name)} unpacks to more")
        with archive.open(entry) as file:
            return _checked(limits.read(file), quoted(name), limits)


def _checked(inner: bytes, what: str, limits: Limits) -> bytes:
    limits.check_bytes(len(inner), f"{what} unpacks to more")
    is_tar = inner[257:263] in (b"ustar\0", b"ustar ") and b"\0" in inner[:257]
    if is_tar or is_compressed(inner) or (inner.startswith(ZIP) and purpose(list(members(inner))) == "files"):
        raise DataError(_NESTED)
    return inner


@contextmanager
def _unpacking(what: str) -> Iterator[None]:
    try:
        yield
    except DataError:
        raise
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError, NotImplementedError):
        raise DataError(f"The {what} is damaged or cut short. Download or save it again.") from None
