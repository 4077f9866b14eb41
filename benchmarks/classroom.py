"""A live class of 300 phones, with the server on one core and the projector in Chromium."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.apps import running
from benchmarks.browser import open_ours, scene_address, slider_wait
from benchmarks.hall import Answering, Hall, Times
from benchmarks.report import Row, slower
from pages.workspace.formats.points import Json
from tests.browser.driving import launch, settle
from tests.browser.teaching import expect_count, press, start_activity, start_class

PHONES, JOINING, ANSWERING = 300, 9.0, 4.5  # seconds within which they begin


def a_number(view: Json, rng: random.Random) -> list[Any]:
    return [f"{rng.random():.2f}" for _ in view["screen"]["parts"]]


def a_line(view: Json, rng: random.Random) -> list[Any]:
    return [[0, rng.random()], [1, rng.random()]]


def some_points(view: Json, rng: random.Random) -> list[Any]:
    return [[round(rng.random(), 3), round(rng.random(), 3), rng.randrange(2)] for _ in range(view["quota"])]


_ACTIVITIES: dict[str, tuple[str, Answering]] = {
    "A question": ("Ask the problem", a_number),
    "Beat the model": ("Play Beat the model", a_line),
    "The room's points": ("Start from an empty board", some_points),
}


def measure() -> Iterator[Row]:
    with sync_playwright() as playwright, running(usual=False, one_core=True) as (address, server):
        yield from _measured(launch(playwright), address, psutil.Process(server.pid))


def _measured(browser: Browser, address: str, server: psutil.Process) -> Iterator[Row]:
    page = open_ours(browser, address, "tree")
    code = start_class(page)
    empty, memory = slider_wait(page, "tree"), [server.memory_info().rss]

    def ended(work: Future[Times]) -> Times:
        while not work.done():
            memory.append(server.memory_info().rss)
            page.wait_for_timeout(100)
        return work.result()

    files, size = _files_of_a_phone(browser, address, code)
    yield Row("A phone's page, with all its files", f"{size / 1000:.0f} kB")
    hall, started = Hall(address, code, PHONES), time.time()
    waits = [end - begin for begin, end in ended(hall.join(JOINING, files))]
    expect_count(page, joined=PHONES + 1)
    figures = f"all in {time.time() - started:.1f} s; p95 of a phone {1000 * np.percentile(waits, 95):.0f} ms"
    yield Row(f"{PHONES} phones join, beginning within {JOINING:g} s", figures)

    for name, (button, answering) in _ACTIVITIES.items():
        _begin(page, hall, button)
        yield _timed_answers(page, name, hall, answering, ended)
        if answering is some_points:
            expect(page.get_by_test_id("board")).to_have_attribute("data-points", str(5 * PHONES))
            settle(page)
        else:
            press(page, "Reveal")
            page.get_by_test_id("class-results").wait_for()
        memory.append(server.memory_info().rss)
        press(page, "Finish")
    yield Row("The server's memory at its peak, above the empty room's", f"{(max(memory) - memory[0]) / 1e6:.0f} MB")

    _begin(page, hall, "Ask the problem")
    page.goto(scene_address(address, "tree", seed=1))  # 300 points again
    settle(page)
    press(page, "Back to the page")
    voting = hall.keep_answering(ANSWERING, a_number)
    yield slower("The lecturer's slider while all change their answers", slider_wait(page, "tree"), empty)
    voting.cancel()
    hall.leave()


def _begin(page: Page, hall: Hall, button: str) -> None:
    while any("screen" in phone.view for phone in hall.phones):
        page.wait_for_timeout(100)
    start_activity(page, button)
    while not all("screen" in phone.view for phone in hall.phones):
        page.wait_for_timeout(100)


def _timed_answers(
    page: Page, name: str, hall: Hall, answering: Answering, ended: Callable[[Future[Times]], Times]
) -> Row:
    """The k-th answer to be sent is taken to have arrived when the projector first showed a count of k."""
    page.evaluate("() => { window.counts = noteCounts(); }")
    sent = np.sort([begin for begin, _ in ended(hall.answer(ANSWERING, answering))])
    counts, times = np.array(page.evaluate("counts")).T
    delays = times[np.searchsorted(counts, np.arange(1, PHONES + 1))] - 1000 * sent
    figures = f"all in {times[counts == PHONES][0] / 1000 - sent[0]:.1f} s; p95 {np.percentile(delays, 95):.0f} ms"
    return Row(f"{name}: from a phone to the projector's count", figures)


def _files_of_a_phone(browser: Browser, address: str, code: str) -> tuple[list[str], int]:
    """What a real browser fetches, and its bytes as they are sent."""
    with closing(browser.new_context()) as context:
        page = context.new_page()
        page.goto(f"{address}/join?code={code}")
        page.get_by_text("You are in the class").wait_for()
        entries = page.evaluate("performance.getEntries().filter((e) => e.transferSize).map((e) => e.toJSON())")
    files = [entry["name"].removeprefix(f"{address}/") for entry in entries if entry["initiatorType"] != "fetch"]
    return files, sum(entry["transferSize"] for entry in entries)
