"""A lecture as a TOML file, which a person can read and write. docs/lecture-files.md gives the fields."""

from __future__ import annotations

import math
import re
import tomllib
from collections.abc import Collection
from typing import Any

import tomlkit

from iaa_core.errors import DataError
from iaa_core.practice.kinds import KINDS
from pages.lectures.slides.data import workspace_of
from pages.lectures.slides.lecture import LAYOUTS, Lecture, Slide, Step
from pages.lectures.slides.views import VIEWS
from pages.workspace.formats.settings import checked_settings
from pages.workspace.source import digest_of

FORMAT, VERSION = "iaa-lecture", 1
LARGEST_FILE = 2**20
"""Characters. The whole file travels to the browser's storage after each edit."""
MOST_SLIDES, MOST_STEPS, MOST_DATA = 200, 20, 50
LONGEST_TITLE, LONGEST_TEXT = 120, 2_000

_STEP_FIELDS = ("text", "panels", "controls", "settings", "data")
_SLIDE_FIELDS = ("title", "section", "view", "layout", "practice", *_STEP_FIELDS, "step")
_KINDS: dict[type, str] = {str: "text in quotes", list: "a list", dict: "a table of values"}
_TOO_LARGE = f"A lecture can hold {LARGEST_FILE >> 20} MB, with its tables and drawings."


def read(text: str) -> Lecture:
    """Raises DataError for anything but a sound lecture. The message names the slide that is at fault."""
    if len(text) > LARGEST_FILE:
        raise DataError(_TOO_LARGE)
    document = _toml(text)
    if document.get("format") != FORMAT:
        raise DataError(f'It does not hold a lecture: the line format = "{FORMAT}" is missing.')
    if document.get("version") != VERSION:
        raise DataError(f"It has format version {document.get('version')!r:.20}; this app reads version {VERSION}.")
    _check_names(document, ("format", "version", "title", "slide", "data"))
    stored, data = _field(document, "slide", list), _field(document, "data", dict)
    _check_size(len(stored), len(data))
    if not stored:
        raise DataError("It has no slides. Each one starts with the line [[slide]].")
    slides = []
    for number, fields in enumerate(stored, 1):
        try:
            slides.append(_slide(fields, data))
        except DataError as error:
            title = fields.get("title") if isinstance(fields, dict) else None
            raise DataError(f"{slide_name(number, title)} is damaged. {error}") from error
    return Lecture(_text(document, "title", LONGEST_TITLE) or "Untitled", tuple(slides))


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
    _check_size(len(lecture.slides), len(names))
    if sum(map(len, names)) > LARGEST_FILE:
        raise DataError(_TOO_LARGE)
    slides = tomlkit.aot()
    slides.extend(_slide_fields(slide, names) for slide in lecture.slides)
    data = {name: tomlkit.string(packed, literal=True) for packed, name in names.items()}
    document = {"format": FORMAT, "version": VERSION, "title": lecture.title, "slide": slides, "data": data}
    text = tomlkit.dumps(_filled(document))
    if len(text) > LARGEST_FILE:
        raise DataError(_TOO_LARGE)
    return text


def slide_name(number: int, title: object) -> str:
    return f"Slide {number} (“{title[:LONGEST_TITLE]}”)" if title and isinstance(title, str) else f"Slide {number}"


def _check_size(slides: int, data: int) -> None:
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
        if not slides or re.search(r"(?m)^\[data\]", slides[-1]):
            raise DataError(f"It is not a lecture, or it is damaged or cut short: {str(error)[:200]}.") from error
        title = re.search(r'(?m)^title *= *"(.*)"', slides[-1])
        raise DataError(f"{slide_name(len(slides), title and title[1])} is damaged: {str(error)[:200]}.") from error


def _slide(fields: Any, data: dict[str, Any]) -> Slide:
    _check_names(fields, _SLIDE_FIELDS)
    later = _field(fields, "step", list)
    if len(later) >= MOST_STEPS:
        raise DataError(f"It has more than {MOST_STEPS} steps.")
    for step in later:
        _check_names(step, _STEP_FIELDS)
    keys = [key for step in [fields, *later] for key in _field(step, "data", dict)]
    return Slide(
        _text(fields, "title", LONGEST_TITLE),
        _one_of(fields, "view", VIEWS),
        tuple(_step(step, data, keys) for step in [fields, *later]),
        _one_of(fields, "layout", LAYOUTS) or "auto",
        _text(fields, "section", LONGEST_TITLE),
        _one_of(fields, "practice", KINDS),
    )


def _step(fields: dict[str, Any], data: dict[str, Any], keys: Collection[str]) -> Step:
    """`keys` are those of all its slide's data."""
    named = _field(fields, "data", dict)
    if not all(isinstance(name, str) and isinstance(data.get(name), str) for name in named.values()):
        raise DataError("It names data that the file does not hold.")
    return Step(
        _text(fields, "text", LONGEST_TEXT),
        checked_settings({key: _setting(key, value) for key, value in _field(fields, "settings", dict).items()}, keys),
        _names(fields, "panels"),
        _names(fields, "controls"),
        {key: data[name] for key, name in named.items()},
    )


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


def _check_names(fields: Any, known: Collection[str]) -> None:
    if not isinstance(fields, dict):
        raise DataError("A slide starts with the line [[slide]], and a step with [[slide.step]].")
    if unknown := [name for name in fields if name not in known]:
        raise DataError(f"There is no field called “{unknown[0][:40]}”. The fields here are {', '.join(known)}.")


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    """An empty value if the field is left out."""
    if not isinstance(value := fields.get(name, kind()), kind):
        raise DataError(f"“{name}” must be {_KINDS[kind]}.")
    return value


def _text(fields: dict[str, Any], name: str, longest: int) -> str:
    if len(text := str(_field(fields, name, str)).strip()) > longest:
        raise DataError(f"“{name}” is longer than {longest:,} characters.")
    return text


def _one_of(fields: dict[str, Any], name: str, known: Collection[str]) -> str:
    if (value := str(_field(fields, name, str))) and value not in known:
        raise DataError(f"There is no {name} called “{value[:60]}”.")
    return value


def _names(fields: dict[str, Any], name: str) -> tuple[str, ...] | None:
    if not all(isinstance(each, str) for each in _field(fields, name, list)):
        raise DataError(f"“{name}” must be a list of names in quotes.")
    return tuple(fields[name]) if name in fields else None


# Writing


def _slide_fields(slide: Slide, names: dict[str, str]) -> dict[str, Any]:
    own = {"section": slide.section, "view": slide.view, "practice": slide.practice}
    own |= {"layout": "" if slide.layout == "auto" else slide.layout}
    first, *later = (_step_fields(step, names) for step in slide.steps)
    fields = tomlkit.table()  # unlike a dict, it keeps the steps after the slide's own settings
    fields.update({"title": slide.title, **_filled(own), **first, **_filled({"step": later})})
    return fields


def _step_fields(step: Step, names: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {"text": _readable(step.text)}
    shown = {"panels": step.panels, "controls": step.controls}
    fields |= {name: list(parts) for name, parts in shown.items() if parts is not None}
    settings = {key: math.inf if value is None else value for key, value in step.settings.items()}
    return fields | _filled({"settings": settings, "data": {key: names[packed] for key, packed in step.data.items()}})


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _readable(text: str) -> object:
    """The text keeps its lines, and a formula its single backslashes."""
    if re.search(r"[\n\\]", text) and "'''" not in text and text.replace("\n", "").isprintable():
        return tomlkit.string(f"\n{text}\n", literal=True, multiline=True, escape=False)
    return text
