"""The lecturer's browser owns a class, so no fault of the network or of a server loses an answer."""

import asyncio
import random

import pytest

from pages.classroom import limits
from tests.pages.classroom.hall import CHOICE, SECRET, Lecturer, Server, asking, counts_of, in_a_loop, name_of

SETTING = asking(CHOICE)


class Phone:
    """What web/phone.js does."""

    def __init__(self, secret):
        self.secret, self.seen, self.ballot, self.stored = secret, "", None, None
        self.kept, self.given = (None, None), 0

    def give(self, option):
        self.given += 1
        self.kept = self.ballot, [self.given, [option]]

    def request(self):
        ballot, answer = self.kept
        is_unsent = ballot and ballot == self.ballot and answer[0] > (self.stored or [0])[0]
        return {"seen": self.seen} | ({"ballot": ballot, "answer": answer} if is_unsent else {})

    def receive(self, reply):
        self.stored = reply["stored"] or (self.stored if reply["ballot"] == self.ballot else None)
        self.seen, self.ballot = reply["seen"], reply["ballot"]


class Hall:
    """Two replicas, a lecturer and three phones, on a network that loses, repeats and delays requests."""

    def __init__(self, seed):
        self.random, self.servers = random.Random(seed), [Server(), Server()]
        self.lecturer, self.phones = Lecturer(self.servers[0]), [Phone(name) for name in ("Ana", "Rui", "Eva")]
        self.sent, self.has_faults = [], True
        self.held = {}  # the lecturer's answers, by ballot

    def happens(self, chance):
        return self.has_faults and self.random.random() < chance

    async def exchange(self, route, secret, request):
        self.sent.append((route, secret, request))
        server = self.random.choice(self.servers) if self.happens(0.1) else self.lecturer.server
        status, reply = await server.post(route, secret, request)
        assert status == 200 or (route, status) == ("poll", 404)
        return None if status == 404 or self.happens(0.25) else reply

    async def lead(self):
        lecturer = self.lecturer
        if reply := await self.exchange("lead", SECRET, lecturer.request()):
            lecturer.receive(reply)
            for vote, answers in enumerate(lecturer.votes):
                ballot = f"{lecturer.plan['round']['id']}.{vote}"
                assert all(answers[name][0] >= held[0] for name, held in self.held.get(ballot, {}).items())
                self.held[ballot] = answers
            if reply.get("counted"):
                self.check_counts()

    def check_counts(self):
        votes = self.lecturer.votes[: self.lecturer.plan["round"]["vote"] + 1]
        chosen = [[CHOICE.options[value[0]] for _, value in vote.values()] for vote in votes]
        expected = {option: [vote.count(option) for vote in chosen] for option in CHOICE.options}
        assert counts_of(self.lecturer.counted) == [expected]

    async def poll(self, phone):
        if reply := await self.exchange("poll", phone.secret, phone.request()):
            phone.receive(reply)
            if reply["stored"]:
                assert self.held.get(reply["ballot"], {}).get(name_of(phone.secret), [0])[0] >= reply["stored"][0]

    def go_on(self):
        lecturer, current = self.lecturer, self.lecturer.plan["round"]
        if current["stage"] == "open":
            changes = [{"stage": "revealed"}, {"stage": "closed"}, {"vote": 1}]
            lecturer.decide(round=current | self.random.choice(changes))
        elif not current["vote"] and self.happens(0.5):
            lecturer.decide(round=current | {"stage": "open", "vote": 1})
        elif lecturer.followed == lecturer.plan["number"]:
            lecturer.votes = [{}, {}]
            lecturer.decide(round={"id": f"r{lecturer.plan['number']}", "stage": "open", "vote": 0})

    async def step(self):
        phone, lecturer = self.random.choice(self.phones), self.lecturer
        if self.happens(0.3):
            phone.give(self.random.randrange(3))
        await (self.lead() if self.happens(0.5) else self.poll(phone))
        if self.happens(0.1):
            await self.random.choice(self.servers).post(*self.random.choice(self.sent[-20:]))
        if self.happens(0.05):
            self.go_on()
        if self.happens(0.02):
            lecturer.reload()
        if self.happens(0.02):
            self.random.choice(self.servers).__init__()
        if self.happens(0.05):
            lecturer.server = self.random.choice(self.servers)


