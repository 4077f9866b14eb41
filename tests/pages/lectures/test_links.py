"""A lecture in a link opens whole, without its notes, also after the supplied lectures have changed."""

import json
import random
import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from iaa_core.errors import DataError
from pages.lectures.slides import file, library, links, pictures
from pages.lectures.slides.lecture import Lecture, Slide, Step
from pages.workspace.formats.links import content_of_token, token_of
from pages.workspace.source import digest_of
from tests.pages.lectures.test_pictures import SVG, noise, picture_file

FROZEN = Path(__file__).parents[1] / "workspace/formats/frozen/lecture-2-links.json"


def supplied(key):
    return library.lecture_of(library.supplied()[key])


def edited(lecture, rng):
    at, count = rng.randrange(len(lecture.slides)), len(lecture.slides)
    slide = lecture.slides[at]
    first = slide.steps[0]
    edits = [
        lambda: lecture.moved(at, rng.randrange(count)),
        lambda: lecture.deleted(at),
        lambda: lecture.duplicated(at),
        lambda: lecture.inserted(at, Slide("Olá", steps=(Step("Ação $x^2$"),), notes="A secret")),
        lambda: lecture.inserted(at, rng.choice(supplied(rng.choice("123")).slides)),
        lambda: lecture.with_slide(at, replace(slide, title="Mine", practice="", steps=(first,))),
        lambda: lecture.with_slide(at, slide.with_step(0, replace(first, text=f"{first.text} More.".strip()))),
        lambda: lecture.with_slide(at, slide.with_step(0, replace(first, text="", controls=(), panels=None))),
    ]
    return rng.choice(edits)()


@pytest.mark.parametrize("seed", range(12))
def test_an_edited_copy_fits_a_qr_code_and_opens_whole_without_its_notes(seed):
    rng = random.Random(seed)
    lecture = replace(supplied("123"[seed % 3]), id="abc", changed="2027-01-01 10:00:00")
    for _ in range(seed):
        lecture = edited(lecture, rng)
    token = links.query_of("mine~1", library.item_of(lecture), 0)[links.COPY]
    opened = links.lecture_of_token(token)
    assert opened.slides == tuple(replace(slide, notes="") for slide in lecture.slides)
    assert (opened.title, opened.id, opened.changed) == (lecture.title, "abc", lecture.changed)
    assert len(token) < 2_300
    assert b"notes" not in content_of_token(token)


def test_a_slide_that_fits_has_a_link_though_its_lecture_has_none():
    own = {"large": pictures.from_file("a.png", picture_file("PNG", noise(90, 90)))[1]}
    own["small"] = pictures.from_file("a.svg", SVG)[1]
    item = library.item_of(Lecture("Mine", tuple(Slide(name, steps=(Step(f"![]({name})"),)) for name in own), own))
    assert links.query_of("mine~1", item, 1) is None
    assert links.query_of_slide("mine~1", item, 0) is None
    opened = links.lecture_of_token(links.query_of_slide("mine~1", item, 1)[links.COPY])
    assert ([slide.title for slide in opened.slides], opened.pictures) == (["small"], {"small": own["small"]})


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"bases": ["0"]}, "a lecture that this app does not have"),
        ({"slide": [[0, 10**12]]}, "damaged"),
        ({"slide": [[0, 10]] * 5_000}, "200 slides"),
        ({"slide": [{"like": "a"}]}, "damaged"),
        ({"slide": [3]}, "damaged"),
        ({"slide": [{"title": "\ud800"}]}, "damaged"),
        ({"slide": [{"like": 0, "view": "Nothing"}]}, "no view called"),
        ({"version": 3}, "version 3"),
    ],
)
def test_a_damaged_link_says_why(fields, cause):
    document = json.loads(content_of_token(links.token_of_lecture(supplied("3"))))
    with pytest.raises(DataError, match=f"This link cannot be opened.*{cause}"):
        links.lecture_of_token(token_of(json.dumps(document | fields).encode()))


def test_the_links_of_a_release_still_open():
    """If you have changed more than notes in data/lectures/, copy the file as it was into data/lectures/earlier/."""
    for frozen in json.loads(FROZEN.read_text("utf-8")):
        slides = links.lecture_of_token(frozen["token"]).slides
        words = [text for slide in slides for text in (slide.title, *slide.texts)]
        assert (len(slides), digest_of("\n".join(words).encode())) == (frozen["slides"], frozen["words"])


def test_a_link_opens_as_it_was_after_its_supplied_lecture_has_changed(tmp_path, monkeypatch):
    lecture = library.for_students(supplied("3").deleted(1))
    token, text = links.token_of_lecture(lecture), library.supplied()["3"].text
    (tmp_path / "earlier").mkdir()
    shutil.copy(library.FOLDER / "3.toml", tmp_path / "earlier")
    (tmp_path / "3.toml").write_text(text.replace(tomllib.loads(text)["slide"][2]["title"], "Changed"), "utf-8")
    monkeypatch.setattr(library, "FOLDER", tmp_path)
    monkeypatch.setattr(library, "supplied", library.supplied.__wrapped__)
    assert file.read(library.supplied()["3"].text).slides[2].title == "Changed"
    assert links.lecture_of_token(token) == lecture
