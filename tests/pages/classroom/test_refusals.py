"""Who may lead a class, how much a server takes on, and what it does with a request that makes no sense."""

import json
import time
from types import SimpleNamespace

import pytest

from iaa_core.data.points import Points
from pages.classroom import limits, rooms
from pages.lectures.slides import file
from pages.lectures.slides.lecture import Lecture, Slide
from pages.workspace.formats.points import points_json
from tests.pages.classroom.hall import (
    CHOICE,
    CODE,
    CONTEST,
    NUMBER,
    SECRET,
    Lecturer,
    Server,
    asking,
    in_a_loop,
    name_of,
)

START = {"plan": {"number": 0}, "past": {"phones": [], "votes": []}}
ACTIVITIES = {
    "question": (asking(CHOICE, NUMBER), [1, "0.5"]),
    "points": ({"type": "points", "points": points_json(Points.empty())}, [[0.5, 0.5, 1]]),
    "contest": (CONTEST, [[0, 0], [1, 0.5]]),
}
ODD = (
    "NaN", "-Infinity", "1e300", "-1", "9" * 400, "true", "null", '"x"', '"\\ud800"', "[]", "{}", '{"\\ud800": 1}',
    "[0, 0, 0]", "[" * 900 + "]" * 900,
)  # fmt: skip


def damaged(value):
    """As JSON, with each of its parts in turn replaced by each odd value."""
    yield from ODD
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        marked = value.copy()
        marked[key] = "@"
        yield from (json.dumps(marked).replace('"@"', part) for part in damaged(value[key]))


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


@pytest.fixture
def no_rates(monkeypatch):
    monkeypatch.setattr(limits.Rate, "spend", lambda rate: None)


@in_a_loop
async def test_only_the_lecturers_secret_leads_a_class_even_after_a_restart():
    lecturer, ending = Lecturer(), START | {"plan": {"number": 99, "ended": True}}
    for is_started in False, True:
        for secret in "", CODE, SECRET[:-1], "é":
            assert (await lecturer.server.post("lead", secret, ending)).status == 403
        assert (await lecturer.server.post("poll", "Ana", {})).status == (200 if is_started else 404)
        await lecturer.begin(CONTEST)
    assert not (await lecturer.look("Ana"))["view"]["ended"]


@in_a_loop
async def test_a_code_works_in_any_letter_case():
    server = Server()
    await server.post("lead", SECRET, START, CODE.lower())
    codes = CODE, CODE.title(), CODE[::-1], CODE[:5], "AEIOU1", ""
    assert [(await server.post("poll", "Ana", {}, code)).status for code in codes] == [200, 200, 404, 400, 400, 400]