@pytest.mark.parametrize("seed", range(30))
@in_a_loop
async def test_no_answer_is_lost_or_counted_twice_whatever_goes_wrong(monkeypatch, seed):
    monkeypatch.setattr(limits.Rate, "spend", lambda rate: None)
    hall = Hall(seed)
    await hall.lecturer.begin(SETTING)
    for _ in range(200):
        await hall.step()
    hall.has_faults = False
    await hall.lecturer.change(stage="open")
    for phone in hall.phones * 2:
        await hall.poll(phone)
    await hall.lecturer.change(stage="revealed")
    hall.check_counts()
    given = {name_of(phone.secret): phone.kept[1] for phone in hall.phones if phone.kept[0] == hall.lecturer.ballot}
    assert given.items() <= hall.lecturer.votes[hall.lecturer.plan["round"]["vote"]].items()


@in_a_loop
async def test_an_answer_is_not_stored_while_the_reply_to_the_reveal_is_lost():
    lecturer = Lecturer()
    await lecturer.begin(SETTING)
    await lecturer.answer("Ana", [1])
    lecturer.decide(round=lecturer.plan["round"] | {"stage": "revealed"})
    await lecturer.server.post("lead", SECRET, lecturer.request())
    assert (await lecturer.look("Ana"))["stored"] is None


@in_a_loop
async def test_a_last_answer_is_confirmed_together_with_its_result(monkeypatch):
    """Otherwise the phone would say for a moment that it came too late."""
    lecturer = Lecturer()
    await lecturer.begin(SETTING)
    seen = (await lecturer.answer("Ana", [1])).json["seen"]
    monkeypatch.setattr(limits, "HOLD", 5)
    waiting = asyncio.create_task(lecturer.server.post("poll", "Ana", {"seen": seen}))
    await lecturer.change(stage="revealed")
    await asyncio.sleep(0.01)
    leading = asyncio.create_task(lecturer.lead())
    reply = (await asyncio.wait_for(waiting, 1)).json
    leading.cancel()
    assert (reply["view"]["judged"], reply["view"]["own"][0]["right"]) == ([1, [1]], True)


@in_a_loop
async def test_a_replica_counts_again_if_another_has_taken_answers():
    lecturer, second = Lecturer(), Server()
    first = lecturer.server
    await lecturer.begin(SETTING)
    lecturer.server = second
    await lecturer.lead()
    await lecturer.answer("Ana", [1])
    lecturer.server = first
    await lecturer.change(stage="revealed")
    seen = (await lecturer.look("Ana"))["seen"]
    for lecturer.server in second, first:
        await lecturer.lead()
        assert counts_of(lecturer.counted)[0]["Gain"] == [1]
    assert (await first.post("poll", "Ana", {"seen": seen})).json["view"]["own"][0]["right"]


@in_a_loop
async def test_a_full_replica_takes_the_phones_that_joined_on_another(monkeypatch):
    monkeypatch.setattr(limits.Rate, "spend", lambda rate: None)
    lecturer = Lecturer()
    first = lecturer.server
    await lecturer.begin(SETTING)
    await lecturer.answers([[0]] * limits.MOST_PHONES)
    lecturer.server = Server()
    await lecturer.lead()
    await lecturer.answer("Ana", [1])
    await lecturer.lead()
    for lecturer.server in first, Server():
        await lecturer.lead()
    await lecturer.change(stage="revealed")
    assert counts_of(lecturer.counted) == [{"Gini": [limits.MOST_PHONES], "Gain": [1], "Error": [0]}]


@in_a_loop
async def test_a_request_waits_until_there_is_news_for_it(monkeypatch):
    lecturer = Lecturer()
    await lecturer.begin(SETTING)
    seen = (await lecturer.look("Ana"))["seen"]
    await lecturer.lead()
    monkeypatch.setattr(limits, "HOLD", 5)
    leading = asyncio.create_task(lecturer.lead())
    assert not (await asyncio.wait([leading], timeout=0.02))[0]
    poll = {"seen": seen, "ballot": lecturer.ballot, "answer": [1, [2]]}
    polling = asyncio.create_task(lecturer.server.post("poll", "Ana", poll))
    assert (await asyncio.wait_for(leading, 1))["votes"][0] == {name_of("Ana"): [1, [2]]}
    assert not polling.done()
    leading = asyncio.create_task(lecturer.lead())
    assert (await asyncio.wait_for(polling, 1)).json["stored"] == [1, [2]]
    leading.cancel()
