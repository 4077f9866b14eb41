"""Keeping a change to one of the visitor's lectures, so that Undo can take it back."""

from __future__ import annotations

from dataclasses import replace

from pages.lectures.slides import library
from pages.lectures.slides.file import LARGEST_FILE
from pages.lectures.slides.lecture import Lecture
from pages.lectures.slides.playback import Place
from pages.shell import session
from pages.workspace.workspace import OwnLecture

_MOST_UNDONE, _MOST_HELD = 20, 3 * LARGEST_FILE  # versions, and their characters


def keep(key: str | None, lecture: Lecture, place: Place) -> str:
    """Returns its key, which is a new one if none is given. Undo goes back to `place`."""
    visitor = session.visitor()
    before = visitor.scene.workspace.lectures.get(key or "")
    workspace, key = library.with_lecture(visitor.scene.workspace, key, lecture)
    session.set_workspace(workspace)
    if before:
        _remember(key, before, place)
    return key


def replace_with(older: str, newer: str) -> None:
    """The newer lecture stays, under its own title and with the older one's notes. Undo gives it the older content."""
    workspace = session.scene().workspace
    old, new = workspace.lectures[older], workspace.lectures[newer]
    lecture = library.with_notes_of(library.lecture_of(new), library.lecture_of(old))
    item = library.item_of(replace(lecture, title=library.title_in_file(new)))
    _remember(newer, old, Place(0))
    session.set_workspace(workspace.without(older).with_item(newer, item))


def _remember(key: str, item: OwnLecture, place: Place) -> None:
    state = session.visitor().lectures
    state.earlier = [*state.earlier[1 - _MOST_UNDONE :], (key, item, place)]
    while sum(len(each.text) for _, each, _ in state.earlier) > _MOST_HELD:
        state.earlier.pop(0)


def can_undo(key: str) -> bool:
    return any(changed == key for changed, _, _ in session.visitor().lectures.earlier)


def undo(key: str) -> Place | None:
    """Take back this lecture's last change, if it has one, and say where that was made."""
    if not can_undo(key):
        return None
    earlier = session.visitor().lectures.earlier
    _, item, place = earlier.pop(max(i for i, (changed, _, _) in enumerate(earlier) if changed == key))
    session.set_workspace(session.scene().workspace.with_item(key, item))
    return place
