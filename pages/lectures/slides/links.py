"""A lecture in a link. It travels as its differences from the supplied lectures, and never with its notes.

A token is JSON, packed as a scene's is. It is the lecture's file, with `bases` added: the digests of supplied lectures.
Their slides are counted from 0, one lecture after another. In `slide`, a pair [first, end] stands for a run of them.
A table with `like` is that slide with other values in some fields, and null for the fields that it lacks.

A link must open after a supplied lecture has been changed, so the earlier text then goes into data/lectures/earlier/.
"""

from __future__ import annotations

import json
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from iaa_core.cache import CACHE, cached
from iaa_core.errors import DataError
from iaa_core.stored import checked, damage_refused
from pages.lectures.slides import file, library
from pages.lectures.slides.lecture import Lecture
from pages.workspace.formats.links import LONGEST_TOKEN, content_of_token, token_of
from pages.workspace.formats.packing import parsed
from pages.workspace.formats.points import Json
from pages.workspace.source import digest_of
from pages.workspace.workspace import OwnLecture

COPY = "copy"
"""The parameter of an address that holds a token."""


def query_of(key: str, item: OwnLecture, position: int, longest: int = LONGEST_TOKEN) -> dict[str, str] | None:
    """The parameters of /lectures that open the lecture at this slide, or None if it is too long for a link."""
    return _query(key, position + 1) if key in library.supplied() else _copy(_whole(item), position + 1, longest)


def query_of_slide(key: str, item: OwnLecture, position: int, longest: int = LONGEST_TOKEN) -> dict[str, str] | None:
    """The same, but a lecture of the visitor's own is cut down to this slide."""
    if key in library.supplied():
        return _query(key, position + 1)
    lecture = library.lecture_of(item)
    title = f"{lecture.title[:100]}, slide {position + 1}"
    return _copy(token_of_lecture(Lecture(title, (lecture.slides[position],), lecture.pictures)), 1, longest)


def _query(key: str, slide: int) -> dict[str, str]:
    return {"lecture": key, "slide": str(slide)}


def _copy(token: str | None, slide: int, longest: int) -> dict[str, str] | None:
    return {COPY: token, "slide": str(slide)} if token and len(token) <= longest else None


def _whole(item: OwnLecture) -> str | None:
    """A handout asks for it once for each slide."""
    name = __name__, item.name, digest_of(item.text.encode())
    return CACHE.get(name, lambda: token_of_lecture(library.lecture_of(item)))


def token_of_lecture(lecture: Lecture) -> str | None:
    document = tomllib.loads(file.write(library.for_students(lecture)))
    slides = [_plain(slide) for slide in document["slide"]]
    on_offer = _bases_of([item.text for item in library.supplied().values()])
    everything = [slide for base in on_offer.values() for slide in base]
    nearest = [everything[at] for slide in slides if (at := _nearest(slide, everything)) is not None]
    bases = [digest for digest, base in on_offer.items() if any(slide in base for slide in nearest)]
    pool = [slide for digest in bases for slide in on_offer[digest]]
    document |= {"bases": bases, "slide": _differences(slides, pool)}
    return token_of(json.dumps(document, separators=(",", ":"), ensure_ascii=False).encode())


def lecture_of_token(token: str) -> Lecture:
    """Raises DataError for anything but a sound lecture."""
    try:
        with damage_refused():
            document = parsed(content_of_token(token))
            digests = dict.fromkeys(checked(document.pop("bases"), list[str]))
            known = _bases_of(
                [item.text for item in (*library.supplied().values(), *library.supplied("earlier").values())]
            )
            if not known.keys() >= digests.keys():
                raise DataError("It is made from a lecture that this app does not have. Ask its author for the file.")
            pool = [slide for digest in digests for slide in known[digest]]
            document["slide"] = [*islice(_restored(document["slide"], pool), file.MOST_SLIDES + 1)]
            json.dumps(document, ensure_ascii=False).encode()  # fails on half a character
            lecture = file.from_document(document)
        file.check_data(lecture)
    except DataError as error:
        raise DataError(f"This link cannot be opened. {error}") from error
    return lecture


def _differences(slides: Sequence[Json], pool: Sequence[Json]) -> list[Any]:
    entries: list[Any] = []
    for slide in slides:
        at = _nearest(slide, pool)
        if at is None:
            entries.append(slide)
        elif changes := _changes(slide, pool[at]):
            entries.append({"like": at, **changes})
        elif entries and isinstance(entries[-1], list) and entries[-1][1] == at:
            entries[-1][1] += 1
        else:
            entries.append([at, at + 1])
    return entries


def _restored(entries: Sequence[Any], pool: Sequence[Json]) -> Iterator[Json]:
    for entry in entries:
        if isinstance(entry, list):
            yield from (pool[at] for at in range(*checked(entry, tuple[int, int])))
        else:
            fields = pool[entry.pop("like")] | entry if "like" in entry else entry
            yield {name: value for name, value in fields.items() if value is not None}


def _changes(slide: Json, base: Json) -> Json:
    """They are compared as text, because 1 == True in Python."""
    return {name: slide.get(name) for name in base | slide if repr(slide.get(name)) != repr(base.get(name))}


def _nearest(slide: Json, pool: Sequence[Json]) -> int | None:
    """The position of the slide that leaves the least to say, among those with its title or its first words."""
    alike = [
        at
        for at, base in enumerate(pool)
        if any(slide.get(name) and slide[name] == base.get(name) for name in ("title", "text"))
    ]
    return min(alike, key=lambda at: len(repr(_changes(slide, pool[at]))), default=None)


def _plain(table: Json) -> Json:
    """A slide's or a step's table, without what makes no difference to a student."""
    plain = {name: value for name, value in table.items() if name not in ("notes", "text", "step")}
    if text := table.get("text", "").strip():
        plain["text"] = text
    return plain | ({"step": [*map(_plain, table["step"])]} if "step" in table else {})


@cached
def _bases_of(texts: Sequence[str]) -> dict[str, list[Json]]:
    """The slides of each sound lecture, by their digest. It depends on the file alone, and on no code of ours."""
    bases = {}
    for text in texts:
        with suppress(DataError):
            file.read(text)
            slides = [_plain(slide) for slide in tomllib.loads(text)["slide"]]
            bases[digest_of(json.dumps(slides, sort_keys=True).encode())[:8]] = slides
    return bases
