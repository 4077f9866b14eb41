"""What is on show, as one value: the settings, and the workspace from which they pick a table and drawings."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from iaa_core.cache import cached
from iaa_core.catalog import ALGORITHMS, Algorithm
from iaa_core.controls import Choice, Control, Slider, Switch, Values, resolve, steps
from iaa_core.data.builtin import TABLES, load_table
from iaa_core.data.dataset import Dataset
from iaa_core.data.generators import GENERATORS, PRESETS, example, generate
from iaa_core.data.points import Points
from iaa_core.data.projection import axis_options, default_axes, is_drawing, no_classes, project
from iaa_core.errors import DataError
from pages.workspace.drawings import TablePlane, another_key, origin_of
from pages.workspace.table import OwnTable
from pages.workspace.workspace import Workspace

SOURCES = ("blank", *GENERATORS, *PRESETS, *TABLES)
"""The data that everybody has. The key of a table in the workspace is a source too."""
LESSON_DATA = ("trees.grow.table", "trees.prune.table", "bayes.data.table", "evaluate.rows.data", "regression.data")
"""The settings with which lessons choose their own data. While one is unset, its lesson follows `source`."""
REGRESSION_AXES = ("regression.x", "regression.y")
LAB_TABLES = ("lab.rows.table", "lab.rows.test", "lab.rows.new")
"""The Lab's table, its file of test rows, and its file to predict. A change of `source` leaves them as they are."""
LAB_RUNS = "lab.runs"
"""The setting that lists the models tried in the Lab. Each is a list that starts with the model's identity."""
LAB_SEARCHES, LAB_FOUND = "lab.tune.last.", "lab.tune.found."
"""With an algorithm's key, the settings that hold its last search and that search's scores."""
LAB_SHELF = "shelf"
"""The setting that keeps the Lab's settings for the tables that it is not on, by their keys."""
LAB_FIRST = "penguins"
TABLE_SETTINGS = (*LESSON_DATA, *LAB_TABLES)
DRAWINGS = "drawings"
"""The setting that holds the key of the drawing that each origin shows, where it is not the origin's own key."""

SHAPE = (
    Slider("size", "Size", 200, (10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 2000, 3000), ahead=False),
    Slider("noise", "Noise", 0.2, steps(0, 1, 0.05), ahead=False),
    Slider("seed", "Seed", 0, range(31), ahead=False, help="Another seed draws another sample of the same shape."),
)
DATA_KEYS = ("source", *(control.key for control in SHAPE), "x", "y")
ALGORITHM = Choice("algorithm", "Algorithm", "tree", {key: entry.name for key, entry in ALGORITHMS.items()})
FOLDS = Slider("folds", "Folds k", 5, range(2, 11), help="Cross-validation holds out each of k parts in turn.")


@dataclass(frozen=True)
class Origin:
    """Where a board's points come from, before any edit. `key` is explained in workspace/drawings.py."""

    key: str
    points: Points
    notes: tuple[str, ...] = ()
    problem: str = ""  # why the data cannot go on the board


