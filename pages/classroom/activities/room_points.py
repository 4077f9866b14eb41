"""The room's points. The server only checks them: the lecturer's browser puts them on its board."""

from __future__ import annotations

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from iaa_core.errors import DataError
from iaa_core.stored import checked, damage_refused
from pages.classroom.activities.activity import Outcome, Votes, board_json, thinned
from pages.classroom.limits import MOST_EACH
from pages.classroom.protocol import PointsSetting, Share
from pages.workspace.formats.points import Json, points_from_json

_Added: TypeAlias = Annotated[list[tuple[Share, Share, int]], Meta(max_length=MOST_EACH)]


class RoomPoints:
    def __init__(self, setting: PointsSetting) -> None:
        start = points_from_json(setting.points)
        self._labels = range(len(start.classes))
        self.for_projector: Json = {"type": "points"}
        self.for_phones = self.for_projector | {"board": board_json(thinned(start))}

    def checked(self, value: Any) -> Any:
        with damage_refused():
            added: _Added = checked(value, _Added)
        if any(label not in self._labels for _, _, label in added):
            raise DataError("A point has no valid class.")
        return added

    def outcome(self, votes: Votes) -> Outcome:
        """The result is the drawing."""
        return Outcome(None, {}, {}, {})
