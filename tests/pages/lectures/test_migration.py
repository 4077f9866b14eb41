"""Slides that were stored with a figure which is now part of a tab."""

import pytest

from iaa_core.data.generators import generate
from pages.lectures.slides import file
from pages.lectures.slides.data import packed
from pages.lectures.slides.playback import Place, Playback, refusals
from pages.lectures.slides.views import finished_stage
from pages.live.protocol import Pace
from pages.workspace.drawings import Drawing
from tests.conftest import ROOT

RELEASED = file.read((ROOT / "tests/pages/workspace/formats/frozen/lecture-1-figures.toml").read_text("utf-8"))
# For each slide: the labels of its last step's controls, and some words that each step showed in its release.
SHOWED = [
    (["Refund", "Marital Status", "Taxable Income"], ["tests Refund", "tests Marital Status", "ends here: No"]),
    (["Prior P(M)"], ["P(M | S) = ?", "1 of these 5,000"]),
    (["Inputs"], ["Black box−1y", "Black box+1y"]),
    (["Inputs"], ["0.3·0 + 0.3·0 + 0.3·1 − 0.4 = −0.1", "0.3·1 + 0.3·0 + 0.3·1 − 0.4 = 0.2"]),
    (["Weight w₁", "Threshold t"], ["z = 0.3·x₁ + 0.3·x₂ + 0.3·x₃ − 0.4"]),
    (["Threshold t", "Turn the cube"], ["8 of 8 right", "5 of 8 right (a ring is a mistake)"]),
    (["Outlook", "Humidity", "Windy"], ["tests Outlook", "tests Humidity", "ends here: no"]),
    (["Outlook", "Humidity"], ["has no value for it", "goes on by itself", "vote: no, with probability 0.714"]),
]


def shown(lecture, position, step=0):
    """The labels of a step's controls, and the words of each of its panels."""
    slide = lecture.slides[position]
    stage = finished_stage(slide.view, Playback("1", lecture, "session", Pace()).scene(Place(position, step)))
    assert refusals(slide, step, stage) == []
    labels = {control.key: control.label for control in stage.shown}
    words = {panel.name: panel.content.striptags() for panel in stage.frame().panels}
    return [labels[key] for key in slide.controls_at(step)], [words[name] for name in slide.panels_at(step)]


def one_slide(fields):
    return file.read(f'format = "iaa-lecture"\nversion = 1\n[[slide]]\n{fields}')


@pytest.mark.parametrize("position", range(len(RELEASED.slides)))
def test_a_released_slide_shows_what_it_showed(position):
    labels, words = SHOWED[position]
    steps = [shown(RELEASED, position, step) for step in range(len(RELEASED.slides[position].steps))]
    assert steps[-1][0] == labels
    for (_, panels), expected in zip(steps, words, strict=True):
        assert expected in " ".join(panels)


def test_a_migrated_lecture_is_saved_as_it_was_opened():
    assert file.read(file.write(RELEASED)) == RELEASED


def test_a_slide_that_chose_nothing_has_the_figures_own_panels_and_defaults():
    _, (rows, box, neuron, sums, cube) = shown(one_slide('view = "Figures/The majority of three"'), 0)
    assert ("Output y" in rows, "Black box" in box, "Right?" in sums, "(1, 1, 1)" in cube) == (True,) * 4
    assert "0.3·1 + 0.3·0 + 0.3·1" in neuron


def test_a_setting_of_the_tab_does_not_reach_a_slide_that_never_read_it():
    lecture = one_slide('view = "Figures/A stiff neck"\nsettings = { "bayes.theorem.likelihood" = "0.9" }')
    assert "1 of these 5,000" in shown(lecture, 0)[1][0]


def test_the_same_bells_keep_their_model_and_the_lecturers_drawing():
    fields = """view = "Figures/The same bell curves"
        panels = ["bells"]
        controls = ["figures.same-bells.model"]
    """
    labels, (bells,) = shown(one_slide(fields), 0)
    assert labels == ["On the board"]
    assert "50% of the points right" in bells
    fields += f"""settings = {{ "figures.same-bells.model" = "full" }}
        data = {{ "figures.same-bells/Same bells" = "own" }}
        [data]
        own = '{packed(Drawing("Apart", generate("blobs", 60, 0.0)))}'
    """
    _, (bells,) = shown(one_slide(fields), 0)
    assert "Full covariance" in bells
    assert "100% of the points right" in bells
