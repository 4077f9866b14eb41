"""What a handout has of each slide: its words, its questions, and the steps whose figures are printed.

web/handout.js draws those figures and writes the file.
"""

from __future__ import annotations

from contextlib import suppress
from urllib.parse import urlencode

import segno

from iaa_core.errors import DataError
from pages.lectures.slides import links
from pages.lectures.slides.lecture import Slide
from pages.lectures.slides.playback import Place, Playback, layout_of
from pages.lectures.slides.questions import asked, is_question, without_answers
from pages.lectures.slides.views import PRACTICE_PROBLEM
from pages.lectures.slides.words import words_html
from pages.lessons.questions import Asked, Tap
from pages.workspace.formats.points import Json
from pages.workspace.scene import Scene
from pages.workspace.workspace import OwnLecture

LONGEST_LINK = 850
"""Characters. Its QR code then has 97 squares across, and is 4 cm wide."""
_SQUARE, _SMALLEST_CODE = 0.42, 20  # millimetres. A phone cannot read smaller squares from an office printer
_BORDER = 2  # squares
_PROBLEM_ALONE = ["question"]  # a slide that names no panels would show the solution too


def slide_json(playback: Playback, position: int, answers: bool) -> Json:
    """Each of its parts has the words of some steps, and then the figure of the step that it names."""
    whole = playback.lecture.slides[position]
    slide = whole if answers else without_answers(whole)
    panels = _PROBLEM_ALONE if slide.view == PRACTICE_PROBLEM and not answers else None
    parts: list[Json] = []
    words: list[str] = []
    for step, each in enumerate(slide.steps):
        words.append(str(words_html(each.text, playback.lecture.pictures)))
        if is_question(slide, step) or _is_printed(slide, step):
            questions = [_question_json(part, answers) for part in _asked(playback, Place(position, step))]
            part = {"step": step, "words": "".join(words), "questions": questions, "panels": panels}
            parts.append(part | {"room": is_question(slide, step) and not answers})
            words = []
    return {"title": slide.title, "section": slide.section, "layout": layout_of(whole), "parts": parts}


def _is_printed(slide: Slide, step: int) -> bool:
    """Steps without words only move a figure on. The last of them stands for all, unless a panel would be lost."""
    if step + 1 == len(slide.steps):
        return True
    now, then = slide.panels_at(step), slide.panels_at(step + 1)
    if then is not None and (now is None or not set(now) <= set(then)):
        return True
    spoken = max(at for at in range(step + 1) if at == 0 or slide.steps[at].text)
    return bool(slide.steps[step + 1].text) and not is_question(slide, spoken)


def _asked(playback: Playback, place: Place) -> list[Asked]:
    slide = playback.lecture.slides[place.slide]
    with suppress(DataError):  # there is no question, or the editor says what is wrong with it
        return asked(slide, place.step, playback.scene(place) if slide.view else Scene())
    return []


def _question_json(part: Asked, answers: bool) -> Json:
    """A tap is answered on the figure, so its options and its answer would say nothing."""
    if isinstance(part, Tap):
        return {"label": part.label, "options": [], "answer": ""}
    return {"label": part.label, "options": list(getattr(part, "options", ())), "answer": part.answer * answers}


def link_json(address: str, key: str, item: OwnLecture, position: int) -> Json | None:
    """The link to a live slide and its QR code, or None if no link is short enough. `address` is that of the page."""
    longest = LONGEST_LINK - len(address) - 1
    query = links.query_of(key, item, position, longest) or links.query_of_slide(key, item, position, longest)
    if query is None:
        return None
    link = f"{address}?{urlencode(query)}"
    code = segno.make(link, error="l", micro=False)
    squares, _ = code.symbol_size(border=_BORDER)
    picture = code.png_data_uri(scale=4, border=_BORDER)
    return {"href": link, "code": picture, "millimetres": max(_SMALLEST_CODE, round(_SQUARE * squares))}
