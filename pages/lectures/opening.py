"""Opening a lecture from a file or a link. It replaces nothing of the visitor's unless they say so."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from iaa_core.errors import DataError
from pages.lectures.slides import library
from pages.lectures.slides.lecture import Lecture
from pages.shell import own_lectures, session
from pages.shell.visitor import Notice
from pages.workspace.workspace import OwnLecture


def open_lecture(item: OwnLecture) -> None:
    """Keep it, and have it shown next."""
    session.visitor().next_page = "Lectures", {"lecture": keep_beside(item)}


def keep_beside(item: OwnLecture) -> str:
    """Returns its key. If the visitor has another version of it, a notice offers to replace that."""
    visitor, lecture = session.visitor(), library.lecture_of(item)
    versions, visitor.notice = _versions_of(lecture), None
    for key, mine in versions.items():
        if _content(lecture) in (_content(mine), _content(library.for_students(mine))):
            return key
    workspace, key = visitor.scene.workspace.with_new(item)
    session.set_workspace(workspace)
    if versions:
        other = max(versions, key=lambda each: versions[each].changed)
        offer = "Replace it with this one", partial(_replace, other, key)
        visitor.notice = Notice("Lectures", _compared(lecture, versions[other]), offer)
    return key


def _versions_of(lecture: Lecture) -> dict[str, Lecture]:
    """A file that was written by hand or by an earlier release has no `id`, so its title stands for one."""
    versions = {}
    for key, item in session.scene().workspace.lectures.items():
        with suppress(DataError):
            mine = library.lecture_of(item)
            if mine.id == lecture.id if mine.id and lecture.id else mine.title == lecture.title:
                versions[key] = mine
    return versions


def _content(lecture: Lecture) -> object:
    return lecture.slides, lecture.pictures


def _compared(opened: Lecture, mine: Lecture) -> str:
    text = f"You already have another version of this lecture, “{mine.title}”."
    if "" < mine.changed < opened.changed:
        text = f"This is a newer version of your “{mine.title}”."
    elif "" < opened.changed < mine.changed:
        text += " Yours was changed later than this one."
    if any(slide.notes for slide in mine.slides) and not any(slide.notes for slide in opened.slides):
        text += " Yours has notes, and this one has none."
    return f"{text} Both are kept until you choose."


def _replace(older: str, newer: str) -> None:
    visitor = session.visitor()
    visitor.notice = None
    if {older, newer} <= visitor.scene.workspace.lectures.keys():
        own_lectures.replace_with(older, newer)
        visitor.next_page = "Lectures", {"lecture": newer}
