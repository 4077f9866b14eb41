"""Opening a lecture from a file or a link. It replaces nothing of the visitor's unless they say so."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from iaa_core.data.phrases import counted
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
    """Returns its key. If the visitor has an older version of it, a notice offers to replace that."""
    visitor, lecture = session.visitor(), library.lecture_of(item)
    versions, visitor.notice = _versions_of(lecture), None
    key = next((key for key, mine in versions.items() if _is_same(lecture, mine)), None)
    if key is None:
        workspace, key = visitor.scene.workspace.with_new(item)
        session.set_workspace(workspace)
    if others := versions.keys() - {key}:
        other = max(others, key=lambda each: (versions[each].changed, each))
        visitor.notice = _notice(versions.get(key, lecture), versions[other], partial(_replace, other, key))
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


def _is_same(opened: Lecture, mine: Lecture) -> bool:
    """A lecturer who tries their own link is given their own lecture, with its notes."""
    forms = mine, library.for_students(mine)
    return any((opened.slides, opened.pictures) == (form.slides, form.pictures) for form in forms)


def _notice(opened: Lecture, mine: Lecture, replace_mine: Callable[[], None]) -> Notice:
    if "" < opened.changed < mine.changed:
        return Notice("Lectures", f"Your “{mine.title}” was changed later than this version. Both are under My work.")
    text = f"This is {'a newer' if '' < mine.changed < opened.changed else 'another'} version of your “{mine.title}”."
    if notes := _notes(mine):
        lost = notes - _notes(library.with_notes_of(opened, mine))
        text += (
            f" Replacing it loses your notes on {counted(len(lost), 'slide')}." if lost else " Your notes will stay."
        )
    return Notice("Lectures", text, ("Replace it with this one", replace_mine))


def _notes(lecture: Lecture) -> set[str]:
    return {slide.notes for slide in lecture.slides} - {""}


def _replace(older: str, newer: str) -> None:
    visitor = session.visitor()
    visitor.notice = None
    if {older, newer} <= visitor.scene.workspace.lectures.keys():
        try:
            own_lectures.replace_with(older, newer)
        except DataError as error:
            visitor.notice = Notice("Lectures", f"Nothing was replaced. {error}")
        visitor.next_page = "Lectures", {"lecture": newer}
