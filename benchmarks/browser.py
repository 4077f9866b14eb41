"""What a visitor sees, timed in Chromium: the wait for a new frame, the frame rate of a drag, and a first visit."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.apps import running
from benchmarks.report import Row, faster
from pages.lessons.contents import LESSONS
from pages.workspace.formats.links import link_token
from pages.workspace.scene import Scene
from tests.browser.driving import board_position, launch, settle
from tests.browser.network import slow_line

SLIDERS = {"tree": "Max depth", "svm": "C", "network": "Epoch"}
TRIALS = 20


def measure() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with running(usual=True) as (address, _):
            usual = {key: _usual_wait(browser, address, key) for key in ("tree", "svm")}
        with running(usual=False) as (address, _):
            for key, baseline in usual.items():
                with open_ours(browser, address, key) as page:
                    yield faster(f"Slider to repaint, new frame, {SLIDERS[key]}", slider_wait(page, key), baseline)
            for key, label in SLIDERS.items():
                rate = _frame_rate(browser, address, key)
                yield Row(f"Dragging {label}, 100 ms delay", f"{rate:.0f} frames/s")
            for delay in (0, 150):
                rate = _models_in_a_second(open_ours(browser, address, "tree"), delay)
                yield Row(f"Dragging a point, {delay} ms delay", f"{rate:.0f} models/s")
            for tab in LESSONS["Regression"]:
                token = link_token(Scene({"regression.tab": tab.title, "regression.size": 300}), "Regression")
                rate = _models_in_a_second(_open(browser, f"{address}/regression?scene={token}"), 0)
                yield Row(f"Dragging a point, {tab.title}", f"{rate:.0f} models/s")
            yield from _visits(browser, address)
        browser.close()


def _open(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(path=Path(__file__).with_name("probes.js"))
    slow_line(page)
    page.goto(address)
    return page


def scene_address(address: str, key: str, seed: int = 0) -> str:
    scene = Scene({"algorithm": key, "size": 300, "noise": 0.4, "seed": seed})
    return f"{address}/?scene={link_token(scene, 'Playground')}"


def open_ours(browser: Browser, address: str, key: str) -> Page:
    page = _open(browser, scene_address(address, key))
    settle(page)
    return page


def slider_wait(page: Page, key: str) -> float:
    """Each trial first adds a point, so the browser holds no frame for the stop and the server has drawn none."""
    slider = page.get_by_label(SLIDERS[key], exact=True)
    times = []
    for trial in range(TRIALS + 1):
        page.get_by_label("Folds k").hover()  # frames are now fetched ahead for that slider, not for this one
        page.mouse.click(*board_position(page, 0.3 + 0.01 * trial, 0.6))
        page.wait_for_timeout(1200)
        value = 4 + trial % 10 if key == "tree" else 8 + 2 * (trial % 10)
        times.append(slider.evaluate("(slider, value) => timeOurs(slider, value)", value))
    return float(median(times[1:]))


def _usual_wait(browser: Browser, address: str, key: str) -> float:
    page = _open(browser, f"{address}/?algorithm={key}")
    page.wait_for_selector(".gtitle")
    if key == "tree":
        page.wait_for_selector(".stGraphVizChart g.graph > text")
    times = []
    for trial in range(TRIALS + 1):
        up = trial < 10 or trial == TRIALS
        page.wait_for_timeout(700)
        thumb = page.get_by_role("slider")
        value = int(thumb.input_value()) + (1 if up else -1)
        page.evaluate("(value) => { window.timing = timeUsual(value); }", value)
        thumb.press("ArrowRight" if up else "ArrowLeft")
        times.append(page.evaluate("window.timing"))
    page.close()
    return float(median(times[1:]))


def _frame_rate(browser: Browser, address: str, key: str) -> float:
    page = open_ours(browser, address, key)
    page.evaluate("window.delay = 100")
    slider = page.get_by_label(SLIDERS[key], exact=True)
    slider.hover()
    page.wait_for_timeout(10_000)  # for the frames to arrive
    rate = slider.evaluate("(slider) => frameRate(slider, 4)")
    page.close()
    return float(rate)


def _models_in_a_second(page: Page, delay: int) -> float:
    """The point goes on to new places, so every model is a new fit."""
    settle(page)
    page.get_by_role("button", name="Point", exact=True).click()
    x, y = board_position(page, 0.5, 0.9)
    page.mouse.click(x, y)
    page.get_by_role("button", name="Move").click()
    settle(page)
    page.evaluate(f"window.delay = {delay}")
    page.mouse.move(x, y)
    page.mouse.down()
    rate = page.evaluate("([x, y]) => modelRate(x, y, 5)", [x, y])
    page.close()
    return float(rate)


def _visits(browser: Browser, address: str) -> Iterator[Row]:
    """What the Playground fetches, as Chromium counts it: responses with their headers, and the socket's messages."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    for name in ("A first visit", "A return"):
        page, files, messages = context.new_page(), list[tuple[str, int]](), list[int]()
        _count_bytes(page, files, messages)
        page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")  # no frames ahead
        page.goto(address)
        settle(page)
        page.wait_for_timeout(2000)
        static = [url for url, size in files if size and ("/static/" in url or "/api/web/" in url)]
        megabytes = (sum(size for _, size in files) + sum(messages)) / 1e6
        yield Row(name, f"{megabytes:.3f} MB; {len(static)} static files fetched")
        page.close()
    context.close()


def _count_bytes(page: Page, files: list[tuple[str, int]], messages: list[int]) -> None:
    session, urls = page.context.new_cdp_session(page), dict[str, str]()
    session.on("Network.requestWillBeSent", lambda sent: urls.update({sent["requestId"]: sent["request"]["url"]}))
    session.on("Network.loadingFinished", lambda got: files.append((urls[got["requestId"]], got["encodedDataLength"])))
    session.send("Network.enable")
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: messages.append(len(frame))))
