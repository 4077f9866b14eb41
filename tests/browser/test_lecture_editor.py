"""A lecturer's own lecture: made from screens, edited, kept, saved and opened elsewhere."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from pages.lectures.slides import file, library
from pages.lectures.slides.lecture import Question
from tests.browser.downloads import download
from tests.browser.driving import board_position, open_tab, serving, settle
from tests.browser.network import slow_line
from tests.browser.test_data_page import pick, upload
from tests.browser.test_lectures import LECTURE, expect_place, open_lecture, short_lecture, slide
from tests.browser.test_playground import expect_points
from tests.browser.test_races import go

pytestmark = pytest.mark.nothing_ahead

TABLE = "hours,sleep,passed\n" + "".join(f"{i % 10},{i % 7},{'<yes>' if i % 10 > 4 else 'no'}\n" for i in range(30))


def add_slide(page, title, number):
    page.get_by_role("button", name="Add to my lecture").click()
    page.get_by_label("Title of the slide").fill(title)
    page.get_by_role("button", name="Add the slide").click()
    expect(page.get_by_text(f"It is slide {number} of “My lecture”")).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def saved(page):
    return download(page.get_by_role("button", name="Save as a file")).read_bytes()


def test_a_lecture_on_an_uploaded_table_is_saved_and_opens_in_a_fresh_browser(visit):
    page = visit("/")
    upload(page, "exam.csv", TABLE.encode())
    expect_points(page, 30)
    settle(page)
    page.mouse.click(*board_position(page, 0.9, 0.5))
    page.get_by_role("slider", name="Max depth").fill("2")
    expect_points(page, 31)
    settle(page)
    tree, classes = page.get_by_test_id("diagram").text_content(), page.locator(".iaa-classes").text_content()
    add_slide(page, "Who passes?", 1)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Clear", exact=True).click()  # the slide has a copy of its own
    go(page, "Trees")
    open_tab(page, "Grow")
    add_slide(page, "Growing", 2)
    page.get_by_role("link", name="Edit the slide").click()
    expect_place(page, 2)

    page.get_by_label("Words", exact=True).fill("> Which test comes **first**?")
    press(page, "Add a step")
    page.get_by_label("Words that this press adds").fill("The one on hours.")
    page.get_by_role("slider", name="Step").fill("2")
    press(page, "Keep the view as it is now")
    pick(page, "Move to position", "1")
    expect_place(page, 1)
    page.reload()
    expect(slide(page)).to_contain_text("Growing")
    settle(page)
    content = saved(page)

    other = visit("/lectures")
    open_lecture(other, content)
    expect(slide(other)).to_contain_text("Which test comes first?")
    expect(slide(other)).to_contain_text("hours ≤ 4.5 best")
    expect(slide(other)).not_to_contain_text("The one on hours.")
    other.keyboard.press("PageDown")
    expect(slide(other)).to_contain_text("The one on hours.")
    expect(slide(other)).to_contain_text("The greedy tree: 2 leaves")
    expect(other.get_by_test_id("diagram")).to_contain_text("<yes>")
    other.keyboard.press("PageDown")
    expect_points(other, 31)
    expect(other.get_by_test_id("diagram")).to_have_text(tree)
    expect(other.locator(".iaa-classes")).to_have_text(classes)
    other.get_by_role("slider", name="Max depth").fill("1")
    expect(other.get_by_test_id("diagram")).to_contain_text("2 leaves")


def test_a_copy_of_our_lecture_is_edited_and_ours_stays(visit):
    ours = library.lecture_of(library.supplied()["1"])
    page = visit("/lectures?lecture=1&slide=3")
    press(page, "Edit a copy")
    title = page.get_by_label("Title", exact=True)
    expect(title).to_have_value(ours.slides[2].title)
    title.fill("My words")
    press(page, "Duplicate")
    expect_place(page, 4)
    page.get_by_role("button", name="Forward").click()
    page.get_by_role("button", name="Overview").click()
    page.get_by_role("dialog").get_by_role("button", name=f"1 {ours.slides[0].title}", exact=True).click()
    expect_place(page, 1)
    expect(title).to_have_value(ours.slides[0].title)
    for _ in range(2):
        count = int(slide(page).get_attribute("data-slides"))
        press(page, "Delete")
        expect(slide(page)).to_have_attribute("data-slides", str(count - 1))
    press(page, "Undo the last edit")
    expect(slide(page)).to_have_attribute("data-slides", str(count))
    settle(page)
    expect(title).to_have_value(ours.slides[1].title)
    titles = [each.title for each in ours.slides]
    assert [each.title for each in file.read(saved(page).decode()).slides] == [
        titles[1],
        *["My words"] * 2,
        *titles[3:],
    ]

    page = visit("/trees", beside=page)
    press(page, "My work")
    press(page, "Open")
    expect(page.get_by_role("button", name="Edit", exact=False)).to_be_visible()
    expect(slide(page)).to_contain_text(titles[1])
    page.get_by_label("Lecture", exact=True).select_option("1")
    expect(slide(page)).to_contain_text(titles[2])


def test_a_damaged_file_names_its_slide_and_changes_nothing(visit):
    page = short_lecture(visit)
    open_lecture(page, LECTURE.replace("Bayes/The theorem", "**Bayes**").encode())
    expect(page.get_by_test_id("upload-notice")).to_contain_text("Slide 2 (“Typing”) is damaged")
    expect(page.get_by_test_id("upload-notice")).to_contain_text("**Bayes**")
    expect(slide(page)).to_have_attribute("data-slides", "4")
    open_lecture(page, LECTURE.encode())
    expect(page.get_by_test_id("upload-notice")).to_have_count(0)
    expect(page.get_by_label("Lecture", exact=True).get_by_role("option", name="A short one")).to_have_count(1)


def editing(visit):
    page = short_lecture(visit, prepare=slow_line)
    press(page, "Edit")
    expect(page.get_by_label("Title", exact=True)).to_have_value("Depth")
    return page


def test_turning_pages_quickly_on_a_slow_line_edits_nothing(visit):
    page = editing(visit)
    page.evaluate("window.delay = 500")
    page.get_by_role("button", name="New slide").click()
    for pause in (200, 300, 400, 200, 300):
        page.wait_for_timeout(pause)
        page.get_by_role("button", name="Forward").click(force=True)
    page.evaluate("window.delay = 0")
    expect(slide(page)).to_have_attribute("data-slides", "5")
    expect(page.locator(".st-key-iaa-slide-fields[inert]")).to_have_count(0)
    settle(page)
    first, _, *others = file.read(saved(page).decode()).slides
    assert (first, *others) == file.read(LECTURE).slides


def test_typing_never_goes_to_the_wrong_step_or_to_the_player_and_is_in_the_saved_file(visit):
    page = editing(visit)
    words = page.get_by_label("Words", exact=True).bounding_box()
    page.evaluate("window.delay = 1000")
    page.get_by_role("button", name="Add a step").click()
    page.mouse.click(words["x"] + 50, words["y"] + 50)
    page.keyboard.type("too soon of us")
    expect_place(page, 1, 3)
    page.evaluate("window.delay = 300")
    page.get_by_label("Words that this press adds").fill("Just typed")
    steps = file.read(saved(page).decode()).slides[0].steps
    assert [step.text for step in steps] == [*(step.text for step in file.read(LECTURE).slides[0].steps), "Just typed"]
    assert not page.evaluate("document.fullscreenElement")


def test_undo_takes_back_one_change_at_a_time_also_an_added_slide(visit):
    page = editing(visit)
    page.get_by_label("Title", exact=True).fill("Deeper")
    go(page, "SVM")
    page.get_by_role("button", name="Add to my lecture").click()
    page.get_by_role("button", name="Add the slide").click()
    page.get_by_role("link", name="Edit the slide").click()
    expect_place(page, 5)
    press(page, "Undo the last edit")
    expect_place(page, 4)
    assert file.read(saved(page).decode()).slides[0].title == "Deeper"


def test_a_drawing_and_words_are_kept_and_confirmed_though_the_server_restarts(visit, tmp_path):
    with ExitStack() as servers:
        address, server = servers.enter_context(serving(tmp_path / "log"))
        page = short_lecture(visit, f"{address}/lectures")
        press(page, "Edit")
        words, kept = page.get_by_label("Words that this press adds"), page.locator("[data-kept=yes]")
        expect(page.get_by_label("Title", exact=True)).to_have_value("Depth")
        page.mouse.click(*board_position(page, 0.5, 0.9))
        press(page, "Add a step")
        expect_place(page, 1, 3)
        press(page, "Keep the view as it is now")
        expect(page.get_by_text("The view is kept.")).to_be_visible()
        for part in ("One", " two"):
            words.press_sequentially(part)
            expect(kept).to_have_count(1)
        press(page, "Undo the last edit")  # the pause did not make them two edits
        expect(words).to_have_value("")

        words.press_sequentially("Typed as it went down")
        server.kill()
        server.wait()
        servers.enter_context(serving(tmp_path / "log", port=int(address.rpartition(":")[2])))
        expect(slide(page)).to_contain_text("Typed as it went down", timeout=90_000)
        expect(kept).to_have_count(1)
        page.get_by_label("Title", exact=True).press_sequentially("Half a ")
        page.reload()
        expect(slide(page)).to_contain_text("Half a Depth")
        settle(page)
        (first, *_) = file.read(saved(page).decode()).slides
        assert (first.steps[2].text, len(first.data)) == ("Typed as it went down", 1)
        assert "Traceback" not in (tmp_path / "log").read_text()


def test_a_lecturer_writes_a_question_in_three_parts(visit):
    def write(label, text):
        page.get_by_label(label, exact=True).fill(text)
        page.get_by_label(label, exact=True).press("Enter")
        settle(page)

    page = short_lecture(visit, viewport={"width": 1366, "height": 2000})  # a menu closes if the page scrolls
    press(page, "Edit")
    page.get_by_text("Question for a live class").click()
    page.wait_for_function("document.getAnimations().length === 0")
    pick(page, "Kind of question", "A choice")
    write("Option 1", "Two")
    expect(page.get_by_text("A choice needs at least two options.")).to_be_visible()
    write("Option 2", "Four")
    pick(page, "Right options", "Four")
    page.keyboard.press("Escape")
    write("Slip behind option 1", "Each leaf is split.")
    write("Option 1", "Three")
    write("Option 2", "")
    expect(page.get_by_label("Option 2", exact=True)).to_have_value("")
    press(page, "Undo the last edit")
    expect(page.get_by_label("Option 2", exact=True)).to_have_value("Four")

    press(page, "Add a part")
    pick(page, "Kind of part 2", "A number")
    write("Right answer", "0.0002")
    write("Tolerance (±)", "0.00001")
    write("Wrong answer 1", "1/2")
    write("Slip behind wrong answer 1", "A half.")
    press(page, "Add a part")
    pick(page, "Kind of part 3", "A tap on the picture")
    pick(page, "Right place", "A box on the board")
    page.get_by_role("slider", name="Across the board").first.press("ArrowLeft")
    expect(page.get_by_text("−1.8").or_(page.get_by_text("-1.8")).first).to_be_visible()
    press(page, "Duplicate")
    expect_place(page, 2)

    first, copy, *_ = file.read(saved(page).decode()).slides
    choice, number, tap = first.steps[0].questions
    slips = {"Three": "Each leaf is split."}
    assert choice == Question(kind="choice", options=("Three", "Four"), right=("Four",), slips=slips)
    assert number == Question(kind="number", value=0.0002, within=0.00001, slips={"1/2": "A half."})
    assert tap.box == pytest.approx((-1.8, 1.7, -1.7, 1.7))
    assert copy.steps == first.steps
