import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import board_position, choose, open_tab, settle
from tests.browser.test_playground import expect_points

pytestmark = pytest.mark.nothing_ahead


def upload(page, path):
    page.locator("input[data-uploader=iaa-uploader]").set_input_files(path)


def test_the_course_file_gives_its_values_on_each_tab_and_outlives_a_reload(visit, exercises):
    page = visit("/regression")
    upload(page, exercises / "ex1data1.txt")
    expect_points(page, 97)
    expect(page.get_by_test_id("diagram")).to_contain_text("−3.89578 + 1.19303·x")
    open_tab(page, "Fit a line by hand")
    expect(page.get_by_test_id("costs")).to_contain_text("4.47697")
    open_tab(page, "Gradient descent")
    step, arithmetic = page.get_by_role("slider", name="Step"), page.get_by_test_id("arithmetic")
    step.press("Home")
    expect(arithmetic).to_contain_text("J = 32.0727")
    step.press("End")
    settle(page)
    page.reload()
    expect(arithmetic).to_contain_text(re.compile(r"J = 4\.48339.*= −3\.63029 − .*= 1\.16636 − "))
    for _ in range(3):
        page.get_by_role("slider", name="Learning rate α").press("ArrowRight")
    expect(page.get_by_test_id("cost")).to_contain_text(re.compile(r"Diverging.*0\.02432"))

    choose(page, "Regression", "Logistic")
    upload(page, exercises / "ex1data2.txt")
    expect_points(page, 47)
    page.get_by_role("link", name="See how it was read").click()
    expect(page.get_by_role("combobox", name="Data")).to_have_value("ex1data2.txt")


def test_drawing_on_a_blank_board_and_finding_it_again(visit):
    page = visit("/regression")
    choose(page, "Data", "blank")
    expect(page.get_by_role("button", name="Add a class")).to_have_count(0)
    for place in ((0.25, 0.25), (0.5, 0.5), (0.75, 0.75)):
        page.mouse.click(*board_position(page, *place))
    expect_points(page, 3)
    scores = page.get_by_test_id("scores")
    expect(scores).to_contain_text(re.compile(r"Training\S*1\.000"))
    page.mouse.move(*board_position(page, 0.9, 0.8))
    page.mouse.down()
    page.mouse.move(*board_position(page, 0.9, 0.1), steps=5)
    expect(scores).to_contain_text(re.compile(r"Training\S*?0\.0\d\d"))  # while the button is still down
    page.mouse.up()
    choose(page, "Data", "steps")
    other = visit("/", beside=page)
    other.get_by_role("button", name="My work").click()
    expect(other.get_by_role("dialog")).to_contain_text("4 points · on the Regression page")
    other.get_by_role("button", name="Open", exact=True).click()
    expect(other).to_have_url(re.compile("/regression"))
    expect_points(other, 4)


def test_a_click_among_the_contours_starts_there_and_play_walks_downhill(visit):
    page = visit("/regression")
    open_tab(page, "Gradient descent")
    page.get_by_role("slider", name="Step").press("Home")
    settle(page)
    arithmetic, area = page.get_by_test_id("arithmetic"), page.locator("[data-clicks]")
    box = area.bounding_box()
    area.click(position={"x": box["width"] / 2, "y": box["height"] / 2})
    expect(arithmetic).to_contain_text(re.compile(r"J = 0\.\d.*= 4\.[345]\d* − "))  # the lowest cost is in the middle
    area.click(position={"x": 0.9 * box["width"], "y": 0.1 * box["height"]})
    expect(arithmetic).to_contain_text(re.compile(r"J = \d\d\."))
    page.get_by_role("button", name="Play").click()
    expect(arithmetic).to_contain_text(re.compile(r"After \d\d steps, J = \d\."))


def test_dragging_the_knobs_onto_the_best_line(visit):
    page = visit("/regression")
    open_tab(page, "Fit a line by hand")
    solution = page.get_by_test_id("equation").inner_text()
    intercept, slope = map(float, re.search(r"θ₀ = ([\d.]+) and θ₁ = ([\d.]+\d)", solution).groups())
    for number, x in enumerate((-3, 7), 1):
        page.get_by_role("button", name=f"Knob {number}").hover()
        page.mouse.down()
        page.mouse.move(*board_position(page, (x + 4) / 12, (intercept + slope * x) / 12), steps=3)
        page.mouse.up()
    expect(page.get_by_test_id("costs")).to_contain_text("You found it")