@in_a_loop
async def test_a_full_server_gives_only_the_place_of_an_ended_or_deserted_class(no_rates, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CLASSES", 2)
    monkeypatch.setattr(rooms, "code_of", lambda secret: secret * 6)
    server = Server()

    async def lead(secret, **plan):
        return await server.post("lead", secret, START | {"plan": {"number": 0} | plan}, secret * 6)

    async def held():
        return "".join([each for each in "BCDF" if (await server.post("poll", "Ana", {}, each * 6)).status == 200])

    *_, refused = [await lead(secret) for secret in "BCD"]
    assert refused == (503, {"refused": "This server has 2 classes, and no room for another just now."})
    await lead("C", number=1, ended=True)
    await lead("D")
    assert await held() == "BD"
    monkeypatch.setattr(limits, "ABSENCE", 0)
    await lead("F")
    server.rooms.sweep(time.monotonic() + limits.LONG_ABSENCE - 60)
    assert await held() == "DF"
    server.rooms.sweep(time.monotonic() + limits.LONG_ABSENCE)
    assert await held() == ""


@in_a_loop
async def test_a_full_class_refuses_only_new_phones():
    lecturer = Lecturer()
    await lecturer.begin(asking(CHOICE))
    await lecturer.answers([[0]] * limits.MOST_PHONES)
    for route in "poll", "follow":
        reply = await lecturer.server.post(route, "Ana", {})
        assert reply == (403, {"refused": "This class is full. It has 1,000 phones."})
    assert (await lecturer.answer("phone 7", [1], 2)).status == 200


@pytest.mark.parametrize(("route", "secret", "payload"), [("poll", "Ana", {}), ("lead", SECRET, START)])
@in_a_loop
async def test_a_browser_that_asks_too_often_waits_and_holds_up_nobody_else(clock, route, secret, payload):
    server = Server()
    await server.post("lead", SECRET, START)
    clock.now += 1
    assert [(await server.post(route, secret, payload)).status for _ in range(52)] == [200] * 50 + [429] * 2
    assert (await server.post("poll", "Rui", {})).status == 200
    clock.now += 1
    assert [(await server.post(route, secret, payload)).status for _ in range(11)] == [200] * 10 + [429]


@in_a_loop
async def test_guessing_secrets_is_slowed_and_holds_up_no_running_class(clock, monkeypatch):
    server = Server()
    await server.post("lead", SECRET, START)
    monkeypatch.setattr(rooms, "code_of", lambda secret: "")
    assert [(await server.post("lead", "a guess", START, "BBBBBB")).status for _ in range(60)][-2:] == [403, 429]
    assert (await server.post("lead", SECRET, START)).status == 200


@pytest.mark.parametrize(("route", "most"), [("poll", 2**12), ("follow", 2**12), ("lead", 6 * 2**20)])
@in_a_loop
async def test_too_large_a_request_is_refused(route, most):
    server, request = Server(), json.dumps(START).encode()
    await server.post("lead", SECRET, START)
    assert (await server.post(route, SECRET, request.ljust(most))).status in (200, 409)
    assert (await server.post(route, SECRET, request.ljust(most + 1))).status == 413


@pytest.mark.parametrize("activity", ACTIVITIES)
@in_a_loop
async def test_a_damaged_answer_is_refused_or_harmless(no_rates, activity):
    (setting, value), lecturer = ACTIVITIES[activity], Lecturer()
    await lecturer.begin(setting)
    refused = []
    for i, request in enumerate(damaged({"seen": "", "ballot": lecturer.ballot, "answer": [1, value]})):
        status, reply = await lecturer.server.post("poll", f"phone {i}", request.encode())
        if status != 200 or "NaN" in request:
            assert status in (400, 422), request
            assert reply["refused"]
            refused.append(name_of(f"phone {i}"))
    await lecturer.change(stage="revealed")
    assert not lecturer.votes[0].keys() & refused


@pytest.mark.parametrize("activity", ACTIVITIES)
@in_a_loop
async def test_a_damaged_request_of_the_lecturer_is_refused_or_harmless(no_rates, monkeypatch, activity):
    monkeypatch.setattr(rooms, "code_of", lambda secret: CODE)
    setting, value = ACTIVITIES[activity]
    whole = {"plan": {"number": 1, "round": {"id": "r", "stage": "open"}}, "setting": setting, "past": START["past"]}
    if activity == "question":
        whole["plan"]["round"] |= {"stage": "revealed", "vote": 0, "quota": 1, "removed": ["b"]}
        whole["plan"]["on_show"] = {"lecture": "mine", "slide": 0, "stamp": "a", "told": ["0a1b2c3d"]}
        whole["past"] = {"phones": ["a"], "votes": [{"a": [1, value]}]}
        whole["lecture"] = {"name": "Mine", "text": file.write(Lecture("Mine", (Slide("One"),)))}
    requests = [*damaged(whole), json.dumps(whole).replace("Which", "\\ud800"), "[" * 100_000]
    for request in requests:
        server = Server()
        await server.post("lead", SECRET, START)
        before = await server.post("poll", "Ana", {})
        status, reply = await server.post("lead", SECRET, request.encode())
        after = await server.post("poll", "Ana", {})
        assert status == 200 or (status in (400, 422) and reply["refused"] and after == before), request
        assert (await server.post("follow", "Ana", {})).status in (200, 409, 422)
