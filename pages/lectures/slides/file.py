"""A lecture as a TOML file, which a person can read and write. docs/lecture-files.md gives the fields."""

from __future__ import annotations

import math
import re
import tomllib
from collections.abc import Collection
from typing import Annotated, Any, TypeVar

import tomlkit
from msgspec import Meta, Struct, ValidationError

from iaa_core.cache import CACHE
from iaa_core.errors import DataError
from iaa_core.practice.kinds import KINDS
from iaa_core.stored import cause_of, checked
from pages.lectures.slides import pictures
from pages.lectures.slides.data import workspace_of
from pages.lectures.slides.lecture import LAYOUTS, Lecture, Question, Slide, Step
from pages.lectures.slides.migration import MERGED, migrated
from pages.lectures.slides.question_tables import MOST_PARTS, QuestionFields, question_of, table_of
from pages.lectures.slides.views import VIEWS
from pages.workspace.formats.settings import checked_settings
from pages.workspace.source import digest_of
from pages.workspace.workspace import PICTURES_HEADING

FORMAT, VERSION = "iaa-lecture", 2
"""Version 2 only adds to version 1: notes, pictures, links, an `id` and the time of the last edit."""
LARGEST_FILE = 4 * 2**20
"""Characters. Every student who follows the lecture fetches all of it."""
MOST_SLIDES, MOST_STEPS, MOST_DATA, MOST_PICTURES = 200, 20, 50, 200
LONGEST_TITLE, LONGEST_TEXT, LONGEST_NOTES = 120, 2_000, 20_000

S = TypeVar("S", bound=Struct)
_TOO_LARGE = f"A lecture can hold {LARGEST_FILE >> 20} MB, with its pictures, tables and drawings."


class _StepFields(Struct, forbid_unknown_fields=True):
    text: str = ""
    panels: tuple[str, ...] | None = None
    controls: tuple[str, ...] | None = None
    settings: dict[str, Any] = {}
    data: dict[str, str] = {}
    question: list[dict[str, Any]] = []


class _SlideFields(_StepFields):
    title: str = ""
    section: str = ""
    view: str = ""
    layout: str = ""
    practice: str = ""
    notes: str = ""
    step: list[Any] = []


