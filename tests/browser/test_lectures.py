"""The lecture player, as a lecturer at a projector and a student on a phone use it."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from pages.lectures.slides import library
from tests.browser import slides
from tests.browser.driving import board_position, serving, settle, slider_position
from tests.browser.network import slow_line
from tests.browser.test_playground import expect_points
from tests.browser.test_races import go

pytestmark = pytest.mark.nothing_ahead

LECTURE = r"""format = "iaa-lecture"
version = 1
title = "A short one"

[[slide]]
title = "Depth"
view = "Playground"
panels = ["board", "diagram"]
controls = ["tree.max_depth", "source"]
settings = { "tree.max_depth" = 1 }
text = "> How many leaves will one more level give?"

[[slide.step]]
text = "The answer."
panels = ["board", "scores"]

[[slide]]
title = "Typing"
view = "Bayes/The theorem"
practice = "theorem"
panels = ["theorem"]
controls = ["bayes.theorem.prior"]

[[slide]]
title = "<img src=x onerror=alert(1)>"
section = "The end"
text = '<script>alert(1)</script> ![a](http://localhost:9/a.png) $\text{<b>}$'

[[slide]]
title = "Long work"
view = "Evaluate/Learning curve"
"""


def slide(page):
    return page.get_by_test_id("slide")


def expect_place(page, number, step=1):
    expect(page.locator(f"[data-testid=slide][data-slide='{number}'][data-step='{step}']")).to_be_visible()
    settle(page)


def open_lecture(page, content):
    file = {"name": "lecture.toml", "mimeType": "", "buffer": content}
    page.locator(".st-key-iaa-uploader input").set_input_files(file)


def short_lecture(visit, path="/lectures", **options):
    page = visit(path, **options)
    open_lecture(page, LECTURE.encode())
    expect(slide(page)).to_have_attribute("data-slides", "4")
    settle(page)
    return page


@pytest.mark.parametrize("width", slides.SIZES)
@pytest.mark.parametrize("key", library.supplied())
def test_every_step_of_a_lecture_fits_and_can_be_read(visit, key, width):
    page = visit(f"/lectures?lecture={key}", viewport={"width": width, "height": slides.SIZES[width][0]})
    found = {place: slides.faults(page) for place in slides.steps(page)}
    lecture = library.lecture_of(library.supplied()[key])
    assert list(found) == [(i, j + 1) for i, each in enumerate(lecture.slides, 1) for j in range(len(each.steps))]
    assert {place: faults for place, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".iaa-words { font-size: 20px !important }", "under 22"),
        (".iaa-zoom svg { max-width: 60px !important }", "under 16"),
        (".iaa-words { width: 5em; white-space: nowrap }", "does not fit across"),
        (".iaa-words { position: relative; top: -1.6em }", "lies on"),
        (".iaa-lecture { min-height: 900px }", "The page scrolls"),
    ],
)
def test_the_check_of_a_slide_finds_each_kind_of_fault(visit, style, fault):
    page = short_lecture(visit)
    assert slides.faults(page) == []
    page.add_style_tag(content=style)
    assert fault in " ".join(slides.faults(page))


def test_the_keys_turn_the_page_wherever_the_focus_is(visit):
    page = short_lecture(visit)
    expect(slide(page)).not_to_contain_text("The answer")
    for key, place in [("ArrowRight", (1, 2)), ("Space", (2, 1)), ("ArrowLeft", (1, 2)), ("PageUp", (1, 1))]:
        page.keyboard.press(key)
        expect_place(page, *place)

    depth = page.get_by_role("slider", name="Max depth")
    depth.focus()
    page.keyboard.press("ArrowRight")  # a slider that was reached by keyboard keeps its arrows
    expect(page.get_by_test_id("diagram")).to_contain_text("4 leaves")
    for reach in (depth.focus, page.get_by_label("Data", exact=True).focus, page.get_by_test_id("board").focus):
        reach()
        page.keyboard.press("PageDown")
        expect(slide(page)).to_contain_text("The answer")
        page.keyboard.press("PageUp")
        expect_place(page, 1)
    expect(depth).to_have_value("2")

    page.mouse.click(*slider_position(depth, 0))
    page.keyboard.press("ArrowRight")  # after the mouse, they are the clicker's
    expect_place(page, 1, 2)
    expect(depth).to_have_value("1")
    page.keyboard.press("PageDown")
    page.get_by_role("textbox").click()
    page.keyboard.press("Space")
    expect(page.get_by_role("textbox")).to_have_value(re.compile(" "))
    page.keyboard.press("PageDown")
    expect_place(page, 3)
    expect(slide(page)).to_contain_text("<img src=x onerror=alert(1)><script>alert(1)</script> ![a](http")


def test_a_slide_is_live_and_leaves_the_visitors_own_work_alone(visit):
    page = short_lecture(visit)
    page.mouse.click(*board_position(page, 0.5, 0.9))
    page.get_by_role("slider", name="Max depth").fill("7")
    page.keyboard.press("PageDown")
    expect_place(page, 1, 2)
    expect_points(page, 201)
    expect(page.get_by_role("slider", name="Max depth")).to_have_value("7")
    page.get_by_role("button", name="Reset the slide").click()
    expect_points(page, 200)
    page.mouse.click(*board_position(page, 0.5, 0.9))
    expect_points(page, 201)
    go(page, "Playground")
    page.reload()
    expect_points(page, 200)
    expect(page.get_by_role("slider", name="Max depth")).to_have_value("3")


def test_the_next_slide_is_there_before_it_is_asked_for(visit):
    page = short_lecture(visit, prepare=slow_line)
    page.wait_for_timeout(1500)
    page.evaluate("window.delay = 30_000")
    # Both presses and both looks happen within one frame of the screen.
    shown = page.evaluate(
        """() => [1, 2].map(() => {
            document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'PageDown', bubbles: true }));
            return [...document.querySelectorAll('.iaa-panel')].map((panel) => panel.textContent).join();
        })"""
    )
    assert ("cross-validation" in shown[0], "0.0002" in shown[1]) == (True, True)
    page.keyboard.press("End")  # without the server, the words are still shown
    expect(slide(page)).to_contain_text("Long workThe figure is on its way")


def test_each_slide_has_an_address_and_each_lecture_remembers_its_place(visit):
    page = visit("/lectures?lecture=2&slide=7")
    expect_place(page, 7)
    page.get_by_role("button", name="Overview").click()
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^12 ")).click()
    expect(page).to_have_url(re.compile(r"/lectures\?lecture=2&slide=12$"))
    expect(slide(page)).to_be_focused()  # or Space would open the overview again
    page.go_back()
    expect_place(page, 7)
    page.go_forward()
    expect_place(page, 12)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_test_id("stCode")).to_have_text(page.url)
    page.keyboard.press("Escape")
    page.get_by_label("Lecture", exact=True).select_option("1")
    expect_place(page, 1)
    page.get_by_label("Lecture", exact=True).select_option("2")
    expect_place(page, 12)
    page.reload()
    expect_place(page, 12)
    go(page, "Trees")
    go(page, "Lectures")
    expect_place(page, 12)
    page.go_back()
    expect(page.locator(".st-key-iaa-here")).to_have_text("Trees")
    expect_place(visit("/lectures", beside=page), 12)


@pytest.mark.chromium_only("bodies of requests")
def test_forward_counts_while_the_server_is_still_following_back(visit):
    page = visit("/lectures?lecture=2&slide=7")
    page.get_by_role("button", name="Overview").click()
    page.get_by_role("dialog").get_by_role("button", name=re.compile("^12 ")).click()
    expect_place(page, 12)
    with page.expect_response(lambda answer: '"slide":"12"' in (answer.request.post_data or ""), timeout=20_000):
        page.evaluate("addEventListener('popstate', () => history.forward(), { once: true }); history.back()")
    expect_place(page, 12)
    expect(page).to_have_url(re.compile("slide=12$"))
    page.go_back()
    expect_place(page, 7)


def test_the_step_the_changes_and_the_ink_outlive_a_reload_and_a_visit_to_practice(visit):
    page = visit("/lectures")
    open_lecture(page, LECTURE.replace('view = "Playground"', 'view = "Playground"\npractice = "theorem"').encode())
    expect_points(page, 200)
    settle(page)
    page.mouse.click(*board_position(page, 0.5, 0.9))
    page.keyboard.press("PageDown")
    expect_place(page, 1, 2)
    page.keyboard.press("p")
    page.mouse.click(500, 400)
    for leave in (page.reload, lambda: (page.get_by_text("Practise this").click(), settle(page), page.go_back())):
        leave()
        expect_place(page, 1, 2)
        expect_points(page, 201)
        expect(page.get_by_test_id("ink").locator("path")).to_have_count(1)
    page.get_by_role("button", name="Reset the slide").click()
    expect_points(page, 200)
    page.reload()
    expect_points(page, 200)


def test_a_click_that_runs_the_page_just_after_a_turn_does_not_turn_it_back(visit):
    page = visit("/lectures?lecture=1&slide=3", prepare=slow_line)
    page.evaluate("window.delay = 1500; document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'End' }))")
    page.evaluate("window.delay = 3000")  # the server deals with the turn before the click arrives
    page.get_by_text("Large text").click()
    page.wait_for_function("[...document.querySelectorAll('style')].some((s) => s.innerHTML.includes('Large text on'))")
    page.evaluate("window.delay = 0")
    settle(page)
    last = slide(page).get_attribute("data-slides")
    expect(slide(page)).to_have_attribute("data-slide", last)
    expect(page).to_have_url(re.compile(f"slide={last}$"))


def test_a_wrong_address_says_so_and_shows_a_slide(visit):
    page = visit("/lectures?lecture=mine~1&slide=3")
    expect(page.get_by_test_id("stAlert")).to_contain_text("That lecture is not in this browser")
    expect_place(page, 1)
    page = visit("/lectures?lecture=1&slide=999")
    expect(page.get_by_text("There is no slide “999”")).to_be_visible()
    expect_place(page, slide(page).get_attribute("data-slides"))


def test_the_pen_and_the_full_screen(visit):
    page = short_lecture(visit)
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    assert slide(page).bounding_box()["y"] < 10
    page.get_by_test_id("board").get_by_role("button", name="Fill the screen").click()
    page.keyboard.press("p")
    page.mouse.move(*board_position(page, 0.2, 0.2))
    page.mouse.down()
    page.mouse.move(*board_position(page, 0.8, 0.8))
    page.mouse.up()
    strokes = page.get_by_test_id("ink").locator("path")
    expect(strokes).to_have_count(1)
    expect_points(page, 200)
    page.keyboard.press("End")
    expect(strokes).to_have_count(0)
    expect(page.get_by_role("img", name=re.compile("against Training rows"))).to_be_visible()
    page.keyboard.press("Home")
    expect(strokes).to_have_count(1)
    page.get_by_role("button", name="Wipe off the ink").click()
    expect(strokes).to_have_count(0)
    page.get_by_role("button", name="Leave the full screen").click()
    page.wait_for_function("!document.fullscreenElement")


@pytest.mark.chromium_only("touch")
def test_on_a_phone_a_lecture_is_a_path_that_leads_to_practice_and_back(visit):
    page = short_lecture(visit, viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    for part in (page.get_by_role("slider"), page.get_by_test_id("board"), page.get_by_label("Forward")):
        expect(part).to_be_in_viewport(ratio=0.7)
    page.get_by_label("Forward").tap()
    expect_place(page, 1, 2)
    page.get_by_label("Forward").tap()
    expect(page).to_have_url(re.compile("slide=2"))
    page.get_by_role("link", name="Practise this").tap()
    expect(page).to_have_url(re.compile(r"/practice\?kind=theorem&start=\d+"))
    settle(page)
    page.go_back()
    expect_place(page, 2)


def test_a_lecture_goes_on_after_the_server_has_restarted(visit, tmp_path):
    with ExitStack() as servers:
        address, server = servers.enter_context(serving(tmp_path / "log"))
        page = short_lecture(visit, f"{address}/lectures")
        server.kill()
        server.wait()
        page.mouse.click(*board_position(page, 0.5, 0.9))
        page.keyboard.press("PageDown")
        page.keyboard.press("PageDown")
        servers.enter_context(serving(tmp_path / "log", port=int(address.rpartition(":")[2])))
        expect(page).to_have_url(re.compile("slide=2"), timeout=90_000)
        page.keyboard.press("Home")
        page.get_by_role("slider", name="Max depth").fill("2")
        expect(page.get_by_test_id("diagram")).to_contain_text("4 leaves")
        expect_points(page, 201)
        assert "Traceback" not in (tmp_path / "log").read_text()


@pytest.mark.parametrize("name", ["board", "diagram", "scores"])
def test_a_panel_fills_the_screen_and_its_controls_still_work(visit, name):
    page = visit("/")
    part = page.get_by_test_id(name)
    before = part.bounding_box()
    part.get_by_role("button", name="Fill the screen").click()
    assert part.bounding_box()["width"] > 1000
    page.get_by_role("slider", name="Max depth").fill("1")
    settle(page)
    expect(page.get_by_test_id("diagram")).to_contain_text("2 leaves")
    expect(part).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator("[data-filling]")).to_have_count(0)
    assert part.bounding_box() == before
    expect_points(page, 200)
