"""Our routes, called as the web server calls them."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.routing import Router

from pages.lectures import player
from pages.lectures.slides import library
from pages.live.table_budget import TABLE_BUDGET
from pages.shell import browser_storage, downloads, live_view, upload
from pages.shell.session import SEATS, Seat
from pages.shell.visitor import Visitor
from pages.workspace.formats.storage import record
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.apps import app_at, mounted, visitor_of, with_share_open
from tests.pages.lectures.test_pictures import illustrated

ENDPOINTS = {each.ENDPOINT.name: each.ENDPOINT for each in (live_view, player, browser_storage, upload, downloads)}
ROUTER = Router([endpoint.route("/class") for endpoint in ENDPOINTS.values()])
TABLE = b"u,v,c\n1,2,a\n2,1,a\n70,80,b\n80,70,b\n"


class Call:
    """`chunks` holds what the server has not read of the body."""

    def __init__(self, route, secret, payload, **header):
        content = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        line = json.dumps({"secret": secret, "size": len(content), **header}).encode()
        self.route, self.chunks, self.body = route, [line + b"\n", content], b""

    async def made(self):
        async def receive():
            return {"type": "http.request", "body": self.chunks.pop(0), "more_body": bool(self.chunks)}

        async def send(message):
            self.status = message.get("status") or self.status
            self.body += message.get("body", b"")

        scope = {"type": "http", "method": "POST", "path": f"/class/api/{self.route}", "headers": []}
        await ROUTER(scope, receive, send)
        return self

    def make(self):
        return run(self.made())

    @property
    def json(self):
        return json.loads(self.body)


def run(work):
    with ThreadPoolExecutor(1) as thread:  # the browser tests leave an event loop running in this one
        return thread.submit(asyncio.run, work).result()


@pytest.fixture
def app():
    return app_at().run()


def frame(app, seq, **request):
    return Call("frame", visitor_of(app).secret, request, about="playground", seq=seq)


@pytest.mark.parametrize("route", ENDPOINTS)
def test_a_stranger_and_too_large_a_payload_are_refused_before_the_payload_is_read(app, route):
    visitor = visitor_of(app)
    for secret in "", visitor.session, visitor.secret[:-1]:
        call = Call(route, secret, {}).make()
        assert (call.status, call.chunks) == (403, [b"{}"])
    call = Call(route, visitor.secret, {}, size=ENDPOINTS[route].most + 1).make()
    assert (call.status, call.chunks) == (413, [b"{}"])


def test_a_body_is_read_no_further_than_its_header_allows(app):
    lying, endless = Call("upload", visitor_of(app).secret, b"1,a\n", size=2), Call("upload", "", b"")
    lying.chunks, endless.chunks = lying.chunks + [b"1,a\n"] * 9, [b"x" * 3000] * 10
    assert [(call.make().status, len(call.chunks)) for call in (lying, endless)] == [(400, 9), (400, 8)]


def test_a_file_without_room_is_never_held(app, monkeypatch):
    monkeypatch.setattr(TABLE_BUDGET, "file_bytes", 0)
    call = Call("upload", visitor_of(app).secret, TABLE * 10_000, about="iaa-uploader", name="a.csv").make()
    assert (call.status, len(call.chunks), visitor_of(app).workspace.tables) == (507, 1, {})


def test_a_secret_reaches_only_its_own_visitors_work(app):
    other = app_at().run()
    Call("upload", visitor_of(app).secret, TABLE, about="iaa-uploader", name="a.csv").make()
    assert [frame(each, 1, need=True).make().json["frame"]["count"] for each in (app, other)] == [4, 200]
    with_share_open(with_share_open(app, "Points and code").run(), "Points and code")
    next(button for button in app.button if button.label == "Points (CSV)").click().run()
    (file,) = mounted(app, "browserStorage")[0]["downloads"]
    theirs, ours = (Call("download", visitor_of(each).secret, {}, about=file["id"]).make() for each in (other, app))
    assert (theirs.status, b"70" in ours.body) == (409, True)
    assert Call("work", visitor_of(other).secret, {"ack": 0, "lacking": []}).make().json["changes"] == []


WORDS = """set edits hover ahead key stops need has stroke moons xy source tree.max_depth tree.click folds news part
name text kept opening place about slide step request reset restore changes unsent address lecture"""
NAMES = st.sampled_from(WORDS.split())
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "1", "moons", "tree.max_depth"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def open_pages():
    return app_at().run(), app_at("Lectures").run()


@given(st.dictionaries(NAMES, VALUES, max_size=3))
def test_any_json_gets_an_answer_or_a_refusal(open_pages, request_):
    board, lecture = map(visitor_of, open_pages)
    calls = [
        Call("frame", board.secret, request_, about="playground"),
        Call("work", board.secret, {"ack": 0, "lacking": [], **request_}),
        Call("slide", lecture.secret, {"edition": lecture.lectures.playback.edition, **request_}),
    ]
    assert {call.make().status for call in calls} <= {200, 400}


@pytest.mark.parametrize("payload", [b"", b"[", b"\xff", b"[" * 100_000, b"[" + b"{}," * 500_000 + b"{}]"], ids=len)
def test_malformed_json_is_refused(app, payload):
    assert Call("frame", visitor_of(app).secret, payload, about="playground").make().status == 400


def test_a_request_that_was_overtaken_changes_nothing(app):
    frame(app, 2, set={"tree.max_depth": 6}).make()
    assert frame(app, 1, set={"tree.max_depth": 0}).make().json == {"overtaken": True}
    assert visitor_of(app).scene.settings == {"tree.max_depth": 7}


def test_of_the_requests_that_wait_only_the_newest_is_worked_out(app):
    async def drag():
        return await asyncio.gather(*(frame(app, i, set={"tree.max_depth": i}, need=True).made() for i in range(1, 6)))

    assert ["frame" in call.json for call in run(drag())] == [True, False, False, False, True]


def test_a_route_waits_for_a_run_of_the_page_so_that_neither_loses_the_others_change(app):
    visitor, began, go_on = visitor_of(app), threading.Event(), threading.Event()

    def page_run():
        visitor.begin_page_run()
        scene = visitor.scene
        began.set()
        go_on.wait(0.3)
        visitor.scene = scene.with_settings({"large": True})

    threading.Thread(target=page_run).start()
    began.wait()
    frame(app, 1, set={"tree.max_depth": 0}).make()
    go_on.set()
    with visitor.between_page_runs():
        assert visitor.scene.settings == {"large": True, "tree.max_depth": 1}


def test_a_lectures_pictures_are_held_once_for_all_visitors_and_not_sent_with_every_edit():
    item, visitors = library.item_of(illustrated()), [Visitor(Scene()) for _ in range(3)]
    kept, on_show = {"settings": "{}", "link": "", "reloaded": False, "version1": ""}, []
    for visitor in visitors:
        seat = SEATS[visitor.secret] = Seat(visitor)
        opening = {"opening": True, "ack": 0, "lacking": [], "news": [[1, "mine~1", record(item)]], "kept": kept}
        Call("work", visitor.secret, opening).make()
        on_show.append(library.lecture_of(visitor.workspace.lectures["mine~1"]))
    assert len({id(each.workspace.lectures["mine~1"].text) for each in visitors}) == 1
    assert len({id(lecture.pictures) for lecture in on_show}) == 1

    def change(**report):
        return Call("work", seat.visitor.secret, {"ack": 0, "lacking": [], **report}).make().json["changes"][0]

    visitor.scene = visitor.scene.with_workspace(visitor.workspace.renamed("mine~1", "Edited"))
    first = change(pictures="")
    assert first["record"]["text"] + first["pictures"]["text"] == change()["record"]["text"] == item.text
    assert "base64" not in json.dumps(change(pictures=first["pictures"]["digest"]))


def test_stored_work_arrives_in_parts_and_a_repeated_part_counts_once():
    visitor = Visitor(Scene())
    seat = SEATS[visitor.secret] = Seat(visitor)
    news = [[i, f"upload~{i}", record(OwnTable.of_file(f"{i}.csv", TABLE + b"%d,1,a\n" % i))] for i in (1, 2)]
    kept = {"settings": '{"source": "upload~2"}', "link": "", "reloaded": False, "version1": ""}
    for more in {"news": news[:1]}, {"news": news[:1]}, {"news": news[1:], "kept": kept}:
        assert not visitor.restored
        Call("work", visitor.secret, {"opening": True, "ack": 0, "lacking": [], **more}).make()
    assert (list(seat.visitor.scene.own_tables.values()), visitor.scene.table.name) == (["1.csv", "2.csv"], "2.csv")
