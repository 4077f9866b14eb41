"""Simulated phones. Each fetches the page's files, and then does what pages/classroom/web/phone.js does."""

from __future__ import annotations

import asyncio
import random
import secrets
import threading
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future
from typing import Any, TypeAlias, TypeVar

from benchmarks.connection import Connection
from pages.workspace.formats.points import Json

T = TypeVar("T")
Answering: TypeAlias = Callable[[Json, random.Random], Any]
"""A student's answer, from what their phone shows."""
Times: TypeAlias = list[tuple[float, float]]
"""When each phone began something, and when it had done it."""

_REST = 0.15  # seconds, as in line.js


class Phone:
    def __init__(self, address: str, code: str, number: int) -> None:
        self._connection, self._code, self._secret = Connection(address), code, secrets.token_hex(12)
        self.random = random.Random(number)
        self.view: Json = {}
        self._request: Json = {}
        self._ballot, self._replied = "", asyncio.Event()
        self._line: asyncio.Task[None] | None = None

    async def join(self, files: Sequence[str]) -> None:
        for path in files:
            await self._connection.get(path)
        await self._hurry()

    async def answer(self, answering: Answering) -> None:
        """Returns once the lecturer has it."""
        self._request |= {"ballot": self._ballot, "answer": [time.time_ns() // 1000, answering(self.view, self.random)]}
        await self._hurry()
        while "answer" in self._request:
            await self._next_reply()

    async def _hurry(self) -> None:
        if self._line:
            self._line.cancel()
            self._connection.close()
        self._line = asyncio.create_task(self._keep_polling())
        await self._next_reply()

    async def _next_reply(self) -> None:
        self._replied.clear()
        await self._replied.wait()

    async def _keep_polling(self) -> None:
        while True:
            reply = await self._connection.post(f"class/poll?code={self._code}", self._request, secret=self._secret)
            self._request["seen"], self._ballot, self.view = (
                reply["seen"],
                reply["ballot"],
                reply.get("view", self.view),
            )
            if reply["stored"] and reply["stored"][0] >= self._request.get("answer", [0])[0]:
                self._request.pop("answer", None)
            self._replied.set()
            await asyncio.sleep(_REST)

    def leave(self) -> None:
        if self._line:
            self._line.cancel()
        self._connection.close()


class Hall:
    """The phones have a thread of their own, so that a browser can be driven meanwhile."""

    def __init__(self, address: str, code: str, size: int) -> None:
        self.phones = [Phone(address, code, number) for number in range(size)]
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def join(self, seconds: float, files: Sequence[str] = ()) -> Future[Times]:
        return self._run(self._each(seconds, lambda phone: phone.join(files)))

    def answer(self, seconds: float, answering: Answering) -> Future[Times]:
        return self._run(self._each(seconds, lambda phone: phone.answer(answering)))

    def keep_answering(self, seconds: float, answering: Answering) -> Future[None]:
        """Until the result is cancelled, every student changes their answer once in so many seconds."""

        async def again_and_again() -> None:
            while True:
                await self._each(seconds, lambda phone: phone.answer(answering))

        return self._run(again_and_again())

    def leave(self) -> None:
        async def all_leave() -> None:
            for phone in self.phones:
                phone.leave()
            await asyncio.sleep(0)

        self._run(all_leave()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _each(self, seconds: float, act: Callable[[Phone], Coroutine[Any, Any, None]]) -> Times:
        """Each phone acts at a random moment within so many seconds."""

        async def timed(phone: Phone) -> tuple[float, float]:
            await asyncio.sleep(phone.random.uniform(0, seconds))
            began = time.time()
            await act(phone)
            return began, time.time()

        async with asyncio.timeout(seconds + 60):
            return await asyncio.gather(*map(timed, self.phones))

    def _run(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)
