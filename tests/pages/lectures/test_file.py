"""A lecture's file: what is written is read back, and what is damaged is named."""

import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.errors import DataError
from pages.lectures.slides import file, library
from pages.lectures.slides.data import LARGEST_ITEM
from pages.lectures.slides.lecture import LAYOUTS, Lecture, Slide, Step
from pages.lectures.slides.playback import Place, Playback
from pages.lectures.slides.views import VIEWS, finished_stage
from pages.lessons.excerpt import excerpt
from pages.live.protocol import Pace
from pages.workspace.formats import links, storage
from pages.workspace.formats.opening import beside
from pages.workspace.scene import Scene
from pages.workspace.workspace import OwnLecture, Workspace
from tests.conftest import ROOT

SOUND = """format = "iaa-lecture"
version = 1
title = "Trees"

[[slide]]
title = "First"

[[slide]]
title = "Second"
view = "Playground"
settings = { "tree.max_depth" = inf }

[[slide.step]]
text = "More"

[[slide]]
title = "Third"
"""

texts = st.text(
    st.sampled_from([*"'\"\\\n\r\t\x00\x1b\x7f#[]= aç√😀", " "]) | st.characters(codec="utf-8"), max_size=30
)
texts = texts.map(str.strip)
names = st.none() | st.lists(texts, max_size=3).map(tuple)
values = st.none() | st.booleans() | st.integers(-9, 9) | st.floats(-1e9, 1e9) | texts | st.lists(st.integers(0, 9))
data = st.dictionaries(texts, st.sampled_from(["QUJD", "REVG"]), max_size=2)
steps = st.builds(Step, texts, st.dictionaries(texts.map("own.".__add__), values, max_size=3), names, names, data)
slides = st.builds(
    Slide,
    texts,
    st.sampled_from(["", *VIEWS]),
    st.lists(steps, min_size=1, max_size=3).map(tuple),
    st.sampled_from(list(LAYOUTS)),
    texts,
    st.sampled_from(["", "margin"]),
)


@given(st.builds(Lecture, texts.filter(bool), st.lists(slides, min_size=1, max_size=3).map(tuple)))
def test_what_is_written_is_read_back(lecture):
    assert file.read(file.write(lecture)) == lecture


def test_a_file_is_written_as_a_person_would_write_it():
    step = Step("The margin:\n$\\frac{2}{w}$", {"svm.C": 0.1}, ("board",))
    text = file.write(Lecture("Mine", (Slide("A", "Playground", (step, Step("Yes."))),)))
    assert "text = '''\nThe margin:\n$\\frac{2}{w}$\n'''" in text
    assert text.index('"svm.C" = 0.1') < text.index("[[slide.step]]")


@pytest.mark.parametrize("saved", [SOUND.encode(), SOUND.encode("utf-8-sig"), SOUND.replace("\n", "\r\n").encode()])
def test_a_file_opens_however_an_editor_saved_it(saved):
    lecture = library.lecture_of(library.from_file("a.toml", saved))
    assert lecture == file.read(SOUND)
    assert lecture.slides[1].steps == (Step(settings={"tree.max_depth": None}), Step("More"))


@pytest.mark.parametrize(
    ("sound", "damaged", "cause"),
    [
        ('"Playground"', '"Trees/Gorw"', "no view called “Trees/Gorw”"),
        ('"Playground"', "Playground", "line 10"),
        ('"Playground"', "7", "“view” must be text"),
        ("view =", "veiw =", "no field called “veiw”"),
        ("= inf", "= 99", "“Max depth” cannot be 99"),
        ("= inf", "= 2026-01-01", "must be a number"),
        ('"tree.max_depth"', "tree.max_depth", 'as in "tree.max_depth"'),
        ('"tree.max_depth" = inf', 'source = "upload~1"', "a table that it does not hold"),
        ('text = "More"', 'title = "More"', "no field called “title”"),
        ('text = "More"', 'text = "More', "line 14"),
        ('text = "More"', "panels = [1]", "Each item of “panels” must be text"),
        ('text = "More"', f'text = "{"x" * 2001}"', "longer than 2,000"),
        ('view = "Playground"', 'data = { blank = "gone" }', "data that the file does not hold"),
        ('view = "Playground"', 'practice = "chess"', "no practice called “chess”"),
    ],
    ids=lambda part: part[:20],
)
def test_a_damaged_slide_is_named(sound, damaged, cause):
    with pytest.raises(DataError) as refusal:
        library.from_file("a.toml", SOUND.replace(sound, damaged).encode())
    assert "a.toml was not opened. Slide 2 (“Second”) is damaged" in str(refusal.value)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "content", [b"{}", b" " * (LARGEST_ITEM + 1), b'{"version":2,"kind":"lecture","name":"","text":""}'], ids=len
)
def test_damaged_data_names_its_slide(content):
    text = SOUND.replace('view = "Playground"', 'view = "Playground"\ndata = { blank = "d" }')
    text += f'[data]\nd = "{base64.b64encode(zlib.compress(content)).decode()}"'
    with pytest.raises(DataError, match=r"Slide 2 \(“Second”\) has data that cannot be read"):
        library.from_file("a.toml", text.encode())
    reply = Playback("1", file.read(text), "session", Pace()).take(Place(1), None)()
    assert reply["frame"]["hint"].startswith("Slide 2 (“Second”) has data that cannot be read")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"x,y\n1,2\n", "It is not a lecture"),
        (b"", "does not hold a lecture"),
        (SOUND.encode("utf-16"), "saved as UTF-8"),
        (SOUND.replace("version = 1", "version = 3").encode(), "format version 3"),
        (SOUND.split("[[")[0].encode(), "no slides"),
        (SOUND.encode() + b"[[slide]]\n" * 200, "200 slides"),
        (SOUND.encode() + b"#" * 2**22, "4 MB"),
        (b"a = " + b"[" * 5_000, "damaged"),
    ],
    ids=lambda part: str(part[:20]),
)
def test_another_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(DataError, match=cause):
        library.from_file("a.toml", content)


