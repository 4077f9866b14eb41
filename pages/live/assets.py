"""The scripts and style sheets of every page's web/ folder, compressed and kept for good by the browser.

They are read once, because a host may replace the files under a running server.
"""

from __future__ import annotations

import asyncio
import gzip
import zlib
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_PAGES = Path(__file__).parent.parent
_FOR_GOOD = {"Cache-Control": "public, immutable, max-age=31536000"}
_TYPES = {".js": "text/javascript", ".css": "text/css"}

ICON = (_PAGES / "shell/web/icon.svg").read_text("utf-8")
SHEETS = {path.stem: path.read_text("utf-8") for path in sorted(_PAGES.glob("*/web/*.css"), key=lambda path: path.name)}
"""In the order in which they apply. Those for Large text start with "large-", and a page adds one when it is on."""

_FILES = {path.relative_to(_PAGES).as_posix(): path.read_text("utf-8") for path in sorted(_PAGES.glob("*/web/*.js"))}
# One list of all the modules lets the browser fetch them side by side, and not one level of imports after another.
_FILES["app.js"] = "".join(f'import "./{name}";' for name in _FILES) + 'export * from "./shell/web/main.js";'
_FILES["app.css"] = "".join(text for name, text in SHEETS.items() if not name.startswith("large-"))

VERSION = f"{zlib.crc32(''.join(_FILES.values()).encode()):08x}"
FOLDER = f"api/web/{VERSION}"


def route(prefix: str) -> Route:
    async def file(request: Request) -> Response:
        if (name := request.path_params["name"]) not in _FILES:
            return Response(status_code=404)
        return Response(_FILES[name], headers=_FOR_GOOD, media_type=_TYPES[Path(name).suffix])

    return Route(f"{prefix}/{FOLDER}/{{name:path}}", file)


class CompressedScripts:
    """Streamlit sends its own scripts uncompressed. Their names hold their digests, so each is compressed only once."""

    def __init__(self, app: ASGIApp, folder: str) -> None:
        self._app, self._folder = app, folder
        self._responses: dict[str, Response] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if not (path.startswith(self._folder) and Path(path).suffix in _TYPES and _takes_gzip(scope)):
            await self._app(scope, receive, send)
            return
        response = self._responses.get(Path(path).name) or await self._compressed(scope)
        if response.status_code == 200:
            self._responses[Path(path).name] = response
        await response(scope, receive, send)

    async def _compressed(self, scope: Scope) -> Response:
        """The whole file is asked for, by a client that never leaves: a part of it must not be kept."""
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        await self._app({**scope, "headers": [], "extensions": {}}, asyncio.Future, collect)
        start, *parts = messages
        content = await asyncio.to_thread(gzip.compress, b"".join(part["body"] for part in parts))
        headers = MutableHeaders(raw=start["headers"])
        headers.update({"Content-Encoding": "gzip", "Content-Length": str(len(content)), "Vary": "Accept-Encoding"})
        return Response(content, start["status"], headers)


def _takes_gzip(scope: Scope) -> bool:
    return scope.get("method") == "GET" and "gzip" in Headers(scope=scope).get("Accept-Encoding", "")
