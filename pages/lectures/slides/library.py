"""The lectures that a visitor can open: those in data/lectures/, and their own."""

from __future__ import annotations

import re
import secrets
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from weakref import WeakValueDictionary

from iaa_core.cache import OWNER, cached
from iaa_core.data.location import DATA_FOLDER
from iaa_core.errors import DataError
from pages.lectures.slides import file
from pages.lectures.slides.lecture import Lecture, Slide
from pages.lectures.slides.pictures import facts
from pages.lectures.slides.words import faults_in, pictures_in
from pages.workspace.drawings import another_key
from pages.workspace.workspace import LECTURE_KEY, OwnLecture, Workspace

FOLDER = DATA_FOLDER / "lectures"

_IN_USE: WeakValueDictionary[OwnLecture, Lecture] = WeakValueDictionary()
"""A hall of students may each bring the same pictures, and the server has room for them only once."""
_ALWAYS_IN_USE: list[Lecture] = []
_LARGEST_CACHED = 2**17  # characters. The cache would count a larger lecture once for each of those students


def _read(text: str) -> Lecture:
    """It may hold a visitor's tables, so it is cached only where that is private."""
    return cached(file.read)(text) if OWNER.get() and len(text) <= _LARGEST_CACHED else file.read(text)


def one_copy(text: str) -> str:
    """The same text, as the string that another visitor holds if there is one."""
    return next((held.text for held in _IN_USE.copy() if held.text == text), text)


@cache
def supplied(folder: str = "") -> dict[str, OwnLecture]:
    """By the name of the file, which is the lecture's address. A damaged one says why when it is opened."""
    lectures = {}
    for path in sorted((FOLDER / folder).glob("*.toml")):
        text = path.read_text("utf-8-sig", errors="replace")
        try:
            lecture = file.read(text)
            item = lectures[path.stem] = OwnLecture(lecture.title, text)
            _ALWAYS_IN_USE.append(_IN_USE.setdefault(item, lecture))
        except DataError:
            lectures[path.stem] = OwnLecture(path.name, text)
    return lectures


def available(workspace: Workspace) -> dict[str, OwnLecture]:
    return {**supplied(), **workspace.lectures}


def lecture_of(item: OwnLecture) -> Lecture:
    """Its title is its name in the workspace, where it may have been renamed."""
    try:
        return _IN_USE.get(item) or _IN_USE.setdefault(item, replace(_read(item.text), title=item.name))
    except DataError as error:
        raise DataError(f"“{item.name}” cannot be opened. {error}") from error


def title_in_file(item: OwnLecture) -> str:
    return _read(item.text).title


def with_lecture(workspace: Workspace, key: str | None, lecture: Lecture) -> tuple[Workspace, str]:
    """Keep the lecture under this key, or under a new one. Raises DataError rather than keep what would not open."""
    now = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S")
    lecture = replace(lecture, id=lecture.id or secrets.token_hex(4), changed=now)
    key, item = key or another_key(LECTURE_KEY), item_of(lecture)
    _read(item.text)
    return workspace.with_item(key, item), key


def item_of(lecture: Lecture) -> OwnLecture:
    return OwnLecture(lecture.title, file.write(lecture))


def used_pictures(lecture: Lecture) -> dict[str, str]:
    """The others stay until the author removes them, since their line may be on its way to another slide."""
    used = {name for slide in lecture.slides for text in slide.texts for name in pictures_in(text)}
    return {name: url for name, url in lecture.pictures.items() if name in used}


def with_slide_of(lecture: Lecture, slide: Slide, source: Lecture) -> Lecture:
    """Add a slide at the end, with its pictures. One whose name is taken by another picture gets a new name."""
    own = dict(lecture.pictures)
    for name, url in used_pictures(replace(source, slides=(slide,))).items():
        new = name if own.get(name, url) == url else f"{name[:50]}-{facts(url).digest[:6]}"
        steps = tuple(replace(step, text=step.text.replace(f"]({name})", f"]({new})")) for step in slide.steps)
        slide, own[new] = replace(slide, steps=steps, notes=slide.notes.replace(f"]({name})", f"]({new})")), url
    return replace(lecture, slides=(*lecture.slides, slide), pictures=own)


def with_notes_of(lecture: Lecture, older: Lecture) -> Lecture:
    """A slide without notes takes those of the older slide that has its title, or else its first words."""

    def notes(slide: Slide) -> str:
        titled = [old for old in older.slides if old.title == slide.title]
        worded = [old for old in older.slides if old.steps[0].text == slide.steps[0].text != ""]
        alike = [old for old in titled if old in worded] or titled or worded
        return slide.notes or (alike[0].notes if alike else "")

    lecture = replace(lecture, slides=tuple(replace(slide, notes=notes(slide)) for slide in lecture.slides))
    return replace(lecture, pictures={**used_pictures(replace(lecture, pictures=older.pictures)), **lecture.pictures})


def slides_with_faults(lecture: Lecture) -> list[int]:
    has_fault = [any(faults_in(text, lecture.pictures) for text in slide.texts) for slide in lecture.slides]
    return [position for position, faulty in enumerate(has_fault) if faulty]


def for_students(lecture: Lecture) -> Lecture:
    """Without its notes, and with only the pictures that its slides show."""
    lecture = replace(lecture, slides=tuple(replace(slide, notes="") for slide in lecture.slides))
    return replace(lecture, pictures=used_pictures(lecture))


def from_file(name: str, content: bytes) -> OwnLecture:
    try:
        text = content[: 4 * file.LARGEST_FILE + 4].decode("utf-8-sig")
        lecture = file.read(text)
        file.check_data(lecture)
    except UnicodeDecodeError as error:
        raise DataError(f"{name} was not opened. A lecture is a text file, saved as UTF-8.") from error
    except DataError as error:
        raise DataError(f"{name} was not opened. {error}") from error
    return OwnLecture(lecture.title, one_copy(text))


def file_name(item: OwnLecture) -> str:
    return re.sub(r"[\W_]+", "-", item.name.lower()).strip("-") + ".toml"


def students_text(item: OwnLecture) -> str:
    return file.write(for_students(lecture_of(item)))


def file_text(item: OwnLecture) -> str:
    """The text as it is kept, unless the lecture has been renamed since."""
    try:
        return item.text if title_in_file(item) == item.name else file.write(lecture_of(item))
    except DataError:
        return item.text
