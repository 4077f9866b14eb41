"""The route api/picture. The player asks it for each picture once, so that they do not travel with every edit."""

from __future__ import annotations

from pages.lectures.slides.pictures import facts
from pages.shell.routes import OUTDATED, Endpoint, Header, Refusal
from pages.shell.visitor import Visitor
from pages.workspace.formats.points import Json


def _answer(visitor: Visitor, header: Header, payload: Json) -> Json:
    with visitor.between_page_runs():
        _ = visitor.scene  # what is cached for the visitor's own lecture is private
        playback = visitor.lectures.playback
    for url in playback.lecture.pictures.values() if playback else ():
        if facts(url).digest == header.about:
            return {"url": url}
    raise Refusal(*OUTDATED)


ENDPOINT = Endpoint("picture", _answer, 2, Json)
