"""The server's copy of one class. The lecturer's browser has the original, and gives it to any server that lacks it.

A request that would learn nothing waits for news, so an idle hall costs almost nothing. A phone goes on sending its
answer until the lecturer's browser has stored it. Only the event loop touches a room, so only the lecturer's
requests, which wait for threads, need a lock.
"""

from __future__ import annotations

import asyncio
import secrets
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from iaa_core.cache import CACHE, OWNER
from pages.classroom import limits
from pages.classroom.follow import followed
from pages.classroom.protocol import Answer, Lead, OnShow, OwnText, Past, Plan, Poll
from pages.classroom.round import Round
from pages.live.scheduler import SCHEDULER
from pages.shell.routes import Refusal
from pages.workspace.formats.points import Json

T = TypeVar("T")
FULL = f"This class is full. It has {limits.MOST_PHONES:,} phones."


class Bell:
    """It wakes the requests that are waiting just now."""

    def __init__(self) -> None:
        self._rung: asyncio.Event | None = None

    def ring(self) -> None:
        if self._rung:
            self._rung.set()
        self._rung = None

    async def wait(self) -> None:
        self._rung = self._rung or asyncio.Event()
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.HOLD):
                await self._rung.wait()


@dataclass(eq=False)
class Phone:
    news: int = 0  # the number of the room's news that tells of its last answer, or of its joining
    rate: limits.Rate = field(default_factory=limits.rate_of_a_browser)
    bell: Bell = field(default_factory=Bell)


