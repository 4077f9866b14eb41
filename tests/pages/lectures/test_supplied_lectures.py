"""What holds for every lecture in data/lectures/."""

import pytest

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
