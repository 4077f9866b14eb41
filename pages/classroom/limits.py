"""How much a server takes on for its classes. A hall shares one address, so nothing is counted by address."""

from __future__ import annotations

import time

from pages.shell.routes import Refusal

MOST_CLASSES, MOST_PHONES = 30, 1_000  # on one server, and in one class
MOST_KNOWN = 5 * MOST_PHONES
"""Phones that a lecturer may know of. Each server that a class has been on lets phones join until it is full."""
MOST_EACH = 20  # of the room's points
PHONE_BYTES, LECTURER_BYTES = 2**12, 6 * 2**20  # of one request

HOLD = 8.0
"""Seconds for which a request waits for news. A server that is told to stop waits for these requests too."""
ABSENCE, LONG_ABSENCE = 120.0, 3_600.0
"""Seconds without its lecturer after which a class gives way to a new one, and after which it is dropped."""


class Rate:
    """It allows `burst` requests at once, and `each_second` more in every second."""

    def __init__(self, each_second: float, burst: float) -> None:
        self._each_second, self._burst = each_second, burst
        self._left, self._counted = burst, time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left, self._counted = min(self._burst, self._left + self._each_second * (now - self._counted)), now
        if self._left < 1:
            raise Refusal(429, "There are too many requests. Please wait a moment.")
        self._left -= 1


def rate_of_a_browser() -> Rate:
    return Rate(10, 50)


def rate_of_new_classes() -> Rate:
    return Rate(5, 2 * MOST_CLASSES)
