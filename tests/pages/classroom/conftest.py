import pytest

from pages.classroom import limits, routes
from tests.pages.classroom.hall import REACHED


class _ReachedRooms:
    def __getattr__(self, name):
        return getattr(REACHED.get(), name)


@pytest.fixture(autouse=True)
def servers_that_do_not_wait(monkeypatch):
    monkeypatch.setattr(routes, "ROOMS", _ReachedRooms())
    monkeypatch.setattr(limits, "HOLD", 0)
