"""Upload, in the menu of every page."""

import pytest
from playwright.sync_api import expect

from pages.lectures.slides import file
from pages.lectures.slides.lecture import Lecture, Slide
from tests.browser.driving import board_position, open_tab, settle, upload_input

pytestmark = pytest.mark.nothing_ahead

PETS = "u,v,pet\n" + "".join(f"{i},{i * 7 % 11},{'cat' if i < 10 else 'dog'}\n" for i in range(20))
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    return dataTransfer;
}"""


def upload(page, name, text):
    upload_input(page).set_input_files({"name": name, "mimeType": "", "buffer": text.encode()})


def drop(target, name, text):
    target.dispatch_event("drop", {"dataTransfer": target.page.evaluate_handle(DROP, [name, text])})


def expect_page(page, title):
    expect(page.locator(".st-key-iaa-here")).to_have_text(title)
    settle(page)


@pytest.mark.chromium_only("second file chooser")
def test_the_button_opens_a_table_on_a_lesson_and_then_a_second_one(visit):
    page = visit("/trees")
    for name in ("pets.csv", "more.csv"):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Upload").click()
        text = PETS + "30,3,dog\n" * (name == "more.csv")
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": text.encode()})
        expect(page.get_by_label("Table", exact=True).locator("option:checked")).to_have_text(name)
        expect(page.get_by_text(f"The class column of “{name}” is “pet”")).to_be_visible()
        settle(page)
        expect(page.get_by_role("tab", selected=True)).to_have_text("Grow" if name == "pets.csv" else "Classify")
        open_tab(page, "Classify")
    page.reload()
    expect(page.get_by_label("Table", exact=True).locator("option:checked")).to_have_text("more.csv")


def test_a_dropped_file_goes_to_upload_unless_it_lands_on_another_file_button(visit):
    page = visit("/lectures")
    drop(page.get_by_test_id("slide"), "pets.csv", PETS)
    expect_page(page, "Data")
    expect(page.get_by_role("combobox", name="Class column")).to_have_value("pet")
    page.get_by_role("link", name="Lab", exact=True).first.click()
    expect_page(page, "Lab")
    drop(page.get_by_role("button", name="Add a test file"), "test.csv", "u,v,pet\n1,1,cat\n15,2,dog\n17,3,dog\n")
    expect(page.get_by_test_id("split")).to_contain_text("Training rows20Test rows3")
    settle(page)
    lecture = "# For Monday\n" + file.write(Lecture("Mine", (Slide("My only slide"),)))
    drop(page.get_by_test_id("split"), "mine (1).txt", lecture)
    expect(page.get_by_test_id("slide")).to_contain_text("My only slide")


def test_a_refused_file_says_why_on_that_page_and_nothing_is_lost(visit):
    page = visit()
    page.mouse.click(*board_position(page, 0.5, 0.9))
    for title in ("SVM", "Lectures"):
        page.get_by_role("link", name=title, exact=True).click()
        expect_page(page, title)
        upload(page, "empty.csv", "\n")
        expect(page.get_by_test_id("stAlert")).to_contain_text("empty.csv was not opened")
        expect_page(page, title)
        page.get_by_role("button", name="Dismiss").click()
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
    page.get_by_role("link", name="Playground", exact=True).click()
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", "201")
