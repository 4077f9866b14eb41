"""Figures in the page of a course, which is on another site."""

import html
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from iaa_core.data.generators import generate
from pages.lectures.slides import capture, library, links
from pages.lectures.slides.lecture import Lecture, Slide, Step
from pages.workspace.formats.links import link_token
from pages.workspace.scene import Scene
from tests.browser.driving import board_position, open_share, settle
from tests.browser.test_proxies import COMMUNITY_CLOUD, proxy

pytestmark = pytest.mark.nothing_ahead

DRAWN = Scene({"source": "blank"}).with_drawing("blank", generate("xor", 30))
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });"""
OUT_OF_SIGHT = """() => [...document.querySelectorAll(".iaa-board, .iaa-panel, .iaa-control")]
    .map((each) => each.getBoundingClientRect())
    .filter((box) => box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth).length
    + [...document.querySelectorAll("html, [data-testid=stMain], .iaa-slide")]
    .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1).length"""


@pytest.fixture
def course():
    """course(markup) gives the address of a page with that markup, on another port than the app's."""
    pages = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            start = "<!doctype html><html style='scrollbar-width:none'><body style='margin:0'>"
            self.wfile.write((start + pages[-1]).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield lambda markup: pages.append(markup) or f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def frames_of(page, address):
    page.goto(address)
    frames = [each.content_frame() for each in page.query_selector_all("iframe")]
    for frame in frames:
        frame.frame_element().scroll_into_view_if_needed()
        frame.get_by_test_id("slide").wait_for()
        settle(frame)
    page.evaluate("scrollTo(0, 0)")
    return frames


def framed(address):
    return f'<iframe src="{html.escape(address)}" width=800 height=600 style="border:0"></iframe>'


def code_in_share(page):
    open_share(page, "For a course page")
    # The tab before it keeps its link, out of sight, until the page has run.
    code = page.get_by_role("tabpanel", name="For a course page").get_by_test_id("stCode")
    expect(code).to_contain_text("<iframe")
    settle(page)
    return code.inner_text()


def expect_alone(frame):
    assert frame.evaluate(OUT_OF_SIGHT) == 0
    others = ".st-key-iaa-menu, [role=tab], [role=alert], nav, h2, .iaa-words, [data-testid=stHeader]"
    expect(frame.locator(others).locator("visible=true")).to_have_count(0)


def test_share_gives_a_live_figure_with_the_chosen_parts_even_where_storage_is_blocked(visit, course):
    author = visit(permissions=["clipboard-read"])
    author.mouse.click(*board_position(author, 0.5, 0.9))
    author.get_by_label("Max depth").fill("5")
    first = code_in_share(author)
    author.get_by_role("combobox", name="Controls").fill("Noise")
    author.get_by_role("option", name="Noise").click()
    expect(author.get_by_test_id("stCode")).not_to_have_text(first)
    author.get_by_text("Paste this code").click()
    settle(author)
    author.get_by_role("button", name="Copy the code").click()
    expect(author.get_by_role("button", name="Copied")).to_be_visible()
    code = author.evaluate("navigator.clipboard.readText()")

    page = visit()
    page.add_init_script(NO_STORAGE)
    chosen, usual = frames_of(page, course(code + first))
    assert [each.get_by_role("slider", name="Noise").count() for each in (chosen, usual)] == [1, 0]
    for frame in chosen, usual:
        expect(frame.get_by_test_id("board")).to_have_attribute("data-points", "201")
        expect(frame.get_by_test_id("diagram")).to_contain_text("depth 5")
        expect_alone(frame)
    chosen.get_by_label("Max depth").fill("1")
    expect(chosen.get_by_test_id("diagram")).to_contain_text("2 leaves")
    expect(usual.get_by_test_id("diagram")).to_contain_text("depth 5")
    page.set_viewport_size({"width": 390, "height": 844})
    chosen.wait_for_function(f"innerWidth === 390 && !({OUT_OF_SIGHT})()")
    chosen.frame_element().evaluate("(frame) => Object.assign(frame, { height: 400 }).style.maxWidth = ''")
    chosen.wait_for_function(f"innerHeight === 400 && !({OUT_OF_SIGHT})()")
    assert chosen.get_by_test_id("board").bounding_box()["height"] > 200


def test_figures_neither_read_nor_change_the_visitors_work(visit, app, course):
    def stored():
        kept = page.context.storage_state(indexed_db=True)["origins"][0]
        ours = [item for item in kept["localStorage"] if item["name"].startswith("iaa")]
        return ours, kept["indexedDB"], page.evaluate("JSON.stringify(Object.entries(sessionStorage).sort())")

    page = visit()
    page.mouse.click(*board_position(page, 0.5, 0.9))
    page.get_by_label("Algorithm").select_option("svm")
    settle(page)
    page.goto(f"{app}/_stcore/health")
    before = stored()
    assert "Drawing on Moons" in str(before)
    copy = links.token_of_lecture(Lecture("Theirs", (capture.slide_of_page("Playground", DRAWN, "Drawn"),)))
    paths = "/?", f"/?scene={link_token(DRAWN, 'Playground')}&", f"/lectures?copy={copy}&"
    address = course("".join(framed(f"{app}{path}figure=1") for path in paths))
    for _ in range(2):
        for frame, points in zip(frames_of(page, address), (200, 30, 30), strict=True):
            frame.frame_element().scroll_into_view_if_needed()
            board = frame.get_by_test_id("board")
            expect(board).to_have_attribute("data-points", str(points))
            board.click()
            expect(board).to_have_attribute("data-points", str(points + 1))
            frame.get_by_label("Max depth").fill("1")
            settle(frame)
    page.goto(f"{app}/_stcore/health")
    assert stored() == before


def test_a_slides_figure_is_of_the_step_on_show_as_the_lecturer_left_it(visit, app, course):
    steps = Step("First", panels=("board",)), Step("Then", panels=("diagram",), controls=("tree.max_depth",))
    page = visit(f"/lectures?copy={links.token_of_lecture(Lecture('Mine', (Slide('Depth', 'Playground', steps),)))}")
    page.keyboard.press("PageDown")
    page.get_by_label("Max depth").fill("1")
    expect(page.get_by_test_id("diagram")).to_contain_text("2 leaves")
    by_hand = framed(f"{app}/lectures?lecture=1&slide=7&figure=1")
    own, supplied = frames_of(page, course(code_in_share(page) + by_hand))
    expect(own.get_by_test_id("diagram")).to_contain_text("2 leaves")
    assert [own.get_by_role("slider").count(), own.get_by_test_id("board").count()] == [1, 0]
    expect(supplied.locator("h2")).to_have_text(library.lecture_of(library.supplied()["1"]).slides[6].title)
    for frame in own, supplied:
        expect_alone(frame)


def test_a_figure_from_community_cloud_works_in_another_site(visit, app, course, tmp_path):
    with proxy(COMMUNITY_CLOUD, tmp_path, app) as cloud:
        page = visit(f"{cloud}/~/+/svm")
        code = code_in_share(page)
        assert re.search(f'src="{cloud}/lectures\\?copy=.*embed=true', code)
        page.goto(course(code))
        figure = page.frame_locator("iframe").frame_locator("iframe")
        expect(figure.get_by_test_id("board")).to_be_visible()
        settle(page.frames[2])
        expect_alone(page.frames[2])
