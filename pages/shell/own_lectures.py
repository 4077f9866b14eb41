"""Keeping a change to one of the visitor's lectures, so that Undo can take it back."""

from __future__ import annotations

from pages.lectures.slides import library
from pages.lectures.slides.lecture import Lecture
from pages.lectures.slides.playback import Place
from pages.shell import session

_MOST_UNDONE = 20


def keep(key: str | None, lecture: Lecture, place: Place) -> str:
    """Returns its key, which is a new one if none is given. Undo goes back to `place`."""
    visitor = session.visitor()
    state, before = visitor.lectures, visitor.scene.workspace.lectures.get(key or "")
    workspace, key = library.with_lecture(visitor.scene.workspace, key, lecture)
    session.set_workspace(workspace)
    if before:
        state.earlier = [*state.earlier[1 - _MOST_UNDONE :], (key, before, place)]
    return key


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
