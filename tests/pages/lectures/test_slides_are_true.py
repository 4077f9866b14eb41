"""The figures of the supplied lectures show what the words beside them say."""

import re

from pages.lectures.slides import library
from pages.lectures.slides.playback import Place, Playback
from pages.lectures.slides.views import finished_stage
from pages.live.protocol import Pace


def shown(key, title, step=0):
    """The words of a step, and the HTML of its first panel."""
    lecture = library.lecture_of(library.supplied()[key])
    position, slide = next((i, slide) for i, slide in enumerate(lecture.slides) if slide.title == title)
    step %= len(slide.steps)
    frame = finished_stage(slide.view, Playback(key, lecture, "session", Pace()).scene(Place(position, step))).frame()
    panel = next(panel for panel in frame.panels if panel.name == slide.panels_at(step)[0])
    return slide.steps[step].text, str(panel.content)


def test_of_two_tests_that_tie_only_the_earlier_is_lit():
    words, figure = shown("1", "Choose the test with the highest gain")
    assert "the earlier column wins" in words
    fans = re.findall(r'class="iaa-trees-fan( iaa-trees-lit)?">.*?<strong>(.*?)</strong><small>(.*?)<', figure)
    assert [(bool(lit), name, "tie" in score) for lit, name, score in fans] == [
        (False, "Refund", False),
        (True, "Marital Status", True),
        (False, "Taxable Income", True),
    ]


def test_the_irrelevant_coin_pushes_least():
    words, figure = shown("1", "Naive Bayes in summary: its strengths", -1)
    assert "Irrelevant" in words
    *others, coin = map(float, re.findall(r"×\s([\d.]+)", figure))
    assert 1 <= coin < min(others)


def test_the_winner_on_other_data_leads_by_more_than_any_sd_and_is_another():
    def scores(step):
        words, figure = shown("1", "The three families side by side", step)
        return words, [(float(mean), float(sd)) for mean, sd in re.findall(r"([\d.]+)% ± ([\d.]+)", figure)]

    (_, before), (words, after) = scores(0), scores(-1)
    assert "the network wins" in words
    for *others, (network, sd) in (after[:3], after[3:]):
        assert all(network - mean > max(sd, own_sd) for mean, own_sd in others)
    assert max(before[:3]) != before[2]


def test_every_column_of_the_candidate_splits_is_explained():
    words, figure = shown("2", "Building a tree, step by step")
    headings = [re.sub("<.*?>", "", cell) for cell in re.findall("<th .*?</th>", figure)]
    assert headings == ["Split (click to use)", "Mean Gini", "Gini gain", "Other splits"]
    assert "**mean Gini**" in words
