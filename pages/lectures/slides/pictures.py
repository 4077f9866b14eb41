"""A lecturer's pictures. A lecture holds each as a data URL.

They are only ever shown in an <img>, where a browser runs no script of an SVG and loads nothing for it.
"""

from __future__ import annotations

import base64
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import Image, ImageOps

from iaa_core.cache import CACHE
from iaa_core.errors import DataError
from pages.live.table_budget import TABLE_BUDGET
from pages.workspace.source import digest_of

NAME = re.compile(r"[A-Za-z0-9_-]{1,60}")
LARGEST_UPLOAD, LARGEST = 10 * 2**20, 300 * 2**10
"""Bytes of a picture's file, and of the picture in a lecture."""
MOST_PIXELS, LONGEST_SIDE = 25_000_000, 1600

_DATA_URL = re.compile(r"data:image/(png|jpeg|webp|svg\+xml);base64,([A-Za-z0-9+/]+={0,2})")
_FORMATS = "PNG", "JPEG", "WEBP"
_SVG = "{http://www.w3.org/2000/svg}"
_NOT_A_PICTURE = "It is not a PNG, JPEG or SVG picture, or it is damaged."


class Facts(NamedTuple):
    digest: str
    width: int
    height: int


def from_file(file_name: str, content: bytes) -> tuple[str, str]:
    """A name for the picture, and its data URL. Raises DataError."""
    is_svg = file_name.lower().endswith(".svg") or b"<svg" in content[:200]
    kind, kept = ("svg+xml", content) if is_svg else ("webp", _small_copy(content))
    url = f"data:image/{kind};base64,{base64.b64encode(kept).decode()}"
    stem = unicodedata.normalize("NFKD", PurePath(file_name).stem).encode("ascii", "ignore").decode()
    words = re.sub(r"[^a-z0-9]+", "-", stem.lower())[:24].strip("-")
    return f"{words or 'picture'}-{facts(url).digest[:6]}", url


def facts(url: str) -> Facts:
    """Raises DataError for anything but a picture within the limits. It does not unpack the pixels."""
    return CACHE.get((__name__, digest_of(url.encode())), lambda: _facts(url))  # the cache must not hold the picture


def _facts(url: str) -> Facts:
    if len(url) > 4 * LARGEST // 3 + 30:
        raise DataError(f"It has more than {LARGEST >> 10} kB. Add it as a PNG or JPEG file, which is made smaller.")
    with _damage_refused():
        if not (found := _DATA_URL.fullmatch(url)):
            raise DataError(_NOT_A_PICTURE)
        content = base64.b64decode(found[2])
        width, height = _svg_size(content) if found[1] == "svg+xml" else _opened(content).size
        return Facts(digest_of(content), width, height)


def _opened(content: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(content), formats=_FORMATS)
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))  # a large JPEG is then unpacked at a part of its size
    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    return image


def _small_copy(content: bytes) -> bytes:
    """Upright, and without the camera's records, which may say where it was taken."""
    with _damage_refused():
        image = _opened(content)
        is_exact = image.format != "JPEG"
        with TABLE_BUDGET.turn(8 * image.width * image.height):
            profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
            if image.mode == "I;16":
                image = image.point(lambda level: level / 257)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
            image = ImageOps.exif_transpose(image)
            while True:
                file = io.BytesIO()
                image.save(file, "WEBP", lossless=is_exact, quality=80, method=2, icc_profile=profile)
                if file.tell() <= LARGEST // (3 if is_exact else 1):
                    return file.getvalue()
                if not is_exact:
                    image = ImageOps.scale(image, 0.8)
                is_exact, profile = False, profile if is_exact else None


def _svg_size(content: bytes) -> tuple[int, int]:
    """Only its shape counts, since it is sharp at any size."""
    root = ElementTree.fromstring(content)
    if root.tag != f"{_SVG}svg":
        raise DataError('Browsers cannot show it: it does not start with <svg xmlns="http://www.w3.org/2000/svg">.')
    for part in root.iter(f"{_SVG}image"):
        if any(name.endswith("href") and not value.startswith("data:") for name, value in part.attrib.items()):
            raise DataError("It needs another picture, which a lecture cannot load. Save it as a PNG file.")
    box = re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]
    sides = box or [re.sub(r"[a-z%]+$", "", root.get(side, "").strip()) or "1" for side in ("width", "height")]
    width, height = map(float, sides)
    if min(width, height) <= 0:
        raise DataError(_NOT_A_PICTURE)
    scale = LONGEST_SIDE / max(width, height)
    return max(1, round(scale * width)), max(1, round(scale * height))


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except DataError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise DataError(f"It has more than {MOST_PIXELS // 10**6} million pixels.") from error
    except (OSError, SyntaxError, ValueError, LookupError, ArithmeticError) as error:
        raise DataError(_NOT_A_PICTURE) from error
