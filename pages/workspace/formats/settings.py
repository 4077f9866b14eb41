"""Checking the settings that come from a link, a file or a browser."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Choice, Control
from iaa_core.errors import DataError
from pages.workspace.board_settings import BOARD_SETTINGS
from pages.workspace.scene import ALGORITHM, FOLDS, LAB_SHELF, SHAPE, SOURCES, Scene
from pages.workspace.workspace import TABLE_KEY

MOST_SETTINGS = 1_000
LARGE_TEXT = "large"
LECTURE_PLACES = "lectures"
PRACTICE_TAB = "practice.tab"
ROUND, HOMEWORK_ON_SHOW = "round", "homework"
PERSONAL = (LARGE_TEXT, LECTURE_PLACES, "welcomed", ROUND, HOMEWORK_ON_SHOW, LAB_SHELF)
"""These settings belong to a visitor or their screen, not to a scene. They are never shared, and outlive a link."""


def storable(settings: Any) -> dict[str, Any]:
    if not isinstance(settings, dict):
        raise DataError("Its settings must be a table of values.")
    try:
        json.dumps(settings, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise DataError("Its settings hold text that is not valid Unicode.") from error
    return settings


def checked_settings(settings: Any, tables: Iterable[str]) -> dict[str, Any]:
    """Refuse values that the Playground's controls do not offer. Lessons check theirs as they read them."""
    if len(storable(settings)) > MOST_SETTINGS:
        raise DataError(f"It has more than {MOST_SETTINGS:,} settings.")
    source = Choice("source", "Data", "", dict.fromkeys([*SOURCES, *tables], ""))
    if str(settings.get("source")).startswith(TABLE_KEY) and not source.allows(settings["source"]):
        raise DataError("It names a table that it does not hold.")
    for control in (source, *_fixed_controls()):
        if control.key in settings and not control.allows(settings[control.key]):
            raise DataError(f"“{control.label}” cannot be {settings[control.key]!r:.40}.")
    return dict(settings)


def _fixed_controls() -> Iterable[Control]:
    yield from (*SHAPE, ALGORITHM, FOLDS, Scene().standardise_switch, *BOARD_SETTINGS)
    for algorithm in ALGORITHMS.values():
        yield from (control.under(algorithm.key) for control in algorithm.controls)
