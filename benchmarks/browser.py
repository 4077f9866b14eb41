"""What a visitor sees, timed in Chromium: the wait for a new frame, and the frame rate of a drag."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.apps import running
from benchmarks.report import Row, faster
from pages.workspace.formats.links import link_token
from pages.workspace.scene import Scene
from tests.browser.driving import board_position, launch, settle
from tests.browser.network import delay_sockets

SLIDERS = {"tree": "Max depth", "svm": "C", "network": "Epoch"}
TRIALS = 20


def measure() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with running(usual=True) as (address, _):
            usual = {key: _usual_wait(browser, address, key) for key in ("tree", "svm")}
        with running(usual=False) as (address, _):
            for key, baseline in usual.items():
                yield faster(f"Slider to repaint, new frame, {SLIDERS[key]}", _wait(browser, address, key), baseline)
            for key, label in SLIDERS.items():
                rate = _frame_rate(browser, address, key)
                yield Row(f"Dragging {label}, 100 ms delay", f"{rate:.0f} frames/s")
        browser.close()


def _open(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(path=Path(__file__).with_name("probes.js"))
    delay_sockets(page)
    page.goto(address)
    return page


def _open_ours(browser: Browser, address: str, key: str) -> Page:
    scene = Scene({"algorithm": key, "size": 300, "noise": 0.4})
    page = _open(browser, f"{address}/?scene={link_token(scene, 'Playground')}")
    settle(page)
    return page


def _wait(browser: Browser, address: str, key: str) -> float:
    """Each trial first adds a point, so the browser holds no frame for the stop and the server has drawn none."""
    page = _open_ours(browser, address, key)
    slider = page.get_by_label(SLIDERS[key], exact=True)
    times = []
    for trial in range(TRIALS + 1):
        page.get_by_label("Folds k").hover()  # frames are now fetched ahead for that slider, not for this one
        page.mouse.click(*board_position(page, 0.3 + 0.01 * trial, 0.6))
        page.wait_for_timeout(1200)
        value = 4 + trial % 10 if key == "tree" else 8 + 2 * (trial % 10)
        times.append(slider.evaluate("(slider, value) => timeOurs(slider, value)", value))
    page.close()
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
    page = _open_ours(browser, address, key)
    page.evaluate("window.socketDelay = 100")
    slider = page.get_by_label(SLIDERS[key], exact=True)
    slider.hover()
    page.wait_for_timeout(10_000)  # for the frames to arrive
    rate = slider.evaluate("(slider) => frameRate(slider, 4)")
    page.close()
    return float(rate)
