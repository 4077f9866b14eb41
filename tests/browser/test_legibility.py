"""Wide tables and QR codes are whole on the screen, and menus can be read in the dark theme."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import choose, open_share, open_tab, settle, upload_input
from tests.browser.teaching import press

pytestmark = pytest.mark.nothing_ahead

PHONE, PROJECTOR = {"width": 390, "height": 844}, {"width": 1366, "height": 768}
DARK_WORDS = "rgb(18, 20, 28)"
HOUSES = {
    "name": "houses.csv",
    "mimeType": "text/csv",
    "buffer": (
        "area,town,price\n" + "".join(f"{40 + i},{'AB'[i % 2]},{90.5 + 2.1 * i:.1f}\n" for i in range(40))
    ).encode(),
}


def expect_no_sideways_scrolling(page):
    settle(page)
    hidden = page.locator(".iaa-table:visible").evaluate_all("all => all.map((t) => t.scrollWidth - t.clientWidth)")
    assert max(hidden) <= 1


@pytest.mark.parametrize(("path", "tab"), [("/evaluate", "Compare"), ("/trees", "Prune")])
def test_on_a_phone_a_lessons_tables_fit(visit, path, tab):
    page = visit(path, viewport=PHONE)
    open_tab(page, tab)
    expect_no_sideways_scrolling(page)


def test_on_a_phone_the_labs_tables_fit(visit):
    page = visit("/lab", viewport=PHONE)
    for column in ("flipper_length_mm", "body_mass_g", "island"):
        press(page, column)
        expect(page.get_by_test_id("distribution")).to_contain_text(f"{column} in the training rows")
        expect_no_sideways_scrolling(page)
    open_tab(page, "3. Tune")
    expect_no_sideways_scrolling(page)
    choose(page, "Show", "Your runs, compared")
    expect(page.get_by_test_id("comparison").locator("[data-heading=Rows]")).to_have_text("275")
    expect_no_sideways_scrolling(page)


def test_on_a_phone_the_target_stays_beside_its_label(visit):
    page = visit("/lab", viewport=PHONE)
    upload_input(page).set_input_files(HOUSES)
    menu = page.get_by_role("combobox", name="Column to predict")
    expect(menu).to_be_visible()
    settle(page)
    label = page.locator(".stMarkdown").get_by_text("Column to predict", exact=True)
    assert label.bounding_box()["y"] == pytest.approx(menu.bounding_box()["y"], abs=15)


@pytest.mark.parametrize("viewport", [PROJECTOR, PHONE], ids=["projector", "phone"])
@pytest.mark.parametrize(("path", "button"), [("/lab", "Set a lab"), ("/", "Share"), ("/lectures", "Share")])
def test_a_qr_code_and_its_warning_need_no_scrolling(visit, viewport, path, button):
    page = visit(path, viewport=viewport)
    if viewport is PHONE and button == "Share":
        press(page, "Menu")
    press(page, button)
    for part in (page.get_by_text("Phones cannot open"), page.locator(".st-key-iaa-qr img")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_in_the_dark_a_menus_main_button_and_choices_have_dark_words_on_a_light_ground(visit):
    page = visit(color_scheme="dark")
    press(page, "Add to my lecture")
    button = page.get_by_role("button", name="Add the slide")
    expect(button).to_have_css("color", DARK_WORDS)
    button.hover()
    expect(button).to_have_css("background-color", "rgb(189, 184, 255)")
    page.keyboard.press("Escape")
    open_share(page, "For a course page")
    expect(page.locator(".stMultiSelect [data-tag]").first).to_have_css("color", DARK_WORDS)


def test_a_figure_for_a_course_page_offers_only_the_panels_on_show(visit):
    page = visit("/lab")
    open_tab(page, "4. Test")
    open_share(page, "For a course page")
    expect(page.locator(".stMultiSelect").first.locator("[data-tag]")).to_have_text(
        ["Is this your final model?", "Scores"]
    )
