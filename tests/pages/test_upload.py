"""Where a file from Upload is shown."""

import json

import pytest

from pages.lectures.slides import file
from pages.lectures.slides.lecture import Lecture, Slide
from pages.workspace.formats.document import PAGES
from pages.workspace.formats.links import scene_file
from pages.workspace.scene import Scene
from tests.pages.apps import app_at, visitor_of
from tests.pages.test_routes import Call

PETS = b"u,v,pet\n" + b"".join(b"%d,%d,%s\n" % (i, i * 7 % 11, b"cat" if i < 10 else b"dog") for i in range(20))


def upload(app, name, content):
    assert Call("upload", visitor_of(app).secret, content, about="iaa-uploader", name=name).make().status == 200
    return visitor_of(app)


@pytest.mark.parametrize("page", PAGES)
def test_every_page_has_one_upload_which_says_why_not_and_then_shows_a_table(page):
    app = app_at(page).run()
    assert [button.label for button in app.button].count("Upload") == 1
    visitor = upload(app, "empty.csv", b"\n")
    assert visitor.next_page is None
    assert ["was not opened" in error.value for error in app.run().error] == [True]
    upload(app, "pets.csv", PETS)
    assert (visitor.scene.own_table.name, visitor.refused) == ("pets.csv", None)
    assert visitor.next_page == (("Data", {}) if page in ("Lectures", "SVM", "Neural", "Practice") else None)


@pytest.mark.parametrize(
    ("page", "tab", "then"),
    [
        ("Trees", "Impurity", "Grow"),
        ("Trees", "Prune", "Prune"),
        ("Bayes", "The theorem", "Count"),
        ("Evaluate", "Compare", "Compare"),
        ("Lab", "3. Tune", "1. Set test rows aside"),
    ],
)
def test_a_table_is_shown_on_a_tab_that_can_use_it(page, tab, then):
    key = f"{page.lower()}.tab"
    assert upload(app_at(page, Scene({key: tab})).run(), "pets.csv", PETS).scene.settings[key] == then


LECTURE = file.write(Lecture("Mine", (Slide("One"),)))
SCENE = json.dumps(json.loads(scene_file(Scene(), "SVM")), sort_keys=True, indent=2)


@pytest.mark.parametrize(
    ("text", "page"),
    [
        (LECTURE, "Lectures"),
        ("\ufeff" + LECTURE, "Lectures"),
        ("# For Monday\r\n" + LECTURE.replace('"iaa-lecture"', "'iaa-lecture'"), "Lectures"),
        (SCENE, "SVM"),
        ("format,size\niaa-lecture,1\niaa-scene,2\niaa-scene,3\n", "Data"),
    ],
    ids=["lecture", "byte order mark", "comment", "scene", "table"],
)
def test_a_file_of_ours_is_known_by_its_content(text, page):
    assert upload(app_at("Practice").run(), "download.txt", text.encode()).next_page[0] == page
