"""Work that is done while the server is behind, or between two boards, is neither lost nor misplaced."""

import pytest
from playwright.sync_api import expect

from iaa_core.data.generators import generate
from pages.workspace.formats.links import link_token
from pages.workspace.scene import Scene
from tests.browser.driving import board_position, choose, open_share, open_tab, settle, upload_input
from tests.browser.network import slow_line
from tests.browser.test_playground import expect_points, press


def click(page, *acrosses):
    for across in acrosses:
        page.mouse.click(*board_position(page, across, 0.9))


def go(page, name):
    page.locator(".st-key-iaa-menu").get_by_role("link", name=name, exact=True).click()
    expect(page.locator(".st-key-iaa-here")).to_have_text(name)
    settle(page)


@pytest.mark.parametrize(
    ("role", "name", "then_shown"),
    [("tab", "C", "[role=tabpanel] [data-testid=board]"), ("button", "Share", "[data-testid=stCode]")],
)
def test_a_click_in_the_same_instant_as_a_live_change_is_not_lost(visit, role, name, then_shown):
    page = visit("/svm")
    page.get_by_role(role, name=name, exact=role == "tab").evaluate(
        """async (target) => {
          document.querySelector('.iaa-handle').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowUp' }));
          await Promise.resolve();
          target.click();
        }"""
    )
    expect(page.locator(then_shown).locator("visible=true")).to_have_count(1)


def test_undo_stays_with_the_data_that_was_edited(visit):
    page = visit()
    choose(page, "Data", "blank")
    click(page, 0.2, 0.3)
    choose(page, "Data", "moons")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled(timeout=2000)
    click(page, 0.5)
    choose(page, "Data", "blank")
    press(page, "Undo")
    expect_points(page, 1)
    choose(page, "Data", "moons")
    expect_points(page, 201)


def test_the_back_button_takes_unsent_points_to_the_next_board(visit):
    page = visit("/svm", prepare=slow_line)
    choose(page, "Data", "My points")
    go(page, "Playground")
    page.evaluate("window.delay = 700")
    click(page, 0.2, 0.3, 0.4)
    page.go_back()
    expect(page.get_by_label("Data", exact=True)).to_have_value("My points")
    page.evaluate("window.delay = 0")
    settle(page)
    press(page, "Point")
    click(page, 0.6)
    expect_points(page, 204)
    go(page, "Playground")
    expect_points(page, 204)
    press(page, "Undo")
    expect_points(page, 203)


def test_going_back_to_a_link_after_a_reload_keeps_later_edits(visit):
    scene = Scene({"source": "blank"}).with_drawing("blank", generate("xor", 30))
    page = visit(f"/?scene={link_token(scene, 'Playground')}")
    click(page, 0.5)
    go(page, "SVM")
    page.reload()
    settle(page)
    page.go_back()
    expect(page.get_by_label("Max depth")).to_be_visible()
    settle(page)
    expect_points(page, 31)


def test_a_second_finger_does_not_end_a_stroke(visit):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    choose(page, "Data", "blank")
    click(page, 0.8)
    press(page, "Erase")
    session = page.context.new_cdp_session(page)

    def touch(kind, fingers):
        places = {finger: board_position(page, *place) for finger, place in fingers.items()}
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in places.items()]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", {0: (0.1, 0.9)})
    touch("touchStart", {0: (0.1, 0.9), 1: (0.5, 0.2)})
    touch("touchEnd", {1: (0.5, 0.2)})
    touch("touchMove", {0: (0.95, 0.9)})
    touch("touchEnd", {})
    settle(page)
    expect_points(page, 0)


def test_a_file_that_arrives_during_a_boards_request_opens_once(visit):
    page = visit(prepare=slow_line)
    page.evaluate("window.delay = 600")
    file = {"name": "four.csv", "mimeType": "text/csv", "buffer": b"u,v,c\n1,2,a\n2,1,a\n70,80,b\n80,70,b\n"}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_label("Max depth").fill("2")
    page.evaluate("window.delay = 0")
    expect_points(page, 4)
    settle(page)
    click(page, 0.5)
    expect_points(page, 5)
    expect(page.get_by_label("Class column")).to_be_visible()
    expect(page.get_by_label("Max depth")).to_have_value("2")
    expect(page.get_by_role("option", name="four.csv")).to_have_count(1)


