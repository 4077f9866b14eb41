"""A picture looks as it did in its file, within the lecture's limits, and tells nothing else."""

import base64
import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from iaa_core.errors import DataError
from pages.lectures.slides import file, library, pictures
from pages.lectures.slides.lecture import Lecture, Slide, Step
from pages.lectures.slides.words import pictures_in

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10"><rect width="40" height="10" fill="red"/></svg>'
ORIENTATION, CAMERA = 0x0112, 0x010F


def picture_file(kind, image=None, **options):
    content = io.BytesIO()
    (image or Image.new("RGB", (60, 40), "#0072b2")).save(content, kind, **options)
    return content.getvalue()


def kept(name, content):
    return base64.b64decode(pictures.from_file(name, content)[1].partition(",")[2])


def noise(width, height, seed=0):
    return Image.fromarray(np.random.RandomState(seed).randint(0, 256, (height, width, 3), np.uint8))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_a_small_png_keeps_every_pixel(mode):
    image = noise(30, 20).convert(mode)
    shown = Image.open(io.BytesIO(kept("a.png", picture_file("PNG", image))))
    assert np.array_equal(shown.convert("RGBA"), image.convert("RGBA"))


def test_clear_parts_stay_clear_and_sixteen_bit_grey_stays_grey():
    clear = Image.open(io.BytesIO(kept("a.png", picture_file("PNG", Image.new("RGBA", (9, 9))))))
    grey = Image.open(io.BytesIO(kept("a.png", picture_file("PNG", Image.new("I;16", (9, 9), 100 * 257)))))
    assert (clear.getpixel((0, 0))[3], grey.getpixel((0, 0))) == (0, (100, 100, 100))


def test_a_photo_is_upright_small_and_without_the_cameras_records():
    records = Image.Exif()
    records[ORIENTATION], records[CAMERA] = 6, "Secret camera"
    content = kept("IMG_1.JPG", picture_file("JPEG", noise(2400, 1200), exif=records))
    shown = Image.open(io.BytesIO(content))
    assert shown.height / shown.width == pytest.approx(2, 0.01)
    assert len(content) <= pictures.LARGEST
    assert b"Secret" not in content


@pytest.mark.parametrize(
    "content",
    [
        SVG,
        SVG.replace(b'viewBox="0 0 40 10"', b'width="8cm" height="2cm"'),
        ('<?xml version="1.0" encoding="UTF-16"?>' + SVG.decode()).encode("utf-16"),
    ],
)
def test_an_svg_keeps_its_shape(content):
    name, url = pictures.from_file("Árvore (2).svg", content)
    assert name.startswith("arvore-2-")
    assert pictures.facts(url)[1:] == (1600, 400)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.png", b"", "not a PNG, JPEG or SVG"),
        ("a.png", picture_file("PNG", noise(50, 50))[:300], "damaged"),
        ("a.png", picture_file("GIF"), "not a PNG, JPEG or SVG"),
        ("a.png", picture_file("PNG", Image.new("1", (6000, 6000))), "25 million pixels"),
        ("a.svg", SVG[:-9], "damaged"),
        ("a.svg", SVG.replace(b"0 0 40 10", b"0 0 nan 0"), "damaged"),
        ("a.svg", b"<svg></svg>", "Browsers cannot show it"),
        ("a.svg", SVG.replace(b"<rect", b'<image href="cat.png"/><rect'), "needs another picture"),
        ("a.svg", SVG + b" " * pictures.LARGEST, "300 kB"),
    ],
    ids=range(9),
)
def test_another_file_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(DataError, match=cause):
        pictures.from_file(name, content)


def illustrated():
    own = {name: pictures.from_file("a.png", picture_file("PNG", noise(9, 9, at)))[1] for at, name in enumerate("abc")}
    return Lecture("Mine", (Slide("One", steps=(Step("![A](a)"),), notes="Ask $x$ first.\n![B](b)"),), own)


def test_a_file_holds_notes_and_pictures_and_the_students_file_only_what_is_shown():
    item = library.item_of(illustrated())
    assert file.read(item.text) == illustrated()
    theirs = file.read(library.students_text(item))
    assert (list(theirs.pictures), theirs.slides[0].notes) == (["a"], "")


def test_a_slide_from_another_lecture_brings_its_picture_though_its_name_is_taken():
    ours = illustrated()
    theirs = replace(ours, pictures={"a": ours.pictures["c"], "b": ours.pictures["b"]})
    both = library.with_slide_of(ours, theirs.slides[0], theirs)
    shown = [[both.pictures[name] for text in slide.texts for name in pictures_in(text)] for slide in both.slides]
    assert shown == [[ours.pictures[name] for name in names] for names in ("ab", "cb")]


def test_a_newer_version_takes_the_older_ones_notes_with_their_pictures():
    assert library.with_notes_of(library.for_students(illustrated()), illustrated()) == replace(
        illustrated(), pictures=library.used_pictures(illustrated())
    )


def test_a_file_of_version_2_opens_whole():
    lecture = file.read((Path(__file__).parents[1] / "workspace/formats/frozen/lecture-2.toml").read_text("utf-8"))
    assert (lecture.id, lecture.changed) == ("5eed0001", "2027-01-05 12:00:00")
    assert lecture.slides[0].notes == "Ask for the **determinant**."
    assert [pictures.facts(url)[1:] for url in library.used_pictures(lecture).values()] == [(60, 40), (1600, 400)]
    assert library.slides_with_faults(lecture) == []


@pytest.mark.parametrize("url", ["https://127.0.0.1:9/a.png", "data:text/html;base64,AAAA", "data:image/png;base64,AA"])
def test_a_file_cannot_name_a_picture_that_it_does_not_hold(url):
    text = file.write(Lecture("Mine", (Slide("One"),))) + f"[pictures]\ncat = '{url}'"
    with pytest.raises(DataError, match="The picture “cat” cannot be used"):
        file.read(text)
