import pytest

from iaa_core.data.generators import generate
from pages.lessons.contents import entries
from pages.workspace.scene import Scene
from tests.pages.apps import app_at, replies

BOARDS = {entry.tab.key: entry for entry in entries() if entry.tab.stage(Scene()).editable}


def opened(scene, page="Playground"):
    app = app_at(page, scene)
    return app.run()


def board(app):
    return replies(app)[0]


@pytest.mark.parametrize("view", BOARDS)
def test_a_drawing_on_a_lessons_board_opens_there(view):
    _, page, settings = BOARDS[view]
    origin = board(opened(Scene(settings), page))["drawing"]
    assert origin.startswith("regression." if page == "Regression" else f"{view}/")  # its tabs share their points
    app = opened(Scene().with_drawing(f"{origin}~1a", generate("blobs", 7)))
    app.button(key="iaa-work-button").click().run()
    next(button for button in app.button if button.label == "Open").click().run()
    assert (board(app)["drawing"], board(app)["frame"]["count"]) == (f"{origin}~1a", 7)
