import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from pages.live.scheduler import Scheduler


def test_requests_take_turns_and_a_failure_ends_its_turn():
    scheduler, log = Scheduler(turn_seconds=60), []

    def request(number):
        with scheduler.serving():
            log.append(number)
            time.sleep(0.002)  # lets the other threads run
            log.append(number)
            return 1 / number

    with ThreadPoolExecutor(8) as pool:
        answers = [pool.submit(request, number) for number in range(16)]
        with pytest.raises(ZeroDivisionError):
            answers[0].result()
        assert [answer.result(timeout=30) for answer in answers[1:]] == [1 / number for number in range(1, 16)]
    assert log[::2] == log[1::2]
    assert not scheduler.busy


def test_a_long_request_does_not_hold_up_the_next():
    scheduler = Scheduler()

    def request():
        with scheduler.serving():
            return "served"

    with ThreadPoolExecutor(1) as pool, scheduler.serving():
        assert pool.submit(request).result(timeout=30) == "served"


def test_heavy_work_lets_a_light_request_go_first_between_its_steps_but_keeps_its_place_among_its_like():
    scheduler, log = Scheduler(turn_seconds=60), []

    def request(name, delay):
        with scheduler.serving(delay):
            log.append(name)

    with ThreadPoolExecutor(3) as pool, scheduler.serving(100) as turn:
        for count, other in enumerate([("folds", 300), ("heavy", 100), ("light", 0)], 1):
            pool.submit(request, *other)
            while len(scheduler._waiting) < count:
                time.sleep(0.001)
        log.append("step 1")
        assert turn.wait()
        log.append("step 2")
    assert log == ["step 1", "light", "step 2", "heavy", "folds"]


def test_work_that_has_waited_long_enough_goes_before_a_light_request():
    scheduler = Scheduler(turn_seconds=60)
    with scheduler.in_line(time.monotonic() - 1) as old, scheduler.in_line(time.monotonic()) as light:
        assert old.wait()
        assert not light.wait(0.01)
        assert old.wait(0)
    assert not scheduler.busy


def test_a_crowd_of_real_requests_leaves_no_spare_time(monkeypatch):
    scheduler, now = Scheduler(), [0.0]
    monkeypatch.setattr("pages.live.scheduler.time", SimpleNamespace(monotonic=lambda: now[0]))

    def has_spare_time_after(count, seconds_apart):
        for _ in range(count):
            with scheduler.expecting(real=True):
                now[0] += seconds_apart
        with scheduler.spare_time() as granted:
            return granted

    assert has_spare_time_after(100, 1 / 60)  # one visitor's drag
    assert not has_spare_time_after(100, 1 / 150)
    assert has_spare_time_after(1, 0.3)
