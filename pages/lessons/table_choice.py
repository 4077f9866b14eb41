"""The control with which a lesson chooses its data."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from iaa_core.controls import Choice, Control, Values
from iaa_core.data.builtin import TABLES
from iaa_core.data.dataset import Dataset
from iaa_core.errors import DataError
from iaa_core.views.frame import Frame
from pages.live.stage import MINE, Sheet
from pages.playground.stage import drawing_hint
from pages.workspace.scene import Scene


@dataclass(frozen=True)
class TableChoice:
    """A menu of `examples`, built-in tables, the visitor's tables and the board's points.

    `key` is one of `scene.LESSON_DATA`. Until it is set, the table in use is chosen, or else the first.
    A lesson that `needs_classes` does not follow a table whose target is a number, and refuses one that is chosen.
    """

    key: str
    built_in: Sequence[str]
    examples: Mapping[str, Dataset] = field(default_factory=dict)
    needs_classes: bool = False

    def control(self, scene: Scene) -> Choice:
        options = {name: table.name for name, table in self.examples.items()}
        options |= {name: TABLES[name] for name in [*self.built_in, scene.source] if name in TABLES}
        options |= {**scene.own_tables, "points": MINE}
        follows = scene.on_table and not (self.needs_classes and scene.has_number(scene.source))
        first = scene.source if follows else next(iter(options))
        return Choice(self.key, "Table", first, scene.told_apart(options))

    def inputs(self, scene: Scene) -> list[Choice]:
        return [self.control(scene)]

    def table(self, scene: Scene) -> Dataset:
        chosen = self.control(scene).value(scene.settings)
        if chosen in self.examples:
            return self.examples[chosen]
        if chosen != "points":
            return scene.dataset(chosen) if self.needs_classes else scene.any_dataset(chosen)
        if hint := drawing_hint(scene.points):
            raise DataError(f"The Playground's board has nothing to learn from yet. {scene.origin.problem or hint}")
        return scene.points.as_dataset()

    def sheet(
        self, frame: Callable[[Dataset, Values], Frame], controls: Callable[[Dataset], Sequence[Control]]
    ) -> Callable[[Scene], Sheet]:
        """The view of a tab that needs nothing but the chosen table."""
        return lambda scene: Sheet(partial(frame, data := self.table(scene)), controls(data))
