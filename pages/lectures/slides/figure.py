"""A figure for a course page is a slide that has only its view."""

from __future__ import annotations

from dataclasses import replace

from iaa_core.errors import DataError
from pages.lectures.slides.lecture import Slide


def figure_alone(slide: Slide) -> Slide:
    """The first step, without words, questions or notes."""
    if not slide.view:
        raise DataError("This slide has only words, so it cannot be a figure.")
    return Slide(slide.title, slide.view, (replace(slide.steps[0], text="", questions=()),))
