"""The scripts and style sheets of every page's web/ folder, compressed and kept for good by the browser.

They are read once, because a host may replace the files under a running server.
"""

from __future__ import annotations

import asyncio
import gzip
import zlib
from collections.abc import Callable
from pathlib import Path

import pyarrow
from cachetools import LRUCache
from plotly.offline import get_plotlyjs, get_plotlyjs_version
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from iaa_core.data.location import DATA_FOLDER
from pages.lessons.terms import glossary_json
from pages.live.sheets import SHEETS

_PAGES = Path(__file__).parent.parent
_FOR_GOOD = {"Cache-Control": "public, immutable, max-age=31536000"}
_MOST_KEPT = 2**23  # bytes
_FOR_PHONES = (
    "bayes", "board", "class-figure", "class-phone", "evaluate", "figures-", "markup", "models", "neural",
    "playground", "practice", "regression", "slide-words", "svm", "trees",
)  # fmt: skip
_ENCODINGS: dict[str, Callable[[bytes], bytes]] = {
    "br": lambda content: pyarrow.Codec("brotli", 6).compress(content, asbytes=True),  # a tenth smaller, and as quick
    "gzip": gzip.compress,  # over plain HTTP, as on a classroom's network, browsers take only this
}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".html": "text/html"}

ICON = (_PAGES / "shell/web/icon.svg").read_text("utf-8")
_MATH_FONT = (DATA_FOLDER / "fonts/math.woff2").read_bytes()
_MODULES = sorted(path for path in _PAGES.glob("*/web/*.js") if path.name != "types.js")  # those hold only comments
_FILES = {path.relative_to(_PAGES).as_posix(): path.read_text("utf-8") for path in _MODULES}
# One list of all the modules lets the browser fetch them side by side, and not one level of imports after another.
# Most visits need no class, handout or presenter's window, so their modules and styles wait until they are wanted.
_LATER = "handout", "presenter", "still"
_WAITING = "classroom/", *(f"lectures/web/{start}" for start in _LATER)
_AT_ONCE = [name for name in _FILES if not name.startswith(_WAITING) or name.endswith("/entry.js")]
_FILES["app.js"] = "".join(f'import "./{name}";' for name in _AT_ONCE) + 'export * from "./shell/web/main.js";'
_FILES["app.css"] = "".join(text for name, text in SHEETS.items() if not name.startswith(("large-", "class-", *_LATER)))
_FILES |= {f"{name}.css": text for name, text in SHEETS.items() if name.startswith(_LATER)}
_FILES |= {path.name: path.read_text("utf-8") for path in _PAGES.glob("lectures/web/*.html")}
_FILES["projector.css"] = SHEETS["class-figure"] + SHEETS["class-projector"]
_FILES["phone.css"] = "".join(text for name, text in SHEETS.items() if name.startswith(_FOR_PHONES))
_FILES["glossary.json"] = glossary_json()

VERSION = f"{zlib.crc32(''.join([*_FILES.values(), get_plotlyjs_version()]).encode() + _MATH_FONT):08x}"
FOLDER = f"api/web/{VERSION}"


def route(prefix: str) -> Route:
    def file(request: Request) -> Response:
        name = request.path_params["name"]
        if name == "math.woff2":
            return Response(_MATH_FONT, headers=_FOR_GOOD, media_type="font/woff2")
        if not (text := get_plotlyjs() if name == "plotly.js" else _FILES.get(name)):
            return Response(status_code=404)
        return Response(text, headers=_FOR_GOOD, media_type=_TYPES[Path(name).suffix])

    return Route(f"{prefix}/{FOLDER}/{{name:path}}", file)


class Compressed:
    """Streamlit sends its scripts uncompressed. Their addresses and ours hold digests, so each is compressed once."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app, self._folders = app, (f"{prefix}/static/", f"{prefix}/{FOLDER}/")
        self._responses: LRUCache[tuple[str, str], Response] = LRUCache(_MOST_KEPT, lambda kept: len(kept.body) + 1000)
        self._one_at_a_time = asyncio.Lock()  # a class that arrives together would otherwise each compress the same

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if not (path.startswith(self._folders) and Path(path).suffix in _TYPES and (encoding := _encoding(scope))):
            await self._app(scope, receive, send)
            return
        if not (response := self._responses.get(key := (path, encoding))):
            async with self._one_at_a_time:
                response = self._responses[key] = self._responses.get(key) or await self._compressed(scope, encoding)
        await response(scope, receive, send)

    async def _compressed(self, scope: Scope, encoding: str) -> Response:
        """The whole file is asked for, by a client that never leaves: a part of it must not be kept."""
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        await self._app({**scope, "headers": [], "query_string": b"", "extensions": {}}, asyncio.Future, collect)
        start, *parts = messages
        content = await asyncio.to_thread(_ENCODINGS[encoding], b"".join(part["body"] for part in parts))
        headers = MutableHeaders(raw=start["headers"])
        headers.update({"Content-Encoding": encoding, "Content-Length": str(len(content)), "Vary": "Accept-Encoding"})
        return Response(content, start["status"], headers)


def _encoding(scope: Scope) -> str | None:
    accepted = Headers(scope=scope).get("Accept-Encoding", "") if scope.get("method") == "GET" else ""
    return next((name for name in _ENCODINGS if name in accepted), None)
