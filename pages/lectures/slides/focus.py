"""Choosing the panels and the controls of a new slide. A tab may name them, and otherwise they are guessed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from iaa_core.controls import Choice, Control, Slider, Text, Toggles
from iaa_core.views.markup import Html
from pages.lectures.slides.lecture import BOARD
from pages.lessons.contents import entries
from pages.lessons.tab import Focus
from pages.live.stage import Stage
from pages.workspace.scene import DATA_KEYS, FOLDS, TABLE_SETTINGS

_MOST_FIGURES, _MOST_CONTROLS = 2, 3  # on a new slide; the editor can add more
_TABS = {f"{page}/{tab.title}": tab for tab, page, _ in entries()}


def main_parts(view: str, stage: Stage) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names of the panels, and the keys of the controls, that the view is about.

    A control that the lecturer has unfolded and changed is likely to be one of them.
    """
    tab = _TABS.get(view)
    focus = tab.focus if tab else Focus()
    wanted = [f"{tab.key}{key}" if tab and key.startswith(".") else key for key in focus.controls]
    if stage.work:  # its panels and its own controls are yet to come
        return focus.panels, (*(key for key in wanted if "*" not in key),)
    contents = {panel.name: panel.content for panel in replace(stage, figure_in_frame=True).frame().panels}
    figures = [*([BOARD] if stage.points is not None else []), *contents]
    panels = focus.panels if set(focus.panels) & set(figures) else tuple(figures[:_MOST_FIGURES])
    explanation = next((contents[name] for name in reversed(panels) if name in contents), Html())
    own = [each for each in stage.shown if each.key not in (*DATA_KEYS, *TABLE_SETTINGS, *stage.data_keys)]
    named = [each for key in wanted for each in _as_mentioned(_matching(key, own), explanation)]
    unfolded = [each for each in own if each.fold and _is_changed(each, stage)]
    sliders = [each for each in unfolded if isinstance(each, Slider)]
    main = [*named, *sliders] if named else [*sliders, *_guessed(own, stage)]
    main += [each for each in unfolded if isinstance(each, Choice | Toggles)]
    return panels, tuple(dict.fromkeys(each.key for each in main))[:_MOST_CONTROLS]


def _matching(key: str, controls: Sequence[Control]) -> list[Control]:
    return [each for each in controls if fnmatchcase(each.key, key)]


def _as_mentioned(controls: Sequence[Control], panel: Html) -> list[Control]:
    """Of a record's many fields, those that explain the answer come first."""
    text = Html(re.sub("<[^>]*>", " ", panel)).unescape()

    def position(control: Control) -> int:
        mention = re.search(rf"(?<!\w){re.escape(control.label)}(?!\w)", text)
        return mention.start() if mention else len(text)

    return sorted(controls, key=position)


def _guessed(controls: Sequence[Control], stage: Stage) -> list[Control]:
    """The first sliders, or else menus and boxes. Any that the lecturer has changed takes the place of another."""
    plain = [each for each in controls if not each.fold and each.label != FOLDS.label]
    main: list[Control] = [each for each in plain if isinstance(each, Slider)]
    main = main or [each for each in plain if isinstance(each, Choice | Text)]
    kept = sorted(main, key=lambda each: not _is_changed(each, stage))[:_MOST_CONTROLS]
    return [each for each in main if each in kept]


def _is_changed(control: Control, stage: Stage) -> bool:
    return bool(stage.values[control.key] != control.default)