@pytest.mark.parametrize("delay", [0, 400])
def test_every_one_of_some_quick_clicks_counts(visit, delay):
    page = visit("/practice?kind=impurity&seed=3", prepare=slow_line)
    page.evaluate(f"window.delay = {delay}")
    page.get_by_role("button", name="Show a hint").click(click_count=2)
    expect(page.get_by_test_id("hints").get_by_role("listitem")).to_have_count(2)
    page.get_by_role("link", name="Lab", exact=True).click()
    page.get_by_role("tab", name="2. Train").click()  # as the page appears
    page.get_by_role("button", name="Next: Tune").click()
    page.get_by_text("Large text", exact=True).click()
    page.evaluate("window.delay = 0")
    expect(page.get_by_role("tab", name="3. Tune")).to_have_attribute("aria-selected", "true")
    settle(page)
    expect(page.get_by_role("tabpanel", name="3. Tune").get_by_role("button", name="Next: Test")).to_be_visible()
    expect(page.get_by_role("switch", name="Large text")).to_be_checked()


@pytest.mark.parametrize("way", ["click", "tap"])
@pytest.mark.parametrize(("words", "then_open"), [("Large text", "2. Train"), ("3. Tune", "3. Tune")])
def test_a_switch_or_a_tab_waits_for_the_button_before_it(visit, way, words, then_open):
    """Streamlit drops a button's click if the next request reaches it as the button's run begins."""
    page = visit("/lab", prepare=slow_line, has_touch=way == "tap")
    page.evaluate("""() => {
      const [send, kept] = [WebSocket.prototype.send, []];
      WebSocket.prototype.send = function (message) { kept.push([this, message.slice()]); };
      window.letGo = () => {
        WebSocket.prototype.send = send;
        for (const [socket, message] of kept) socket.send(message);
        return kept.length;
      };
    }""")
    getattr(page.get_by_role("button", name="Next: Train"), way)()
    getattr(page.get_by_text(words, exact=True), way)()
    page.wait_for_timeout(200)
    assert page.evaluate("letGo()") == 1
    expect(page.get_by_role("tab", name=then_open)).to_have_attribute("aria-selected", "true")
    settle(page)
    expect(page.get_by_role("tabpanel", name=then_open).get_by_role("button", name="Next:")).to_be_visible()
    expect(page.get_by_role("switch", name="Large text")).to_be_checked(checked=words == "Large text")


def test_a_click_just_after_a_change_of_data_lands_only_on_the_new_data(visit):
    page = visit(prepare=slow_line)
    page.evaluate("window.delay = 1500")
    page.get_by_label("Data", exact=True).select_option("blank")
    click(page, 0.2, 0.3)
    page.evaluate("window.delay = 0")
    expect_points(page, 2)
    choose(page, "Data", "moons")
    expect_points(page, 200)


@pytest.mark.parametrize(("tab", "inside"), [("Link and file", "Copy the link"), ("Points and code", "Python script")])
def test_the_click_that_closes_a_menu_adds_no_point(visit, tab, inside):
    page = visit()
    open_share(page, tab)
    expect(page.get_by_role("button", name=inside)).to_be_visible()
    page.mouse.click(*board_position(page, 0.1, 0.1))
    expect(page.get_by_role("button", name=inside)).to_be_hidden()
    settle(page)
    click(page, 0.2)
    settle(page)
    expect_points(page, 201)


def test_a_menu_whose_script_arrives_late_shows_the_class_column_and_does_not_change_it(visit, samples):
    held = []
    page = visit("/lab", prepare=lambda page: page.route("**/Selectbox.*.js", lambda route: held.append(route)))
    upload_input(page).set_input_files(samples / "titanic_train.csv")
    expect(page.get_by_test_id("split")).to_contain_text("713")
    page.get_by_text("Large text", exact=True).click()  # the page runs again before the menu has been drawn
    expect(page.get_by_role("switch", name="Large text")).to_be_checked()
    page.wait_for_timeout(1500)
    (script,) = held
    script.continue_()
    expect(page.get_by_role("combobox", name="Class column")).to_have_value("Survived", timeout=5000)
    open_tab(page, "2. Train")
    expect(page.get_by_test_id("scores")).to_contain_text("80.6%")


@pytest.mark.parametrize(("role", "name"), [("button", "Next: Train"), ("tab", "2. Train")])
def test_settle_waits_for_a_run_that_has_yet_to_begin(visit, role, name):
    """The other tests rely on this. While a run is under way, a field and its successor are both on the page."""
    page = visit("/lab", prepare=slow_line)
    page.evaluate("window.delay = 500")
    page.get_by_role(role, name=name).click()
    settle(page)
    assert page.get_by_role("button", name="Next: Tune").count() == 1
