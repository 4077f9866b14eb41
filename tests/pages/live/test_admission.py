"""Long fits wait for memory, in order, and visitors who ask for the same one share it."""

import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from iaa_core.jobs import finished, part_of
from iaa_core.views.frame import Frame
from pages.live.admission import Admission
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene
from tests.pages.live.browser import UNHURRIED, Browser

MB = 2**20


def asking(admission, name, megabytes, started, steps=3):
    def job():
        started.append(name)
        for step in range(steps):
            yield step / steps
        return name

    return admission.admitted(name, megabytes * MB, job)


def waits(job):
    return math.isnan(next(job))


def test_work_starts_in_order_once_there_is_room_and_light_work_never_waits():
    admission, started = Admission(lambda: 100 * MB), []
    a, b, c, d, light = (asking(admission, *each, started) for each in zip("abcde", (45, 25, 50, 25, 1), strict=True))
    within_a_longer_job = part_of(c, 0.2, 0.4)
    assert list(map(waits, (a, b, within_a_longer_job, d, light))) == [False, False, True, True, False]


def test_small_work_waits_only_for_other_small_work_and_room_is_made_for_all():
    made = []
    admission = Admission(lambda: 100 * MB, made.append)
    jobs = [asking(admission, *each, []) for each in zip("abcd", (90, 90, 20, 20), strict=True)]
    assert (list(map(waits, jobs)), made) == ([False, True, False, True], [90 * MB, 110 * MB])


def test_the_next_in_line_starts_when_another_ends_and_the_first_starts_whatever_its_size():
    admission, started = Admission(lambda: 100 * MB), []
    large, next_one, last = (asking(admission, name, 500, started) for name in "abc")
    assert list(map(waits, (large, next_one, last))) == [False, True, True]
    assert (finished(large), waits(last), waits(next_one), started) == ("a", True, False, ["a", "b"])


def test_slow_work_lets_newer_work_go_first():
    admission = Admission(lambda: 100 * MB)
    first, quick = asking(admission, "a", 90, []), asking(admission, "c", 90, [])
    slow = admission.admitted("b", 90 * MB, lambda: (share for share in [0.5]), delay=600)
    assert list(map(waits, (first, slow, quick))) == [False, True, True]
    assert (finished(first), waits(slow), waits(quick)) == ("a", True, False)


def test_equal_work_is_done_once_and_goes_on_if_its_first_visitor_leaves():
    admission, started = Admission(lambda: 100 * MB), []
    first, second, third = (asking(admission, "a", 90, started) for _ in range(3))
    assert list(map(waits, (first, second, third))) == [False] * 3
    first.close()
    assert (finished(second), finished(third), started) == ("a", "a", ["a"])


def test_work_that_is_dropped_or_that_nobody_asks_for_gives_up_its_room():
    admission, started = Admission(lambda: 100 * MB), []
    dropped, other = asking(admission, "a", 90, started), asking(admission, "b", 90, started)
    assert (waits(dropped), waits(other), dropped.close(), waits(other)) == (False, True, None, False)
    admission, started = Admission(lambda: 100 * MB, silence=-1), []
    silent, other = asking(admission, "a", 90, started), asking(admission, "b", 90, started)
    assert (waits(silent), finished(other), finished(silent), started) == (False, "b", "a", ["a", "b", "a"])


def test_work_that_fails_gives_up_its_room():
    def failing():
        yield 0.0
        raise ZeroDivisionError

    admission = Admission(lambda: 100 * MB)
    with pytest.raises(ZeroDivisionError) as held:  # its traceback still refers to the task
        finished(admission.admitted("a", 90 * MB, failing))
    assert (waits(asking(admission, "b", 90, [])), held.type) == (False, ZeroDivisionError)


def test_many_threads_never_pass_the_room_together():
    admission, under_way, most = Admission(lambda: 100 * MB), set(), []

    def job(number):
        under_way.add(number)
        for _ in range(20):
            most.append(len(under_way))
            yield 0.5
        under_way.discard(number)
        return number

    with ThreadPoolExecutor(6) as pool:
        results = pool.map(lambda n: finished(admission.admitted(n % 5, 40 * MB, lambda: job(n % 5))), range(10))
    assert (list(results), max(most) <= 2) == ([0, 1, 2, 3, 4] * 2, True)


def test_a_visitor_who_waits_is_told_so_and_then_gets_their_result():
    admission = Admission(lambda: 100 * MB)
    next(other := asking(admission, "a", 90, []))

    def job():
        yield 0.25
        yield from part_of(asking(admission, "b", 90, []), 0.25, 1)
        return Sheet(lambda values: Frame(hint="done"))

    browser = Browser(lambda scene: Work("Training", job()).stage(scene, "key"), Scene(), UNHURRIED)
    assert browser.last["progress"]["share"] == 0.25
    assert "Waiting for its turn" in browser.last["progress"]["text"]
    finished(other)
    assert browser.ask(need=True)["frame"]["hint"] == "done"
