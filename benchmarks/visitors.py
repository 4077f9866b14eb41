"""Simulated visitors. They open a page over Streamlit's socket, and ask our routes for what a browser would."""

from __future__ import annotations

import asyncio
import json
import random
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection

from benchmarks.connection import Connection
from iaa_core.data.generators import generate
from pages.workspace.formats.points import Json, points_json

_REST, _BUSY = 0.2, 1.5  # seconds, as in link.js
_SLIDERS = {  # for each algorithm: its slider, and the stops that a visitor moves it between
    "tree": ("tree.max_depth", range(15)),
    "svm": ("svm.C", range(6, 33)),
    "forest": ("forest.max_depth", range(3, 16)),
    "network": ("network.units", range(5, 10)),
}


class UsualVisitor:
    """Moves the one slider of the baseline app."""

    page = ""

    def __init__(self, socket: ClientConnection, address: str, number: int, kind: str) -> None:
        self.socket, self.connection = socket, Connection(address)
        self.number, self.kind, self.random = number, kind, random.Random(number)
        self.query = f"seed={number}&algorithm={kind}"
        self.slider_id, self.components = "", dict[str, Json]()
        self.buttons: dict[str, str] = {}  # their ids, by their labels

    async def click(self, label: str) -> None:
        """The latest button whose label starts so."""
        await self.run(
            next(key for text, key in reversed(self.buttons.items()) if text.startswith(label)), trigger_value=True
        )

    async def run(self, widget: str = "", **value: Any) -> None:
        """Run the page, with any value for this widget or else for the slider, and wait for its end."""
        message = BackMsg()
        message.rerun_script.query_string, message.rerun_script.page_name = self.query, self.page
        if value:
            message.rerun_script.widget_states.widgets.add(id=widget or self.slider_id, **value)
        await self.socket.send(message.SerializeToString())
        while not (reply := ForwardMsg.FromString(await self.socket.recv(decode=False))).HasField("script_finished"):
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            self.slider_id = element.slider.id or self.slider_id
            self.buttons[element.button.label] = element.button.id
            if element.HasField("bidi_component"):
                self.components[element.bidi_component.component_name] = json.loads(element.bidi_component.json)

    async def arrive(self) -> None:
        await self.run()

    async def change(self) -> None:
        """Returns once the visitor sees a boundary for the change."""
        await self.run(double_array_value={"data": [self.random.randint(1, 15)]})

    async def rest(self, until: float) -> None:
        await asyncio.sleep(until - time.monotonic())


class Caller(UsualVisitor):
    """Calls our routes as api.js does."""

    seq = settings = 0

    async def post(self, route: str, payload: Json | bytes, **header: Any) -> Json:
        self.seq += 1
        header |= {"secret": self.components["iaa-greeter"]["secret"], "seq": self.seq, "settings": self.settings}
        reply = await self.connection.post(route, payload, **header)
        self.settings = (reply["page"]["settings"] or {"number": self.settings})["number"]
        return reply


class _LiveVisitor(Caller):
    """Between changes, it asks for the rest of its frame, and then for frames ahead."""

    slider = ""
    reply: Json
    lacks = ""
    finished = 0  # the changes whose scores came before the next change

    async def ask(self, **request: Any) -> None:
        self.reply = await self.post("frame", self._known() | request, about="playground", urgent=_is_urgent(request))

    def _known(self) -> Json:
        return {"revision": self.reply["revision"], "digest": self.reply.get("digest", "")}

    async def see(self, **change: Any) -> None:
        await self.ask(**change, need=True)
        while "frame" not in self.reply:
            await self.ask(need=True)
        self.lacks = self.reply["frame"]["lacks"]

    async def rest(self, until: float) -> None:
        while self.lacks == "model" and time.monotonic() < until:
            await self.see()
        await asyncio.sleep(_REST)
        while self.lacks and time.monotonic() < until:
            await self.ask(need=True, has=self.lacks)
            self.lacks = self.reply["frame"]["lacks"] if "frame" in self.reply else self.lacks
            if self.reply.get("busy"):
                await super().rest(min(until, time.monotonic() + _BUSY))
        self.finished += not self.lacks
        texts: list[str] = next(
            (control["texts"] for control in self.reply["controls"] if control["key"] == self.slider), []
        )
        stops = list(range(len(texts)))
        while stops and time.monotonic() < until - _REST:
            await self.ask(ahead={"key": self.slider, "stops": stops})
            if not (done := self.reply.get("ahead", {}).get("done")):
                break
            stops = stops[len(done) :]
        await super().rest(until)


def _is_urgent(request: Json) -> bool:
    return "ahead" not in request and request.get("has") != "scores"


class OurVisitor(_LiveVisitor):
    """Has 300 points of its own, and nudges one with every change, so no fit is ever cached."""

    async def arrive(self) -> None:
        await self.run()
        self.reply = await self.post("frame", {"need": True}, about="playground")

    async def change(self) -> None:
        points = generate("moons", 300, 0.4, self.number)
        points.xy[0, 0] = self.random.uniform(-4, 4)
        self.slider, stops = _SLIDERS[self.kind]
        changes = {"algorithm": self.kind, self.slider: self.random.choice(stops)}
        await self.see(set=changes, edits={self.reply["drawing"]: points_json(points)})
        if self.reply["frame"]["count"] != 300 or self.reply["frame"]["hint"]:
            raise RuntimeError("The reply holds no model of this visitor's points.")


class Follower(_LiveVisitor):
    """Follows the first lecture through slides that have a slider, and moves it to any stop.

    Unlike a browser, it holds no frame beforehand, so it waits for the server at every move and every turn.
    """

    page, slides, seconds_on_a_slide = "lectures", list[int](), 15.0
    slide = -1
    player: Json

    async def arrive(self) -> None:
        self.query = "lecture=1&slide=1"
        await self.run()
        self.player = self.components["iaa-player"]

    async def ask(self, **request: Any) -> None:
        place = {"slide": self.slide, "step": 0}
        asked = {"edition": self.player["edition"], "about": place}
        asked |= (
            {"request": self._known() | request} if request else {"place": place, "jump": self.player["jump"]["id"]}
        )
        self.reply = (await self.post("slide", asked, about="deck", urgent=_is_urgent(request)))["reply"]

    async def change(self) -> None:
        slide = self.slides[int(time.monotonic() / self.seconds_on_a_slide) % len(self.slides)]
        if slide != self.slide:
            self.slide = slide
            await self.ask()
            if "frame" not in self.reply:
                await self.see()
            self.lacks, self.slider = self.reply["frame"]["lacks"], ""
            return
        shown = self.reply["options"]["slide"]["controls"]
        slider = next(c for c in self.reply["controls"] if c["kind"] == "slider" and c["key"] in (shown or [c["key"]]))
        self.slider = slider["key"] if slider["ahead"] else ""
        await self.see(set={slider["key"]: self.random.randrange(len(slider["texts"]))})
