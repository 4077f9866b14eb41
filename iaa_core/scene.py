"""Data, algorithm and settings as one value. Everything that a visitor has made is in their scene."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from iaa_core.cache import cached
from iaa_core.catalog import ALGORITHMS, Algorithm
from iaa_core.controls import Choice, Control, Slider, Switch, Values, resolve, steps
from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.generators import GENERATORS, generate
from iaa_core.data.points import Points
from iaa_core.data.projection import axis_options, default_axes, project
from iaa_core.errors import DataError

BOARD_TABLES = ("iris", "wine", "penguins")
SOURCES = ("blank", *GENERATORS, *TABLES, "upload")
MOST_SKETCHES = 30

SHAPE = (
    Slider("size", "Size", 200, (10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 2000, 3000), ahead=False),
    Slider("noise", "Noise", 0.2, steps(0, 1, 0.05), ahead=False),
    Slider("seed", "Seed", 0, range(31), ahead=False, help="Another seed draws another sample of the same shape."),
)
ALGORITHM = Choice("algorithm", "Algorithm", "tree", {key: entry.name for key, entry in ALGORITHMS.items()})
FOLDS = Slider("folds", "Folds k", 5, range(2, 11), help="Cross-validation holds out each of k parts in turn.")


@dataclass(frozen=True)
class Origin:
    """Where a board's points come from, before any edit. Edits are kept in `Scene.sketches` under `key`."""

    key: str
    points: Points
    notes: tuple[str, ...] = ()
    problem: str = ""  # why the data cannot go on the board


@dataclass(frozen=True, eq=False)
class Scene:
    """`settings` holds only what has been set, by key. It may hold anything, so every reader checks what it takes."""

    settings: Values = field(default_factory=dict)
    upload: Dataset | None = None
    sketches: Mapping[str, Points] = field(default_factory=dict)

    def with_settings(self, changes: Values) -> Scene:
        return replace(self, settings={**self.settings, **changes})

    def with_upload(self, table: Dataset) -> Scene:
        return replace(self.with_settings({"source": "upload"}), upload=table)

    def with_sketch(self, key: str, points: Points | None) -> Scene:
        """Keep edited points or, given None, go back to the unedited ones. The oldest sketches make way."""
        kept = [(name, sketch) for name, sketch in self.sketches.items() if name != key][1 - MOST_SKETCHES :]
        return replace(self, sketches=dict(kept if points is None else [*kept, (key, points)]))

    def edited(self, origin: Origin) -> Points:
        return self.sketches.get(origin.key, origin.points)

    @property
    def points(self) -> Points:
        """The points on the Playground's board."""
        return self.edited(self.origin)

    @cached_property
    def source(self) -> str:
        """One of SOURCES."""
        source = self.settings.get("source")
        return str(source) if source in SOURCES and (source != "upload" or self.upload) else "moons"

    @cached_property
    def table(self) -> Dataset | None:
        """The table behind the board, if there is one."""
        if self.source == "upload":
            return self.upload
        return load_table(self.source) if self.source in TABLES else None

    @cached_property
    def data_controls(self) -> list[Control]:
        tables = {key: title for key, title in TABLES.items() if key in BOARD_TABLES or key == self.source}
        own = {"upload": self.upload.name or "My table"} if self.upload else {}
        source = Choice("source", "Data", "moons", {"blank": "Blank board", **GENERATORS, **tables, **own})
        if self.table is None:
            return [source, *(SHAPE if self.source in GENERATORS else ())]
        options, defaults = _axes(self.table)
        axes = zip("xy", ("Horizontal axis", "Vertical axis"), defaults, strict=False)
        return [source, *(Choice(key, label, default, {o: o for o in options}) for key, label, default in axes)]

    @cached_property
    def origin(self) -> Origin:
        source, *rest = resolve(self.data_controls, self.settings).values()
        if self.table is None:
            points = _generate(source, *rest) if rest else Points.empty()
            return Origin("/".join(map(str, [source, *rest])), points)
        key = (f"upload/{self.table.digest}/" if source == "upload" else f"{source}/") + "/".join(rest)
        try:
            projection = _project(self.table, *(rest or default_axes(self.table)))
        except DataError as error:
            return Origin(key, Points.empty(), problem=str(error))
        return Origin(key, projection.points, tuple(projection.notes))

    @property
    def algorithm(self) -> Algorithm:
        return ALGORITHMS[resolve([ALGORITHM], self.settings)["algorithm"]]

    @property
    def standardise_switch(self) -> Switch:
        """On by default for tables, whose columns come in any units."""
        tip = "Rescale each axis to mean 0 and sd 1, using only the training points of each fold."
        return Switch("standardise", "Standardise", self.table is not None, help=tip)

    def model_values(self, algorithm: Algorithm) -> dict[str, Any]:
        """What `algorithm.build` needs to make the model as the visitor has set it up."""
        return algorithm.values(self.settings) | resolve([self.standardise_switch, FOLDS], self.settings)


_generate = cached(generate)
_project = cached(project)


@cached
def _axes(table: Dataset) -> tuple[list[str], tuple[str, ...]]:
    options = axis_options(table)
    return options, default_axes(table) if options else ()
