"""The classes that a model knows, with the names and colours that they have in the whole table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from iaa_core.base import Classifier
from iaa_core.views import palette
from iaa_core.views.markup import Html, chip, shortened


@dataclass(frozen=True)
class Classes:
    """Everything here is looked up by a class's position c in the model's `classes_`, which may lack some labels."""

    labels: list[int]
    names: list[str]

    @classmethod
    def of(cls, model: Classifier, names: Sequence[str]) -> Classes:
        labels = [int(label) for label in model.classes_]
        return cls(labels, [str(names[label]) for label in labels])

    def __len__(self) -> int:
        return len(self.labels)

    def chip(self, c: int) -> Html:
        return chip(self.labels[c], shortened(self.names[c], 24))

    def chips(self) -> list[Html]:
        return [self.chip(c) for c in range(len(self))]

    def colour(self, c: int) -> str:
        return palette.colour(self.labels[c])