class _LectureFields(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    title: str = ""
    id: Annotated[str, Meta(max_length=40)] = ""
    changed: Annotated[str, Meta(max_length=40)] = ""
    slide: list[Any] = []
    data: dict[str, str] = {}
    pictures: dict[str, str] = {}


def read(text: str) -> Lecture:
    """Raises DataError for anything but a sound lecture. The message names the slide that is at fault."""
    if len(text) > LARGEST_FILE:
        raise DataError(_TOO_LARGE)
    return from_document(_toml(text))


def from_document(document: dict[str, Any]) -> Lecture:
    if document.get("format") != FORMAT:
        raise DataError(f'It does not hold a lecture: the line format = "{FORMAT}" is missing.')
    if document.get("version") not in (1, VERSION):
        raise DataError(f"It has format version {document.get('version')!r:.20}; this app reads up to {VERSION}.")
    stored = _fields(document, _LectureFields)
    _check_size(len(stored.slide), len(stored.data), len(stored.pictures))
    for name, url in stored.pictures.items():
        _check_picture(name, url)
    if not stored.slide:
        raise DataError("It has no slides. Each one starts with the line [[slide]].")
    slides = []
    for number, fields in enumerate(stored.slide, 1):
        try:
            slides.append(_slide(_fields(fields, _SlideFields), stored.data))
        except DataError as error:
            title = fields.get("title") if isinstance(fields, dict) else None
            raise DataError(f"{slide_name(number, title)} is damaged. {error}") from error
    title = _text("title", stored.title, LONGEST_TITLE) or "Untitled"
    return Lecture(title, tuple(slides), stored.pictures, stored.id, stored.changed)


def check_data(lecture: Lecture) -> None:
    """Unpack each table and drawing once. `read` leaves that until a slide is shown."""
    sound: set[str] = set()
    for number, slide in enumerate(lecture.slides, 1):
        for key, packed in [item for item in slide.data if item[1] not in sound]:
            try:
                workspace_of({key: packed})
            except DataError as error:
                raise DataError(f"{slide_name(number, slide.title)} has data that cannot be read. {error}") from error
            sound.add(packed)


def write(lecture: Lecture) -> str:
    """Raises DataError if the lecture has outgrown a file. Data that several slides use is written once, at the end."""
    names = {packed: digest_of(packed.encode())[:12] for slide in lecture.slides for _, packed in slide.data}
    _check_size(len(lecture.slides), len(names), len(lecture.pictures))
    if sum(map(len, [*names, *lecture.pictures.values()])) > LARGEST_FILE:
        raise DataError(_TOO_LARGE)
    data = {name: tomlkit.string(packed, literal=True) for packed, name in names.items()}
    about = {"title": lecture.title, "id": lecture.id, "changed": lecture.changed}
    head = tomlkit.dumps(_filled({"format": FORMAT, "version": VERSION, **about}))
    slides = [_slide_text(slide, names) for slide in lecture.slides]
    text = "\n".join([head, *slides, *([tomlkit.dumps({"data": data})] if data else [])])
    if lecture.pictures:  # neither names nor data URLs need escaping, which would take longer than all the rest
        text += PICTURES_HEADING + "".join(f"{name} = '{url}'\n" for name, url in lecture.pictures.items())
    if len(text) > LARGEST_FILE:
        raise DataError(_TOO_LARGE)
    return text


def slide_name(number: int, title: object) -> str:
    return f"Slide {number} (“{title[:LONGEST_TITLE]}”)" if title and isinstance(title, str) else f"Slide {number}"


def _check_size(slides: int, data: int, own_pictures: int) -> None:
    if own_pictures > MOST_PICTURES:
        raise DataError(f"A lecture can hold {MOST_PICTURES} pictures.")
    if slides > MOST_SLIDES or data > MOST_DATA:
        raise DataError(f"A lecture can hold {MOST_SLIDES} slides, and {MOST_DATA} tables and drawings.")


# Reading


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        above = "\n".join(text.split("\n")[: int(line[1])]) if line else text
        _, *slides = re.split(r"(?m)^\s*\[\[slide\]\]", above)
        if not slides or re.search(r"(?m)^\[(data|pictures)\]", slides[-1]):
            raise DataError(f"It is not a lecture, or it is damaged or cut short: {str(error)[:200]}.") from error
        title = re.search(r'(?m)^title *= *"(.*)"', slides[-1])
        raise DataError(f"{slide_name(len(slides), title and title[1])} is damaged: {str(error)[:200]}.") from error


def _check_picture(name: str, url: str) -> None:
    try:
        if not pictures.NAME.fullmatch(name):
            raise DataError("A name can have up to 60 letters from A to Z, digits, - and _.")
        pictures.facts(url)
    except DataError as error:
        raise DataError(f"The picture “{name[:60]}” cannot be used. {error}") from error


def _slide(fields: _SlideFields, data: dict[str, str]) -> Slide:
    if len(fields.step) >= MOST_STEPS:
        raise DataError(f"It has more than {MOST_STEPS} steps.")
    steps = [fields, *(_fields(step, _StepFields) for step in fields.step)]
    keys = [key for step in steps for key in step.data]
    slide = Slide(
        _text("title", fields.title, LONGEST_TITLE),
        _one_of("view", fields.view, [*VIEWS, *MERGED]),
        tuple(_step(step, data, keys) for step in steps),
        _one_of("layout", fields.layout, LAYOUTS) or "auto",
        _text("section", fields.section, LONGEST_TITLE),
        _one_of("practice", fields.practice, KINDS),
        _text("notes", fields.notes, LONGEST_NOTES),
    )
    return migrated(slide)


def _step(fields: _StepFields, data: dict[str, str], keys: Collection[str]) -> Step:
    """`keys` are those of all its slide's data."""
    if not data.keys() >= set(fields.data.values()):
        raise DataError("It names data that the file does not hold.")
    settings = checked_settings({key: _setting(key, value) for key, value in fields.settings.items()}, keys)
    own = {key: data[name] for key, name in fields.data.items()}
    text = _text("text", fields.text, LONGEST_TEXT)
    return Step(text, settings, fields.panels, fields.controls, own, _questions(fields.question))


def _questions(tables: list[dict[str, Any]]) -> tuple[Question, ...]:
    if len(tables) > MOST_PARTS:
        raise DataError(f"A question can have {MOST_PARTS} parts.")
    try:
        return tuple(question_of(_fields(table, QuestionFields)) for table in tables)
    except DataError as error:
        raise DataError(f"Its question has a fault. {error}") from error


def fits_in_a_file(setting: object) -> bool:
    """A record, such as that of the Lab's runs, does not."""
    parts = setting if isinstance(setting, list | tuple) else [setting]
    return setting is None or all(isinstance(part, str | int | float) for part in parts)


def _setting(key: str, value: Any) -> Any:
    """TOML has no null. The stops that are None, such as a depth without limit, are written `inf`."""
    if isinstance(value, dict):
        raise DataError(f'A setting\'s whole name goes in quotes, as in "{key[:40]}.{next(iter(value), "")[:40]}".')
    if not fits_in_a_file(value):
        raise DataError(f"The setting “{key[:40]}” must be a number, text in quotes, true, false, or a list of these.")
    return None if value == math.inf else value


def _fields(stored: Any, schema: type[S]) -> S:
    if not isinstance(stored, dict):
        raise DataError("A slide starts with the line [[slide]], and a step with [[slide.step]].")
    try:
        return checked(stored, schema)
    except ValidationError as error:
        raise DataError(f"{cause_of(error)} The fields here are {', '.join(schema.__struct_fields__)}.") from error


def _text(name: str, value: str, longest: int) -> str:
    if len(value.strip()) > longest:
        raise DataError(f"“{name}” is longer than {longest:,} characters.")
    return value.strip()


def _one_of(name: str, value: str, known: Collection[str]) -> str:
    if value and value not in known:
        raise DataError(f"There is no {name} called “{value[:60]}”.")
    return value


# Writing


def _slide_text(slide: Slide, names: dict[str, str]) -> str:
    """A lecture is written at each pause in typing, and only one of its slides is then new."""

    def written() -> str:
        tables = tomlkit.aot()
        tables.append(_slide_fields(slide, names))
        return tomlkit.dumps({"slide": tables})

    return CACHE.get((__name__, digest_of(repr(slide).encode())), written)


def _slide_fields(slide: Slide, names: dict[str, str]) -> dict[str, Any]:
    own = {"section": slide.section, "view": slide.view, "practice": slide.practice}
    own |= {"layout": "" if slide.layout == "auto" else slide.layout}
    notes = _filled({"notes": _readable(slide.notes)})
    first, *later = (_step_fields(step, names) for step in slide.steps)
    fields = tomlkit.table()  # unlike a dict, it keeps the steps after the slide's own settings
    fields.update({"title": slide.title, **_filled(own), **notes, **first, **_filled({"step": later})})
    return fields


def _step_fields(step: Step, names: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {"text": _readable(step.text)}
    shown = {"panels": step.panels, "controls": step.controls}
    fields |= {name: list(parts) for name, parts in shown.items() if parts is not None}
    settings = {key: math.inf if value is None else value for key, value in step.settings.items()}
    data = {key: names[packed] for key, packed in step.data.items()}
    return fields | _filled({"settings": settings, "data": data, "question": list(map(table_of, step.questions))})


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _readable(text: str) -> object:
    """The text keeps its lines, and a formula its single backslashes."""
    if re.search(r"[\n\\]", text) and "'''" not in text and text.replace("\n", "").isprintable():
        return tomlkit.string(f"\n{text}\n", literal=True, multiline=True, escape=False)
    return text
