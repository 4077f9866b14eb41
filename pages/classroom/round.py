"""One run of an activity, with its answers. Each phone has one answer in each vote, so none is counted twice."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress

from iaa_core.errors import DataError
from pages.classroom.activities.activity import Activity, Outcome
from pages.classroom.activities.contest import Contest
from pages.classroom.activities.question import Question
from pages.classroom.activities.room_points import RoomPoints
from pages.classroom.protocol import Answer, ContestSetting, QuestionSetting, RoundPlan, Setting


def activity_of(setting: Setting) -> Activity:
    if isinstance(setting, QuestionSetting):
        return Question(setting)
    return Contest(setting) if isinstance(setting, ContestSetting) else RoomPoints(setting)


class Round:
    def __init__(self, plan: RoundPlan, setting: Setting) -> None:
        self.plan, self.activity = plan, activity_of(setting)
        self.votes: tuple[dict[str, Answer], ...] = {}, {}
        self.outcome: Outcome | None = None

    @property
    def ballot(self) -> str:
        return f"{self.plan.id}.{self.plan.vote}"

    def answer_of(self, phone: str) -> Answer | None:
        return self.votes[self.plan.vote].get(phone)

    def take(self, phone: str, ballot: str, answer: Answer) -> bool:
        """Whether it is kept, in place of the phone's last one. Raises DataError if it is no answer to the activity."""
        is_due = ballot == self.ballot and self.plan.stage == "open" and phone not in self.plan.removed
        return is_due and self._keep(self.plan.vote, phone, answer)

    def restore(self, votes: Sequence[Mapping[str, Answer]]) -> bool:
        """Whether any of these answers is new here."""
        has_gained = False
        for vote, answers in enumerate(votes):
            for phone, answer in answers.items():
                with suppress(DataError):
                    has_gained |= self._keep(vote, phone, answer)
        return has_gained

    def _keep(self, vote: int, phone: str, answer: Answer) -> bool:
        if (held := self.votes[vote].get(phone)) and held.number >= answer.number:
            return False
        self.votes[vote][phone] = Answer(answer.number, self.activity.checked(answer.value))
        return True

    def judged(self) -> Outcome:
        votes = self.votes[: self.plan.vote + 1]
        return self.activity.outcome([{phone: answer.value for phone, answer in vote.items()} for vote in votes])