@dataclass(frozen=True, eq=False)
class Scene:
    """`settings` holds only what has been set, by key. It may hold anything, so every reader checks what it takes."""

    settings: Values = field(default_factory=dict)
    workspace: Workspace = field(default_factory=Workspace)

    def with_settings(self, changes: Values) -> Scene:
        return replace(self, settings={**self._for_lab_table(changes.get(LAB_TABLES[0])), **changes})

    @property
    def lab_table(self) -> str:
        """Until the Lab is set to a table, it follows the board's."""
        chosen = self.settings.get(LAB_TABLES[0])
        is_there = chosen in ("points", *TABLES, *self.workspace.tables)
        return str(chosen) if is_there else self.source if self.on_table else LAB_FIRST

    def _for_lab_table(self, table: object) -> Values:
        """Each table has its own split, files and model in the Lab. Those of the one before are put on a shelf."""
        if not isinstance(table, str) or table == self.lab_table:
            return self.settings
        own = {key: value for key, value in self.settings.items() if _belongs_to_lab_table(key)}
        shelf = self.settings.get(LAB_SHELF)
        shelf = {**(shelf if isinstance(shelf, dict) else {}), self.lab_table: own}
        kept = {key: shelf[key] for key in ("points", *TABLES, *self.workspace.tables) if shelf.get(key)}
        back = kept.pop(table, {})
        others = {key: value for key, value in self.settings.items() if key not in own}
        return others | (back if isinstance(back, dict) else {}) | {LAB_SHELF: kept}

    def with_source(self, source: str) -> Scene:
        """Choose the data for the board and for every lesson."""
        settings = {key: value for key, value in self.settings.items() if key not in (*LESSON_DATA, *REGRESSION_AXES)}
        return replace(self, settings=settings | {"source": source})

    def with_table(self, table: OwnTable) -> Scene:
        """Add a table to the workspace, and use it."""
        workspace, key = self.workspace.with_new(table)
        return replace(self, workspace=workspace).with_source(key)

    def with_workspace(self, workspace: Workspace) -> Scene:
        """If the Lab's table is gone, its test file and its model do not pass to the next table."""
        scene = replace(self, workspace=workspace)
        if self.lab_table == scene.lab_table or self.lab_table not in self.workspace.tables:
            return scene
        settings = {key: value for key, value in self.settings.items() if not _belongs_to_lab_table(key)}
        settings.pop(LAB_TABLES[0], None)
        return replace(scene, settings=settings)

    def with_changed_table(self, key: str, table: OwnTable) -> Scene:
        return replace(self, workspace=self.workspace.with_changed_table(key, table))

    def with_changed_copy(self, copy: OwnTable, changed: OwnTable) -> Scene:
        """Use a changed copy of the data on the board. A drawing on a built-in table is copied with it."""
        if not (self.on_table and self.origin.key in self.drawings_shown):
            return self.with_table(changed)
        scene = self.with_table(copy)
        key, name = another_key(scene.origin.key), scene.own_tables[scene.source]
        scene = scene.with_drawing(key, self.points).showing(scene.origin.key, key)
        return scene.with_changed_table(scene.source, replace(changed, name=name))

    def with_drawing(self, key: str, points: Points | None) -> Scene:
        """Edit the drawing with this key or, given None, go back to the unedited points."""
        made = self.workspace
        made = made.with_drawing_put_away(key) if points is None else made.with_points(key, points)
        return replace(self, workspace=made)

    def showing(self, origin: str, key: str) -> Scene:
        """Have the boards of this origin show and edit the drawing with this key, which need not exist yet."""
        return self.with_settings({DRAWINGS: {**self._drawing_keys, origin: key}})

    @cached_property
    def _drawing_keys(self) -> dict[str, str]:
        keys = self.settings.get(DRAWINGS)
        return {o: key for o, key in keys.items() if isinstance(key, str)} if isinstance(keys, dict) else {}

    def drawing_key(self, origin: str) -> str:
        return self._drawing_keys.get(origin, origin)

    @property
    def drawings_shown(self) -> dict[str, str]:
        """For each origin whose boards show a drawing, that drawing's key."""
        origins = [*map(origin_of, self.workspace.drawings), *self._drawing_keys]
        return {origin: key for origin in origins if (key := self.drawing_key(origin)) in self.workspace.drawings}

    def edited(self, origin: Origin) -> Points:
        drawing = self.workspace.drawings.get(self.drawing_key(origin.key))
        return drawing.points if drawing else origin.points

    @property
    def points(self) -> Points:
        """The points on the Playground's board."""
        return self.edited(self.origin)

    @cached_property
    def source(self) -> str:
        """One of SOURCES, or the key of a table in the workspace."""
        source = self.settings.get("source")
        return str(source) if source in (*SOURCES, *self.workspace.tables) else "moons"

    @property
    def own_table(self) -> OwnTable | None:
        """The visitor's table that is behind the board, if one is."""
        return self.workspace.tables.get(self.source)

    @property
    def own_tables(self) -> dict[str, str]:
        """The names of the visitor's tables, by key, for a menu."""
        return {key: table.name for key, table in self.workspace.tables.items()}

    @cached_property
    def tables_in_use(self) -> list[str]:
        """The keys of the visitor's tables that the board, a lesson or the Lab is set to."""
        chosen = [self.source, *(self.settings.get(key) for key in TABLE_SETTINGS)]
        return [key for key in self.workspace.tables if key in chosen]

    @property
    def on_table(self) -> bool:
        return self.source in TABLES or self.own_table is not None

    def has_number(self, source: object) -> bool:
        """Whether this is the key of a table whose target is a number."""
        table = self.workspace.tables.get(str(source))
        return table is not None and not table.problem and table.dataset.task == "regression"

    def any_dataset(self, source: str) -> Dataset:
        """A built-in table or the visitor's. Raises DataError if theirs cannot be read just now."""
        return self.workspace.tables[source].dataset if source in self.workspace.tables else load_table(source)

    def dataset(self, source: str) -> Dataset:
        """The same for a page that needs classes. Raises DataError too if the target is a number."""
        dataset = self.any_dataset(source)
        if dataset.task == "regression":
            raise DataError(no_classes(dataset))
        return dataset

    @property
    def table(self) -> Dataset | None:
        """The table behind the board, if there is one, it can be read, and it has classes."""
        with suppress(DataError):
            return self.dataset(self.source) if self.on_table else None
        return None

    @property
    def data_options(self) -> dict[str, str]:
        """The one list of data that the board and Evaluate offer, by key."""
        return self.told_apart({**GENERATORS, **PRESETS, **TABLES, **self.own_tables})

    def told_apart(self, options: Mapping[str, str]) -> dict[str, str]:
        """The options, with a mark on each table of the visitor's that has the name of another option."""
        own, names = self.own_tables, list(options.values())
        return {
            key: f"{name} (mine)" if key in own and names.count(name) > 1 else name for key, name in options.items()
        }

    @cached_property
    def data_controls(self) -> list[Control]:
        source = Choice("source", "Data", "moons", {"blank": "Blank board", **self.data_options})
        if self.table is None:
            return [source, *(SHAPE if self.source in GENERATORS else ())]
        options, defaults = _axes(self.table)
        defaults = self._axes_drawn_on(options) or defaults
        axes = zip("xy", ("Horizontal axis", "Vertical axis"), defaults, strict=False)
        return [source, *(Choice(key, label, default, {o: o for o in options}) for key, label, default in axes)]

    def _axes_drawn_on(self, options: list[str]) -> tuple[str, ...]:
        """The axes of the latest drawing on the visitor's table, so that the table comes back with its drawing."""
        own = self.own_table
        for plane in map(TablePlane.of_origin, reversed(self.drawings_shown if own else {})):
            if own and plane and {*plane[-2:]} <= {*options} and plane == TablePlane.of(self.source, own, *plane[-2:]):
                return plane.x, plane.y
        return ()

    @cached_property
    def origin(self) -> Origin:
        source, *rest = resolve(self.data_controls, self.settings).values()
        own = self.own_table
        if own and self.table is None:
            return Origin(f"{source}/", Points.empty(), problem=own.problem or no_classes(own.dataset))
        if self.table is None:
            points = _generate(source, *rest) if rest else example(source) if source in PRESETS else Points.empty()
            return Origin("/".join(map(str, [source, *rest])), points)
        key = TablePlane.of(source, own, *rest).origin if own else f"{source}/{'/'.join(rest)}"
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
        """On by default for tables, whose columns come in any units, but not for the table of a drawing."""
        tip = "Rescale each feature to mean 0 and sd 1, using only the training points of each fold."
        return Switch("standardise", "Standardise", self.table is not None and not _is_drawing(self.table), help=tip)


def _belongs_to_lab_table(key: str) -> bool:
    return key.startswith("lab.") and key not in (LAB_TABLES[0], LAB_RUNS, "lab.tab")


_generate = cached(generate)
_project = cached(project)
_is_drawing = cached(is_drawing)


@cached
def _axes(table: Dataset) -> tuple[list[str], tuple[str, ...]]:
    options = axis_options(table)
    return options, default_axes(table) if options else ()
