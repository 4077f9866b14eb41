"""What the lecturer's browser and the phones send. web/types.js describes the replies.

Every request holds whole values with a number, so it does no harm to repeat one, and the newest always wins.
"""

from __future__ import annotations

from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct

from pages.classroom.limits import MOST_EACH, MOST_KNOWN
from pages.lectures.slides.file import LARGEST_FILE, LONGEST_TITLE, MOST_SLIDES
from pages.workspace.formats.points import Json

Name: TypeAlias = Annotated[str, Meta(pattern=r"^[\w.]{0,40}$")]
Names: TypeAlias = Annotated[list[Name], Meta(max_length=MOST_KNOWN)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
"""Of a picture's width or height, from its bottom left."""
LectureText: TypeAlias = Annotated[str, Meta(max_length=LARGEST_FILE)]
Title: TypeAlias = Annotated[str, Meta(max_length=LONGEST_TITLE)]


class WithText(Struct):
    """A request with free text. JSON can hold a lone surrogate, which no file and no reply can."""

    def __post_init__(self) -> None:
        try:
            msgspec.json.encode(self)
        except UnicodeError:
            raise ValueError("Its text has a broken character.") from None


class Answer(NamedTuple):
    """All that one phone has given in one vote. A later answer has a higher `number`."""

    number: Count
    value: Any


class QuestionSetting(Struct, tag="question"):
    """A lecture of one slide, whose last step asks. The server draws it, so no markup passes to the phones."""

    file: LectureText


class PointsSetting(Struct, tag="points"):
    points: Json  # those that the board starts with


class ContestSetting(Struct, tag="contest"):
    seed: Annotated[list[Annotated[int, Meta(ge=0, lt=2**32)]], Meta(min_length=1, max_length=4)]


Setting: TypeAlias = QuestionSetting | PointsSetting | ContestSetting
"""What an activity is made from. The same setting gives the same activity on any server."""


class RoundPlan(Struct):
    """A round is one run of an activity. When it is closed, only the lecturer gets its counts."""

    id: Name
    stage: Literal["open", "frozen", "revealed", "closed"]
    vote: Literal[0, 1] = 0
    quota: Annotated[int, Meta(ge=1, le=MOST_EACH)] = 1
    removed: Names = []  # the phones whose points are off the board


class OnShow(Struct):
    """The slide that phones can follow. `told` has the digest of each slide that has been answered."""

    lecture: Annotated[str, Meta(max_length=200)]
    slide: Annotated[int, Meta(ge=0, lt=MOST_SLIDES)]
    stamp: Name = ""  # names the text of a lecturer's own lecture
    told: Annotated[list[Name], Meta(max_length=2 * MOST_SLIDES)] = []


class Plan(Struct):
    """All that the lecturer has decided."""

    number: Count
    round: RoundPlan | None = None
    on_show: OnShow | None = None
    ended: bool = False


class Past(Struct):
    """What the lecturer's browser has heard from earlier servers."""

    phones: Names
    votes: Annotated[list[Annotated[dict[Name, Answer], Meta(max_length=MOST_KNOWN)]], Meta(max_length=2)]


class OwnText(Struct):
    name: Title
    text: LectureText


class Lead(WithText):
    """The lecturer's request. It has its last three parts only when the server has said that it lacks them."""

    plan: Plan
    epoch: Name = ""  # of the server's copy of the class, as the last reply gave it
    heard: Count = 0  # how much of that copy's news the browser has stored
    seen: Name = ""
    past: Past | None = None
    setting: Setting | None = None
    lecture: OwnText | None = None


class Poll(Struct):
    """A phone's request. It holds the phone's answer until the lecturer's browser has stored that."""

    seen: Name = ""
    ballot: Name = ""  # the round and the vote that the answer is for
    answer: Answer | None = None
