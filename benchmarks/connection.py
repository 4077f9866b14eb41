"""One browser's connection to the server. It speaks HTTP itself, because a library is too slow for a hall."""

from __future__ import annotations

import asyncio
import gzip
import json
import re
import time
from typing import Any
from urllib.parse import urlsplit

from pages.workspace.formats.points import Json

_KEPT_OPEN = 4.0  # seconds; the server closes an idle connection after five


class Connection:
    def __init__(self, address: str) -> None:
        self._server, self._used = urlsplit(address), -_KEPT_OPEN
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str) -> bytes:
        return await self._exchange(f"GET /{path}", b"")

    async def send(self, route: str, payload: Json | bytes, **header: Any) -> bytes:
        """As web/api.js does."""
        content = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        body = b"%b\n%b" % (json.dumps(header | {"size": len(content)}).encode(), content)
        return await self._exchange(f"POST /api/{route}", body)

    async def post(self, route: str, payload: Json | bytes, **header: Any) -> Json:
        """For a route that answers in JSON. A refusal is an error."""
        reply: Json = json.loads(await self.send(route, payload, **header))
        if "refused" in reply:
            raise RuntimeError(reply["refused"])
        return reply

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _exchange(self, request: str, body: bytes) -> bytes:
        if not self._streams or time.monotonic() > self._used + _KEPT_OPEN:
            self.close()
            self._streams = await asyncio.open_connection(self._server.hostname, self._server.port)
        reader, writer = self._streams
        start = f"{request} HTTP/1.1\r\nHost: {self._server.netloc}\r\nAccept-Encoding: gzip\r\n"
        writer.write(f"{start}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        answer = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        self._used = time.monotonic()
        return gzip.decompress(answer) if "content-encoding: gzip" in head else answer
