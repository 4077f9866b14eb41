"""Simulated visitors, who speak Streamlit's own protocol and ask for what web/link.js and web/deck.js would."""

from __future__ import annotations

import asyncio
import json
import random
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection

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

    def __init__(self, socket: ClientConnection, number: int, kind: str) -> None:
        self.socket, self.number, self.kind, self.random = socket, number, kind, random.Random(number)
        self.query = f"seed={number}&algorithm={kind}"
        self.elements: dict[str, tuple[Any, str]] = {}  # by kind: the last one seen, and its fragment

    async def run(self, kind: str = "", **value: Any) -> None:
        """Set the widget of this kind, if any, and wait for the end of the run."""
        message = BackMsg()
        message.rerun_script.query_string, message.rerun_script.page_name = self.query, self.page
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
            is_ours = seen == "bidi_component" and element.bidi_component.component_name in ("iaa-live", "iaa-player")
            if seen == "slider" or is_ours:
                self.elements[seen] = getattr(element, seen), reply.delta.fragment_id

    async def arrive(self) -> None:
        await self.run()

    async def change(self) -> None:
        """Returns once the visitor sees a boundary for the change."""
        await self.run("slider", double_array_value={"data": [self.random.randint(1, 15)]})

    async def rest(self, until: float) -> None:
        await asyncio.sleep(until - time.monotonic())


class _LiveVisitor(UsualVisitor):
    """Between changes, it asks for the rest of its frame, and then for frames ahead."""

    seq, slider = 0, ""
    reply: Json
    lacks = ""
    finished = 0  # the changes whose scores came before the next change

    async def send(self, request: Json | None) -> Json:
        self.seq += 1
        state = {"request": {"client": "bench", "seq": self.seq, **(request or {})}}
        await self.run("bidi_component", json_value=json.dumps(state))
        return dict(json.loads(self.elements["bidi_component"][0].json))

    async def ask(self, **request: Any) -> None:
        self.reply = await self.send(self._known() | request)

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


class OurVisitor(_LiveVisitor):
    """Has 300 points of its own, and nudges one with every change, so no fit is ever cached."""

    async def arrive(self) -> None:
        await self.run()
        self.reply = json.loads(self.elements["bidi_component"][0].json)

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
        self.player = json.loads(self.elements["bidi_component"][0].json)

    async def ask(self, **request: Any) -> None:
        place, player = {"slide": self.slide, "step": 0}, self.player
        self.query = f"lecture=1&slide={self.slide + 1}"
        of_view = {"client": "view", "seq": self.seq, **self._known(), **request} if request else None
        known = {"edition": player["edition"], "wording": player["wording"], "jump": player["jump"]["id"]}
        self.reply = (await self.send(known | {"place": place, "about": place, "request": of_view}))["answer"]["reply"]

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
