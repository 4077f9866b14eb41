from functools import partial

import pytest
from playwright.sync_api import expect

from iaa_core.data.generators import generate
from pages.lectures.slides import file
from pages.lectures.slides.lecture import Lecture, Slide
from pages.workspace.formats.links import link_token, scene_file
from pages.workspace.scene import Scene
from tests.browser.downloads import download
from tests.browser.driving import board_position, settle, upload_input
from tests.browser.network import slow_line

pytestmark = pytest.mark.nothing_ahead


def draw_and_set(page):
    for across in (0.2, 0.3):
        page.mouse.click(*board_position(page, across, 0.9))
    page.get_by_label("Max depth").fill("5")
    settle(page)
    return page.get_by_test_id("board").get_attribute("data-frame")


def shared_link(page):
    page.get_by_role("button", name="Share").click()
    return page.get_by_test_id("stCode").inner_text().strip()


def test_a_link_shows_another_visitor_the_same_frame(visit):
    page = visit()
    frame = draw_and_set(page)
    link = shared_link(page)
    expect(page.locator(".st-key-iaa-qr img")).to_be_visible()
    expect(visit(link).get_by_test_id("board")).to_have_attribute("data-frame", frame)
    expect(visit().get_by_test_id("board")).to_have_attribute("data-points", "200")


@pytest.mark.parametrize("script", ["", "delete Navigator.prototype.clipboard"], ids=["https", "plain http"])
@pytest.mark.chromium_only("touch")
def test_one_tap_copies_the_link(visit, script):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True, permissions=["clipboard-read"])
    page.get_by_label("Max depth").fill("7" if script else "6")
    page.evaluate(f"window.reader = navigator.clipboard; {script}")
    page.get_by_role("button", name="Menu", exact=True).tap()
    link = shared_link(page)
    page.get_by_role("button", name="Copy the link").tap()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("reader.readText()") == link


def test_a_link_reopens_a_lessons_tab_with_its_drawing(visit):
    page = visit("/svm")
    page.get_by_role("tab", name="C", exact=True).click()
    page.get_by_label("C", exact=True).and_(page.locator("input")).fill("2")
    page.get_by_role("button", name="Point", exact=True).click()
    page.mouse.click(*board_position(page, 0.5, 0.5))
    settle(page)
    other = visit(shared_link(page))
    expect(other.get_by_role("tab", selected=True)).to_have_text("C")
    frame = page.get_by_test_id("board").get_attribute("data-frame")
    expect(other.get_by_test_id("board")).to_have_attribute("data-frame", frame)


def test_a_scene_file_opens_again_from_any_page(visit):
    page = visit()
    frame = draw_and_set(page)
    page.get_by_role("button", name="Share").click()
    saved = download(page.get_by_role("button", name="Save this scene"))
    other = visit("/bayes")
    box = upload_input(other)
    box.set_input_files({"name": "notes.iaa", "mimeType": "text/plain", "buffer": b"[]"})
    expect(other.get_by_text("It does not hold a scene")).to_be_visible()
    box.set_input_files(saved)
    expect(other.get_by_test_id("board")).to_have_attribute("data-frame", frame)


def test_upload_opens_a_scene_file_and_a_lecture_file(visit):
    scene = Scene({"source": "blank"}).with_drawing("blank", generate("xor", 30))
    files = {
        "scene.json": scene_file(scene, "Playground"),
        "mine.toml": file.write(Lecture("Mine", (Slide("My only slide"),))).encode(),
    }
    page = visit("/data")
    for name, content in files.items():
        page.locator(".st-key-iaa-uploader input[type=file]").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": content}
        )
        if name == "scene.json":
            expect(page.get_by_test_id("board")).to_have_attribute("data-points", "30")
            settle(page)
    expect(page.get_by_test_id("slide")).to_contain_text("My only slide")


