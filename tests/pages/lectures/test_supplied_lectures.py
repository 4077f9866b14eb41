"""What holds for every lecture in data/lectures/."""

import re

import pytest

from iaa_core.controls import Choice, Slider
from pages.lectures.slides import file, library
from pages.lectures.slides.lecture import BOARD, LEGEND
from pages.lectures.slides.playback import Place, Playback, refusals
from pages.lectures.slides.views import finished_stage
from pages.live.protocol import Pace

LECTURES = {key: library.lecture_of(item) for key, item in library.supplied().items()}
SLIDES = {f"{key}-{i + 1}": (each, i) for key, each in LECTURES.items() for i, s in enumerate(each.slides) if s.view}


@pytest.mark.parametrize(("lecture", "position"), SLIDES.values(), ids=SLIDES)
def test_a_slide_names_only_what_its_view_has(lecture, position):
    slide, playback = lecture.slides[position], Playback("1", lecture, "session", Pace())
    for step in range(len(slide.steps)):
        stage = finished_stage(slide.view, playback.scene(Place(position, step)))
        frame = stage.frame()
        assert (frame.hint, refusals(slide, step, stage)) == ("", [])
        parts = {panel.name for panel in frame.panels} | ({BOARD, LEGEND} if stage.points is not None else set())
        assert set(slide.panels_at(step) or ()) <= parts
        assert set(slide.controls_at(step)) <= {control.key for control in stage.shown}


@pytest.mark.parametrize("lecture", LECTURES.values(), ids=LECTURES)
def test_a_copy_of_a_lecture_is_the_same_lecture(lecture):
    assert file.read(file.write(lecture)) == lecture


@pytest.mark.parametrize("lecture", LECTURES.values(), ids=LECTURES)
def test_every_slide_has_notes_with_a_question_and_a_usual_mistake(lecture):
    for slide in lecture.slides:
        headings = [paragraph.partition(":** ")[0] for paragraph in slide.notes.split("\n\n")]
        assert headings in (["**Move", "**Ask", "**Usual mistake"], ["**Ask", "**Usual mistake"]), slide.title


@pytest.mark.parametrize(("lecture", "position"), SLIDES.values(), ids=SLIDES)
def test_notes_name_only_the_controls_that_their_slide_shows(lecture, position):
    """Notes put a control's label in bold, and one of its options in italics."""
    slide, playback = lecture.slides[position], Playback("1", lecture, "session", Pace())
    shown = [
        control
        for step in range(len(slide.steps))
        for control in finished_stage(slide.view, playback.scene(Place(position, step))).shown
        if control.key in slide.controls_at(step)
    ]
    labels = {control.label.replace("\N{VARIATION SELECTOR-15}", "") for control in shown}
    options = {text for control in shown if isinstance(control, Choice) for text in control.options.values()}
    options |= {control.text(stop) for control in shown if isinstance(control, Slider) for stop in control.stops}
    named = set(re.findall(r"\*\*(.+?)\*\*", slide.notes)) - {"Move:", "Ask:", "Usual mistake:"}
    assert named <= labels
    assert bool(named) == bool(labels)
    assert set(re.findall(r"(?<!\*)\*([^*]+)\*(?!\*)", slide.notes)) <= options
