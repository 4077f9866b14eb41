"""The classes that this server holds, by their codes."""

from __future__ import annotations

import asyncio
import hmac
import time

from pages.classroom import limits
from pages.classroom.codes import code_of
from pages.classroom.room import Room
from pages.shell.routes import Refusal

_NOT_YOURS = 403, "Only the browser that started this class can lead it."


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._new = limits.rate_of_new_classes()

    async def led_with(self, code: str, secret: str) -> Room:
        """The lecturer's class, which is a new one if this server has none with the code."""
        if code not in self._rooms:
            self._new.spend()
            if await asyncio.to_thread(code_of, secret) != code:
                raise Refusal(*_NOT_YOURS)
            if code not in self._rooms:
                self._make_room()
                self._rooms[code] = Room(secret)
        if not hmac.compare_digest((room := self._rooms[code]).secret.encode(), secret.encode()):
            raise Refusal(*_NOT_YOURS)
        room.rate.spend()
        return room

    def joined_with(self, code: str) -> Room:
        if not ((room := self._rooms.get(code)) and room.plan):
            raise Refusal(404, f"There is no class with the code {code}. Check the code on the projector.")
        return room

    def _make_room(self) -> None:
        """A class that is dropped loses nothing. If its lecturer comes back, their browser starts it again."""
        if len(self._rooms) < limits.MOST_CLASSES:
            return
        idle = time.monotonic() - limits.ABSENCE
        spare = [code for code, room in self._rooms.items() if room.led_at < idle or (room.plan and room.plan.ended)]
        if not spare:
            raise Refusal(503, f"This server has {limits.MOST_CLASSES} classes, and no room for another just now.")
        del self._rooms[min(spare, key=lambda code: self._rooms[code].led_at)]

    def sweep(self, now: float) -> None:
        self._rooms = {code: room for code, room in self._rooms.items() if room.led_at > now - limits.LONG_ABSENCE}


ROOMS = Rooms()
