"""The player on the page. web/player.js draws it. Turning a page or moving a slider reruns only its fragment."""

from __future__ import annotations

from typing import Any

import streamlit as st

from pages.lectures import address
from pages.lectures.slides import library
from pages.lectures.slides.playback import Showing, lecture_json
from pages.live.protocol import Conversation
from pages.shell import component, session
from pages.shell.streamlit_internals import fragment
from pages.workspace.formats.points import Json
from pages.workspace.workspace import OwnLecture

_NAME = "iaa-lecture-player"


def showing_of(key: str, item: OwnLecture) -> Showing:
    """The visitor's way through this lecture, at the slide that the address names."""
    visitor = session.visitor()
    state, lecture = visitor.lectures, library.lecture_of(item)
    if state.showing is None or (state.showing.key, state.showing.session) != (key, visitor.session):
        state.showing = Showing(key, lecture, visitor.session, visitor.pace)
    state.showing.revise(lecture)
    slide = address.chosen_slide(key, len(state.showing.lecture.slides))
    step = state.place.step if (key, slide) == (state.key, state.place.slide) else 0
    if (key, place := state.showing.nearest(slide, step)) != (state.key, state.place):
        state.key, state.place = key, place
        state.jumps += 1
    return state.showing


@fragment
def show(showing: Showing, editing: bool) -> None:
    visitor, request = session.visitor(), component.reported(_NAME, "request") or {}
    state, in_step, conversation = visitor.lectures, request.get("edition") == showing.edition, None
    lectures = library.available(visitor.scene.workspace)
    # Streamlit repeats the last request on every run. Its answer is repeated too, in case the first one was lost.
    if in_step and (asked := {"client": request["client"], "seq": request["seq"]}) != state.asked:
        state.asked, state.answer = asked, asked
        answer, conversation = _answer(showing, request)
        state.answer = asked | answer
        _follow(showing, editing, request)
    data: Json = {"edition": showing.edition, "lecture": showing.key, "editing": editing, "answer": state.answer}
    data |= {"lectures": [(each, item.name) for each, item in lectures.items()], "settings": session.settings_json()}
    data["jump"] = {"id": f"{visitor.session}.{state.jumps}", "sent": bool(state.unheard), **state.place._asdict()}
    if not in_step or request["wording"] != showing.wording:
        data |= {"slides": lecture_json(showing.lecture), "wording": showing.wording}
    component.mount("player", _NAME, data, "request")
    if conversation:
        conversation.raise_failure()


def _answer(showing: Showing, request: Json) -> tuple[Json, Conversation | None]:
    """It includes the visitor's changes to each slide that the request has touched, or "" if none is left."""
    answer, conversation, touched = dict[str, Any](), None, list[int]()
    if "restore" in request:
        showing.restore(request["restore"]["changes"])
        for place, unsent in request["restore"]["unsent"]:
            showing.reply(showing.nearest(**place), unsent)
        touched += [*map(int, request["restore"]["changes"]), *showing.changed_slides]
    if "reset" in request:
        showing.reset(request["reset"])
        touched.append(request["reset"])
    if "about" in request:
        place, of_view = showing.nearest(**request["about"]), request.get("request")
        answer["reply"], conversation = showing.reply(place, of_view)
        if of_view and (of_view.get("set") or of_view.get("edits")):
            touched.append(place.slide)
    answer["changes"] = {str(slide): showing.changes(slide) for slide in set(touched)}
    return answer, conversation


def _follow(showing: Showing, editing: bool, request: Json) -> None:
    """Put the browser's place in the address, unless it has yet to hear of a jump."""
    visitor = session.visitor()
    if request.get("lecture") in library.available(visitor.scene.workspace):
        address.go(request["lecture"], editing=editing and request["lecture"] in visitor.scene.workspace.lectures)
        st.rerun()
    if request["jump"] == f"{visitor.session}.{visitor.lectures.jumps}":
        visitor.lectures.unheard = None
        before, place = visitor.lectures.place, showing.nearest(**request["place"])
        address.arrive(showing.key, place, editing=editing)
        if editing and place != before:
            st.rerun()
