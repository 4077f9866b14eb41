"""A server with a class's routes, and the requests that browsers make of it."""

import asyncio
import json
from contextvars import ContextVar
from functools import wraps
from typing import NamedTuple

import msgspec
from starlette.routing import Router

from pages.classroom import lecturer, routes
from pages.classroom.codes import code_of, phone_name
from pages.classroom.rooms import Rooms
from pages.lectures.slides import file
from pages.lectures.slides.lecture import Lecture, Question, Slide, Step
from tests.pages.test_routes import run

SECRET = "the lecturer's secret"
CODE = code_of(SECRET)
ROUTER = Router([*routes.routes(""), lecturer.ENDPOINT.route("")])
REACHED = ContextVar("the rooms of the server that a request has reached")

CHOICE = Question(kind="choice", options=("Gini", "Gain", "Error"), right=("Gain",), slips={"Gini": "That is CART's."})
NUMBER = Question(kind="number", value=0.8125, slips={"0.5625": "You took ln."})
CONTEST = {"type": "contest", "seed": [1, 2]}


class Reply(NamedTuple):
    status: int
    json: dict


def in_a_loop(test):
    return wraps(test)(lambda *args, **kwargs: run(test(*args, **kwargs)))


def setting_of(slide):
    return {"type": "question", "file": file.write(Lecture("A question", (slide,)))}


def asking(*questions, text="> Which?"):
    return setting_of(Slide("A slide", steps=(Step(text, questions=questions),)))


def name_of(phone):
    return phone_name(CODE, phone)


def counts_of(counted):
    return [{row["answer"]: row["counts"] for row in part["rows"]} for part in counted["parts"]]


async def posted(path, secret, payload, query=""):
    content = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    body, sent = json.dumps({"secret": secret, "size": len(content)}).encode() + b"\n" + content, []
    chunks = [body]

    async def receive():
        return {"type": "http.request", "body": chunks.pop()}

    async def send(message):
        sent.append(message)

    await ROUTER({"type": "http", "method": "POST", "path": path, "query_string": query, "headers": []}, receive, send)
    return Reply(sent[0]["status"], msgspec.json.decode(sent[1]["body"]))


class Server:
    def __init__(self):
        self.rooms = Rooms()

    async def post(self, route, secret, payload, code=CODE):
        REACHED.set(self.rooms)
        return await posted(f"/api/class/{route}", secret, payload, f"code={code}")


class Lecturer:
    """What web/led-class.js does."""

    def __init__(self, server=None):
        self.server = server or Server()
        self.plan, self.setting, self.lecture = {"number": 0, "round": None}, None, None
        self.phones, self.votes, self.counted = [], [{}, {}], None
        self.reload()

    def reload(self):
        self.known, self.lacks, self.followed = {}, [], -1

    def decide(self, **change):
        self.plan = self.plan | change | {"number": self.plan["number"] + 1}

    def request(self):
        parts = {"past": {"phones": self.phones, "votes": self.votes}, "setting": self.setting, "lecture": self.lecture}
        return json.dumps({"plan": self.plan, **self.known, **{name: parts[name] for name in self.lacks}}).encode()

    def receive(self, reply):
        self.lacks = reply.get("lacks", [])
        if self.lacks:
            return
        self.phones = list(dict.fromkeys(self.phones + reply["phones"]))
        if self.plan["round"] and reply.get("round") == self.plan["round"]["id"]:
            self.votes = [held | new for held, new in zip(self.votes, reply["votes"], strict=True)]
            self.counted = reply.get("counted") or self.counted
        self.known = {"epoch": reply["epoch"], "heard": reply["news"], "seen": reply["seen"]}
        self.followed = reply["number"]

    async def lead(self):
        """One request, and another if the server lacks something."""
        status, reply = await self.server.post("lead", SECRET, self.request())
        assert status == 200, reply
        self.receive(reply)
        return await self.lead() if self.lacks else reply

    async def begin(self, setting):
        self.setting, self.votes, self.counted = setting, [{}, {}], None
        self.decide(round={"id": f"r{self.plan['number']}", "stage": "open", "vote": 0})
        return await self.lead()

    async def change(self, **change):
        self.decide(round=self.plan["round"] | change)
        return await self.lead()

    @property
    def ballot(self):
        return "{id}.{vote}".format(**self.plan["round"])

    async def answer(self, phone, value, number=1):
        """A phone's answer to the present vote."""
        return await self.server.post("poll", phone, {"ballot": self.ballot, "answer": [number, value]})

    async def answers(self, values):
        replies = await asyncio.gather(*(self.answer(f"phone {i}", value) for i, value in enumerate(values)))
        assert {reply.status for reply in replies} <= {200}, replies

    async def look(self, phone):
        """What a phone is sent when it opens the page."""
        return (await self.server.post("poll", phone, {})).json
