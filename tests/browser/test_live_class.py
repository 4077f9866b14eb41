"""A live class as a lecturer and students use it."""

import re

import pytest
from playwright.sync_api import expect

from iaa_core.practice.kinds import make_problem
from tests.browser.driving import board_position, settle
from tests.browser.teaching import (
    OWN_LECTURE,
    expect_count,
    expect_status,
    press,
    results,
    start_activity,
    start_class,
    tap_board,
)
from tests.browser.test_accessibility import AXE, SERIOUS
from tests.browser.test_workspace import my_work
from tests.conftest import unavailable

pytestmark = pytest.mark.nothing_ahead


@pytest.fixture
def room(visit, phone, app):
    """room(path, phones) gives the projector and the phones of a new class."""

    def start(path, size, lecture=None):
        projector = visit(path)
        if lecture:
            projector.locator("input[type=file]").set_input_files(lecture)
            expect(projector.get_by_test_id("slide")).to_contain_text("Welcome")
            settle(projector)
        code = start_class(projector)
        phones = [phone(f"{app}/join?code={code.lower()}") for _ in range(size)]
        expect_count(projector, joined=size)
        return projector, *phones

    return start


def expect_slide(page, slide, step=1):
    expect(page.get_by_test_id("slide")).to_have_attribute("data-slide", str(slide))
    expect(page.get_by_test_id("slide")).to_have_attribute("data-step", str(step))


def expect_points(projector, count):
    expect(projector.get_by_test_id("board")).to_have_attribute("data-points", str(count))


def test_a_phone_loads_little_and_holds_no_session(room):
    projector, student = room("/lectures?lecture=2&slide=38", 1)
    sockets = []
    student.on("websocket", sockets.append)
    student.reload()
    tap_board(student, 0.2, 0.85)
    expect_count(projector, joined=1, answered=1)
    files = student.evaluate("performance.getEntries().filter((e) => e.decodedBodySize).map((e) => e.toJSON())")
    assert 50_000 < sum(file["decodedBodySize"] for file in files) < 150_000
    assert [file["name"] for file in files if "/static/" in file["name"]] + sockets == []
    press(projector, "Reveal")
    assert results(projector) == {"Line 1": [0], "✓ Line 2": [1], "Line 3": [0]}


def test_a_page_fetches_nothing_of_a_class_until_there_is_one(visit):
    page = visit()
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name.rpartition("/")[2] for name in names if re.search("classroom|projector", name)] == ["entry.js"]


def test_a_wrong_code_gets_a_message(phone, app):
    student = phone(f"{app}/join?code=bcd-fgh")
    expect(student.get_by_role("alert")).to_have_text(re.compile("^There is no class with the code BCDFGH"))
    student.get_by_label("Type the code").fill("<b>1")
    press(student, "Join")
    expect(student.get_by_role("alert")).to_contain_text("A code has 6 letters")


def test_a_clicker_runs_a_question_in_the_full_screen(room):
    projector, right, wrong = room("/lectures?lecture=1&slide=12", 2)
    projector.keyboard.press("f")
    right.get_by_role("radio", name="Car type").check()
    wrong.get_by_role("radio", name="Customer number").check()
    expect_count(projector, answered=2)
    expect(projector.locator(".iaa-presenting").get_by_test_id("class-count")).to_be_in_viewport()
    projector.keyboard.press("PageUp")  # a look back leaves the vote open
    expect(projector.get_by_test_id("slide")).to_have_attribute("data-slide", "11")
    projector.wait_for_timeout(600)
    projector.keyboard.press("PageDown")
    expect_slide(projector, 12)
    projector.keyboard.press("PageDown")
    assert results(projector) == {"Owns a house": [0], "✓ Car type": [1], "Customer number": [1]}
    expect_slide(projector, 12)
    expect(wrong.get_by_text("✗ Not right")).to_be_visible()
    projector.keyboard.press("PageDown")
    expect_slide(projector, 12, step=2)
    projector.keyboard.press("PageDown")
    expect(right.get_by_text("You are in the class")).to_be_visible()
    projector.keyboard.press("PageUp")
    projector.keyboard.press("PageUp")
    expect(projector.get_by_role("button", name="Ask this question")).to_be_visible()
    expect(right.get_by_test_id("class-question")).to_have_count(0)


