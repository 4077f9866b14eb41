"""A class on loopback, with the server on one core. Each visitor acts every 2 s, or as soon as they have a reply."""

from __future__ import annotations

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import psutil
from websockets.asyncio.client import connect

from benchmarks.apps import running
from benchmarks.report import Row, faster, slower
from benchmarks.visitors import Follower, OurVisitor, UsualVisitor
from iaa_core.controls import Slider
from pages.lectures.slides import library
from pages.lectures.slides.playback import Place, Playback
from pages.lectures.slides.views import VIEWS
from pages.live.protocol import Pace

VISITORS, FOLLOWERS, PERIOD = 30, 300, 2.0
LIGHT, MIXED = ("tree", "svm"), ("tree", "forest", "network")
BASELINE_SECONDS = 60
BETWEEN_ARRIVALS, LECTURES = 0.1, 3


class Visit(NamedTuple):
    waits: list[float]  # milliseconds
    finished: int


async def visit(address: str, number: int, usual: bool, seconds: float, kinds: Sequence[str] = LIGHT) -> Visit:
    url, kind = address.replace("http", "ws") + "/_stcore/stream", kinds[number % len(kinds)]
    await asyncio.sleep(number * (BETWEEN_ARRIVALS if kind == "lecture" else PERIOD / VISITORS))
    async with connect(url, max_size=None, ping_interval=None, open_timeout=120, proxy=None) as socket:
        kind_of_visitor = UsualVisitor if usual else Follower if kind == "lecture" else OurVisitor
        visitor = kind_of_visitor(socket, address, number, kind)
        await visitor.arrive()
        if kind == "lecture":
            await asyncio.sleep((FOLLOWERS - number) * BETWEEN_ARRIVALS)  # until all have arrived
        waits, end = [], time.monotonic() + seconds
        due = time.monotonic() + visitor.random.uniform(0, PERIOD)
        await asyncio.sleep(due - time.monotonic())
        while due < end:
            await visitor.change()
            waits.append(1000 * (time.monotonic() - due))
            due = max(due + PERIOD, time.monotonic())  # nobody acts again before their last reply
            await visitor.rest(due)
        return Visit(waits, getattr(visitor, "finished", 0))


async def _crowd(
    usual: bool, seconds: float, kinds: Sequence[str] = LIGHT, count: int = VISITORS
) -> tuple[dict[str, Visit], list[float]]:
    """The visits of each kind, and the server's resident megabytes each second. Any error ends the run."""
    with running(usual, one_core=True) as (address, server):
        for number, _ in enumerate(MIXED):  # imports and other first-time work
            await visit(address, number, usual, 2, LIGHT if usual else MIXED)
        visits = asyncio.gather(*(visit(address, number, usual, seconds, kinds) for number in range(count)))
        memory = []
        async with asyncio.timeout(seconds + 300):
            while not visits.done():
                memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
                await asyncio.sleep(1)
    by_kind: dict[str, Visit] = defaultdict(lambda: Visit([], 0))
    for number, (waits, finished) in enumerate(visits.result()):
        before = by_kind[kind := kinds[number % len(kinds)]]
        by_kind[kind] = Visit(before.waits + waits, before.finished + finished)
    return by_kind, memory


def _p95(*visits: Visit) -> float:
    return float(np.percentile([wait for each in visits for wait in each.waits], 95))


def _slides_with_a_slider() -> list[int]:
    lecture = library.lecture_of(library.supplied()["1"])
    playback, found = Playback("1", lecture, "", Pace()), []
    for i, slide in enumerate(lecture.slides):
        shown, named = VIEWS[slide.view].stage(playback.scene(Place(i))).shown, slide.controls_at(0)
        if any(isinstance(control, Slider) and (named is None or control.key in named) for control in shown):
            found.append(i)
    return found


def measure(minutes: float) -> Iterator[Row]:
    seconds = 60 * minutes
    usual, _ = asyncio.run(_crowd(True, min(seconds, BASELINE_SECONDS)))
    light, memory = asyncio.run(_crowd(False, seconds))
    yardstick = _p95(*light.values())
    yield faster(f"{VISITORS} visitors on tree and SVM, p95", yardstick, _p95(*usual.values()))
    middle, last = (float(np.mean(fifth)) for fifth in np.array_split(memory, 5)[2::2])
    figures = f"peak {max(memory):.0f} MB; {middle:.0f} MB halfway, {last:.0f} MB at the end"
    yield Row(f"Server memory over {minutes:g} min", figures)

    mixed, _ = asyncio.run(_crowd(False, seconds, MIXED))
    for kind, own in mixed.items():
        yield slower(
            f"{VISITORS} visitors on tree, forest and network: p95 to a boundary, {kind}", _p95(own), yardstick
        )
    shares = ", ".join(f"{kind} {own.finished / len(own.waits):.0%}" for kind, own in mixed.items())
    yield Row("The same run: changes whose scores came before the next change", shares)

    for run in range(1, LECTURES + 1):  # between them, the runs show every such slide
        Follower.slides = _slides_with_a_slider()[run - 1 :: LECTURES]
        Follower.seconds_on_a_slide = max(seconds / len(Follower.slides), 2 * PERIOD)
        followers, memory = asyncio.run(_crowd(False, seconds, ["lecture"], FOLLOWERS))
        name = f"{FOLLOWERS} visitors following a lecture, run {run} (peak {max(memory):.0f} MB), p95"
        yield slower(name, _p95(*followers.values()), yardstick)
