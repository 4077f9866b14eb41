"""A running server stays one version of the app, although a host may replace its files under it.

So it serves its own copy of the scripts, and loads all its Python at the first visit. A restart brings the new version.
"""

from __future__ import annotations

import importlib
import pkgutil
import shutil
import zlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pages.lectures.slides import library

_PAGES = Path(__file__).parent.parent
_COPY = TemporaryDirectory(prefix="iaa-playground-")

WEB = Path(shutil.copytree(_PAGES / "live" / "web", Path(_COPY.name) / "web"))
VERSION = f"{zlib.crc32(b''.join(path.read_bytes() for path in sorted(WEB.glob('*.js')))):08x}"


@cache
def load_every_page() -> None:
    """Each folder of pages/ is a package. The scripts beside them only call into these."""
    for folder in sorted(path.parent for path in _PAGES.glob("*/__init__.py")):
        for module in pkgutil.walk_packages([str(folder)], f"pages.{folder.name}."):
            importlib.import_module(module.name)
    library.supplied()
