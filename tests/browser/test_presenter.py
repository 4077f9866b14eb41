"""The presenter's window, beside the projected lecture."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.driving import serving, settle
from tests.browser.test_handout import handout, lecture_with_notes
from tests.browser.test_lectures import expect_place, slide
from tests.browser.test_proxies import COMMUNITY_CLOUD, proxy

pytestmark = pytest.mark.nothing_ahead


def presenter_of(page, app=None):
    """`app` is the frame that holds the player, if one does."""
    with page.expect_popup() as opened:
        (app or page).get_by_role("button", name="Presenter's window").click()
    expect(opened.value.get_by_test_id("position")).to_contain_text("Slide")
    return opened.value


def expect_position(window, text):
    expect(window.get_by_test_id("position")).to_have_text(text)


def test_the_window_shows_the_notes_and_the_next_step_and_turns_the_slides(visit):
    asked = []
    page = visit("/lectures", lambda page: page.on("request", lambda it: asked.append(it.url)), color_scheme="dark")
    lecture_with_notes(page)
    assert {"slide", "notes", "presenter-link.js", "handout.js"} & {url.split("/")[-1] for url in asked} == {"slide"}
    window = presenter_of(page)
    notes, coming = window.get_by_test_id("notes"), window.get_by_test_id("next")
    expect(notes.locator("strong")).to_have_text("secret")
    assert "secret" not in page.content()
    expect(window.locator("body")).to_have_css("color-scheme", "dark")
    expect(coming).to_contain_text("Twice as many.")
    expect(coming.get_by_test_id("diagram")).to_contain_text("4 leaves")
    expect(coming.locator(".iaa-board img")).to_be_in_viewport(ratio=1)

    window.keyboard.press("PageDown")
    expect_place(page, 1, 2)
    expect_position(window, "Slide 1 of 3, step 2 of 2")
    expect(coming.get_by_role("img", name="A box")).to_have_js_property("naturalWidth", 120)
    expect(coming.locator("math")).to_be_visible()
    window.get_by_role("button", name="Forward").click()
    expect_place(page, 2)
    expect(notes.get_by_role("img", name="A box")).to_have_js_property("naturalWidth", 120)
    expect(notes.get_by_role("link", name="Source")).to_be_visible()
    page.keyboard.press("End")
    expect(notes).to_have_text("This slide has no notes.")
    expect(window.get_by_text("This is the end of the lecture.")).to_be_visible()

    page.get_by_label("Lecture", exact=True).select_option("3")
    expect(window.get_by_role("heading", level=1)).to_have_text("Regression predicts a number")
    page.get_by_role("link", name="Practice", exact=True).click()
    expect(window.get_by_role("alert")).to_contain_text("on another page")
    page.close()
    expect(window.get_by_role("alert")).to_contain_text("is closed")


def test_it_stays_in_step_through_reloads_and_an_edit(visit):
    page = lecture_with_notes(visit("/lectures"))
    window = presenter_of(page)
    window.evaluate("sessionStorage.setItem(`start ${location.hash.slice(1)}`, Date.now() - 3_660_000)")
    window.reload()
    expect(window.get_by_test_id("elapsed")).to_contain_text("01:01:")
    window.get_by_role("button", name="Reset the timer").click()
    expect(window.get_by_test_id("elapsed")).to_contain_text("00:0")
    expect(window.get_by_test_id("notes")).to_have_text("A secret note.")
    page.reload()
    settle(page)
    page.keyboard.press("PageDown")
    expect_position(window, "Slide 1 of 3, step 2 of 2")
    page.get_by_role("button", name="Edit").click()
    page.get_by_role("textbox", name="Notes").fill("A new note.")
    page.get_by_role("textbox", name="Notes").blur()
    expect(window.get_by_test_id("notes")).to_have_text("A new note.")


def test_each_tab_has_its_own_window_even_if_it_is_a_duplicate(visit):
    first = visit("/lectures?lecture=3&slide=3")
    window = presenter_of(first)
    with first.expect_popup() as duplicated:  # such a tab gets a copy of the first one's storage
        first.evaluate("void open('/lectures?lecture=3&slide=5')")
    second = duplicated.value
    expect_place(second, 5)
    second.wait_for_function("!JSON.parse(sessionStorage['iaa-playground-tab']).presenter")
    with second.expect_popup() as opened:
        second.keyboard.press("n")
    expect_position(opened.value, "Slide 5 of 16")
    window.keyboard.press("PageDown")
    expect_place(first, 4)
    expect_position(window, "Slide 4 of 16, step 1 of 2")
    expect(slide(second)).to_have_attribute("data-slide", "5")
    expect_position(opened.value, "Slide 5 of 16")


def test_a_blocked_window_is_reported(visit):
    page = visit("/lectures", lambda page: page.add_init_script("window.open = () => null"))
    page.get_by_role("button", name="Presenter's window").click()
    expect(page.get_by_text("The browser blocked the presenter's window.")).to_be_visible()


def test_it_goes_on_after_the_server_has_restarted(visit, tmp_path):
    with ExitStack() as servers:
        address, server = servers.enter_context(serving(tmp_path / "log"))
        page = lecture_with_notes(visit(f"{address}/lectures"))
        window = presenter_of(page)
        expect(window.get_by_test_id("notes")).to_have_text("A secret note.")
        server.kill()
        server.wait()
        with page.expect_response(lambda answer: answer.url.endswith("api/notes") and answer.ok, timeout=90_000):
            servers.enter_context(serving(tmp_path / "log", port=int(address.rpartition(":")[2])))
        window.keyboard.press("PageDown")
        window.keyboard.press("PageDown")
        expect_place(page, 2)
        expect(window.get_by_test_id("notes")).to_contain_text("Another secret")


def test_the_window_and_the_handout_work_in_the_frame_of_community_cloud(visit, app, tmp_path):
    with proxy(COMMUNITY_CLOUD, tmp_path, app) as cloud:
        page = visit(f"{cloud}/~/+/trees")
        page.goto(f"{cloud}/lectures?lecture=3&slide=3")
        expect(slide(page.frame_locator("iframe"))).to_be_visible()
        window = presenter_of(page, page.frames[1])
        page.reload()
        expect(slide(page.frame_locator("iframe"))).to_be_visible()
        page.frame_locator("iframe").get_by_role("button", name="Back", exact=True).click()
        expect_position(window, "Slide 2 of 16, step 2 of 2")
        window.keyboard.press("End")
        expect_place(page.frames[1], 16)
        assert f'href="{cloud}/lectures?lecture=3&amp;slide=2"' in handout(page, "Without answers", page.frames[1])
