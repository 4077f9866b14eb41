import time
from concurrent.futures import ThreadPoolExecutor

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
