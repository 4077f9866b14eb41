"""The route api/handout. web/handout.js asks it for one slide or one frame at a time, so others need not wait."""

from __future__ import annotations

from typing import Annotated, Required, TypedDict

from msgspec import Meta

from pages.lectures.player import SentPlace, playback_named
from pages.lectures.slides import handout, library
from pages.live import protocol
from pages.shell import share
from pages.shell.routes import OUTDATED, Endpoint, Header, Refusal
from pages.shell.visitor import Visitor
from pages.workspace.formats.points import Json


class Wanted(TypedDict):
    slide: int
    answers: bool
    address: Annotated[str, Meta(pattern=r"^https?://[\w.:\[\]-]+/[!-~]*$", max_length=300)]  # of the page


class Request(TypedDict, total=False):
    edition: Required[str]
    words: Wanted
    about: SentPlace  # the step whose frame is wanted
    request: protocol.Request


def _answer(visitor: Visitor, header: Header, request: Request) -> Json:
    with visitor.between_page_runs():
        playback = playback_named(visitor, request["edition"]).as_written
        item = library.available(visitor.scene.workspace).get(playback.key)
    if item is None:
        raise Refusal(*OUTDATED)
    if "words" in request:
        wanted = request["words"]
        position = playback.nearest(wanted["slide"]).slide
        try:
            address, warning = share.for_phones(share.without_frame(wanted["address"]))
        except ValueError as error:
            raise Refusal(400, "The page's address is malformed.") from error
        link = handout.link_json(address, playback.key, item, position)
        return handout.slide_json(playback, position, wanted["answers"]) | {"link": link, "isLocal": bool(warning)}
    if "about" in request:
        return {"reply": playback.take(playback.nearest(**request["about"]), request.get("request"))()}
    return {}


ENDPOINT = Endpoint("handout", _answer, 2**14, Request, for_frames=True)
