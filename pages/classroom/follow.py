"""What a phone gets when it asks for the slide on show."""

from __future__ import annotations

from dataclasses import replace

from pages.classroom.protocol import OnShow, OwnText
from pages.lectures.slides import file, library
from pages.lectures.slides.playback import slide_digest
from pages.lectures.slides.questions import without_answers
from pages.workspace.formats.points import Json
from pages.workspace.formats.storage import record
from pages.workspace.source import digest_of
from pages.workspace.workspace import LECTURE_KEY, OwnLecture


def followed(on_show: OnShow, own: OwnText | None) -> Json:
    """A lecturer's own lecture comes as a record to store, without its notes. An unanswered question ends its slide."""
    address = {"lecture": on_show.lecture, "slide": on_show.slide + 1}
    if own is None:
        return {"address": address}
    lecture, told = library.lecture_of(OwnLecture(own.name, own.text)), set(on_show.told)
    slides = (slide if slide_digest(slide) in told else without_answers(slide) for slide in lecture.slides)
    text = file.write(library.for_students(replace(lecture, slides=tuple(slides))))
    key = f"{LECTURE_KEY}~{digest_of(on_show.lecture.encode())[:12]}"
    stored = {"record": record(OwnLecture(own.name, text)), "edition": digest_of(text.encode())[:12]}
    return {"address": address | {"lecture": key}, **stored}
