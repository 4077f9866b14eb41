"""Reading large files before the page is drawn, with a message that shows the visitor's place in line."""

from __future__ import annotations

from collections.abc import Callable

import streamlit as st

from iaa_core.data.phrases import counted
from iaa_core.views.markup import Html
from pages.live.table_budget import TABLE_BUDGET
from pages.shell import session
from pages.workspace.scene import LAB_TABLES, TABLE_SETTINGS, Scene
from pages.workspace.table import OwnTable

_WITHOUT_TABLES = ("Lectures", "Practice")
_MESSAGE = Html(
    '<div class="iaa-notices iaa-reading"><div role="status" data-testid="reading-notice">'
    '<span>{}</span><progress aria-label="Reading" value="{}"></progress></div></div>'
)


def tables_of_page(scene: Scene, page: str) -> list[str]:
    """The keys of the tables in use, but for those that only the Lab uses while another page is on show."""
    settings = [key for key in TABLE_SETTINGS if page == "Lab" or key not in LAB_TABLES]
    chosen = [scene.source, *map(scene.settings.get, settings)]
    return [key for key in scene.tables_in_use if key in chosen]


def receive(table: OwnTable, opened: Callable[[OwnTable], None]) -> None:
    """Hand a new file to `opened`. A large one is read first, and files keep their order."""
    arriving = session.visitor().arriving
    if table.source.work or arriving:
        arriving.append((table, opened))
    else:
        opened(table)


def read(page: str) -> None:
    """A click stops this run at any message. The files then stay in `arriving`, and the next run goes on."""
    visitor, slot = session.visitor(), st.empty()

    def say(text: str, done: float) -> None:
        slot.html(_MESSAGE.format(text, done))

    said = bool(visitor.arriving)
    for table, opened in list(visitor.arriving):
        _read(table, say)
        opened(table)
        visitor.arriving = [other for other in visitor.arriving if other[0] is not table]
    for key in [] if page in _WITHOUT_TABLES else tables_of_page(visitor.scene, page):
        said |= _read(visitor.scene.workspace.tables[key], say)
    if said:
        slot.empty()


def _read(table: OwnTable, say: Callable[[str, float], None]) -> bool:
    """Whether there was anything to do."""
    if table.is_read or not table.source.work:
        return False

    def waiting(ahead: int) -> None:
        say(f"“{table.name}” is waiting for its turn. The server has {counted(ahead, 'file')} to read first.", 0)

    with TABLE_BUDGET.turn(table.source.work, waiting):
        say(f"Reading “{table.name}”: finding its rows and columns.", 0.1)
        _ = table.source.cells
        say(f"Reading “{table.name}”: finding its numbers and categories.", 0.6)
        _ = table.problem
    return True