def test_a_question_follows_the_slides_controls_until_it_is_answered(room):
    projector, student = room("/lectures?lecture=2&slide=23", 1)
    question = student.get_by_test_id("class-question")
    expect(question.locator("dd").first).to_have_text("sunny")
    projector.get_by_label("Outlook", exact=True).select_option(label="overcast")
    expect(question.locator("dd").first).to_have_text("overcast")
    student.get_by_role("radio", name="yes").check()
    expect_count(projector, answered=1)
    projector.get_by_label("Outlook", exact=True).select_option(label="sunny")
    expect(projector.get_by_role("button", name="Ask this question")).to_be_visible()
    press(projector, "Reveal")
    assert results(projector) == {"no": [0], "✓ yes": [1]}


def test_a_practice_problem_counts_its_slips_and_survives_reloads(room):
    projector, right, slipping = room("/", 2)
    entropy = make_problem("impurity", 7).parts()[0]
    slip, hint = entropy.slips[0]
    press(projector, "Activities")
    projector.get_by_label("Its number").fill("7")
    press(projector, "Ask the problem")
    right.get_by_label(entropy.label).last.fill("<i>hello")
    right.keyboard.press("Enter")
    expect(right.get_by_role("alert").first).to_contain_text("That is not a number")
    expect_count(projector, answered=0)
    for student, text in ((right, f"{entropy.value:.3f}".replace(".", ",")), (slipping, f"{slip:.3f}")):
        student.get_by_role("textbox").first.fill(text)
        student.get_by_role("button", name="Send").first.click()
        expect_status(student, "counted")
    slipping.reload()
    expect(slipping.get_by_role("textbox").first).to_have_value(f"{slip:.3f}")
    projector.reload()
    expect_count(projector, joined=2, answered=2)
    press(projector, "Reveal")
    assert next(iter(results(projector).items())) == (f"✓ {entropy.answer}", [1])
    expect(projector.get_by_role("rowgroup").filter(has_text=hint).locator("b")).to_have_text("1")
    expect(slipping.get_by_test_id("class-question")).to_contain_text(hint)


def test_an_answer_that_comes_after_the_reveal_is_not_counted_and_the_phone_says_so(room):
    projector, prompt, late = room("/", 2)
    press(projector, "Activities")
    projector.get_by_label("Question", exact=True).fill("<img src=x> or $x^2$?")
    projector.get_by_label("Choices").fill("=1+1\n\n*two*")
    press(projector, "Ask the question")
    prompt.get_by_role("radio", name="*two*").check()
    expect(late.get_by_test_id("class-question")).to_contain_text("<img src=x> or x2?")
    late.context.set_offline(True)
    late.get_by_role("radio", name="=1+1").check()
    expect_count(projector, answered=1)
    press(projector, "Reveal")
    assert results(projector) == {"=1+1": [0], "*two*": [1]}
    late.context.set_offline(False)
    expect_status(late, "came after the reveal")
    expect(late.get_by_text("You gave no answer")).to_be_visible()


def test_the_lecturer_limits_freezes_undoes_and_removes_the_rooms_points(room):
    projector, first, second = room("/", 2)
    start_activity(projector, "Start from the points on show")
    projector.get_by_label("Points for each phone").select_option("2")
    expect(first.get_by_text("0 of 2")).to_be_visible()
    for across in (0.1, 0.2, 0.3):
        tap_board(first, across, 0.95)
    expect_points(projector, 202)
    tap_board(second, 0.9, 0.05)
    expect_points(projector, 203)
    press(projector, "Undo the newest point")
    expect_points(projector, 202)
    press(projector, "Freeze")
    expect_status(second, "frozen")
    tap_board(second, 0.7, 0.05)
    press(projector, "Freeze")
    expect(second.get_by_text("tap the board. You have added 1 of 2")).to_be_visible()

    press(projector, "Remove a phone")
    projector.mouse.click(*board_position(projector, 0.1, 0.95))
    expect_points(projector, 200)
    expect_status(first, "taken your points off")
    press(projector, "Put back")
    expect_points(projector, 202)
    press(projector, "Erase")
    projector.mouse.click(*board_position(projector, 0.1, 0.95))
    expect_points(projector, 201)
    tap_board(second, 0.7, 0.05)
    expect_points(projector, 202)  # the erased point stays away
    settle(projector)
    projector.reload()
    expect_count(projector, answered=2)
    settle(projector)
    expect_points(projector, 202)

    projector.get_by_role("link", name="Practice").click()
    settle(projector)
    press(second, "Take back my last point")
    expect_status(second, "Your lecturer has your points")
    press(projector, "Finish")
    expect(second.get_by_text("You are in the class")).to_be_visible()
    settle(projector)
    assert my_work(projector)["The room's points"].startswith("Drawing · 201 points")


