"""Making a slide of what is on screen."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from iaa_core.controls import Button, Choice, Handle, Picked, Values
from iaa_core.errors import DataError
from pages.bayes.tables import TABLE
from pages.lab.rows import chosen_tables
from pages.lectures.slides.data import check_size, packed, workspace_of
from pages.lectures.slides.file import fits_in_a_file
from pages.lectures.slides.focus import main_parts
from pages.lectures.slides.lecture import BOARD, LEGEND, Question, Slide, Step
from pages.lectures.slides.views import PLAYGROUND, PRACTICE_PROBLEM, finished_stage
from pages.lessons.class_meaning import with_class_meaning
from pages.lessons.contents import open_tab
from pages.lessons.excerpt import excerpt, used_by_page
from pages.live.stage import MINE, Stage
from pages.practice.figure import has_long_solution
from pages.workspace.excerpt import as_models_see_it
from pages.workspace.formats.settings import PRACTICE_TAB, ROUND
from pages.workspace.scene import DATA_KEYS, DRAWINGS, TABLE_SETTINGS, Scene

_PATIENCE = 3.0  # seconds of long work; what is on screen is in the cache, and takes none


def title_of(page: str, scene: Scene) -> str:
    """A first title for a slide of this page. Raises DataError if what is on show cannot be one."""
    if page == "Practice" and not _shows_a_problem(scene.settings):
        raise DataError("Open a problem first. This tab cannot be a slide.")
    titles = {PLAYGROUND: scene.algorithm.name, "Data": "The data", "Practice": "Try it yourself"}
    return titles.get(page) or re.sub(r"^\d\. ", "", open_tab(page, scene.settings).title)  # without a step's number


def _shows_a_problem(settings: Values) -> bool:
    tab, in_round = settings.get(PRACTICE_TAB), settings.get(ROUND)
    return tab not in ("round", "record", "homework") or (
        tab == "round" and isinstance(in_round, dict) and bool(in_round.get("problems"))
    )


def slide_of_page(page: str, scene: Scene, title: str) -> Slide:
    """It holds only what the page shows. Raises DataError if that is too large."""
    for table in used_by_page(scene, page).workspace.tables.values():
        check_size(table)
    scene = excerpt(scene, page)
    if page == "Data":
        tables = {key: as_models_see_it(table) for key, table in scene.workspace.tables.items()}
        scene = replace(scene, workspace=replace(scene.workspace, tables=tables))
        chosen = {TABLE.key: scene.source if scene.on_table else "points"}
        return new_slide("Figures/The data matrix", scene.with_settings(chosen), title)
    if page == "Practice":
        slide = new_slide(PRACTICE_PROBLEM, scene, title)
        asked = replace(slide.steps[0], panels=("question", "parts"))
        shown = ("solution",) if has_long_solution(scene) else ("question", "solution")
        return replace(slide, steps=(asked, Step(panels=shown)))
    return new_slide(page if page == PLAYGROUND else f"{page}/{open_tab(page, scene.settings).title}", scene, title)


def new_slide(view: str, scene: Scene, title: str) -> Slide:
    """The view as this scene has it, with its main figures and controls."""
    stage = finished_stage(view, scene, _PATIENCE)
    settings, data = _state(view, stage, scene)
    panels, controls = main_parts(view, stage)
    words = with_class_meaning(replace(stage, caption="")).caption
    return Slide(title, view, (Step(words, settings, panels or None, controls, data),))


def with_view(slide: Slide, view: str) -> Slide:
    """The words and the questions stay, and so does the lecturer's own data if the new view can show it."""
    first, *later = slide.steps
    scene = Scene({key: first.settings[key] for key in DATA_KEYS if key in first.settings}, workspace_of(first.data))
    for table in scene.workspace.tables:
        scene = scene.with_source(table)
    fresh = new_slide(view, scene, slide.title).steps[0] if view else Step()
    start = replace(fresh, text=first.text, questions=_for_any_view(first))
    return replace(slide, view=view, steps=(start, *(Step(step.text, questions=_for_any_view(step)) for step in later)))


def _for_any_view(step: Step) -> tuple[Question, ...]:
    """The old view's own question goes with it, and so does a right place on its board."""
    return tuple(replace(question, box=None) for question in step.questions if question.kind != "view")


def with_view_as_it_is(slide: Slide, step: int, scene: Scene, before: Scene | None) -> Slide:
    """Make a step start as `scene` has it. A later step stores only what differs from the scene `before` it."""
    settings, data = _state(slide.view, finished_stage(slide.view, scene, _PATIENCE), scene)
    if before is not None:
        old_settings, old_data = _state(slide.view, finished_stage(slide.view, before, _PATIENCE), before)
        settings, data = _new(settings, old_settings), _new(data, old_data)
    return slide.with_step(step, replace(slide.steps[step], settings=settings, data=data))


def _new(now: Values, before: Values) -> dict[str, Any]:
    return {key: value for key, value in now.items() if key not in before or before[key] != value}


def parts(view: str, scene: Scene) -> tuple[dict[str, str], dict[str, str]]:
    """The panels and the controls that a slide can choose from, each with the words that it shows."""
    stage = finished_stage(view, scene, _PATIENCE)
    controls = {control.key: control.label for control in stage.shown if not isinstance(control, Handle | Picked)}
    return panel_names(stage), controls


def panel_names(stage: Stage) -> dict[str, str]:
    frame = replace(stage, figure_in_frame=True).frame()
    board = {BOARD: "The board", LEGEND: "The board's legend"} if stage.points is not None else {}
    return board | {panel.name: panel.title or panel.name.capitalize() for panel in frame.panels}


def _state(view: str, stage: Stage, scene: Scene) -> tuple[Values, dict[str, str]]:
    """The settings and the data that make this stage, and none of the visitor's other tables and drawings.

    The controls' values are spelt out, so that a later change of defaults cannot alter the slide.
    """
    values = {control.key: stage.values[control.key] for control in stage.controls if not isinstance(control, Button)}
    chosen = [values[control.key] for control in stage.controls if isinstance(control, Choice)]
    if view.startswith("Lab/"):  # only its first step has the controls that name its tables
        tables = chosen_tables(scene)
        values, chosen = values | tables, [*chosen, *tables.values()]
    on_board = view == PLAYGROUND or MINE in chosen or "points" in chosen
    chosen += [scene.source] if on_board else []
    data = {key: packed(table) for key, table in scene.workspace.tables.items() if key in chosen}
    for origin in filter(None, [stage.origin, scene.origin if on_board else None]):
        if drawing := scene.workspace.drawings.get(scene.drawing_key(origin.key)):
            data[origin.key] = packed(drawing)
    unused = (DRAWINGS, *TABLE_SETTINGS, *(() if on_board else DATA_KEYS))
    others = {key: value for key, value in scene.settings.items() if key not in unused and not key.endswith(".tab")}
    return {key: value for key, value in (others | values).items() if fits_in_a_file(value)}, data
