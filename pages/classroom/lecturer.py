"""The class on the lecturer's page, and the route api/lecturer for what only their session knows.

web/projector.js does the rest, and is fetched only once there is a class.
"""

from __future__ import annotations

import secrets
from dataclasses import replace
from typing import Annotated, TypeAlias

import segno
import streamlit as st
from msgspec import Meta, Struct

from iaa_core.data.points import Points
from iaa_core.data.typed import typed_answer
from iaa_core.errors import DataError
from iaa_core.practice.choosing import seed_to_deal
from iaa_core.practice.kinds import KINDS, LAST_SEED, checked_kind, checked_seed
from iaa_core.stored import damage_refused
from pages.classroom.activities.question import Question
from pages.classroom.codes import code_of
from pages.classroom.protocol import QuestionSetting, WithText
from pages.lectures.player import playback_named
from pages.lectures.slides import capture, file
from pages.lectures.slides.lecture import Lecture, Slide, Step
from pages.lectures.slides.lecture import Question as Written
from pages.lectures.slides.question_tables import LONGEST_OPTION, MOST_OPTIONS
from pages.practice.figure import KIND, SEED
from pages.shell import component, share
from pages.shell.routes import Endpoint, Header
from pages.shell.visitor import Visitor
from pages.workspace.drawings import Drawing, another_key
from pages.workspace.formats.points import Json, points_from_json, points_json
from pages.workspace.scene import Scene

_Short: TypeAlias = Annotated[str, Meta(max_length=file.LONGEST_TEXT)]


def start_button() -> None:
    """web/entry.js hears the click."""
    st.button("Start a class", "iaa-start-class", icon=":material/groups:")


def place_for_class() -> None:
    component.mount("classroom", "iaa-class", {})


class Start(WithText, tag="start"):
    page: _Short  # the address of the phones' page, as the lecturer's browser would reach it


class AskSlide(Struct, tag="slide"):
    edition: str
    slide: int
    step: int


class AskProblem(WithText, tag="problem"):
    kind: str
    seed: _Short = ""  # without one, it is a problem whose number nobody knows


class AskOwn(WithText, tag="own"):
    """Without options, it asks for a number."""

    text: _Short
    options: Annotated[list[_Short], Meta(max_length=100)]
    right: _Short = ""


class NewBoard(Struct, tag="board"):
    points: Json | None = None


_Request: TypeAlias = Start | AskSlide | AskProblem | AskOwn | NewBoard


def _answer(visitor: Visitor, header: Header, request: _Request) -> Json:
    if isinstance(request, Start):
        with damage_refused():  # it may be no address, or too long for a QR code
            return _invitation(request.page)
    if isinstance(request, NewBoard):
        return _new_board(visitor, points_from_json(request.points) if request.points else Points.empty())
    if isinstance(request, AskSlide):
        slide = _slide_on_show(visitor, request)
    else:
        slide = _problem(request) if isinstance(request, AskProblem) else _own_question(request)
    setting = QuestionSetting(file.write(Lecture("A question", (slide,))))
    Question(setting)  # one that cannot be asked is refused now
    return {"setting": setting}


ENDPOINT = Endpoint("lecturer", _answer, 2**20, _Request)


def _invitation(page: str) -> Json:
    """The QR code leads past a host's frame, which is slow to load. The address to type is the shorter one."""
    secret = secrets.token_urlsafe(24)
    code, (page, warning) = code_of(secret), share.for_phones(page)
    link = f"{page}?code={code}"
    invitation = {"link": link, "address": share.without_frame(page).partition("://")[2], "warning": warning}
    invitation["qr"] = segno.make(link, error="l", micro=False).svg_data_uri(border=2, light="#fff", omitsize=True)
    kinds = [(key, kind.title) for key, kind in KINDS.items()]
    return {"secret": secret, "code": code, "invitation": invitation, "kinds": kinds}


def _new_board(visitor: Visitor, points: Points) -> Json:
    """A drawing of its own for the room's points, on the Playground."""
    key = another_key("blank")
    with visitor.between_page_runs():
        scene = visitor.scene.with_source("blank").showing("blank", key)
        visitor.scene = replace(scene, workspace=scene.workspace.with_item(key, Drawing("The room's points", points)))
        visitor.next_page, visitor.outdated = None if visitor.page == "Playground" else ("Playground", {}), True
    return {"drawing": key, "setting": {"type": "points", "points": points_json(points)}}


def _slide_on_show(visitor: Visitor, request: AskSlide) -> Slide:
    """Up to the step that asks, with what the lecturer has changed on it."""
    with visitor.between_page_runs():
        _ = visitor.scene  # what is cached for the lecturer's own slide is private
        playback = playback_named(visitor, request.edition)
        position, step = playback.nearest(request.slide, request.step)
        slide = playback.as_left(playback.lecture.slides[position], position)
    return replace(slide, steps=slide.steps[: step + 1], notes="")


def _problem(request: AskProblem) -> Slide:
    kind, typed = checked_kind(request.kind), request.seed.strip()
    seed = checked_seed(typed) if typed else seed_to_deal(kind, secrets.randbelow(LAST_SEED))
    slide = capture.slide_of_page("Practice", Scene({KIND: kind, SEED: seed}), KINDS[kind].title)
    return replace(slide, steps=slide.steps[:1])


def _own_question(request: AskOwn) -> Slide:
    if not (text := " ".join(request.text.split())):
        raise DataError("Write the question first.")
    return Slide("A question", steps=(Step(f"> {text}", questions=(_written(request),)),))


def _choice(options: tuple[str, ...], right: str) -> Written:
    """The right answer was typed unseen, so its letter case does not matter, and no message repeats it."""
    if not 2 <= len(options) <= MOST_OPTIONS or max(map(len, options)) > LONGEST_OPTION:
        raise DataError(f"Write 2 to {MOST_OPTIONS} choices, of up to {LONGEST_OPTION} characters each.")
    alike = tuple(option for option in options if option.casefold() == right.casefold())
    if right and not alike:
        raise DataError("The right answer must be one of the choices. Type it again, or leave it empty.")
    return Written(kind="choice", options=options, right=(right,) if right in options else alike)


def _written(request: AskOwn) -> Written:
    options, right = tuple(dict.fromkeys(request.options)), request.right.strip()
    if options:
        return _choice(options, right)
    return Written(kind="number", value=typed_answer(right) if right else None)
