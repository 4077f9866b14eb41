"""Stored lectures may name figures that have since become part of a lesson's tab."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from iaa_core.controls import Values
from pages.lectures.slides.lecture import Slide, Step


class Merged(NamedTuple):
    """The figure's controls and drawings keep their names, under the tab's key."""

    view: str
    old_key: str
    new_key: str
    settings: Values  # those that make the tab start as the figure did
    panels: Mapping[str, str]  # all of the figure's, each with its name in the tab


MERGED = {
    "Figures/The majority of three": Merged(
        "Neural/One neuron",
        "figures.majority",
        "neural.neuron",
        {"gate": "majority", "box": True, "row": 5},
        {"rows": "rows", "box": "box", "neuron": "diagram", "sums": "scores", "cube": "cut"},
    ),
    "Figures/A record walks down a tree": Merged(
        "Trees/Classify", "figures.walk", "trees.classify", {"steps": True, "own": True}, {"diagram": "diagram"}
    ),
    "Figures/A stiff neck": Merged(
        "Bayes/The theorem", "figures.stiff-neck", "bayes.theorem", {"question": True}, {"diagram": "diagram"}
    ),
    "Figures/The same bell curves": Merged(
        "Bayes/On the board",
        "figures.same-bells",
        "bayes.marginals",
        {"alone": True},
        {"board": "board", "legend": "legend", "bells": "bells"},
    ),
}


def migrated(slide: Slide) -> Slide:
    if (merged := MERGED.get(slide.view)) is None:
        return slide

    def renamed(key: str) -> str:
        return key.replace(merged.old_key, merged.new_key, 1)

    def moved(step: Step) -> Step:
        """A setting of the tab itself meant nothing to the figure, so it is dropped."""
        settings = {renamed(key): value for key, value in step.settings.items() if not key.startswith(merged.new_key)}
        panels = step.panels and tuple(merged.panels.get(name, name) for name in step.panels)
        controls = step.controls and tuple(map(renamed, step.controls))
        data = {renamed(key): packed for key, packed in step.data.items()}
        return replace(step, settings=settings, panels=panels, controls=controls, data=data)

    first, *later = map(moved, slide.steps)
    start = {f"{merged.new_key}.{key}": value for key, value in merged.settings.items()}
    panels = tuple(merged.panels.values()) if first.panels is None else first.panels
    first = replace(first, settings={**start, **first.settings}, panels=panels)
    return replace(slide, view=merged.view, steps=(first, *later))
