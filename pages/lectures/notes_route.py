"""The route api/notes. Only a presenter's window asks for a lecture's notes, so no other page ever holds them."""

from __future__ import annotations

from typing import TypedDict

from pages.lectures.player import playback_named
from pages.lectures.slides.words import words_html
from pages.shell.routes import Endpoint, Header
from pages.shell.visitor import Visitor
from pages.workspace.formats.points import Json


class Request(TypedDict):
    edition: str


def _answer(visitor: Visitor, header: Header, request: Request) -> Json:
    with visitor.between_page_runs():
        lecture = playback_named(visitor, request["edition"]).lecture
    return {"notes": [str(words_html(slide.notes, lecture.pictures)) for slide in lecture.slides]}


ENDPOINT = Endpoint("notes", _answer, 2**10, Request)
