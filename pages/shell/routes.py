"""Our own routes, beside Streamlit's socket. live/web/api.js is the browser's half.

Each is a plain POST to api/<name>. Its body is one line of JSON, the `Header`, and then the payload. The secret is
in the body because a host may drop headers and cookies. No payload is read before its sender and size are accepted.
"""

from __future__ import annotations

import asyncio
import io
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, cast

import msgspec
import numpy as np
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from iaa_core.errors import DataError, FitError
from pages.live.scheduler import SCHEDULER
from pages.live.table_budget import TABLE_BUDGET
from pages.shell import session
from pages.shell.visitor import Visitor
from pages.workspace.formats.packing import parsed
from pages.workspace.formats.points import Json

T = TypeVar("T")

_LONGEST_HEADER = 4096
_SILENCE = 60  # seconds after which a sender has given up
_LARGE, _LARGE_REQUESTS = 2**19, asyncio.Semaphore(12)
"""A hall may bring a lecture's pictures all at once. So only a few requests of so many bytes are read at a time."""
OUTDATED = 409, "The page has changed since."
NO_ROOM = 507, "The server has no room for it just now, because many large tables are open. Try again in a minute."


class Header(msgspec.Struct):
    secret: str
    size: Annotated[int, msgspec.Meta(ge=0)]  # of the payload, in bytes
    about: str = ""  # a view, an uploader or a download
    name: str = ""  # of a file
    seq: int = 0  # counts the requests for frames
    urgent: bool = False  # whether somebody is waiting for this frame
    settings: int = 0  # the number of the settings that the browser holds


class Refusal(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


@dataclass(frozen=True)
class Message:
    """A request whose header has been read."""

    header: Header
    start: bytes  # of the payload
    rest: AsyncIterator[bytes]

    def check_size(self, most: int) -> None:
        if self.header.size > most:
            raise Refusal(413, f"It has more than {most >> 20} MB." if most >> 20 else "It is too large.")

    async def payload(self) -> bytes:
        payload = io.BytesIO()
        payload.write(self.start)
        while payload.tell() <= self.header.size and (chunk := await _chunk(self.rest)):
            payload.write(chunk)
        if payload.tell() != self.header.size:
            raise Refusal(400, "The request does not have the size that it states.")
        return payload.getvalue()

    async def json(self, schema: type[T], most: int) -> T:
        self.check_size(most)
        return cast("T", _checked(await self.payload(), schema))


def posted(path: str, answer: Callable[[Request, Message], Awaitable[Response]]) -> Route:
    """`answer` may raise a Refusal, or an error with a message for the visitor."""

    async def respond(request: Request) -> Response:
        try:
            return await answer(request, await _message(request.stream()))
        except Refusal as refusal:
            return _refused(refusal.status, refusal.reason)
        except (DataError, FitError) as error:
            return _refused(422, str(error))
        except (ClientDisconnect, TimeoutError):
            return _refused(408, "The request was cut short.")

    return Route(path, respond, methods=["POST"])


@dataclass(frozen=True)
class Endpoint:
    """`answer` gets the visitor, the header and the payload, on a thread of its own. It gives JSON or a file."""

    name: str
    answer: Callable[[Visitor, Header, Any], Json | bytes]
    most: int  # bytes of payload
    schema: Any = None  # of the payload. Without one, the payload is a file, which must find room in memory
    for_frames: bool = False  # a request holds whole values, so it is skipped once a newer one has come

    def route(self, prefix: str) -> Route:
        return posted(f"{prefix}/api/{self.name}", self._answered)

    async def _answered(self, request: Request, message: Message) -> Response:
        header = message.header
        if not (visitor := session.visitor_with(header.secret)):
            raise Refusal(403, "The server does not know this visitor.")
        message.check_size(self.most)
        if not (reserved := self.schema or TABLE_BUDGET.reserve(header.size)):
            raise Refusal(*NO_ROOM)
        work = self._newest_frame if self.for_frames else self._on_a_thread
        async with _LARGE_REQUESTS if self.schema and header.size > _LARGE else nullcontext():
            response = await work(visitor, header, await message.payload())
        del reserved  # the file is counted as a table's by now
        return response

    async def _newest_frame(self, visitor: Visitor, header: Header, payload: bytes) -> Response:
        visitor.newest[header.about] = max(header.seq, visitor.newest.get(header.about, 0))
        with SCHEDULER.expecting(header.urgent):
            async with visitor.one_frame_at_a_time:
                if header.seq < visitor.newest.get(header.about, 0):
                    return json_response({"overtaken": True})
                return await self._on_a_thread(visitor, header, payload)

    async def _on_a_thread(self, visitor: Visitor, header: Header, payload: bytes) -> Response:
        """It is a new one, so that no request waits for a pool in place of the scheduler, or inherits a visitor."""
        pool = ThreadPoolExecutor(1)
        future = pool.submit(self.response, visitor, header, payload)
        pool.shutdown(wait=False)
        return await asyncio.wrap_future(future)

    def response(self, visitor: Visitor, header: Header, payload: bytes) -> Response:
        started = time.monotonic()
        session.CURRENT.set(visitor)
        answer = self.answer(visitor, header, _checked(payload, self.schema) if self.schema else payload)
        if isinstance(answer, bytes):
            return Response(answer, media_type="application/octet-stream")
        page = {"outdated": visitor.outdated or bool(visitor.toasts), "behind": visitor.storage_is_behind}
        took = math.ceil(1000 * (time.monotonic() - started))
        page_news = page | {"settings": visitor.settings_json(header.settings)}
        return json_response({**answer, "page": page_news, "took": took})


async def _message(body: AsyncIterator[bytes]) -> Message:
    start = b""
    while b"\n" not in start and len(start) <= _LONGEST_HEADER and (chunk := await _chunk(body)):
        start += chunk
    line, _, start = start.partition(b"\n")
    try:
        return Message(msgspec.json.decode(line[:_LONGEST_HEADER], type=Header), start, body)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(400, "The request does not start with a header.") from error


async def _chunk(body: AsyncIterator[bytes]) -> bytes:
    async with asyncio.timeout(_SILENCE):
        return await anext(body, b"")


def _checked(payload: bytes, schema: Any) -> Any:
    try:
        return msgspec.convert(parsed(payload), schema)
    except (ValueError, RecursionError) as error:
        raise Refusal(400, f"The request is malformed. {error}"[:200]) from error


def _refused(status: int, reason: str) -> Response:
    """The reason may quote the request, which may hold a broken character."""
    return json_response({"refused": reason.encode(errors="replace").decode()}, status)


def json_response(content: Json, status: int = 200) -> Response:
    return Response(_ENCODER.encode(content), status, media_type="application/json")


_ENCODER = msgspec.json.Encoder(enc_hook=lambda value: value.item() if isinstance(value, np.generic) else str(value))