@given(st.integers(0, len(SOUND)), st.integers(0, 12), st.text("[]{}=\"'.,\n1a", max_size=3))
def test_any_damage_gives_a_lecture_or_a_message(start, length, put):
    try:
        outcome = file.read(SOUND[:start] + put + SOUND[start + length :]).slides
    except DataError as error:
        outcome = str(error)
    assert outcome


def test_a_lecture_lives_in_the_browser_and_in_a_file_of_all_the_work_but_not_in_a_link():
    item = OwnLecture("Trees", SOUND)
    scene = Scene({"lectures": {"1": 7}}, Workspace().with_new(item)[0])
    assert storage.from_record(storage.record(item)) == item
    opened = links.open_file(links.scene_file(scene, "Lectures"))
    assert list(beside(Scene(), opened).scene.workspace.lectures.values()) == [item]
    assert list(beside(scene, opened).scene.workspace.lectures.values()) == [item]
    linked = links.open_token(links.link_token(excerpt(scene, "Playground"), "Playground"))
    assert (linked.scene.workspace.lectures, linked.scene.settings.get("lectures")) == ({}, None)
    assert beside(scene, linked).scene.settings["lectures"] == {"1": 7}


def test_a_renamed_lecture_is_saved_under_its_new_name():
    assert library.file_text(OwnLecture("Trees", SOUND)) == SOUND
    assert file.read(library.file_text(OwnLecture("Árvores/2", SOUND))).title == "Árvores/2"
    assert library.file_name(OwnLecture("Árvores/2", SOUND)) == "árvores-2.toml"


def test_a_forks_files_are_offered_and_a_damaged_one_says_why(tmp_path, monkeypatch):
    (tmp_path / "week-3.toml").write_text(SOUND)
    (tmp_path / "week-4.toml").write_text(SOUND.replace("Playground", "Nowhere"))
    monkeypatch.setattr(library, "FOLDER", tmp_path)
    lectures = library.supplied.__wrapped__()
    assert len(library.lecture_of(lectures["week-3"]).slides) == 3
    with pytest.raises(DataError, match=r"week-4\.toml” cannot be opened\. Slide 2"):
        library.lecture_of(lectures["week-4"])


def test_a_file_of_version_1_still_opens():
    content = (ROOT / "tests/pages/workspace/formats/frozen/lecture-1.toml").read_bytes()
    playback = Playback("1", library.lecture_of(library.from_file("a.toml", content)), "session", Pace())
    first, answer = (finished_stage("Playground", playback.scene(Place(0, step))) for step in (0, 1))
    assert (len(first.points), first.points.classes) == (5, ("no", "yes"))
    assert (first.values["tree.max_depth"], answer.values["tree.max_depth"]) == (1, None)
    assert "4 rows" in finished_stage("Trees/Grow", playback.scene(Place(1))).frame().panels[1].title


def test_the_example_in_the_docs_opens():
    example = (ROOT / "docs/lecture-files.md").read_text("utf-8").split("```")[1].removeprefix("toml")
    playback = Playback("1", file.read(example), "session", Pace())
    assert "misclassified: 0 of" in finished_stage("Playground", playback.scene(Place(0, 1))).frame().legend


def test_a_section_keeps_one_heading_when_its_first_slide_is_copied_or_deleted():
    lecture = Lecture("Mine", (Slide("a", section="One"), Slide("b"), Slide("c", section="Two")))
    assert [slide.section for slide in lecture.duplicated(0).slides] == ["One", "", "", "Two"]
    assert [[slide.section for slide in lecture.deleted(i).slides] for i in range(3)] == [["One", "Two"]] * 2 + [
        ["One", ""]
    ]
