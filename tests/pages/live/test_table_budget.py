"""All visitors' tables share one budget, and a visitor who has left gives theirs back."""

import asyncio
import gc
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from iaa_core.cache import ByteCache
from pages.live import allocator, table_budget
from pages.live.table_budget import TableBudget
from pages.shell import server, session
from pages.shell.large_files import tables_of_page
from pages.shell.visitor import Visitor
from pages.workspace import memory, source
from pages.workspace.editing import Edits
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable

MB = 2**20


def csv(seed, rows=30_000):
    """About half a megabyte and more, so it takes a turn."""
    return ("x,y,class\n" + "".join(f"{i}.{seed}1,{i % 977}.2500001,{'ab'[i % 2]}\n" for i in range(rows))).encode()


@pytest.fixture
def room(monkeypatch):
    ledger = memory.Ledger()
    for module in (memory, source):
        monkeypatch.setattr(module, "LEDGER", ledger)
    room = TableBudget(ledger, 100 * MB, 2 * MB)
    ledger.turn = room.turn
    return room


def held():
    return memory.size(memory.LEDGER.held)


def by_another_visitor(action):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(action).result()


def test_a_file_that_many_open_is_held_once_and_only_while_one_has_it(room):
    tables = [OwnTable.of_file("same", csv(1)) for _ in range(3)]
    assert tables[0].source.file is tables[2].source.file
    assert held() == len(csv(1))
    del tables
    assert held() == 0


@pytest.mark.parametrize("length", [0, 1, memory.PIECE, 2 * memory.PIECE + 1])
def test_a_file_rests_compressed_and_comes_back_whole(length):
    content = csv(1, 100_000)[:length]
    file = memory.File(content)
    assert (len(content), file.unpacked()) == (length, content)
    assert sum(map(len, file.pieces)) < 20 + length / 3


def test_a_file_is_refused_until_there_is_room(room):
    first = room.reserve(MB + 1)
    assert room.reserve(MB) is None
    rest = room.reserve(MB - 1)
    assert room.reserve(MB // 2) is None
    assert room.reserve(1_000) is not None
    del rest
    cycle = [first]
    cycle.append(cycle)
    del first, cycle
    assert TableBudget(memory.LEDGER, 100 * MB, 2 * MB).reserve(MB) is not None


def test_cells_go_before_readings_and_come_back_the_same(room):
    idle = OwnTable.of_file("idle", csv(1)).with_edits(Edits({0: {0: "7"}}, deleted=(5,)))
    digest, guesses = by_another_visitor(lambda: (idle.dataset.digest, idle.source.guesses))
    other = OwnTable.of_file("other", csv(2))
    room.table_bytes = held() + other.source.work - 1
    by_another_visitor(lambda: other.dataset)
    assert held() <= room.table_bytes
    assert idle.is_read
    assert idle.source.guesses == guesses
    assert idle.source.derived.value is None

    room.table_bytes = 0
    assert not OwnTable.of_file("third", csv(3)).problem
    assert not idle.is_read
    assert idle.dataset.digest == digest


def test_a_read_borrows_what_it_lacks_from_the_oldest_of_the_cache(room, monkeypatch):
    monkeypatch.setattr(table_budget, "CACHE", cache := ByteCache(10 * MB))
    for name in range(9):
        cache.get(name, lambda: np.zeros(MB, np.uint8))
    with room.turn(room.table_bytes):
        assert cache.find(0) is not None
    with room.turn(room.table_bytes + 6 * MB):
        assert [name for name in range(9) if cache.find(name) is not None] == [0, 7, 8]


@pytest.mark.parametrize(("count", "expected"), [(MB, False), (40 * MB, True)])
def test_free_memory_keeps_going_back_only_while_large_tables_are_held(room, monkeypatch, count, expected):
    returns, rests = [], iter(range(3))

    async def rest(seconds):
        if next(rests, None) is None:
            raise TimeoutError

    monkeypatch.setattr(server, "LEDGER", memory.LEDGER)
    monkeypatch.setattr(allocator, "give_back", lambda: returns.append(1))
    monkeypatch.setattr(asyncio, "sleep", rest)
    memory.LEDGER.add(table := memory.Held({0: count}))
    with pytest.raises(TimeoutError):
        asyncio.run(server.keep_giving_back())
    assert (len(returns), held()) == (3 * expected, table.parts[0])


def test_a_reading_stays_while_a_run_uses_it(room):
    room.table_bytes = 0
    mine = OwnTable.of_file("mine", csv(1))
    assert not mine.problem
    assert not by_another_visitor(lambda: OwnTable.of_file("other", csv(2)).problem)
    assert mine.is_read
    assert mine.source.derived.value is None


def test_reads_go_in_order_and_are_told_their_place(room):
    order, told = [], [threading.Event(), threading.Event()]

    def read(number):
        with room.turn(1, lambda ahead: ahead == number + 1 and told[number].set()):
            order.append(number)

    with ThreadPoolExecutor(2) as threads, room.turn(1):
        for number in range(2):
            threads.submit(read, number)
            assert told[number].wait(30)
        assert not by_another_visitor(lambda: OwnTable.of_file("small", csv(1, 20)).problem)
        assert not OwnTable.of_file("inside the turn", csv(1)).problem
        assert order == []
    assert order == [0, 1]


def test_a_run_that_is_stopped_leaves_the_line(room):
    def stop(ahead):
        raise InterruptedError

    with room.turn(1), pytest.raises(InterruptedError):
        by_another_visitor(room.turn(1, stop).__enter__)
    assert not by_another_visitor(lambda: OwnTable.of_file("next", csv(1)).problem)


def test_only_the_lab_asks_for_the_tables_of_the_lab():
    scene = Scene().with_table(OwnTable.of_file("lab", csv(1, 20)))
    key = scene.source
    scene = scene.with_source("moons").with_settings({"lab.rows.table": key})
    assert (tables_of_page(scene, "Lab"), tables_of_page(scene, "Trees")) == ([key], [])


@pytest.mark.parametrize(
    ("rows", "lacking", "wait"),
    [(30_000, False, server.SHORT_WAIT), (30_000, True, server.LONG_WAIT), (20, False, server.LONG_WAIT)],
)
def test_a_lost_session_ends_early_only_if_the_browser_has_its_large_file(room, rows, lacking, wait):
    visitor = Visitor(Scene().with_table(OwnTable.of_file("mine", csv(1, rows))))
    (change,) = visitor.storage.message(visitor.workspace, [])["changes"]
    report = {"ack": change["seq"], "lacking": change["record"]["parts"][-1:] * lacking}
    visitor.scene = replace(visitor.scene, workspace=visitor.storage.take(report, visitor.workspace))
    seat = session.SEATS[visitor.secret] = session.Seat(visitor)
    server.sweep(1_000)
    visitor.left = 1_000
    server.sweep(1_000 + wait - 1)
    assert session.visitor_with(visitor.secret) is visitor
    assert visitor.workspace.tables[visitor.scene.source].is_read != lacking
    assert server.sweep(1_000 + wait)
    assert (seat.visitor, session.visitor_with(visitor.secret)) == (None, None)
    del visitor
    gc.collect()
    assert held() == 0
