import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pages.live import scheduler


def test_requests_take_turns_and_a_failure_ends_its_turn(monkeypatch):
    monkeypatch.setattr(scheduler, "TURN_SECONDS", 60)
    road, log = scheduler.Scheduler(), []

    def request(number):
        with road.serving():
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
    assert not road.busy


def test_a_long_request_does_not_hold_up_the_next():
    road = scheduler.Scheduler()

    def request():
        with road.serving():
            return "served"

    with ThreadPoolExecutor(1) as pool, road.serving():
        assert pool.submit(request).result(timeout=30) == "served"
