"""The visitor's session, as one object. It survives a change of page, and no other visitor sees it."""

from __future__ import annotations

import secrets
import weakref
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeAlias, cast

import streamlit as st

from iaa_core.cache import CACHE, OWNER
from iaa_core.practice.homework.plan import HomeworkPlan
from iaa_core.stored import json_text
from pages.lectures.slides.playback import Place, Showing
from pages.lessons.tab import Tab
from pages.live.protocol import Conversation, Pace
from pages.shell.messages import plain
from pages.workspace.formats.points import Json
from pages.workspace.formats.storage import Lasting, Storage
from pages.workspace.memory import Held
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from pages.workspace.workspace import OwnLecture, Workspace


class Notice(NamedTuple):
    """A line above a page, which stays until it is closed or the visitor goes to another page."""

    page: str
    text: str
    offer: tuple[str, Callable[[], None]] | None = None  # a button and what it does; without one, this is a warning


@dataclass
class MyWorkDialog:
    is_open: bool = False
    asking: str | None = None  # the key of the item whose removal waits for a yes
    renaming: str | None = None
    name: str = field(default_factory=lambda: secrets.token_hex(4))  # the browser answers each opening by its name
    lasting: Lasting | None = None  # from that answer. Until it comes, the list may lack the work of other tabs
    saving: int | None = None  # which of the files of everything has been asked for
    files_saved: set[int] = field(default_factory=set)
    saved: str = ""  # gets a new value whenever all those files have been saved


@dataclass
class RowEditor:
    """Streamlit's editor reports every change since it was given its data, and starts afresh if that data changes.

    So it keeps the rows of `base`, and all its changes are applied to `base` each time. The result is `latest`,
    which is None if they were refused.
    """

    base: OwnTable
    latest: OwnTable | None
    start: int  # the first row on its page
    key: str = field(default_factory=lambda: f"iaa-data-editor-{secrets.token_hex(4)}")


@dataclass
class DataPage:
    drawn_source: str = "moons"  # the points that “My points” goes back to
    copy: tuple[object, OwnTable] | None = None  # which built-in table is on show, and a copy that can be changed
    failed_reading: tuple[OwnTable, OwnTable] | None = None  # a table, and the way to read it that did not work
    editor: RowEditor | None = None


@dataclass
class LecturesPage:
    key: str = ""  # of the lecture on show
    place: Place = field(default_factory=lambda: Place(0))
    jumps: int = 0  # how often the player has been sent to a place, rather than gone there itself
    unheard: dict[str, str] | None = None  # the address that it was last sent to, until it says that it is there
    showing: Showing | None = None
    asked: Json | None = None  # names the player's last request
    answer: Json | None = None
    earlier: list[tuple[str, OwnLecture, Place]] = field(default_factory=list)  # for Undo in the editor
    problem: str = ""  # why the last edit was not made, or the last file not opened
    files_opened: int = 0
    added: tuple[str, int] | None = None  # the lecture and the position of the slide that was just added


Answers: TypeAlias = dict[str, Callable[[], None]]
"""What each answer to a question does, by the words on its button."""


@dataclass
class PracticePage:
    first_plan: tuple[str, HomeworkPlan] | None = None  # with its key; it joins the workspace once it is used
    earlier_phrases: dict[str, list[str]] = field(default_factory=dict)  # by a plan's key


class Visitor:
    """All that the server remembers about one visitor. Streamlit's own session state holds only widgets and this."""

    def __init__(self, scene: Scene, pace: Pace | None = None) -> None:
        self._name = secrets.token_hex(8)
        self.scene = scene
        self.page = self.previous_page = ""
        self.notice: Notice | None = None
        self.code_on_show: Tab | None = None
        self.pace = pace or Pace()
        self.conversations: dict[str, Conversation] = defaultdict(partial(Conversation, self.pace))  # by view
        self.unsent: set[str] = set()  # widgets that were given a value in a run that has not reached its end
        self.fields: dict[str, tuple[object, str]] = {}  # the inputs of `Fields`, by label: what it is about, its key
        self.practice = PracticePage()

        # What the browser stores
        self.storage = Storage()
        self.restored = False  # whether the scene holds what the browser had stored before this session
        self.last_report: object = None  # the id of the last report from the browser's storage
        self.forgetting = False  # whether the browser must empty its storage
        self.fetched: list[str] = []  # tables that are wanted for a download, though they are not in use
        self.reserved: dict[str, Held] = {}  # room for the files that the browser is sending, by digest

        # Links
        self.link = ""  # the fingerprint of the link that the scene started from
        self.unchecked: dict[str, Any] = {}  # a link's settings that no control has yet been asked to show
        self.unusable: dict[str, tuple[Any, Any]] = {}  # settings that their controls cannot take, and what those show

        # Files and tables
        self.tables_opened = self.scenes_opened = 0  # part of each uploader's key, so that a new file empties it
        self.arriving: list[tuple[OwnTable, Callable[[OwnTable], None]]] = []  # new files, and what opens each
        self.uploaded = ""  # the key of the table that was opened last
        self.refused: OwnTable | None = None  # a file that could not be read, until it is settled or dismissed
        self.table_problem = ""  # why the last change to a table was not made
        self.question: tuple[str, Answers] | None = None  # what a change or a second file is waiting for
        self.files_asked: dict[str, str] = {}  # by request, the button that was pressed, until its file is saved
        self.next_page: tuple[str, dict[str, str]] | None = None  # and its address, for a file that opens there
        self.lab_problem = ""  # why the Lab did not open a second file

        self.my_work, self.data_page, self.lectures = MyWorkDialog(), DataPage(), LecturesPage()
        weakref.finalize(self, CACHE.forget, self._name)

    @property
    def session(self) -> str:
        """A browser shows only the session that holds its work, so restoring that work gives a new name."""
        return self._name + "r" * self.restored

    @property
    def workspace(self) -> Workspace:
        """For a thread that is not working for this visitor."""
        return self._scene.workspace

    @property
    def scene(self) -> Scene:
        """Taking a scene that uses the visitor's table, or has a lecture, makes this thread's cached work private."""
        OWNER.set(self._name if self._scene.tables_in_use or self.fetched or self._scene.workspace.lectures else None)
        return self._scene

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self._scene = scene


def visitor() -> Visitor:
    """A download is made on a thread that has no session state, but it may hold on to this."""
    if "iaa-visitor" not in st.session_state:
        st.session_state["iaa-visitor"] = Visitor(Scene())
    return cast("Visitor", st.session_state["iaa-visitor"])


def scene() -> Scene:
    return visitor().scene


def set_scene(new: Scene) -> None:
    visitor().scene = new


def confirm(key: str, value: Any) -> None:
    """A control shows `value`. If a link asked it for another, say so, once."""
    state = visitor()
    state.unusable.pop(key, None)
    if (stored := state.scene.settings.get(key, value)) != value:
        state.unusable[key] = stored, value
    asked = state.unchecked.pop(key, value)
    if asked != value:
        st.toast(f"The link's “{plain(key)}” cannot be {plain(asked)[:60]} here, so it is reset.", duration="long")


def scene_on_show() -> Scene:
    """The scene to share. A setting left from other data, such as a column's name, gives way to what is shown."""
    settings, unusable = scene().settings, visitor().unusable
    return scene().with_settings(
        {key: shown for key, (stored, shown) in unusable.items() if settings.get(key) == stored}
    )


def settings_json() -> str:
    return json_text(dict(scene().settings))