def test_tab_goes_from_a_menus_button_through_its_items_and_on(visit):
    page = visit()
    button = partial(page.get_by_role, "button")
    button(name="Add to my lecture").press("Enter")
    expect(page.get_by_test_id("stPopoverBody")).to_be_attached()
    page.keyboard.press("Tab")
    expect(page.get_by_label("Title of the slide")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    button(name="Share").press("Enter")
    expect(button(name="Copy the link")).to_be_focused()
    button(name="Share").focus()
    page.keyboard.press("Tab")
    expect(page.get_by_role("tab", name="Link and file")).to_be_focused()
    for key, inside in (("End", "Copy the code"), ("ArrowLeft", "Points (CSV)")):
        page.keyboard.press(key)
        expect(button(name=inside)).to_be_visible()
        settle(page)
    tab = page.get_by_role("tab", name="Points and code")
    for key, focused in [
        ("Shift+Tab", button(name="Share")),
        ("Tab", tab),
        ("Tab", button(name="Points (CSV)")),
        ("Tab", button(name="Python script")),
        ("Tab", button(name="Jupyter notebook (ZIP)")),
    ]:
        page.keyboard.press(key)
        expect(focused).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    expect(page.locator(".st-key-iaa-page :focus")).to_have_count(1)


def test_a_damaged_link_says_so_until_dismissed_and_changes_nothing(visit):
    page = visit("/?scene=eJyrVkrLL8pN")
    expect(page.get_by_test_id("stAlert")).to_contain_text("damaged or cut short")
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", "200")
    frame = draw_and_set(page)
    page.goto(page.url + "A")
    expect(page.get_by_test_id("board")).to_have_attribute("data-frame", frame)
    page.get_by_text("Large text").click()
    expect(page.get_by_test_id("board")).to_have_css("font-size", "20px")
    settle(page)
    expect(page.get_by_test_id("stAlert")).to_contain_text("damaged or cut short")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_share_stops_the_epochs_and_puts_its_link_under_the_keyboard(visit):
    page = visit(permissions=["clipboard-read"])
    page.get_by_label("Algorithm").select_option("network")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("document.querySelector('.iaa-play-buttons').parentNode.nextSibling.valueAsNumber > 2")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("button", name="Copy the link")).to_be_focused()
    expect(page.get_by_role("button", name="Pause")).to_have_count(0)
    settle(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    frame = page.get_by_test_id("board").get_attribute("data-frame")
    expect(visit(page.evaluate("navigator.clipboard.readText()")).get_by_test_id("board")).to_have_attribute(
        "data-frame", frame
    )


def test_a_reload_keeps_the_drawing_also_on_top_of_a_link(visit):
    page = visit()
    frame = draw_and_set(page)
    link = shared_link(page)
    page.reload()
    expect(page.get_by_test_id("board")).to_have_attribute("data-frame", frame)
    other = visit(link)
    other.mouse.click(*board_position(other, 0.5, 0.9))
    for _ in range(2):
        other.reload()
        expect(other.get_by_test_id("board")).to_have_attribute("data-points", "203")


def test_a_reload_keeps_a_table_and_its_edits_and_does_not_send_them_again_and_again(visit):
    sent = []
    page = visit(prepare=lambda page: page.on("websocket", lambda socket: socket.on("framesent", sent.append)))
    rows = "".join(f"{i * 7919 % 1000},{i * i % 997},{i % 5}.5,{'ab'[i % 2]}\n" for i in range(3000))
    page.locator("input[type=file]").set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"u,v,w,c\n{rows}".encode()}
    )
    board = page.get_by_test_id("board")
    for points, depth in (("3000", "2"), ("3001", "4")):
        expect(board).to_have_attribute("data-points", points)
        settle(page)
        page.reload()
        expect(board).to_have_attribute("data-points", points)
        expect(page.get_by_label("Data", exact=True).locator("option:checked")).to_have_text("mine.csv")
        settle(page)
        page.get_by_label("Max depth").fill(depth)
        settle(page)
        assert len(sent[-1]) < 5_000
        page.mouse.click(*board_position(page, 0.5, 0.5))


def test_a_links_drawing_outlives_a_change_of_page_and_a_reload(visit):
    scene = Scene({"source": "blank"}).with_drawing("blank", generate("xor", 30))
    page = visit(f"/?scene={link_token(scene, 'Playground')}")
    page.get_by_role("link", name="Data", exact=True).click()
    expect(page.get_by_role("tab").first).to_be_visible()
    page.goto(page.url.removesuffix("data"))
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", "30")


def test_a_reload_never_offers_the_unrestored_points_to_draw_on(visit):
    page = visit(prepare=slow_line)
    draw_and_set(page)
    page.add_init_script("window.delay = 400")
    page.reload()
    assert page.wait_for_selector("[data-testid=board][data-points]").get_attribute("data-points") == "202"


@pytest.mark.parametrize("size", [(1366, 768), (390, 844)], ids=["projector", "phone"])
def test_every_tab_of_share_is_on_the_screen(visit, size):
    page = visit(viewport={"width": size[0], "height": size[1]})
    if size[0] < 500:
        page.get_by_role("button", name="Menu", exact=True).click()
    page.get_by_role("button", name="Share").click()
    for tab, last in (
        ("Link and file", page.locator(".st-key-iaa-qr img") if size[0] > 500 else page.get_by_text("Save this scene")),
        ("Points and code", page.get_by_text("The picture button")),
        ("For a course page", page.get_by_text("works only on this computer")),
    ):
        expect(page.get_by_role("tab", name=tab)).to_be_in_viewport(ratio=0.99)
        page.get_by_role("tab", name=tab).click()
        expect(last).to_be_in_viewport(ratio=0.99)
