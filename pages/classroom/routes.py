"""A class's routes. They need no Streamlit session, and each has the code in its address, for a proxy to route by."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from pages.classroom import limits
from pages.classroom.codes import checked_code, phone_name
from pages.classroom.protocol import Lead, Poll
from pages.classroom.rooms import ROOMS
from pages.shell.assets import FOLDER, ICON
from pages.shell.routes import Message, json_response, posted
from pages.workspace.formats.points import Json

_Answering: TypeAlias = Callable[[str, Message], Awaitable[Json | bytes]]

_PAGE = (Path(__file__).parent / "web/join.html").read_text("utf-8").format(folder=FOLDER, icon=quote(ICON))
_OURS_ALONE = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"


def routes(prefix: str) -> list[Route]:
    answers: dict[str, _Answering] = {"lead": _lead, "poll": _poll, "follow": _follow}
    return [Route(f"{prefix}/join", _page), *(_route(f"{prefix}/api/class/{name}", of) for name, of in answers.items())]


async def _page(request: Request) -> Response:
    """It is the same for every class."""
    return HTMLResponse(_PAGE, headers={"Cache-Control": "no-cache", "Content-Security-Policy": _OURS_ALONE})


def _route(path: str, answer: _Answering) -> Route:
    async def respond(request: Request, message: Message) -> Response:
        reply = await answer(checked_code(request.query_params.get("code", "")), message)
        return Response(reply, media_type="application/json") if isinstance(reply, bytes) else json_response(reply)

    return posted(path, respond)


async def _lead(code: str, message: Message) -> Json:
    room = await ROOMS.led_with(code, message.header.secret)
    return await room.lead(await message.json(Lead, limits.LECTURER_BYTES))


async def _poll(code: str, message: Message) -> Json:
    room = ROOMS.joined_with(code)
    return await room.poll(phone_name(code, message.header.secret), await message.json(Poll, limits.PHONE_BYTES))


async def _follow(code: str, message: Message) -> bytes:
    room = ROOMS.joined_with(code)
    await message.json(Json, limits.PHONE_BYTES)
    return await room.follow(phone_name(code, message.header.secret))
