"""The direct line: what travels by our own routes, and what the page says when it cannot."""

import re
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import board_position, open_share, open_tab, settle, slider_position
from tests.browser.network import slow_line
from tests.browser.test_lab_page import run_the_test
from tests.browser.test_playground import expect_points, press


def listening(sent):
    return lambda page: page.on("websocket", lambda line: line.on("framesent", lambda frame: sent.append(frame)))


def drag(page, start, end, steps=12):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    page.mouse.up()
    settle(page)


def runs(sent):
    return [frame for frame in sent if len(frame) > 40]  # the others are heartbeats


@pytest.mark.parametrize(
    ("path", "tab", "label"),
    [
        ("/", "", "Max depth"),
        ("/svm", "C", "C"),
        ("/evaluate", "Learning curve", "Folds k"),
        ("/lab", "2. Train", "Max depth"),
    ],
)
def test_a_slider_runs_no_script(visit, path, tab, label):
    page = visit(path, prepare=listening(sent := []))
    if tab:
        open_tab(page, tab)
    slider = page.get_by_role("slider", name=label, exact=True)
    before, count = page.locator(".iaa-live").inner_text(), len(runs(sent))
    drag(page, slider_position(slider, 0.1), slider_position(slider, 0.8))
    assert page.locator(".iaa-live").inner_text() != before
    assert len(runs(sent)) == count > 0


def test_a_point_and_a_turn_of_the_page_run_no_script(visit):
    page = visit(prepare=listening(sent := []))
    count = len(runs(sent))
    page.mouse.click(*board_position(page, 0.5, 0.9))
    expect_points(page, 201)
    assert len(runs(sent)) == count
    page.get_by_role("link", name="Lectures", exact=True).click()
    expect(page).to_have_url(re.compile("slide=1$"))
    settle(page)
    count = len(runs(sent))
    page.keyboard.press("End")
    settle(page)
    assert len(runs(sent)) == count
    page.go_back()
    expect(page.get_by_test_id("slide")).to_have_attribute("data-slide", "1")
    page.go_back()
    expect_points(page, 201)


def test_several_requests_travel_during_a_drag_and_the_last_one_wins_in_any_order(visit):
    page, held = visit(), []
    page.mouse.click(*board_position(page, 0.2, 0.9))
    press(page, "Move")
    page.route("**/api/frame", lambda route: held.append(route))
    page.mouse.move(*board_position(page, 0.2, 0.9))
    page.mouse.down()
    for count in (1, 2, 3):
        page.mouse.move(*board_position(page, 0.2 + 0.2 * count, 0.9))
        while len(held) < count:
            page.wait_for_timeout(20)
    page.mouse.up()
    for route in held[::-1]:
        route.continue_()
        page.wait_for_timeout(100)
    page.unroute("**/api/frame")
    settle(page)
    open_share(page, "Points and code")
    with page.expect_download() as download:
        page.get_by_role("button", name="Points (CSV)").click()
    assert float(download.value.path().read_text().splitlines()[-1].split(",")[0]) == pytest.approx(3, abs=0.05)


def test_the_page_says_so_if_the_routes_cannot_be_reached(visit):
    page = visit()
    page.route("**/api/frame", lambda route: route.fulfill(content_type="text/html", body="Please log in"))
    page.mouse.click(*board_position(page, 0.5, 0.9))
    expect(page.get_by_test_id("routes-notice")).to_contain_text("cannot reach its server")
    page.unroute("**/api/frame")
    expect_points(page, 201)
    expect(page.get_by_test_id("routes-notice")).to_have_count(0)
    page.route("**/api/**", lambda route: route.fulfill(status=404))
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("cannot reach its server")


def test_a_download_arrives_on_a_slow_line_while_another_visitor_runs_pages(visit):
    page, other = visit("/lab", prepare=slow_line), visit("/trees")
    open_tab(page, "4. Test")
    run_the_test(page)
    open_tab(page, "6. Take it away")
    page.evaluate("window.delay = 700")
    for name, start in (("Jupyter notebook", b"{"), ("Report (HTML)", b"<!doctype")):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
            for tab in 2 * other.get_by_role("tab").all()[:3]:
                tab.click()
        assert download.value.path().read_bytes().startswith(start)


def test_a_workspace_of_more_than_25_megabytes_opens(visit):
    page = visit()
    table = "u,v,c\n" + "".join(f"{i}.123456789,{i % 89}.123456789,{'ab'[i % 2]}\n" for i in range(8_400))
    page.locator("input[type=file]").set_input_files({"name": "t.csv", "mimeType": "", "buffer": table.encode()})
    expect(page.get_by_label("Class column")).to_be_visible()
    settle(page)
    size = page.evaluate(
        """async () => {
          const script = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("/workspace.js"));
          const { keep, load } = await import(script.name);
          const [{ record }] = await load();
          const count = Math.ceil(26 * 2 ** 20 / JSON.stringify(record).length);
          for (let i = 0; i < count; i++) await keep(`upload~${i}`, { ...record, name: `copy ${i}.csv` });
          return count;
        }"""
    )
    page.reload()
    settle(page)
    expect(page.get_by_label("Data", exact=True).get_by_role("option", name="copy ")).to_have_count(size)


def test_scripts_are_compressed_and_kept_and_one_that_was_cut_short_is_sent_whole(visit, app):
    page = visit()
    page.locator(".iaa-term").first.wait_for()
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    for part in "/static/js/index", "/app.js", "/app.css", "/glossary.json":
        address = next(name for name in names if part in name)
        for accepted, used in ("gzip, deflate, br", "br"), ("gzip, deflate", "gzip"):
            headers = page.request.get(address, headers={"Accept-Encoding": accepted}).headers
            assert (headers["content-encoding"], "immutable" in headers["cache-control"]) == (used, True)
    unasked = re.search(
        r"\./(DateTimeInput\.[\w-]+\.js)",
        "".join(page.request.get(name).text() for name in names if "/static/js/index" in name),
    )
    path, server = f"/static/js/{unasked[1]}", urlsplit(app)
    with socket.create_connection((server.hostname, server.port)) as line:
        line.sendall(f"GET {path} HTTP/1.1\r\nHost: {server.netloc}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
    page.wait_for_timeout(300)
    assert (
        page.request.get(app + path).body()
        == page.request.get(app + path, headers={"Accept-Encoding": "identity"}).body()
    )
