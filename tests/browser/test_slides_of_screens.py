"""A slide that is made of a screen fits a projector, also with a table that is far too large for it."""

import numpy as np
import pytest
from playwright.sync_api import expect

from pages.lectures.slides import capture, file
from pages.lectures.slides.lecture import Lecture
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.browser import slides
from tests.browser.driving import settle
from tests.browser.test_lectures import open_lecture, slide

pytestmark = pytest.mark.nothing_ahead

COLUMNS = 22
SCREENS = [
    ("Bayes", {"bayes.tab": "Classify"}),  # too many rows
    ("Bayes", {"bayes.tab": "Count"}),  # too many tables
    ("Lab", {"lab.tab": "5. Predict", "lab.algorithm": "neighbours"}),  # too many columns
    ("Lab", {"lab.tab": "2. Train"}),  # a wide tree
    ("Playground", {"algorithm": "forest"}),  # small labels
]


def open_screens(visit, screens, width=1366):
    values = np.random.RandomState(0).normal(50, 10, (200, COLUMNS)).round(1)
    lines = [",".join([*map(str, row), "well" if row[:6].mean() < 50 else "ill"]) for row in values]
    header = ",".join([*(f"test {j + 1}" for j in range(COLUMNS)), "class"])
    scene = Scene().with_table(OwnTable.of_file("tests.csv", "\n".join([header, *lines]).encode()))
    made = tuple(capture.slide_of_page(page, scene.with_settings(settings), page) for page, settings in screens)
    page = visit("/lectures", viewport={"width": width, "height": 768})
    open_lecture(page, file.write(Lecture("Screens", made)).encode())
    expect(slide(page)).to_have_attribute("data-slides", str(len(made)))
    return page


@pytest.mark.parametrize("width", [1366, 1024])
def test_nothing_is_cut_off_or_too_small(visit, width):
    page = open_screens(visit, SCREENS, width)
    found = {number: slides.faults(page) for number, _ in slides.steps(page)}
    assert found == {i + 1: [] for i in range(len(SCREENS))}


def test_a_long_table_keeps_its_total_and_is_whole_when_it_fills_the_screen(visit):
    page = open_screens(visit, SCREENS[:1])
    settle(page)
    factors = page.get_by_test_id("diagram")
    rows, left_out = factors.locator("tbody tr"), factors.get_by_text(f"× test {COLUMNS} =")
    expect(rows.last.locator("td").first).to_have_text("= product")
    expect(rows.last.locator("td").first).to_be_in_viewport(ratio=1)
    expect(factors.locator(".iaa-gap")).to_be_visible()
    expect(left_out).to_be_hidden()

    field = page.get_by_label("test 1", exact=True)
    field.fill("61")
    field.press("Enter")
    expect(factors).to_contain_text("× test 1 = 61")
    assert slides.faults(page) == []

    factors.locator(".iaa-fill").click()
    expect(left_out).to_be_visible()
    page.keyboard.press("Escape")
    expect(left_out).to_be_hidden()
