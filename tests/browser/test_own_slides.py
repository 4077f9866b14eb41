"""A lecturer's pictures, formulas and notes, and how their lecture reaches a student."""

import pytest
from playwright.sync_api import expect

from pages.lectures.slides import file, library
from pages.lectures.slides.lecture import Lecture, Slide, Step
from tests.browser.downloads import download
from tests.browser.driving import settle
from tests.browser.network import slow_line
from tests.browser.test_lecture_editor import press, saved
from tests.browser.test_lectures import LECTURE, expect_place, open_lecture, short_lecture, slide
from tests.pages.lectures.test_pictures import SVG, noise, picture_file

pytestmark = pytest.mark.nothing_ahead

MATRIX = r"$$X = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \in \mathbb{R}^{2 \times 2}$$"
NOTES = "Ask about the determinant first."
BUSY_SVG = SVG.replace(
    b"<rect", b'<script>fetch("/ran")</script><style>@import "/loaded.css";</style><rect onload="fetch(1)"'
)


def write(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    expect(page.locator("[data-kept=yes]").filter(has=field)).to_be_visible()
    settle(page)


def add_picture(page, name, content):
    page.get_by_label("Add a picture").set_input_files({"name": name, "mimeType": "", "buffer": content})


def expect_pictures(page, count):
    page.wait_for_function(
        "(count) => [...document.querySelectorAll('.iaa-words img')].filter((i) => i.naturalWidth).length === count",
        arg=count,
    )
    settle(page)


def shared_link(page):
    press(page, "Share")
    link = page.get_by_test_id("stPopoverBody").locator("pre code").first.inner_text()
    page.keyboard.press("Escape")
    return link


def own_lectures(page):
    return page.get_by_label("Lecture", exact=True).locator("option[value^=mine]")


def test_a_lecture_with_pictures_a_matrix_and_notes_opens_whole_in_a_fresh_browser_without_the_notes(visit):
    page = visit("/lectures")
    press(page, "Edit a copy")
    press(page, "New lecture")
    write(page, "Words", f"{MATRIX}\nFrom [the book](https://example.org/book).")
    write(page, "Notes", NOTES)
    add_picture(page, "My data.png", picture_file("PNG", noise(200, 120)))
    expect_pictures(page, 1)
    add_picture(page, "plan.svg", BUSY_SVG)
    expect_pictures(page, 2)
    page.reload()
    expect_pictures(page, 2)
    expect(page.get_by_label("Notes", exact=True)).to_have_value(NOTES)
    assert file.read(saved(page).decode()).slides[0].notes == NOTES
    link = shared_link(page)
    press(page, "Share")
    expect(page.get_by_text("too large for a link")).to_be_visible()
    content = download(page.get_by_role("button", name="Save the file for students")).read_bytes()
    assert NOTES.encode() not in content

    asked = []
    student = visit(link, prepare=lambda new: new.on("request", lambda request: asked.append(request.url)))
    expect(student.get_by_text("choose Upload in the menu")).to_be_visible()
    open_lecture(student, content)
    expect_pictures(student, 2)
    expect(student.get_by_text("choose Upload in the menu")).to_have_count(0)
    expect(slide(student).get_by_role("img", name="My data")).to_be_in_viewport(ratio=1)
    expect(slide(student).get_by_role("img", name="plan")).to_be_in_viewport(ratio=1)
    expect(slide(student).get_by_role("link", name="the book")).to_have_attribute("href", "https://example.org/book")
    expect(slide(student).locator("math mtd")).to_have_text(["1", "2", "3", "4"])
    student.evaluate("document.fonts.ready")
    bracket, table = (slide(student).locator(part).first.bounding_box() for part in ("mo:text-is('(')", "mtable"))
    assert bracket["height"] > 0.8 * table["height"]
    assert not [address for address in asked if address.endswith(("/ran", "/loaded.css"))]
    press(student, "Edit")
    expect(student.get_by_label("Notes", exact=True)).to_have_value("")


def test_an_edited_copy_travels_in_a_link_and_a_newer_one_can_replace_it(visit):
    page = visit("/lectures?lecture=3&slide=2")
    press(page, "Edit a copy")
    write(page, "Words", "First edition")
    first = shared_link(page)
    student = visit(first)
    expect_place(student, 2)
    expect(slide(student)).to_contain_text("First edition")
    for address in student.url, first:
        student.goto(address)
        expect(slide(student)).to_contain_text("First edition")
        settle(student)
        expect(own_lectures(student)).to_have_count(1)

    page.wait_for_timeout(1000)  # the time of an edit is kept to the second
    write(page, "Words", "Second edition")
    second = shared_link(page)
    student.goto(second)
    expect(student.get_by_text("This is a newer version of your")).to_be_visible()
    expect(slide(student)).to_contain_text("Second edition")
    settle(student)
    student.goto(second)  # the offer stands until it is taken
    expect(student.get_by_text("This is a newer version of your")).to_be_visible()
    expect(own_lectures(student)).to_have_count(2)
    press(student, "Replace it with this one")
    expect_place(student, 2)
    student.reload()
    expect(slide(student)).to_contain_text("Second edition")
    expect(own_lectures(student)).to_have_text([f"{library.supplied()['3'].name} (my copy)"])

    page.goto(second)  # the lecturer tries their own link, and is given their own lecture
    expect(slide(page)).to_contain_text("Second edition")
    settle(page)
    expect(own_lectures(page)).to_have_count(1)
    page.goto(first)
    expect(page.get_by_text("was changed later than this version")).to_be_visible()
    expect(page.get_by_role("button", name="Replace it")).to_have_count(0)
    page.goto(first[: first.index("copy=") + 40])
    expect(page.get_by_text("This link cannot be opened. It is damaged or cut short.")).to_be_visible()


def test_a_newer_file_of_version_1_can_replace_the_older_but_for_its_notes_and_undo_brings_that_back(visit):
    page = short_lecture(visit)
    press(page, "Edit")
    write(page, "Notes", NOTES)
    open_lecture(page, LECTURE.replace('"Depth"', '"Deeper"').encode())
    expect(slide(page)).to_contain_text("Deeper")
    expect(page.get_by_text("Your notes will stay.")).to_be_visible()
    press(page, "Replace it with this one")
    expect(own_lectures(page)).to_have_text(["A short one"])
    press(page, "Edit")
    expect(page.get_by_label("Notes", exact=True)).to_have_value(NOTES)
    press(page, "Undo the last edit")
    expect(slide(page)).to_contain_text("Depth")


def test_the_editor_names_what_it_cannot_draw_and_keeps_a_picture_whose_line_is_moved(visit):
    page = short_lecture(visit)
    press(page, "Edit")
    write(page, "Words", r"$\fraq{1}{2}$")
    expect(page.get_by_test_id("stAlert")).to_contain_text(r"The formula “\fraq{1}{2}” cannot be drawn")
    write(page, "Words", "")
    add_picture(page, "cat.png", b"not a picture")
    expect(page.get_by_test_id("stAlert")).to_contain_text("cat.png was not added. It is not a PNG")
    add_picture(page, "cat.jpg", picture_file("JPEG"))
    expect_pictures(page, 1)
    line = page.get_by_label("Words", exact=True).input_value()
    write(page, "Words", "")
    expect(page.get_by_role("button", name="Remove 1 unused picture")).to_be_visible()
    press(page, "New slide")
    expect_place(page, 2)
    write(page, "Words", line)
    expect_pictures(page, 1)


def test_words_that_are_typed_while_a_picture_is_on_its_way_are_not_lost(visit):
    page = short_lecture(visit, prepare=slow_line)
    press(page, "Edit")
    page.evaluate("window.delay = 700")
    add_picture(page, "cat.jpg", picture_file("JPEG"))
    words = page.get_by_label("Words", exact=True)
    words.click()
    page.keyboard.press("Control+End")
    page.keyboard.type(" A cat.")
    expect(page.locator("[data-kept=yes]")).to_be_visible()
    expect_pictures(page, 1)
    expect(slide(page)).to_contain_text("A cat.")


def test_a_wide_formula_does_not_shrink_a_picture(visit):
    page = visit("/lectures?lecture=2&slide=46")
    press(page, "Edit a copy")
    add_picture(page, "cat.png", picture_file("PNG", noise(300, 200)))
    expect_pictures(page, 1)
    picture, words = (slide(page).locator(part).bounding_box() for part in (".iaa-words img", ".iaa-words"))
    assert picture["width"] > 0.7 * words["width"]
    expect(slide(page).locator(".iaa-words img")).to_be_in_viewport(ratio=1)


def test_a_phone_can_scroll_to_the_end_of_a_wide_formula(visit):
    page = visit("/lectures", viewport={"width": 390, "height": 720})
    root = r"$$\sqrt{" + " + ".join("abcdefghijklmnopq") + " + 7}$$"  # Firefox would wrap a plain sum
    wide = Lecture("Wide", (Slide("One", steps=(Step(root),)),))
    open_lecture(page, file.write(wide).encode())
    expect(slide(page).locator("mn")).to_have_text("7")
    expect(slide(page).locator("mi").first).to_be_in_viewport()
    expect(slide(page).locator("mn")).not_to_be_in_viewport()
    slide(page).locator("math").hover(position={"x": 20, "y": 5})
    page.mouse.wheel(2000, 0)
    expect(slide(page).locator("mn")).to_be_in_viewport()
