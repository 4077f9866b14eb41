"""Editing a lecture loses neither a heading nor what the lecturer has done on a slide."""

import random
from dataclasses import replace

import pytest

from pages.lectures.slides import capture, file
from pages.lectures.slides.lecture import Lecture, Slide, Step
from pages.lectures.slides.playback import Place, Playback
from pages.live.protocol import Pace
from pages.workspace.formats.points import points_json
from pages.workspace.scene import Scene


def lecture_of(outline):
    """In “Aa b Bc”, a capital is a heading and a small letter is a slide."""
    return Lecture("Mine", tuple(Slide(word[-1], section=word[:-1]) for word in outline.split()))


def sections(lecture):
    """The heading over each slide, by its title."""
    heading, over = "", {}
    for slide in lecture.slides:
        over[slide.title] = heading = slide.section or heading
    return over


@pytest.mark.parametrize(
    ("outline", "position", "to", "result"),
    [
        ("Aa b Bc d", 0, 1, "Ab a Bc d"),
        ("Aa b Bc d", 0, 3, "Ab Bc d a"),
        ("Aa b Bc d", 1, 0, "Ab a Bc d"),
        ("Aa b Bc d", 2, 1, "Aa c b Bd"),
        ("Aa b Bc d", 3, 2, "Aa b Bd c"),
        ("Aa b Bc d", 2, 2, "Aa b Bc d"),
        ("Aa Bb Cc d", 1, 3, "Aa Cc d Bb"),
        ("Aa Bb Cc d", 1, 0, "Bb Aa Cc d"),
        ("a Bb", 1, 0, "b a"),
    ],
)
def test_a_heading_stays_when_a_slide_moves(outline, position, to, result):
    assert lecture_of(outline).moved(position, to) == lecture_of(result)


def test_no_edit_puts_another_slide_under_another_heading():
    rng = random.Random(0)
    for _ in range(500):
        titles = "abcdefg"[: rng.randint(2, 7)]
        lecture = lecture_of(" ".join(rng.choice(["", title.upper()]) + title for title in titles))
        position, to = rng.randrange(len(titles)), rng.randrange(len(titles))
        others = {title: heading for title, heading in sections(lecture).items() if title != titles[position]}
        moved, longer = lecture.moved(position, to), lecture.inserted(position + 1, Slide("new"))
        assert moved.slides[to].title == titles[position]
        assert sections(longer)["new"] == sections(lecture)[titles[position]]
        for edited in (moved, longer, lecture.deleted(position), lecture.duplicated(position)):
            headings = [slide.section for slide in edited.slides if slide.section]
            assert sections(edited).items() >= others.items()
            assert len(headings) == len(set(headings))


def playback_of(lecture):
    return Playback("mine", file.read(file.write(lecture)), "session", Pace())


def drawn_on():
    """On the first of its two steps, the second slide has lost three of its 200 points and has become deeper."""
    slide = capture.slide_of_page("Playground", Scene(), "Board").with_step(1, Step("Then"))
    playback = playback_of(Lecture("Mine", (Slide("Words"), slide)))
    reply = playback.take(Place(1), None)()
    points = Scene().points
    fewer = points_json(replace(points, xy=points.xy[3:], labels=points.labels[3:]))
    playback.take(Place(1), {"edits": {reply["drawing"]: fewer}, "set": {"tree.max_depth": 5}})()
    return playback


def looks(playback, slide=1):
    scenes = [playback.scene(Place(slide, step)) for step in (0, 1)]
    return [(len(scene.points), scene.settings["tree.max_depth"]) for scene in scenes]


def test_keeping_the_view_keeps_what_was_drawn_on_an_earlier_step():
    playback = drawn_on()
    kept = playback.lecture.with_slide(1, playback.as_left(playback.lecture.slides[1], 1))
    assert looks(playback_of(kept)) == [(197, 6)] * 2


@pytest.mark.parametrize(
    ("edit", "position"),
    [
        (lambda now: now.with_slide(1, now.slides[1].with_step(2, Step())), 1),
        (lambda now: now.with_slide(1, replace(now.slides[1], title="Renamed")), 1),
        (lambda now: now.with_slide(0, Slide("Renamed")), 1),
        (lambda now: now.duplicated(1), 1),
        (lambda now: now.inserted(0, Slide("New")), 2),
        (lambda now: now.moved(1, 0), 0),
        (lambda now: now.deleted(0), 0),
    ],
)
def test_a_drawing_that_is_not_kept_yet_outlives_other_edits(edit, position):
    playback = drawn_on()
    playback.revise(edit(playback.lecture))
    assert playback.changed_slides == {position}
    assert looks(playback, position) == [(197, 6)] * 2


def test_a_new_session_takes_back_the_changes_unless_they_are_damaged_or_their_slide_was_edited():
    before = drawn_on()
    lecture, changes = before.lecture, before.changes(1)
    edited = lecture.with_slide(1, lecture.slides[1].with_step(1, Step(settings={"folds": 3})))
    for now, held, expected in [
        (lecture, {"1": changes}, (197, 6)),
        (edited, {"1": changes}, (200, 3)),
        (lecture, {"1": changes[:-9], "7": changes, "0": "[]"}, (200, 3)),
    ]:
        playback = playback_of(now)
        playback.restore(held)
        assert looks(playback) == [expected] * 2
