"""A swipe that is meant to scroll, or a key that is meant for a menu, never edits a board."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import board_position, settle, slider_position
from tests.browser.test_layout import go_to
from tests.browser.test_lectures import LECTURE, open_lecture, slide
from tests.browser.test_playground import expect_points

pytestmark = pytest.mark.nothing_ahead

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
WITH_A_LONG_SLIDE = LECTURE.replace('["board", "diagram"]', '["board", "diagram", "scores"]').encode()


def swipe_up(page, x, y):
    session = page.context.new_cdp_session(page)
    for kind, ups in (("touchStart", [0]), ("touchMove", range(20, 121, 20))):
        for up in ups:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def expect_scrolled_and_unedited(page, scroller):
    page.wait_for_function("(box) => box.scrollTop > 50", arg=scroller.element_handle())
    expect(page.get_by_label("Undo", exact=True)).to_have_attribute("aria-disabled", "true")


def expect_board_uncovered(page):
    board, controls = page.get_by_test_id("board").bounding_box(), page.locator(".iaa-controls").bounding_box()
    assert controls["y"] >= board["y"] + board["height"]


def test_on_a_phone_a_page_shows_its_whole_board_and_a_swipe_over_it_scrolls(visit):
    page = visit(**PHONE)
    expect_board_uncovered(page)
    expect(page.get_by_test_id("board")).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("slider", name="Size")).to_be_in_viewport(ratio=0.99)
    swipe_up(page, *board_position(page, 0.5, 0.6))
    expect_scrolled_and_unedited(page, page.get_by_test_id("stMain"))

    size = page.get_by_role("slider", name="Size")
    swipe_up(page, *slider_position(size, 0.9))
    page.wait_for_function("document.querySelector('.iaa-controls').scrollTop > 50")
    settle(page)
    expect(size).to_have_attribute("aria-valuetext", "200")
    size.tap(position={"x": 2, "y": 10})
    expect_points(page, 10)

    go_to(page, "SVM")  # its tool is Move, and there is a point under the finger
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    expect_board_uncovered(page)
    swipe_up(page, *board_position(page, 0.56, 0.65))
    expect_scrolled_and_unedited(page, page.get_by_test_id("stMain"))


def test_on_a_phone_drawing_on_a_slide_is_asked_for_and_no_row_is_hidden(visit):
    page = visit("/lectures?lecture=1&slide=54", **PHONE)
    for _ in range(int(slide(page).get_attribute("data-steps")) - 1):
        page.get_by_label("Forward").tap()
        settle(page)
    last_row = slide(page).get_by_role("row").last
    expect(last_row).to_be_in_viewport(ratio=0.99)
    row = last_row.bounding_box()
    assert row["y"] + row["height"] <= page.locator(".iaa-controls").bounding_box()["y"]

    open_lecture(page, WITH_A_LONG_SLIDE)
    expect_points(page, 200)
    settle(page)
    page.touchscreen.tap(*board_position(page, 0.5, 0.9))
    expect(page.get_by_text("To change the points, press Draw.")).to_be_visible()
    page.get_by_role("button", name="Draw").tap()
    settle(page)
    page.touchscreen.tap(*board_position(page, 0.5, 0.9))
    expect_points(page, 201)
    page.get_by_role("button", name="Done").tap()
    page.get_by_role("button", name="Reset the slide").tap()
    expect_points(page, 200)
    swipe_up(page, *board_position(page, 0.5, 0.6))
    expect_scrolled_and_unedited(page, slide(page))


def test_on_a_phone_a_figure_that_comes_after_its_progress_bar_is_fitted(visit):
    def still_working(route):
        response = route.fetch()
        answer = response.json()
        if reply := answer.get("reply"):
            reply.pop("frame", None)
            reply["progress"] = {"share": 0.5, "text": "Still working"}
        route.fulfill(response=response, json=answer)

    page = visit("/lectures?lecture=1&slide=54", **PHONE)
    page.route("**/api/slide", still_working)
    steps = slide(page).get_attribute("data-steps")
    for _ in range(int(steps) - 1):
        page.get_by_label("Forward").tap()
    expect(slide(page)).to_have_attribute("data-step", steps)
    expect(slide(page).get_by_text("Still working")).to_be_visible()
    page.unroute_all(behavior="wait")
    expect(slide(page).get_by_role("row").last).to_be_in_viewport(ratio=0.99)


def test_keys_go_to_an_open_menu_and_escape_puts_a_point_down(visit):
    page = visit()
    page.mouse.click(*board_position(page, 0.5, 0.9))
    expect_points(page, 201)
    for name in ("My work", "Share", "Main menu"):
        settle(page)
        page.get_by_role("button", name=name).click()
        layer = page.locator("[role=dialog], [data-testid=stMainMenuPopover]").first
        expect(layer).to_be_visible()
        settle(page)
        page.wait_for_function("(layer) => layer.contains(document.activeElement)", arg=layer.element_handle())
        page.keyboard.press("Control+z")
        page.keyboard.press("Escape")
        expect(layer).to_be_hidden()
        expect(page.get_by_label("Redo")).to_have_attribute("aria-disabled", "true")

    page.get_by_role("button", name="Move").click()
    board = page.get_by_test_id("board")
    board.get_by_role("button", name="Fill the screen").click()
    settle(page)
    page.mouse.move(*board_position(page, 0.5, 0.9))
    board.press("Enter")
    expect(board).to_contain_text("You are holding a point")
    for key in ("Escape", "Shift+ArrowLeft", "Control+z"):  # the point stays put, so the step to undo is its adding
        page.keyboard.press(key)
    expect_points(page, 200)
    expect(page.locator("[data-filling]")).to_have_count(1)
