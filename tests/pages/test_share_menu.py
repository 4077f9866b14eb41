"""What the Share menu itself puts into its link, and what the receiver is told."""

import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest

from iaa_core.data.points import Points
from pages.lectures.slides import library
from pages.lectures.slides.lecture import Lecture, Slide, Step
from pages.lectures.slides.links import lecture_of_token
from pages.workspace.formats import links
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.apps import app_at, mounted, saved_files, with_share_open
from tests.pages.lab.doing import csv_of
from tests.pages.lessons.test_excerpt import people
from tests.pages.test_topic_links import opened
from tests.pages.workspace.formats.test_storage import large_file


def shared(scene, page):
    app = app_at(page, scene)
    app.session_state["iaa-share"] = True
    assert not app.run().exception
    return app, "".join(code.value for code in app.code).partition("?scene=")[2]


def said(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


@pytest.mark.parametrize(
    ("page", "columns"),
    [
        ("SVM", []),
        ("Practice", []),
        ("Playground", [["u", "v", "class"]]),
        ("Data", [["u", "sort", "v", "w", "class"]]),
    ],
)
def test_the_link_holds_the_columns_on_show_and_the_menu_names_them(page, columns):
    app, token = shared(Scene({"x": "u", "y": "v"}).with_table(csv_of(people())), page)
    assert [table.cells.names for table in links.open_token(token).scene.workspace.tables.values()] == columns
    assert ("“class” from “table.csv”" in said(app.markdown)) == bool(columns)


def test_both_sides_are_told_that_a_drawing_did_not_fit():
    random = np.random.RandomState(0)
    sprayed = Points(random.uniform(-5, 5, (1500, 2)).round(2), random.randint(2, size=1500))
    app, token = shared(Scene({"source": "blank"}).with_drawing("blank", sprayed), "Playground")
    assert "A link has no room for “Drawing”" in said(app.info)
    assert "no room for the points of “Drawing”, so the page does not show" in said(opened(token, "Playground").warning)


def test_a_large_table_is_copied_only_when_its_file_is_asked_for():
    app, _ = shared(Scene().with_table(OwnTable.of_file("large.csv", large_file(22_000))), "Data")
    assert "The file holds" not in said(app.caption)
    app.session_state["iaa-share"] = True
    next(button for button in app.button if button.label == "Prepare a file of this scene").click().run()
    assert "and 7 more from “large.csv”" in said(app.caption)


def test_a_table_that_is_not_here_yet_is_not_shared_as_an_empty_board():
    scene = Scene().with_table(csv_of(people()))
    away = scene.workspace.with_item(scene.source, scene.own_table.at_rest(with_content=False))
    app, token = shared(replace(scene, workspace=away), "Playground")
    assert (token, "on its way" in said(app.warning)) == ("", True)


def own_lecture(*slides):
    workspace, key = library.with_lecture(Scene().workspace, None, Lecture("Mine", slides))
    app = app_at("Lectures", Scene(workspace=workspace))
    app.query_params["lecture"] = key
    return app


def test_a_lecture_goes_as_a_link_without_notes_and_as_two_files():
    app = with_share_open(own_lecture(Slide("One", notes="Secret"))).run()
    token = parse_qs(urlsplit(app.code[0].value).query)["copy"][0]
    assert lecture_of_token(token).slides == (Slide("One"),)
    for label in ("Save the file for students", "Save my own file, with notes"):
        next(button for button in with_share_open(app).button if button.label == label).click().run()
    has_notes = {name: b"Secret" in content for name, content in saved_files(app).items()}
    assert has_notes == {"mine-for-students.toml": False, "mine-with-notes.toml": True}


def test_a_lecture_that_does_not_fit_gets_a_link_that_asks_for_its_file():
    random = np.random.RandomState(0)
    slides = [Slide("Noise", steps=(Step(random.bytes(900).hex()),)) for _ in range(10)]
    app = with_share_open(own_lecture(*slides)).run()
    assert "too large for a link" in said(app.info)
    assert app.code[0].value.endswith("/lectures?file=1")


def test_a_figure_has_no_words_or_notes_and_its_title_stays_text():
    slide = Slide('"><b>', "Playground", (Step("Hidden words"),), notes="Secret")
    app = with_share_open(own_lecture(slide).run(), "For a course page").run()
    assert 'title="&#34;&gt;&lt;b&gt;"' in app.code[0].value
    (figure,) = lecture_of_token(re.search(r"copy=([\w-]+)", app.code[0].value)[1]).slides
    assert (figure.view, figure.notes, [step.text for step in figure.steps]) == ("Playground", "", [""])


def test_share_says_why_there_is_no_figure():
    large = app_at("Trees", Scene({"trees.tab": "Grow"}).with_table(OwnTable.of_file("large.csv", large_file(1000))))
    for app, why in ((large, "too large"), (own_lecture(Slide("Words")).run(), "only words")):
        assert why in said(with_share_open(app, "For a course page").run().warning)
        assert not app.code


@pytest.mark.parametrize(
    ("page", "query", "why"),
    [
        ("Lectures", {"lecture": "mine~1"}, "names no lecture"),
        ("Lectures", {"lecture": "1", "slide": "999"}, "no slide “999”"),
        ("Lectures", {"copy": "eJyr"}, "cannot be opened"),
        ("Playground", {"scene": "eJyr"}, "cannot be opened"),
        ("Trees", {"scene": links.link_token(Scene({links.LEFT_OUT: ["big.csv"]}), "Trees")}, "no room for “big.csv”"),
    ],
)
def test_a_figure_that_cannot_be_shown_says_why(page, query, why):
    app = app_at(page)
    app.query_params.update(query | {"figure": "1"})
    assert why in said(app.run().warning)
    assert not mounted(app, "player")
