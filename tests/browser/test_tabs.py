"""What every lesson tab offers: its code, its controls, and long work."""

import inspect

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from iaa_core.trees.impurity import entropy
from pages.lessons.records import MOST_FIELDS
from pages.workspace.formats.links import link_token
from pages.workspace.scene import Scene
from tests.browser.driving import board_position, choose, open_tab, settle
from tests.browser.network import slow_line
from tests.browser.test_data_page import expect_size, upload
from tests.browser.test_playground import board, expect_points
from tests.browser.test_races import go
from tests.pages.workspace.formats.test_storage import large_file


def address(page, settings):
    return f"/{page.lower()}?scene={link_token(Scene(settings), page)}"


def test_show_the_code_opens_the_source_of_each_tab_and_changes_nothing(visit):
    page = visit("/trees")
    count, dialog = page.get_by_role("slider", name="Rows of class A"), page.get_by_role("dialog")
    count.fill("7")
    page.get_by_role("button", name="Show the code").click()
    expect(dialog).to_contain_text("iaa_core/trees/impurity.py")
    expect(dialog).to_contain_text(inspect.getsource(entropy))
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(count).to_have_value("7")

    open_tab(page, "Prune")
    expect(dialog).to_be_hidden()
    page.get_by_role("button", name="Show the code").click()
    expect(dialog).to_contain_text("iaa_core/trees/pruning")


def test_two_dialogs_that_are_asked_for_at_once_give_one(visit):
    page = visit("/trees", prepare=slow_line)
    page.evaluate("window.delay = 3000")
    page.get_by_role("button", name="My work").click()
    page.wait_for_timeout(800)  # Streamlit may drop a click that another overtakes before it has run
    page.get_by_role("button", name="Show the code").click()
    expect(page.get_by_role("button", name="Forget everything")).to_be_visible()
    page.evaluate("window.delay = 0")
    page.wait_for_function("performance.now() > window.socketDue + 300")
    settle(page)
    expect(page.get_by_role("button", name="Forget everything")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(1)


def test_typed_text_outlives_a_reload_and_bad_text_can_be_put_right(visit):
    page = visit(address("Trees", {"trees.tab": "Classify"}))
    income = page.get_by_label("Taxable Income", exact=True)
    income.fill("<b>lots</b>")
    income.press("Enter")
    expect(page.locator(".iaa-notes")).to_contain_text("<b>lots</b>")
    expect(income).to_be_focused()
    income.fill("95K")
    income.press("Tab")  # leaving the box reports it too
    choose(page, "Marital Status", "Single")
    page.reload()
    expect(income).to_have_value("95K")
    expect(page.get_by_label("Marital Status", exact=True)).to_have_value("Single")


def test_undo_in_a_text_box_takes_back_typing(visit):
    page = visit("/bayes")
    prior = page.get_by_role("textbox", name="Prior")
    before = prior.input_value()
    prior.press("End")
    prior.press_sequentially("77")
    prior.press("Control+z")
    expect(prior).to_have_value(before)


def test_a_checklist_chooses_the_fields_of_a_wide_table(visit):
    width = MOST_FIELDS + 6
    wide = pd.DataFrame(np.random.RandomState(0).rand(40, width).round(2)).add_prefix("v").assign(kind=["a", "b"] * 20)
    page = visit("/data")
    upload(page, "wide.csv", wide.to_csv(index=False).encode())
    expect_size(page, 40, width, 2)
    go(page, "Bayes")
    open_tab(page, "Classify")
    page.get_by_text(f"Attributes to fill in: 8 of {width}").click()
    page.get_by_role("checkbox", name="v0", exact=True).uncheck()
    page.get_by_role("checkbox", name="v29", exact=True).check()
    expect(page.get_by_role("textbox", name="v29", exact=True)).to_have_value(str(wide["v29"][0]))
    expect(page.get_by_role("textbox", name="v0", exact=True)).to_have_count(0)
    expect(page.get_by_test_id("diagram")).to_contain_text("v29")


def test_a_tab_goes_from_a_board_to_a_table_and_back(visit):
    page = visit("/evaluate")
    frame = board(page).get_attribute("data-frame")
    choose(page, "Data", "Penguins")
    expect(board(page)).to_have_count(0)
    expect(page.get_by_text("344 rows")).to_be_visible()
    choose(page, "Data", "Noisy moons")
    expect(board(page)).to_have_attribute("data-frame", frame)
    assert board(page).bounding_box()["height"] > 300


def test_a_large_table_that_is_not_in_use_is_fetched_when_a_tab_chooses_it(visit):
    page = visit("/data")
    upload(page, "large.csv", large_file())
    expect_size(page, 9_000, 12, 2)
    go(page, "Playground")
    choose(page, "Data", "moons")
    page.mouse.click(*board_position(page, 0.5, 0.95))
    expect_points(page, 201)
    go(page, "Bayes")
    page.reload()
    settle(page)
    open_tab(page, "Count")
    choose(page, "Table", "large.csv")
    expect(page.locator(".iaa-panels")).to_contain_text("4500/9000")


def test_long_work_shows_its_progress_and_gives_way_to_another_choice(visit):
    page = visit(address("Evaluate", {"evaluate.tab": "Compare", "folds": 7}), prepare=slow_line)
    page.evaluate("window.delay = 1000")  # on a quick machine, the work could be over between two looks
    page.get_by_label("Data", exact=True).select_option("Wine")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.evaluate("window.delay = 0")
    choose(page, "Data", "Tax")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.get_by_text("10 rows, 3 columns")).to_be_visible()
    expect(page.get_by_test_id("comparison")).to_contain_text("Naive Bayes")


def test_a_chart_stands_beside_its_controls_and_fades_while_it_is_out_of_date(visit):
    page = visit(address("Evaluate", {"evaluate.tab": "Learning curve"}), prepare=slow_line)
    chart, view = page.get_by_test_id("figure"), page.locator(".iaa-live").bounding_box()
    assert view["x"] == page.get_by_role("tabpanel").bounding_box()["x"]
    assert chart.bounding_box()["x"] >= view["x"] + view["width"]
    page.evaluate("window.delay = 2000")
    page.get_by_role("button", name="Reshuffle").click()
    expect(chart).to_have_css("opacity", "0.4")
    page.evaluate("window.delay = 0")
    expect(chart).to_have_css("opacity", "1")
    picture = chart.locator("svg.main-svg").first
    height = picture.get_attribute("height")
    for expected in "768", height:
        page.get_by_role("button", name="Show the chart on the full screen").click()
        expect(picture).to_have_attribute("height", expected)