def test_a_student_keeps_one_copy_of_the_lecture_and_it_holds_no_answer_that_is_still_to_come(room):
    projector, student = room("/lectures", 1, OWN_LECTURE)

    def followed():
        with student.context.expect_page() as opened:
            student.get_by_role("link", name="Open the slide on show").click()
        opened.value.set_viewport_size({"width": 1366, "height": 768})
        settle(opened.value)
        return opened.value

    early = followed()
    early.keyboard.press("End")
    expect(early.get_by_test_id("slide")).to_have_attribute("data-slide", "2")
    expect(early.get_by_test_id("slide")).to_have_attribute("data-steps", "1")
    early.close()

    projector.keyboard.press("PageDown")
    student.get_by_test_id("class-question").wait_for()
    expect(student.get_by_role("link", name="Open the slide on show")).to_be_hidden()
    projector.keyboard.press("PageDown")
    later = followed()
    expect(later.get_by_test_id("slide")).to_have_attribute("data-steps", "2")
    assert list(my_work(later)) == ["Week 3"]

    press(projector, "Activities")
    projector.get_by_label("Phones may open and keep").uncheck()
    expect(student.get_by_role("link", name="Open the slide on show")).to_be_hidden()


def test_the_question_of_a_slide_waits_until_other_results_are_off_the_screen(room):
    projector, student = room("/lectures?lecture=1&slide=11", 1)
    start_activity(projector, "Play Beat the model")
    press(projector, "Back to the page")
    while projector.get_by_test_id("slide").get_attribute("data-slide") != "12":
        projector.keyboard.press("PageDown")
        settle(projector)
    press(projector, "Reveal")
    projector.wait_for_timeout(1000)
    expect(projector.get_by_role("dialog")).to_contain_text("Nobody drew a line")
    press(projector, "Back to the page")
    expect(student.get_by_test_id("class-question")).to_contain_text("Which test is best?")


def test_a_number_counts_without_send_and_only_in_its_own_vote(room):
    projector, typing, offline = room("/", 2)
    press(projector, "Activities")
    projector.get_by_label("Question", exact=True).fill("How much?")
    press(projector, "Ask the question")
    expect(projector.get_by_role("button", name="Vote again")).to_be_disabled()
    offline.get_by_role("textbox").wait_for()
    offline.context.set_offline(True)
    offline.get_by_role("textbox").fill("7")
    expect_status(offline, "safe on this phone")
    typing.get_by_role("textbox").fill("1")
    press(typing, "Divided by")
    typing.keyboard.type("2")
    expect_count(projector, answered=1)
    typing.get_by_role("textbox").evaluate("(box) => (box.value = '0.333')")  # as in the midst of typing
    projector.get_by_role("button", name="Vote again").dblclick(delay=100)
    expect(typing.get_by_text("Second vote")).to_be_visible()
    offline.context.set_offline(False)
    expect_status(offline, "The class moved on")
    expect_count(projector, answered=0)
    press(projector, "Reveal")
    assert results(projector) == {"0.5": [1, 0]}


def test_a_quick_question_that_cannot_be_asked_says_why_on_the_classes_screen(room):
    (projector,) = room("/", 0)
    press(projector, "Activities")
    for label, text in (("Question", "Is it?"), ("Choices, one on each line", "Yes\nNo"), ("Right answer", "Yse")):
        projector.get_by_label(label, exact=True).fill(text)
    press(projector, "Ask the question")
    expect(projector.get_by_role("dialog").get_by_role("alert")).to_contain_text("must be one of the choices")
    projector.get_by_label("Right answer").fill("yes")
    press(projector, "Ask the question")
    press(projector, "Reveal")
    assert list(results(projector)) == ["✓ Yes", "No"]
    projector.keyboard.press("Space")
    projector.reload()
    expect(projector.get_by_role("button", name="Show the results")).to_be_visible()
    press(projector, "Activities")
    projector.get_by_role("button", name="End the class").dblclick()
    expect(projector.get_by_role("button", name="Yes, end it")).to_be_visible()
    projector.wait_for_timeout(1000)
    expect(projector.get_by_test_id("class-code")).to_be_visible()