class Room:
    def __init__(self, secret: str) -> None:
        self.secret, self.epoch = secret, secrets.token_hex(4)
        self.plan: Plan | None = None
        self.led_at, self.rate = time.monotonic(), limits.rate_of_a_browser()
        self._phones: dict[str, Phone] = {}
        self._round: Round | None = None
        self._lecture: tuple[str, OwnText] | None = None  # with its stamp
        self._followed: tuple[OnShow, bytes] | None = None
        self._news = self._heard = 0
        self._edition = 0  # counts the changes that the phones show
        self._bell, self._one_at_a_time = Bell(), asyncio.Lock()
        weakref.finalize(self, CACHE.forget, self.epoch)

    @property
    def _seen(self) -> str:
        return f"{self.epoch}.{self._edition}"

    # The lecturer

    async def lead(self, request: Lead) -> Json:
        self.led_at, heard = time.monotonic(), request.heard if request.epoch == self.epoch else 0
        async with self._one_at_a_time:
            if lacks := self._lacks(request):
                return {"lacks": lacks}
            is_new = request.past is not None or self.plan is None or request.plan.number > self.plan.number
            if is_new:
                await self._follow_plan(request)
        self._acknowledge(heard)
        if not is_new and request.seen == self._seen and heard == self._news:
            await self._bell.wait()
        async with self._one_at_a_time:
            return self._for_lecturer(heard, request.seen)

    def _lacks(self, request: Lead) -> list[str]:
        """All the parts that the request needs, if it lacks any of them."""
        plan, is_stranger = request.plan, request.epoch != self.epoch
        if not is_stranger and self.plan and plan.number <= self.plan.number:
            return []
        stamp = plan.on_show.stamp if plan.on_show else ""
        needed = {
            "past": is_stranger,
            "setting": plan.round is not None and not self._round_of(plan),
            "lecture": bool(stamp) and not (self._lecture and self._lecture[0] == stamp),
        }
        names = [name for name, is_needed in needed.items() if is_needed]
        return names if any(getattr(request, name) is None for name in names) else []

    def _round_of(self, plan: Plan) -> Round | None:
        """The plan's round, if this room has it already."""
        return self._round if self._round and plan.round and self._round.plan.id == plan.round.id else None

    async def _follow_plan(self, request: Lead) -> None:
        plan, before = request.plan, self._shown()
        if self.plan and plan.number < self.plan.number:
            return
        current = self._round_of(plan)
        if (wanted := plan.round) and (setting := request.setting) and not current:
            current = await self._worked_out(lambda: Round(wanted, setting))
        if plan.on_show and request.lecture:
            self._lecture = plan.on_show.stamp, request.lecture
        has_gained = request.past is not None and self._restore(request.past, current)
        if current and wanted and (has_gained or current.plan != wanted or not current.outcome):
            current.plan, current.outcome = wanted, None  # from now on, it takes an answer only if it is open
            if wanted.stage in ("revealed", "closed"):
                current.outcome = await self._worked_out(current.judged)
        self.plan, self._round = plan, current
        self._bell.ring()
        if has_gained or self._shown() != before:
            self._edition += 1
            for phone in self._phones.values():
                phone.bell.ring()

    def _shown(self) -> object:
        """A turn of the page wakes no phone, since a phone asks for the slide only when its student does."""
        return self.plan and (self.plan.round, self.plan.ended, self.plan.on_show is None)

    def _restore(self, past: Past, current: Round | None) -> bool:
        """Whether the round has gained an answer, which another server has taken."""
        for name in past.phones:
            if name not in self._phones and len(self._phones) < limits.MOST_KNOWN:
                self._phones[name] = Phone()
        votes = [{name: answer for name, answer in vote.items() if name in self._phones} for vote in past.votes]
        return current is not None and current.restore(votes)

    def _acknowledge(self, heard: int) -> None:
        before, self._heard = self._heard, max(self._heard, min(heard, self._news))
        for phone in self._phones.values() if self._heard > before else ():
            if before < phone.news <= self._heard:
                phone.bell.ring()

    def _for_lecturer(self, heard: int, seen: str) -> Json:
        names, current = [name for name, phone in self._phones.items() if phone.news > heard], self._round
        reply: Json = {"epoch": self.epoch, "news": self._news, "seen": self._seen, "phones": names}
        reply["number"] = self.plan.number if self.plan else 0
        if current:
            votes = [{name: vote[name] for name in names if name in vote} for vote in current.votes]
            reply |= {"round": current.plan.id, "votes": votes}
        if current and seen != self._seen:
            outcome, is_revealed = current.outcome, current.plan.stage == "revealed"
            reply |= {"screen": current.activity.for_projector, "counted": outcome and outcome.counted}
            reply["outcome"] = outcome.for_projector if outcome and is_revealed else None
        return reply

    async def _worked_out(self, work: Callable[[], T]) -> T:
        """What is cached on the way may come from a lecturer's own table, so it is private."""

        def in_turn() -> T:
            OWNER.set(self.epoch)
            with SCHEDULER.serving():
                return work()

        return await asyncio.to_thread(in_turn)

    # The phones

    async def poll(self, name: str, request: Poll) -> Json:
        phone = self._admitted(name)
        if request.answer and self._round and self._round.take(name, request.ballot, request.answer):
            self._tell_of(phone)
        stored = self._stored_answer(name)
        is_confirmed = request.answer and stored and stored.number >= request.answer.number
        if request.seen == self._seen and not is_confirmed:
            await phone.bell.wait()
        return self._for_phone(name, request.seen)

    def _admitted(self, name: str) -> Phone:
        """A phone joins with its first request."""
        if name not in self._phones:
            if len(self._phones) >= limits.MOST_PHONES:
                raise Refusal(403, FULL)
            self._tell_of(self._phones.setdefault(name, Phone()))
        self._phones[name].rate.spend()
        return self._phones[name]

    def _tell_of(self, phone: Phone) -> None:
        phone.news = self._news = self._news + 1
        self._bell.ring()

    def _stored_answer(self, name: str) -> Answer | None:
        """The phone's answer, once the lecturer's browser has it."""
        return self._round.answer_of(name) if self._round and self._phones[name].news <= self._heard else None

    def _for_phone(self, name: str, seen: str) -> Json:
        current, plan = self._round, self.plan or Plan(0)
        reply: Json = {"seen": self._seen, "stored": self._stored_answer(name), "ballot": current and current.ballot}
        if seen == self._seen:
            return reply
        view: Json = {"ended": plan.ended, "follow": plan.on_show is not None}
        if current and current.plan.stage != "closed":
            view |= {"screen": current.activity.for_phones, "stage": current.plan.stage, "vote": current.plan.vote}
            view |= {"quota": current.plan.quota, "removed": name in current.plan.removed}
            if current.outcome:
                view |= {"outcome": current.outcome.for_phones, "own": current.outcome.for_each.get(name)}
                view["judged"] = current.answer_of(name)
        return reply | {"view": view}

    async def follow(self, name: str) -> bytes:
        """JSON. It may have megabytes, so all the phones that wait for it share the same bytes."""
        self._admitted(name)
        async with self._one_at_a_time:
            if not (on_show := self.plan and self.plan.on_show):
                raise Refusal(409, "Your lecturer is not sharing a slide just now.")
            if not self._followed or self._followed[0] != on_show:
                own = self._lecture[1] if self._lecture and on_show.stamp else None
                self._followed = on_show, await self._worked_out(lambda: msgspec.json.encode(followed(on_show, own)))
            return self._followed[1]
