"""Thirty visitors on loopback, speaking Streamlit's own protocol. Each has their own points and acts every 2 s."""

from __future__ import annotations

import asyncio
import json
import random
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.apps import running
from benchmarks.report import Row, faster
from iaa_core.data.generators import generate
from pages.live.serialise import points_json

VISITORS, PERIOD = 30, 2.0
BASELINE_SECONDS = 60


class Visitor:
    """Half of them work on a tree and half on a linear SVM."""

    def __init__(self, socket: ClientConnection, number: int) -> None:
        self.socket, self.number, self.random = socket, number, random.Random(number)
        self.algorithm = ("tree", "svm")[number % 2]
        self.elements: dict[str, tuple[Any, str]] = {}  # by kind: the last one seen, and its fragment

    async def run(self, kind: str = "", **value: Any) -> None:
        """Set the widget of this kind, if any, and wait for the end of the run."""
        message = BackMsg()
        message.rerun_script.query_string = f"seed={self.number}&algorithm={self.algorithm}"
        if kind:
            element, message.rerun_script.fragment_id = self.elements[kind]
            message.rerun_script.widget_states.widgets.add(id=element.id, **value)
        await self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            if reply.WhichOneof("type") == "script_finished":
                return
            element = reply.delta.new_element
            if (seen := element.WhichOneof("type")) == "exception":
                raise RuntimeError(element.exception.message)
            if seen == "slider" or (seen == "bidi_component" and "live" in element.bidi_component.id):
                self.elements[seen] = getattr(element, seen), reply.delta.fragment_id

    async def change(self) -> None:
        await self.run("slider", double_array_value={"data": [self.random.randint(1, 15)]})

    async def rest(self, until: float) -> None:
        await asyncio.sleep(until - time.monotonic())


class OurVisitor(Visitor):
    """Also nudges a point with every change, so no fit is ever cached, and asks for frames ahead as a browser does."""

    seq = 0

    @property
    def reply(self) -> Any:
        return json.loads(self.elements["bidi_component"][0].json)

    @property
    def slider(self) -> str:
        return "tree.max_depth" if self.algorithm == "tree" else "svm.C"

    async def ask(self, **request: Any) -> None:
        self.seq += 1
        known = {"client": "bench", "seq": self.seq, "revision": self.reply["revision"], "digest": self.reply["digest"]}
        await self.run("bidi_component", json_value=json.dumps({"request": known | request}))

    async def change(self) -> None:
        points = generate("moons", 300, 0.4, self.number)
        points.xy[0, 0] = self.random.uniform(-4, 4)
        stop = self.random.randrange(15) if self.algorithm == "tree" else self.random.randrange(6, 33)
        edits = {self.reply["drawing"]: points_json(points)}
        await self.ask(set={"algorithm": self.algorithm, self.slider: stop}, edits=edits, need=True)
        if self.reply["frame"]["count"] != 300 or self.reply["frame"]["hint"]:
            raise RuntimeError("The reply holds no model of this visitor's points.")

    async def rest(self, until: float) -> None:
        stops = list(range(16 if self.algorithm == "tree" else 37))
        await asyncio.sleep(0.2)
        while stops and time.monotonic() < until - 0.2:
            await self.ask(ahead={"key": self.slider, "stops": stops})
            if not (done := self.reply["ahead"]["done"]):
                break
            stops = stops[len(done) :]
        await super().rest(until)


async def _visit(address: str, number: int, usual: bool, seconds: float) -> list[float]:
    url = address.replace("http", "ws") + "/_stcore/stream"
    await asyncio.sleep(number * PERIOD / VISITORS)
    async with connect(url, max_size=None, ping_interval=None, open_timeout=120, proxy=None) as socket:
        visitor = (Visitor if usual else OurVisitor)(socket, number)
        await visitor.run()
        times, end = [], time.monotonic() + seconds
        due = time.monotonic() + visitor.random.uniform(0, PERIOD)
        await asyncio.sleep(due - time.monotonic())
        while due < end:
            await visitor.change()
            times.append(1000 * (time.monotonic() - due))
            due = max(due + PERIOD, time.monotonic())  # nobody acts again before their last reply
            await visitor.rest(due)
        return times


async def _crowd(usual: bool, seconds: float) -> tuple[list[float], list[float]]:
    """Every reply's time, and the server's resident megabytes each second. Any error ends the run."""
    with running(usual) as (address, server):
        await _visit(address, 0, usual, 3)  # imports and other first-time work
        visits = asyncio.gather(*(_visit(address, number, usual, seconds) for number in range(VISITORS)))
        memory = []
        async with asyncio.timeout(seconds + 300):
            while not visits.done():
                memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
                await asyncio.sleep(1)
        return [wait for times in visits.result() for wait in times], memory


def measure(minutes: float) -> Iterator[Row]:
    usual, _ = asyncio.run(_crowd(True, BASELINE_SECONDS))
    ours, memory = asyncio.run(_crowd(False, 60 * minutes))
    name = f"{VISITORS} visitors, p95 of {len(ours):,} replies, no errors"
    yield faster(name, float(np.percentile(ours, 95)), float(np.percentile(usual, 95)))
    middle, last = (float(np.mean(fifth)) for fifth in np.array_split(memory, 5)[2::2])
    figures = f"peak {max(memory):.0f} MB; {middle:.0f} MB halfway, {last:.0f} MB at the end"
    yield Row(f"Server memory over {minutes:g} minutes", figures)
