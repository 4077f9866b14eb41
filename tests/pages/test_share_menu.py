"""What the Share menu itself puts into its link, and what the receiver is told."""

from dataclasses import replace

import numpy as np
import pytest

from iaa_core.data.points import Points
from pages.workspace.formats import links
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.apps import app_at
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