def test_a_slide_that_is_edited_during_its_vote_is_a_new_question(room):
    projector, student = room("/lectures", 1, OWN_LECTURE)
    projector.keyboard.press("PageDown")
    student.get_by_role("radio", name="One").check()
    expect_count(projector, answered=1)
    press(projector, "Edit")
    projector.get_by_label("Words", exact=True).fill("> How many ends has a stump?")
    expect(projector.get_by_test_id("slide")).to_contain_text("How many ends")
    press(projector, "Present")
    expect(student.get_by_test_id("class-question")).to_contain_text("How many ends")
    expect_count(projector, answered=0)


def test_forward_without_a_connection_waits_to_reveal(room):
    projector, student = room("/lectures?lecture=1&slide=12", 1)
    student.get_by_role("radio", name="Car type").check()
    expect_count(projector, answered=1)
    projector.route("**/api/class/**", lambda route: route.abort())
    projector.evaluate("dispatchEvent(new Event('online'))")  # it ends the request that is waiting
    expect(projector.get_by_text("Waiting for the server")).to_be_visible()
    projector.keyboard.press("PageDown")
    projector.unroute("**/api/class/**")
    assert results(projector)["✓ Car type"] == [1]
    expect_slide(projector, 12)


def test_the_boards_advice_to_draw_does_not_cover_the_rooms_first_points(room):
    projector, student = room("/", 1)
    start_activity(projector, "Start from an empty board")
    hint = projector.locator(".iaa-hint")
    expect(hint).to_contain_text("add points")
    expect(hint).to_be_hidden()
    tap_board(student, 0.5, 0.9)
    expect(hint).to_contain_text("another class")
    expect(hint).to_be_hidden()
    press(projector, "Finish")
    expect(hint).to_be_visible()


def test_the_boards_own_undo_leaves_the_rooms_points_alone(room):
    projector, student = room("/", 1)
    start_activity(projector, "Start from an empty board")
    expect_points(projector, 0)
    settle(projector)
    projector.mouse.click(*board_position(projector, 0.5, 0.5))
    for count, across in ((2, 0.2), (3, 0.8)):
        tap_board(student, across, 0.8)
        expect_points(projector, count)
    projector.keyboard.press("Control+z")
    expect_points(projector, 2)
    press(projector, "Clear")
    expect_points(projector, 0)
    projector.keyboard.press("Control+z")
    expect_points(projector, 2)
    press(projector, "Remove a phone")
    projector.mouse.click(*board_position(projector, 0.2, 0.8))
    expect_points(projector, 0)


def test_one_tab_leads_at_a_time_and_forgetting_everything_drops_the_class(room, visit):
    first, student = room("/lectures?lecture=1&slide=12", 1)
    student.get_by_role("radio", name="Car type").check()
    expect_count(first, answered=1)
    second = visit(beside=first)
    press(second, "Lead it here")
    expect(first.get_by_text("Another tab leads this class")).to_be_visible()
    press(second, "Reveal")
    assert results(second)["✓ Car type"] == [1]
    second.close()
    press(first, "Vote again")
    student.get_by_role("radio", name="Car type").check()
    expect_count(first, answered=1)
    press(first, "Reveal")
    assert results(first)["✓ Car type"] == [1, 1]
    press(first, "Back to the page")
    assert [*my_work(first).values()] == ["Class · 1 question · 1 phone"]
    press(first, "Forget everything")
    with first.expect_navigation():
        press(first, "Yes, forget everything")
    settle(first)
    assert [name for name in first.evaluate("Object.keys(localStorage)") if "class" in name] == []


def test_nothing_serious_for_a_screen_reader(room):
    if not AXE.exists():
        unavailable("axe-core is not installed; install it with: npm install")
    projector, student = room("/lectures?lecture=3&slide=4", 1)
    student.emulate_media(color_scheme="dark")

    def check():
        for page, ours in ((projector, ".iaa-class"), (student, "body")):
            page.evaluate(AXE.read_text("utf-8"))
            assert page.evaluate(re.sub(r"'\.iaa-live[^']*'", repr(ours), SERIOUS)) == []

    student.get_by_role("application").press("Enter")
    expect_count(projector, answered=1)
    check()
    press(projector, "Reveal")
    results(projector)
    check()
    press(projector, "Back to the page")
    press(projector, "Activities")
    check()
