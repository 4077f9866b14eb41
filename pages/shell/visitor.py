"""All that the server remembers about one visitor. It survives a change of page, and no other visitor sees it."""

from __future__ import annotations

import asyncio
import secrets
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from cachetools import LRUCache

from iaa_core.cache import CACHE, OWNER
from iaa_core.practice.homework.plan import HomeworkPlan
from iaa_core.stored import json_text
from pages.lectures.slides.playback import Place, Playback
from pages.lessons.tab import Tab
from pages.live.protocol import Conversation, Pace, StageOf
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
    editing: bool = False
    entered: str = ""  # the session that has read the page's address, since the visitor came to the page
    wrong_address: str = ""  # says that the address named no lecture that there is
    playback: Playback | None = None
    earlier: list[tuple[str, OwnLecture, Place]] = field(default_factory=list)  # for Undo in the editor
    problem: str = ""  # why the last edit was not made, or the last file not opened
    added: tuple[str, int] | None = None  # the lecture and the position of the slide that was just added


Answers: TypeAlias = dict[str, Callable[[], None]]
"""What each answer to a question does, by the words on its button."""


@dataclass
class PracticePage:
    address: dict[str, str] = field(default_factory=dict)
    address_changed: bool = False  # by a click, so that the browser's is out of date
    first_plan: tuple[str, HomeworkPlan] | None = None  # with its key; it joins the workspace once it is used
    earlier_phrases: dict[str, list[str]] = field(default_factory=dict)  # by a plan's key


@dataclass
class LiveView:
    """What a page has said about one of its live views, and what that view has come to show."""

    conversation: Conversation
    stage_of: StageOf
    on_show: Callable[[Scene], Scene]
    offers_files: bool = False  # whether the page draws downloads from the result
    edition: str = ""  # of the scene, when the conversation last began
    result: object = None


class Widget(NamedTuple):
    key: str
    value: Any
    about: object


class File(NamedTuple):
    name: str
    content: bytes


class Download(NamedTuple):
    """A file that has been asked for."""

    id: str
    button: str  # the key of its button
    name: str
    content: Callable[[], str | bytes]


class Visitor:
    """Runs of the page and requests to the routes both change it, each on a thread of its own, so they take turns."""

    def __init__(self, scene: Scene, pace: Pace | None = None) -> None:
        self.secret, self._name = secrets.token_urlsafe(24), secrets.token_hex(8)
        self._scene, self._editions, self._settings_changes = scene, 0, 1
        self._turn, self._page_run = threading.Lock(), threading.Thread()
        self.left: float | None = None  # when their connection was lost, on the clock of `time.monotonic`

        # The page
        self.page = self.previous_page = ""
        self.outdated = False  # whether a route has changed something that the page shows
        self.menu_is_open = False  # Share describes what is on screen
        self.figure_parts: tuple[object, dict[str, list[str]]] = None, {}  # a view, and what Share's figure shows of it
        self.notice: Notice | None = None
        self.toasts: list[str] = []
        self.code_on_show: Tab | None = None
        self.actions: dict[str, Callable[..., object]] = {}  # what the page's inputs do, by key
        self.drawn: set[str] = set()  # the names of the actions, widgets and live views of this run
        self.widgets: dict[str, Widget] = {}  # by name: see inputs.showing
        self.my_work, self.data_page = MyWorkDialog(), DataPage()
        self.lectures, self.practice = LecturesPage(), PracticePage()

        # Live views
        self.pace = pace or Pace()
        self.views: dict[str, LiveView] = {}
        self.one_frame_at_a_time = asyncio.Lock()
        self.newest: LRUCache[str, int] = LRUCache(64)  # the number of the last request for each view

        # What the browser stores
        self.storage = Storage()
        self.stored = Workspace()  # as much of it as has arrived, until all of it has
        self.restored = False  # whether the scene holds what the browser had stored before this session
        self.forgetting = False  # whether the browser must empty its storage
        self.fetched: list[str] = []  # tables that are wanted for a download, though they are not in use
        self.reserved: dict[str, Held] = {}  # room for the files that the browser is sending, by digest

        # Links
        self.link = ""  # the fingerprint of the link that the scene started from
        self.link_is_due = self.reloaded = False  # the link must be opened again, over the work that was restored
        self.unchecked: dict[str, Any] = {}  # a link's settings that no control has yet been asked to show
        self.unusable: dict[str, tuple[Any, Any]] = {}  # settings that their controls cannot take, and what those show

        # Files and tables
        self.uploaders: dict[str, Callable[[File], None]] = {}  # a file may arrive after its uploader has left the page
        self.arriving: list[tuple[OwnTable, Callable[[OwnTable], None]]] = []  # new files, and what opens each
        self.refused: OwnTable | None = None  # a file that could not be read, until it is settled or dismissed
        self.table_problem = ""  # why the last change to a table was not made
        self.question: tuple[str, Answers] | None = None  # what a change or a second file is waiting for
        self.downloads: list[Download] = []
        self.next_page: tuple[str, dict[str, str]] | None = None  # and its address, for a file that opens there
        self.lab_problem = ""  # why the Lab did not open a second file

        weakref.finalize(self, CACHE.forget, self._name)

    def begin_page_run(self) -> None:
        """Streamlit's thread has the turn for as long as it lives, which is until it has no more runs to make."""
        with self._turn:
            self._page_run = threading.current_thread()

    @contextmanager
    def between_page_runs(self) -> Iterator[None]:
        """A route's turn. A click waits for it, so work out frames and files outside it."""
        while True:
            with self._turn:
                if not (run := self._page_run).is_alive():
                    yield
                    return
            run.join()

    @property
    def session(self) -> str:
        """A browser shows only the session that holds its work, so restoring that work gives a new name."""
        return self._name + "r" * self.restored

    @property
    def edition(self) -> str:
        """It changes with the scene, and the frames that the browser holds are then void."""
        return f"{self.session}.{self._editions}"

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
        self._editions += scene.workspace is not self._scene.workspace or scene.settings != self._scene.settings
        self.go_on_with(scene)

    def go_on_with(self, scene: Scene) -> None:
        """Take a change that leaves the browser's frames good: one that a live view made itself, or that none shows."""
        before, self._scene = self._scene, scene
        self._settings_changes += scene.settings != before.settings

    def settings_json(self, held: int = 0) -> Json | None:
        """For the browser to keep, unless it has them. Messages may overtake each other, so these have a number."""
        number = self._settings_changes
        return None if held == number else {"number": number, "text": json_text(dict(self._scene.settings))}

    @property
    def storage_is_behind(self) -> bool:
        return self.storage.is_behind(self.workspace)
