"""Driving a live class, also for the benchmark. A screen is a page, or the frame in which a host shows it."""

import re
from typing import TypeAlias

from playwright.sync_api import Frame, Page, expect

Screen: TypeAlias = Page | Frame

OWN_LECTURE = {
    "name": "week-3.toml",
    "mimeType": "",
    "buffer": b"""
format = "iaa-lecture"
version = 1
title = "Week 3"

[[slide]]
title = "Welcome"

[[slide]]
title = "A stump"
view = "Playground"
panels = ["board"]
text = "> How many leaves has a tree with one test?"

[[slide.question]]
kind = "choice"
options = ["One", "<b>Two</b>"]
right = ["<b>Two</b>"]
slips = { "One" = "One test makes two leaves." }

[[slide.step]]
text = "It has two."
""",
}


def press(screen: Screen, name: str) -> None:
    screen.get_by_role("button", name=name, exact=True).click()


def start_class(projector: Screen) -> str:
    """Returns its code."""
    press(projector, "Start a class")
    expect(projector.get_by_role("img", name="QR code")).to_be_visible()
    press(projector, "Back to the page")
    return projector.get_by_test_id("class-code").inner_text()


def start_activity(projector: Screen, name: str) -> None:
    press(projector, "Activities")
    press(projector, name)


def expect_count(projector: Screen, **counts: int) -> None:
    for name, count in counts.items():
        expect(projector.get_by_test_id("class-count")).to_have_attribute(f"data-{name}", str(count))


def expect_status(phone: Screen, text: str) -> None:
    expect(phone.get_by_test_id("class-status")).to_contain_text(text)


def tap_board(phone: Screen, across: float, up: float) -> None:
    """At these shares of the plot, from its bottom left."""
    board = phone.get_by_test_id("class-board")
    expect(board).to_have_attribute("data-plot", re.compile(r"\d"))
    left, top, width, height = map(float, str(board.get_attribute("data-plot")).split())
    board.click(position={"x": left + across * width, "y": top + (1 - up) * height})


def results(projector: Screen) -> dict[str, list[int]]:
    """The counts on show, by answer."""
    projector.get_by_test_id("class-results").wait_for()
    rows = projector.get_by_test_id("class-results").locator("tbody tr:first-child").all()
    return {row.locator("th").inner_text(): [*map(int, row.locator("b").all_inner_texts())] for row in rows}
