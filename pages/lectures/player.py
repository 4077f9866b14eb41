"""The player on the page, which web/player.js draws. Turning a page or moving a slider asks the route api/slide."""

from __future__ import annotations

from typing import Annotated, Required, TypedDict
from uuid import uuid4

from msgspec import Meta

from pages.lectures import address
from pages.lectures.slides import library
from pages.lectures.slides.playback import Playback
from pages.live import protocol
from pages.shell import component, session
from pages.shell.routes import OUTDATED, Endpoint, Header, Refusal
from pages.shell.visitor import Visitor
from pages.workspace.formats.points import Json
from pages.workspace.workspace import OwnLecture


class SentPlace(TypedDict):
    slide: int
    step: int


class Restore(TypedDict):
    changes: dict[Annotated[str, Meta(pattern=r"^[0-9]{1,6}$")], str]  # by slide
    unsent: Annotated[list[tuple[SentPlace, protocol.Request]], Meta(max_length=20)]


class Request(TypedDict, total=False):
    edition: Required[str]
    jump: str  # the last one that the player has heard of
    place: SentPlace  # the step on show
    address: dict[str, str]  # where a link, the Back button or the menu of lectures leads
    restore: Restore
    reset: int  # a slide
    about: SentPlace  # the step whose live view asks, or is to be opened
    request: protocol.Request


def playback_of(key: str, item: OwnLecture) -> Playback:
    """The visitor's way through this lecture."""
    visitor = session.visitor()
    state, lecture = visitor.lectures, library.lecture_of(item)
    if state.playback is None or (state.playback.key, state.playback.session) != (key, visitor.session):
        state.playback = Playback(key, lecture, visitor.session, visitor.pace)
    state.playback.revise(lecture)
    if (place := state.playback.nearest(*state.place)) != state.place:
        address.go(key, place, editing=state.editing)
    return state.playback


def show(playback: Playback) -> None:
    visitor = session.visitor()
    state, lectures = visitor.lectures, library.available(visitor.scene.workspace)
    data: Json = {"edition": playback.edition, "lecture": playback.key, "editing": state.editing}
    data |= {"lectures": [(each, item.name) for each, item in lectures.items()]}
    data |= {"jump": {"id": _jump(visitor), **state.place._asdict()}, "slides": playback.slides_json}
    component.mount("player", "iaa-lecture-player", data | {"wording": playback.wording, "run": uuid4().hex})


def _jump(visitor: Visitor) -> str:
    return f"{visitor.session}.{visitor.lectures.jumps}"


def playback_named(visitor: Visitor, edition: str) -> Playback:
    """The one that a request is about. Raises a Refusal if the visitor has another by now."""
    playback = visitor.lectures.playback
    if not playback or edition != playback.edition:
        raise Refusal(*OUTDATED)
    return playback


def _answer(visitor: Visitor, header: Header, request: Request) -> Json:
    """It includes the visitor's changes to each slide that the request has touched, or "" if none is left."""
    with visitor.between_page_runs():
        playback, touched, frame = playback_named(visitor, request["edition"]), list[int](), None
        if "restore" in request:
            playback.restore(request["restore"]["changes"])
            for sent, unsent in request["restore"]["unsent"]:
                playback.take(playback.nearest(**sent), unsent)
            touched += [*map(int, request["restore"]["changes"]), *playback.changed_slides]
        if "reset" in request:
            playback.reset(request["reset"])
            touched.append(request["reset"])
        if "about" in request:
            place, of_view = playback.nearest(**request["about"]), request.get("request")
            frame = playback.take(place, of_view)
            if of_view and (of_view.get("set") or of_view.get("edits")):
                touched.append(place.slide)
        changes = {str(slide): playback.changes(slide) for slide in set(touched)}
        _follow(visitor, playback, request)
    return {"changes": changes, "reply": frame and frame()}


def _follow(visitor: Visitor, playback: Playback, request: Request) -> None:
    """Take the browser's place, unless it has yet to hear of a jump. The editor's fields belong to one step."""
    state = visitor.lectures
    if "address" in request:
        address.follow(request["address"])
        visitor.outdated = True
    elif request.get("jump") == _jump(visitor) and "place" in request:
        place = playback.nearest(**request["place"])
        visitor.outdated |= place != state.place and (state.editing or visitor.menu_is_open)
        address.arrive(playback.key, place)


ENDPOINT = Endpoint("slide", _answer, 6 * 2**20, Request, for_frames=True)
